import { createError } from '@holdfast/interface/session';
import { withLineEnding } from '../text/lines.js';
import type { IFileSystem } from './file-system.js';
import { loadTextFile } from './text-file.js';

/** The largest file whose whole text is put before the model. */
const MAX_MARKDOWN_BYTES = 256 * 1024;

/** Says what is wrong with a file, in words that follow its name. */
export function fileProblem(cause: string, line?: number): Error {
  return createError('invalid_argument', line === undefined ? cause : `line ${line}: ${cause}`);
}

/** The text of a file that a person wrote, with LF endings, however their editor stored it. */
export async function readMarkdown(files: IFileSystem, path: string): Promise<string> {
  const info = await files.stat(path);
  if (!info) throw fileProblem('it is gone, or is a symlink to nothing');
  if (info.type !== 'file') throw fileProblem('it is not a regular file');

  const file = info.size > MAX_MARKDOWN_BYTES ? 'too large' : await loadTextFile(files, path);
  if (file === 'too large') throw fileProblem(`it is over ${MAX_MARKDOWN_BYTES} bytes. Shorten it, or split it up`);
  if (file === 'binary')
    throw fileProblem('it holds NUL bytes, so it is binary or in a rare encoding. Save it as UTF-8');

  return withLineEnding(file.text, '\n').replace(/^\uFEFF+/, '');
}

/** A Markdown file's name without its ending, or `undefined` for any other file and for hidden ones. */
export function markdownStem(fileName: string): string | undefined {
  return /^([^.].*)\.md$/i.exec(fileName)?.[1];
}

/** The first line that says something, past any front matter and without the marks of a heading. */
export function headlineOf(text: string): string {
  const line = /[^\s#].*/.exec(text.replace(/^---\n.*?\n---\n|<!--.*?-->/gs, ''))?.[0] ?? '';
  return [...line.trim()].slice(0, 120).join('');
}
