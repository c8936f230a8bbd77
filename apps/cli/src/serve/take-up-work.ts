import type { IApp } from '@holdfast/framework';
import { type ISessionListing, isHoldfastError } from '@holdfast/interface/session';
import { listAll } from '../setup/listings.js';
import { log, logFailure } from '../terminal/log.js';
import { count } from '../terminal/wording.js';

/** A session stays loaded for as long as it has work, and leaves a timer for work that is due later. */
async function wake(app: IApp, { sessionId }: ISessionListing): Promise<boolean> {
  try {
    await (await app.openSession(sessionId)).close();
    return true;
  } catch (error) {
    // Whoever holds the lock does the work, and a session that is gone has none.
    if (!isHoldfastError(error, 'session_locked', 'session_not_found', 'session_suspended')) logFailure(error);
    return false;
  }
}

function report(amount: number): void {
  if (amount > 0) log(`Took up ${count(amount, 'unfinished session')}.`);
}

/** Takes up the unfinished sessions of every folder. */
export async function takeUpAll(app: IApp): Promise<void> {
  report((await app.recover()).length);
}

/**
 * Takes up one folder's unfinished sessions. Those of other folders are left, because the model and the permissions
 * on this server's command line were not meant for them.
 */
export async function takeUpFolder(app: IApp, cwd: string): Promise<void> {
  const unfinished = await listAll((query) => app.listSessions(query), { wakeBy: Number.MAX_SAFE_INTEGER });
  const own = unfinished.filter((listing) => listing.cwd === cwd);

  let taken = 0;
  for (const listing of own) if (await wake(app, listing)) taken++;
  report(taken);

  const left = unfinished.length - own.length;
  if (left > 0) log(`Left ${count(left, 'unfinished session')} of other folders. --recover-all takes those up too.`);
}
