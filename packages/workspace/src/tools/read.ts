import { basename } from 'node:path';
import { createError, toJson } from '@holdfast/interface/session';
import { defineTool, type ITool, type IToolResult, toolResult } from '@holdfast/interface/tool';
import { z } from 'zod';
import { detectMediaType } from '../files/media-type.js';
import { loadBytes, MAX_LOADED_BYTES, statExistingFile } from '../files/text-file.js';
import type { ILocation } from '../judging/locations.js';
import { subjectToRead } from '../judging/opened-folders.js';
import { decodeStream, detectFormat } from '../text/encoding.js';
import { splitLines } from '../text/lines.js';
import { type IPage, type ISighting, versionOf, WHOLE_FILE } from './seen-files.js';
import { pathSchema, type Workspace } from './workspace.js';

const DEFAULT_LINES = 2000;
const MAX_PAGE_LENGTH = 60_000;

/** Where a line is cut. */
export const MAX_LINE_LENGTH = 10_000;

const LEGACY_NOTE = '[This file is not UTF-8. It is shown as Windows-1252, so letters beyond ASCII may be wrong.]';

const input = z.strictObject({
  path: pathSchema,
  offset: z.int().min(0).optional().describe('The first line to show, counted from 1'),
  limit: z.int().min(1).optional().describe(`How many lines to show; ${DEFAULT_LINES} by default`),
});

type TInput = z.infer<typeof input>;

/** A file as the model is shown it, and how much of it that is. */
export interface IShownFile extends Pick<IToolResult, 'text' | 'files'> {
  sighting: ISighting;
}

/** `page` is left out if one of its lines was cut. */
async function readPage(
  lines: AsyncIterable<string>,
  request: TInput,
  signal: AbortSignal,
): Promise<{ text: string; page?: IPage }> {
  const { offset = 1, limit = DEFAULT_LINES } = request;
  const page: string[] = [];
  let length = 0;
  let number = 0;
  let hasCutLine = false;

  function describe(endsFile: boolean): IPage | undefined {
    const first = Math.max(offset, 1);
    return hasCutLine ? undefined : { first, last: first + page.length - 1, endsFile };
  }

  for await (const line of lines) {
    signal.throwIfAborted();
    number += 1;
    if (number < offset) continue;

    const numbered = `${number}\t${line}`;
    length += numbered.length + 1;
    if (page.length === limit || length > MAX_PAGE_LENGTH) {
      const text = [...page, `[The file goes on. Read more with offset ${number}.]`].join('\n');
      return { text, page: describe(false) };
    }
    page.push(numbered);
    hasCutLine ||= line.length > MAX_LINE_LENGTH;
  }

  if (page.length > 0) return { text: page.join('\n'), page: describe(true) };
  if (number === 0) return { text: '[The file is empty.]', page: WHOLE_FILE };
  throw createError('invalid_argument', `${request.path} ends at line ${number}, before ${offset}. Lower the offset.`);
}

/** A page of a text file, or an image or a PDF, as the model is shown it. */
export async function showFile(
  { located: files, secrets }: Workspace,
  location: ILocation,
  request: TInput,
  signal: AbortSignal,
): Promise<IShownFile> {
  const { path, name } = location;
  const { size } = await statExistingFile(files, location);
  const { bytes, isWhole } = await loadBytes(files, path);
  const version = versionOf(isWhole ? bytes : undefined, size);

  const mediaType = detectMediaType(bytes);
  if (mediaType !== undefined) {
    const text = `${name} (${mediaType}, ${size} bytes)`;
    const file = { mediaType, data: bytes, name: basename(path) };
    if (isWhole) return { text, files: [file], sighting: { version, page: WHOLE_FILE } };
    throw createError('too_large', `${text} is over ${MAX_LOADED_BYTES} bytes. Make a smaller copy to read.`);
  }

  const format = await detectFormat(bytes, isWhole);
  if (!format) {
    throw createError(
      'invalid_argument',
      `${name} (${size} bytes) is binary, or is UTF-32, or UTF-16 with no byte order mark. ` +
        'Inspect or convert it with a command.',
    );
  }

  const pieces = secrets.masker().maskPieces(decodeStream(isWhole ? [bytes] : files.read(path), format));
  const { text, page } = await readPage(splitLines(pieces, MAX_LINE_LENGTH), request, signal);
  return { text: format.encoding === 'windows-1252' ? `${text}\n${LEGACY_NOTE}` : text, sighting: { version, page } };
}

/** The `read` tool. */
export function createReadTool(workspace: Workspace): ITool<TInput> {
  return defineTool({
    name: 'read',
    description:
      'Read a text file, an image or a PDF. Each line of text comes after its number and a tab, which are not part ' +
      'of the file. A long file comes a page at a time.',
    input,
    effect: 'inspect',
    replay: 'safe',
    subjects: async ({ path }, context) => [subjectToRead(await workspace.locateForCall(path, context), context)],

    async run(request, context) {
      const location = await workspace.locateForCall(request.path, context);
      const { sighting, ...shown } = await showFile(workspace, location, request, context.signal);
      return toolResult({ ...shown, details: toJson({ path: location.subject.value, ...sighting }) });
    },
  });
}
