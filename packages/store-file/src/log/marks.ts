import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { NEWLINE } from './line-codec.js';
import type { ILine, LogFile } from './log-file.js';

export const markSchema = z.object({
  start: z.int().nonnegative(),
  end: z.int().positive(),
  sum: z.number(),
  nextSeq: z.number(),
});

/** One line of one log. A cache names the last line that it includes, and counts only while the log has that line. */
export interface IMark extends z.infer<typeof markSchema> {}

export function markOf({ start, end, bytes }: ILine, nextSeq: number): IMark {
  return { start, end, sum: crc32(bytes), nextSeq };
}

export function hasMark(log: LogFile, { start, end, sum }: IMark): boolean {
  const bytes = log.read(start, end - start);
  return bytes[end - start - 1] === NEWLINE && crc32(bytes.subarray(0, -1)) === sum;
}
