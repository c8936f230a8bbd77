import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { z } from 'zod';
import { isOutOfDescriptors, isSystemError } from '../disk/failures.js';
import { ensureFolder, overwriteFile, replaceFile } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { decodeLine, encodeLine, NEWLINE } from '../log/line-codec.js';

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

/** The value in a cache file, unless the file is missing or damaged. */
export function readCache<TValue>(
  { cipher }: Pick<SessionFolder, 'cipher'>,
  path: string,
  schema: z.ZodType<TValue>,
): TValue | undefined {
  const file = ifReadable(() => readFileSync(path));
  const line = file?.subarray(0, file.indexOf(NEWLINE));
  return line && schema.safeParse(cipher.open(decodeLine(line), basename(path))).data;
}

export function writeCache({ cipher }: Pick<SessionFolder, 'cipher'>, path: string, value: unknown): void {
  ensureFolder(dirname(path));

  // Renaming over a file makes ext4 start writing the new one to the device, which takes as long as a turn.
  replaceFile(path, encodeLine(cipher.seal(value, basename(path))), () => rmSync(path, { force: true }));
}

/** Saves a small cache in place. The rest of a longer value may be left after its line, and is never read. */
export function overwriteCache({ cipher }: Pick<SessionFolder, 'cipher'>, path: string, value: unknown): void {
  ensureFolder(dirname(path));
  overwriteFile(path, encodeLine(cipher.seal(value, basename(path))));
}

export function removeCaches(folder: SessionFolder): void {
  for (const path of [folder.snapshot, folder.index]) rmSync(path, { recursive: true, force: true });
}
