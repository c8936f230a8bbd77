import { type IInteractiveSessionStore, parseArgument } from '@holdfast/interface/session';
import { EXPORT_FORMATS, type TExportFormat } from '@holdfast/interface/session-mobility';
import { z } from 'zod';
import { toBundle } from './bundle.js';
import { readHistory } from './history.js';
import { toHtml } from './html.js';
import { toMarkdown } from './markdown.js';

const WRITERS = { bundle: toBundle, markdown: toMarkdown, html: toHtml };

/** Gives a session's whole history as the pieces of one text file. It takes no lock, and so works beside a writer. */
export async function* exportSession(
  store: IInteractiveSessionStore,
  sessionId: string,
  format: TExportFormat = 'bundle',
): AsyncGenerator<string> {
  const write = WRITERS[parseArgument(z.enum(EXPORT_FORMATS), format, 'export format')];
  yield* write(await readHistory(store, sessionId));
}
