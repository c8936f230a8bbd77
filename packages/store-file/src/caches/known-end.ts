import { rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { isCommit, seqAfter } from '@holdfast/interface/store';
import { z } from 'zod';
import { isSystemError, warn } from '../disk/failures.js';
import { writeAll } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { type LogFile, withLog } from '../log/log-file.js';
import { hasMark, type IMark, markOf, markSchema } from '../log/marks.js';
import { encodeCache, readCache, writeCache } from './cache-file.js';

export const progressSchema = z.object({
  mark: markSchema,
  /** When it was saved, if the log had not been synced by then. */
  unsyncedAt: z.number().optional(),
  /** A reader has no lock. It may have seen an append that then failed, or a log that has since been replaced. */
  isFromReader: z.boolean().optional(),
});

/** What every cache says of the log: the last line that it includes, and how sure it is that this line was stored. */
export interface ILogProgress extends z.infer<typeof progressSchema> {}

/** The progress up to a line that the session's writer has stored, as durably as the store asks. */
export function progressAt({ store }: SessionFolder, mark: IMark): ILogProgress {
  return store.durability === 'disk' ? { mark } : { mark, unsyncedAt: Date.now() };
}

/** Whether only damage could take the line away. A power cut may take one that was never synced. */
function isCertain({ unsyncedAt, isFromReader }: ILogProgress): boolean {
  if (isFromReader) return false;
  return unsyncedAt === undefined || unsyncedAt >= Date.now() - uptime() * 1000;
}

/**
 * Records the log's last line. It is cheap enough for every append, which the other caches lag behind.
 * The rest of a longer value may be left after its line, and is never read.
 */
export function saveEnd(folder: SessionFolder, descriptor: number, mark: IMark): void {
  writeAll(descriptor, encodeCache(folder, folder.endIndex, progressAt(folder, mark)), 0);
}

/** Records the last line of a log that has been written whole and synced, and that no writer has opened. */
export async function saveEndOfNewLog(folder: SessionFolder): Promise<void> {
  await withLog(folder, async (log) => {
    const line = log.lastLine();
    const commit = log.valueIn(line.bytes);
    if (isCommit(commit)) writeCache(folder, folder.endIndex, { mark: markOf(line, seqAfter(commit)) });
  }).catch((error: unknown) => {
    if (!isSystemError(error)) throw error;
    warn(folder.store, `update the index of session "${folder.sessionId}"`, error);
  });
}

function indexesOf(folder: SessionFolder): string[] {
  return [folder.endIndex, folder.listingIndex, folder.keyIndex];
}

/** The caches that are small enough to be read for their progress alone. */
export function readIndexProgress(folder: SessionFolder): ILogProgress[] {
  return indexesOf(folder).flatMap((path) => readCache(folder, path, progressSchema) ?? []);
}

/**
 * Removes the caches that name a line which a sound log does not have, as after a power cut. Only this machine can tell
 * that the line was never synced, so a copy on another would take them for signs of damage.
 */
export function removeStaleCaches(folder: SessionFolder, log: LogFile, hasSoundSnapshot: boolean): void {
  const stale = [...indexesOf(folder), ...(hasSoundSnapshot ? [] : [folder.snapshot])].filter((path) => {
    const saved = readCache(folder, path, progressSchema);
    return saved && !hasMark(log, saved.mark);
  });

  try {
    for (const path of stale) rmSync(path, { force: true });
  } catch (error) {
    if (!isSystemError(error)) throw error;
    warn(folder.store, `update the index of session "${folder.sessionId}"`, error);
  }
}

/** The furthest line that was certainly stored, if the log does not have it in its place. */
export function findMissingMark(log: LogFile, saved: ILogProgress[]): IMark | undefined {
  const marks = saved.filter(isCertain).map(({ mark }) => mark);
  const [furthest] = marks.sort((first, second) => second.nextSeq - first.nextSeq);

  // The caches of a log that took this one's place say nothing about it.
  return furthest && !hasMark(log, furthest) && !log.isReplaced() ? furthest : undefined;
}

/** Whether the writer of a log's last line is known to have stored it without a failure. */
export function isEndVouchedFor(log: LogFile, saved: ILogProgress[]): boolean {
  return saved.some(({ mark, isFromReader }) => !isFromReader && mark.end === log.extent.end && hasMark(log, mark));
}

export function describeLostEnd(nextSeq: number, known: IMark): string {
  return `the log has lost its end, which held entries ${nextSeq} to ${known.nextSeq - 1}`;
}

/** Throws if the log ends before a commit that it is known to have had. */
export async function refuseLostEnd(log: LogFile, saved: ILogProgress[]): Promise<void> {
  const beyondEnd = saved.filter(({ mark }) => mark.end > log.extent.end);
  const known = findMissingMark(log, beyondEnd);
  if (!known) return;

  // A log is also shorter when it has lost a line in the middle or has a damaged last one. Reading it reports those.
  const line = log.lastLine();
  const last = log.valueIn(line.bytes);
  if (!isCommit(last) && line.start > 0) return;

  const nextSeq = isCommit(last) ? seqAfter(last) : 1;
  if (nextSeq < known.nextSeq) throw await log.damageAt(line.end, describeLostEnd(nextSeq, known));
}
