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

/** It covers `nextSeq`, which a reader takes from the mark and not from the line. */
function sumOf(line: Buffer, nextSeq: number): number {
  return crc32(line, crc32(String(nextSeq)));
}

export function markOf({ start, end, bytes }: ILine, nextSeq: number): IMark {
  return { start, end, sum: sumOf(bytes, nextSeq), nextSeq };
}

export function hasMark(log: LogFile, { start, end, sum, nextSeq }: IMark): boolean {
  const bytes = log.read(start, end - start);
  return bytes[end - start - 1] === NEWLINE && sumOf(bytes.subarray(0, -1), nextSeq) === sum;
}
