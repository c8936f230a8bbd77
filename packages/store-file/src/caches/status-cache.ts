import type { TSessionStatus } from '@holdfast/interface/session';
import { sessionListingSchema } from '@holdfast/interface/store';
import { z } from 'zod';
import type { SessionFolder } from '../disk/session-folder.js';
import { type IMark, markSchema } from '../log/marks.js';
import { readCache, writeCache } from './cache-file.js';

const savedStatusSchema = z.object({ mark: markSchema, status: sessionListingSchema.shape.status });

/** The status that was folded from a log whose commits give none, if the log then ended with this line. */
export function readFoldedStatus(folder: SessionFolder, last: IMark): TSessionStatus | undefined {
  const saved = readCache(folder, folder.statusIndex, savedStatusSchema);
  return saved?.mark.end === last.end && saved.mark.sum === last.sum ? saved.status : undefined;
}

export function saveFoldedStatus(folder: SessionFolder, mark: IMark, status: TSessionStatus): void {
  writeCache(folder, folder.statusIndex, { mark, status });
}
