import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { quickParse } from '@holdfast/interface/session';
import type { z } from 'zod';
import { isSystemError } from '../disk/failures.js';
import { ensureFolder, replaceFile } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { decodeLine, encodeLine } from '../log/line-codec.js';

/** Reads from a cache. One that cannot be read is no failure, because the log holds the same facts. */
export function ifReadable<TResult>(read: () => TResult): TResult | undefined {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

/** The value in a cache file, unless the file is missing or damaged. */
export function readCache<TValue>(
  { cipher }: Pick<SessionFolder, 'cipher'>,
  path: string,
  schema: z.ZodType<TValue>,
): TValue | undefined {
  const line = ifReadable(() => readFileSync(path));
  return line && quickParse(schema, cipher.open(decodeLine(line.subarray(0, -1)), basename(path))).data;
}

export function writeCache({ cipher }: Pick<SessionFolder, 'cipher'>, path: string, value: unknown): void {
  ensureFolder(dirname(path));

  // Renaming over a file makes ext4 start writing the new one to the device, which takes as long as a turn.
  replaceFile(path, encodeLine(cipher.seal(value, basename(path))), () => rmSync(path, { force: true }));
}

export function removeCaches(folder: SessionFolder): void {
  for (const path of [folder.snapshot, folder.index]) rmSync(path, { recursive: true, force: true });
}
