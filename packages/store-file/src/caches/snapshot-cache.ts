import type { ISnapshot } from '@holdfast/interface/session';
import { z } from 'zod';
import type { SessionFolder } from '../disk/session-folder.js';
import type { LogFile } from '../log/log-file.js';
import { hasMark, type IMark, markSchema } from '../log/marks.js';
import { readCache, writeCache } from './cache-file.js';

const savedSnapshotSchema = z.object({
  mark: markSchema,
  // The state has just been parsed from JSON, so walking it again would prove nothing.
  snapshot: z.object({ seq: z.int(), commitId: z.string(), foldVersion: z.number(), state: z.unknown() }),
});

/** A snapshot, and the mark of the last commit that it includes. */
export interface ISavedSnapshot {
  mark: IMark;
  snapshot: ISnapshot;
}

/** The snapshot, if it is whole and belongs to this log. */
export function readSnapshot(folder: SessionFolder, log: LogFile): ISavedSnapshot | undefined {
  const saved = readCache(folder, folder.snapshot, savedSnapshotSchema);
  return saved && hasMark(log, saved.mark) ? saved : undefined;
}

export function writeSnapshot(folder: SessionFolder, saved: ISavedSnapshot): void {
  writeCache(folder, folder.snapshot, saved);
}
