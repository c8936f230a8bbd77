import { closeSync, fdatasyncSync, fstatSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { IJob, ISample } from './job.js';

export const BARE_SYNCS = { count: 500, bytes: 800 };

/** Times an append of about one commit and its `fdatasync`, with nothing else, on the disk that the stores use. */
export function probeSync(job: IJob): ISample {
  const line = Buffer.alloc(BARE_SYNCS.bytes, 'x');
  const file = openSync(join(job.folder, 'log'), 'a');

  const startedAt = performance.now();
  for (let count = 0; count < BARE_SYNCS.count; count++) {
    writeSync(file, line);
    fdatasyncSync(file);
  }
  const time = (performance.now() - startedAt) / BARE_SYNCS.count;

  const bytesSynced = fstatSync(file).size;
  closeSync(file);
  return { figures: { time }, work: { bytesSynced } };
}
