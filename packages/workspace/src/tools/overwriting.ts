import { createError } from '@holdfast/interface/session';
import type { IToolContext } from '@holdfast/interface/tool';
import { type ITextFile, loadTextFile, MAX_LOADED_BYTES } from '../files/text-file.js';
import type { ILocation } from '../judging/locations.js';
import { wasPreviewed } from './previewed-files.js';
import { MAX_LINE_LENGTH } from './read.js';
import { howMuchSeen, isModelsCall, type TSeen, versionOf } from './seen-files.js';
import { isConfidential, isReadDenied, type Workspace } from './workspace.js';

/** A file that `write` would replace. */
export interface IOldFile {
  /** Left out if it is not text, or may not be shown. */
  text?: ITextFile;
  /** Whether its text must stay out of the log, because nobody has let it be read. */
  isWithheld?: boolean;
  /** Why `read` cannot show all of it, if it cannot and the model did not write it. It follows "the file". */
  obstacle?: string;
  /** What the model must do first, if it could know more of the file than it does. It follows "because". */
  omission?: string;
}

const OMISSIONS: Record<TSeen, string | undefined> = {
  nothing: 'you have not read it in this conversation. Read it first',
  'another version': 'it has changed since you last saw it. Read it again, and keep what was changed',
  part: 'you have read only part of it. Read all of it, in smaller pages if a result was cut, or use edit',
  whole: undefined,
};

function hasCutLine({ text }: ITextFile): boolean {
  return text.split(/[\r\n]/).some((line) => line.length > MAX_LINE_LENGTH);
}

/** Finds out what stands between the model and a file that it wants to replace, if one is there. */
export async function examineOldFile(
  { located: files, secrets }: Workspace,
  location: ILocation,
  context: IToolContext,
): Promise<IOldFile> {
  const info = await files.stat(location.path);
  if (info?.type !== 'file') return {};

  const file = await loadTextFile(files, location.path);
  const loaded = typeof file === 'string' ? undefined : file;
  const isDirect = !isModelsCall(context);
  const version = versionOf(loaded?.bytes, info.size);
  const seen = isDirect || info.size === 0 ? 'whole' : howMuchSeen(location, version, secrets.masker(), context);

  if (isReadDenied(location, context)) return seen === 'whole' ? {} : { obstacle: 'may not be read' };
  if (seen === 'whole') return { text: loaded, isWithheld: isDirect && isConfidential(location, context) };
  if (file === 'binary') return { obstacle: 'is binary' };

  if (loaded && !hasCutLine(loaded)) return { text: loaded, omission: OMISSIONS[seen] };
  const obstacle = loaded ? 'has lines that are too long to show' : `is over ${MAX_LOADED_BYTES} bytes`;
  const omission = seen === 'part' ? undefined : OMISSIONS[seen];
  return { text: loaded, isWithheld: isConfidential(location, context), obstacle, omission };
}

function refuse(name: string, reason: string): Error {
  return createError('wrong_state', `${name} was not replaced, because ${reason}.`);
}

/** Throws unless the model has seen as much of a file, as it now is, as `read` can show. */
export function assertSeen(name: string, { omission }: IOldFile): void {
  if (omission !== undefined) throw refuse(name, omission);
}

/** Throws if the model cannot know what a file holds, and no person has been asked about replacing it. */
export function assertApprovedIfBlind(name: string, { obstacle }: IOldFile, context: IToolContext): void {
  if (obstacle === undefined || wasPreviewed(context)) return;
  throw refuse(name, `it ${obstacle}, so you cannot see what would be lost, and no person approved this call`);
}
