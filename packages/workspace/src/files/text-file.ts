import { createError } from '@holdfast/interface/session';
import type { ILocation, TNamedPath } from '../judging/locations.js';
import { decode, detectFormat, encode, type ITextFormat } from '../text/encoding.js';
import type { IReplacement } from '../text/replacements.js';
import type { IFileInfo, IFileSystem } from './file-system.js';

/** The most of a file that is held in memory, and so the largest that can be edited. */
export const MAX_LOADED_BYTES = 16 * 1024 * 1024;

/** A whole text file. `text` leaves out the byte order mark. */
export interface ITextFile extends ITextFormat {
  bytes: Buffer;
  text: string;
}

/** Describes a regular file, or gives `undefined` if nothing is there. Throws if something else is. */
export async function statFile(files: IFileSystem, { path, name }: TNamedPath): Promise<IFileInfo | undefined> {
  const info = await files.stat(path);
  if (!info || info.type === 'file') return info;

  const kind = info.type === 'folder' ? 'a folder' : 'a device, a pipe or a socket';
  throw createError('invalid_argument', `${name} is ${kind}. Give the path of a regular file.`);
}

/** Like {@link statFile}, for a file that must exist. */
export async function statExistingFile(files: IFileSystem, location: ILocation): Promise<IFileInfo> {
  const info = await statFile(files, location);
  if (info) return info;
  throw createError('invalid_argument', `${location.name} does not exist. Check the path, or search for the file.`);
}

/** Reads a file until it ends or more than {@link MAX_LOADED_BYTES} have come. */
export async function loadBytes(files: IFileSystem, path: string): Promise<{ bytes: Buffer; isWhole: boolean }> {
  const pieces: Uint8Array[] = [];
  let size = 0;

  for await (const piece of files.read(path)) {
    pieces.push(piece);
    size += piece.length;
    if (size > MAX_LOADED_BYTES) break;
  }
  return { bytes: Buffer.concat(pieces), isWhole: size <= MAX_LOADED_BYTES };
}

/** Loads a file as text, or says why it cannot be. */
export async function loadTextFile(files: IFileSystem, path: string): Promise<ITextFile | 'binary' | 'too large'> {
  const { bytes, isWhole } = await loadBytes(files, path);
  if (!isWhole) return 'too large';

  const format = await detectFormat(bytes, true);
  if (!format) return 'binary';
  return { ...format, bytes, text: decode(bytes.subarray(format.mark.length), format.encoding) };
}

/** The file after replacements. The bytes between them are copied, never decoded and encoded again. */
export function applyReplacements(file: ITextFile, replacements: readonly IReplacement[]): ITextFile {
  const measure = (start: number, end: number): number => encode(file.text.slice(start, end), file.encoding).length;

  const pieces = [file.mark];
  let text = '';
  let position = 0;
  let offset = file.mark.length;

  for (const replacement of replacements) {
    const keptUntil = offset + measure(position, replacement.start);
    pieces.push(file.bytes.subarray(offset, keptUntil), encode(replacement.text, file.encoding));
    text += file.text.slice(position, replacement.start) + replacement.text;

    offset = keptUntil + measure(replacement.start, replacement.end);
    position = replacement.end;
  }

  pieces.push(file.bytes.subarray(offset));
  return { ...file, bytes: Buffer.concat(pieces), text: text + file.text.slice(position) };
}
