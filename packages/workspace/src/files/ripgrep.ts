import { spawn } from 'node:child_process';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { createError } from '@holdfast/interface/session';
import { z } from 'zod';
import { decode, isUtf8 } from '../text/encoding.js';
import type { IFindRequest, IFoundLine, ISearchRequest } from './file-system.js';
import { DESCRIPTORS } from './held-folder.js';
import { readRealFile } from './real-files.js';

/** A file that is open, so that its name no longer decides what is read. */
export interface IOpenFile {
  path: string;
  descriptor: number;
}

/** Open files by the path under which ripgrep inherits each. */
type TInherited = ReadonlyMap<string, IOpenFile>;

/** Ripgrep gives base64 in place of text that is not UTF-8. */
const textSchema = z.union([
  z.object({ text: z.string() }).transform(({ text }) => ({ text, isUtf8: true })),
  z
    .object({ bytes: z.string() })
    .transform(({ bytes }) => ({ text: decode(Buffer.from(bytes, 'base64'), 'windows-1252'), isUtf8: false })),
]);

const messageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.enum(['match', 'context']),
    data: z.object({
      path: textSchema,
      lines: textSchema,
      line_number: z.number(),
      submatches: z.array(z.object({ start: z.number() })),
    }),
  }),
  z.object({ type: z.enum(['begin', 'end', 'summary']) }),
]);

/** `--no-messages` keeps the names of unreadable files, which the rules may hide, out of errors. */
const COMMON_FLAGS = ['--no-config', '--no-messages', '--no-require-git', '--hidden', '--glob=!.git'];

/** The error for a search that has left something out. It names nothing, for the same reason. */
export function someUnreadable(): Error {
  return createError('invalid_argument', 'Some files or folders could not be read.');
}

async function* splitAt(separator: string, stream: Readable): AsyncGenerator<string> {
  let unfinished = '';

  for await (const chunk of stream.setEncoding('utf8')) {
    const [first, ...rest] = String(chunk).split(separator);
    const records = [unfinished + first, ...rest];
    unfinished = records.pop() ?? '';
    yield* records;
  }
}

async function* runRipgrep(
  flags: string[],
  separator: string,
  request: IFindRequest,
  inherited?: TInherited,
): AsyncGenerator<string> {
  const { rgPath } = await import('@vscode/ripgrep');
  const targets = inherited
    ? ['--threads=1', '--no-mmap', '--', ...inherited.keys()]
    : ['--sort=path', '--', request.path];
  const args = [...COMMON_FLAGS, ...flags, ...(request.includeIgnored ? ['--no-ignore'] : []), ...targets];
  const descriptors = [...(inherited?.values() ?? [])].map(({ descriptor }) => descriptor);
  const child = spawn(rgPath, args, { stdio: ['ignore', 'pipe', 'pipe', ...descriptors], signal: request.signal });

  let complaint = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    complaint += text;
  });
  const ended = new Promise<number | null | Error>((resolve) => child.on('error', resolve).on('close', resolve));

  try {
    if (child.stdout) yield* splitAt(separator, child.stdout);

    const outcome = await ended;
    if (outcome instanceof Error) throw outcome;
    if (outcome === 0 || outcome === 1) return;
    throw complaint.trim() ? createError('invalid_argument', complaint.trim()) : someUnreadable();
  } finally {
    child.kill();
  }
}

/** Lists files with ripgrep, in order of path. */
export function findFiles(request: IFindRequest): AsyncIterable<string> {
  return runRipgrep(['--files', '--null'], '\0', request);
}

async function* searchAs(
  encoding: 'auto' | 'windows-1252',
  request: ISearchRequest,
  inherited?: TInherited,
): AsyncGenerator<IFoundLine> {
  const flags = ['--json', '--crlf', `--encoding=${encoding}`, `--context=${request.contextLines ?? 0}`];
  flags.push('--regexp', request.pattern);
  if (request.literal) flags.push('--fixed-strings');
  if (request.ignoreCase) flags.push('--ignore-case');

  for await (const record of runRipgrep(flags, '\n', request, inherited)) {
    const message = messageSchema.parse(JSON.parse(record));
    if (!('data' in message)) continue;

    const { path, lines, line_number: lineNumber, submatches } = message.data;
    const byteOffset = submatches[0]?.start ?? 0;
    const matchStart = lines.isUtf8 ? Buffer.from(lines.text).toString('utf8', 0, byteOffset).length : byteOffset;

    const text = lines.text.replace(/\r?\n$/, '');
    yield {
      path: inherited?.get(path.text)?.path ?? path.text,
      lineNumber,
      text,
      isMatch: message.type === 'match',
      matchStart,
    };
  }
}

/**
 * Searches files with ripgrep, in order of path. A pattern with letters beyond ASCII would miss them in files that
 * `read` shows as Windows-1252, so those are searched again, and their lines come last. Given open files, it searches only those.
 */
export async function* searchFiles(request: ISearchRequest, files?: readonly IOpenFile[]): AsyncGenerator<IFoundLine> {
  const inherited = files && new Map(files.map((file, index) => [`${DESCRIPTORS}/${index + 3}`, file]));
  if (/^\p{ASCII}*$/u.test(request.pattern)) return yield* searchAs('auto', request, inherited);

  const keyOf = ({ path, lineNumber, isMatch }: IFoundLine): string => `${isMatch} ${lineNumber} ${path}`;
  const given = new Set<string>();
  for await (const line of searchAs('auto', request, inherited)) {
    given.add(keyOf(line));
    yield line;
  }

  const read = files ? readRealFile : createReadStream;
  let file: { path: string; isUtf8: boolean } | undefined;
  for await (const line of searchAs('windows-1252', request, inherited)) {
    if (given.has(keyOf(line))) continue;

    if (file?.path !== line.path) file = { path: line.path, isUtf8: await isUtf8(read(line.path)) };
    if (!file.isUtf8) yield line;
  }
}
