import type { IApp } from '@holdfast/framework';
import { listAll } from '@holdfast/interface/host';
import { log } from '../terminal/log.js';
import { count } from '../terminal/wording.js';

/**
 * Takes up the unfinished sessions of one folder or of all, and keeps watching for more. Those of other folders are
 * left, because the model and the permissions on this server's command line were not meant for them.
 */
export async function takeUpWork(app: IApp, cwd: string | undefined): Promise<void> {
  const taken = await app.recover({ cwd });
  if (taken.length > 0) log(`Took up ${count(taken.length, 'unfinished session')}.`);
  if (cwd === undefined) return;

  const unfinished = await listAll((query) => app.listSessions(query), { wakeBy: Number.MAX_SAFE_INTEGER });
  const left = unfinished.filter((listing) => listing.cwd !== cwd).length;
  if (left > 0) log(`Left ${count(left, 'unfinished session')} of other folders. --recover-all takes those up too.`);
}
