import { createHash } from 'node:crypto';
import { createError } from '@holdfast/interface/session';
import type { TNamedPath } from '../judging/locations.js';
import type { IFileSystem } from './file-system.js';
import { MAX_LOADED_BYTES, statFile } from './text-file.js';

/** What a path held at one moment. */
export interface ISnapshot {
  /** Of the content, or `null` if there was no file. */
  digest: string | null;
  /** Left out if the file is too large to hold. */
  bytes?: Uint8Array;
}

/** The digest that a file with this content has. */
export function digestOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Reads a file of any size in bounded memory. */
export async function takeSnapshot(files: IFileSystem, file: TNamedPath): Promise<ISnapshot> {
  if (!(await statFile(files, file))) return { digest: null };

  const hash = createHash('sha256');
  const pieces: Uint8Array[] = [];
  let size = 0;

  for await (const piece of files.read(file.path)) {
    hash.update(piece);
    size += piece.length;
    if (size <= MAX_LOADED_BYTES) pieces.push(piece);
  }
  return { digest: hash.digest('hex'), bytes: size <= MAX_LOADED_BYTES ? Buffer.concat(pieces) : undefined };
}

/** Throws if a file is no longer as it was in a snapshot. */
export async function assertUnchanged(files: IFileSystem, file: TNamedPath, { digest }: ISnapshot): Promise<void> {
  if ((await takeSnapshot(files, file)).digest === digest) return;
  throw createError(
    'wrong_state',
    `${file.name} was left alone, because something else has just changed it. Try again.`,
  );
}
