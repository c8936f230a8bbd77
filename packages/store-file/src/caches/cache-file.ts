import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { quickParse } from '@holdfast/interface/store';
import type { z } from 'zod';
import { isOutOfDescriptors, isSystemError } from '../disk/failures.js';
import { ensureFolder, replaceFile } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { decodeLine, encodeLine, NEWLINE } from '../log/line-codec.js';
import { pack, unpack } from './packing.js';

/**
 * Reads from a cache. One that cannot be read is no failure, because the log holds the same facts.
 * But a lack of descriptors says nothing about the file, which may be all that shows a log's lost end.
 */
export function ifReadable<TResult>(read: () => TResult): TResult | undefined {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error) && !isOutOfDescriptors(error)) return undefined;
    throw error;
  }
}

type TWithCipher = Pick<SessionFolder, 'cipher'>;

/** A line of the cache at a path, with its newline. */
export function encodeCache({ cipher }: TWithCipher, path: string, value: unknown): Buffer {
  return encodeLine(cipher.seal(value, basename(path)));
}

/** The value in a line that is given without its newline, unless the line is damaged. */
export function decodeCache({ cipher }: TWithCipher, path: string, line: Buffer): unknown {
  return cipher.open(decodeLine(line), basename(path));
}

/** The value in a cache file, unless the file is missing or damaged. */
export function readCache<TValue>(folder: TWithCipher, path: string, schema: z.ZodType<TValue>): TValue | undefined {
  const file = ifReadable(() => unpack(readFileSync(path)));
  const line = file?.subarray(0, file.indexOf(NEWLINE));
  return line && quickParse(schema, decodeCache(folder, path, line)).data;
}

function replaceCache(path: string, bytes: Buffer): void {
  ensureFolder(dirname(path));

  // Renaming over a file makes ext4 start writing the new one to the device, which takes as long as a turn.
  replaceFile(path, bytes, () => rmSync(path, { force: true }));
}

export function writeCache(folder: TWithCipher, path: string, value: unknown): void {
  replaceCache(path, encodeCache(folder, path, value));
}

/** An encrypted store packs nothing: how well a text packs tells something of it, and the size of a file is no secret. */
export function writePackedCache(folder: TWithCipher, path: string, value: unknown): void {
  const line = encodeCache(folder, path, value);
  replaceCache(path, folder.cipher.keyId === undefined ? pack(line) : line);
}

export function removeCaches(folder: SessionFolder): void {
  for (const path of [folder.snapshot, folder.index]) rmSync(path, { recursive: true, force: true });
}
