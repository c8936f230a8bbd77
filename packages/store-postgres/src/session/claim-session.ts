import { loadFailureError } from '@holdfast/interface/session';
import { z } from 'zod';
import type { Database } from '../database/database.js';
import { fencedError, type ILogAccess } from '../log/commit-batch.js';
import { integerSchema } from '../log/encoding.js';
import { findSession } from '../log/session-row.js';
import type { IClaim, Lease } from './lease.js';

/** What the work on a store's sessions needs. */
export interface IStoreContext {
  database: Database;
  lease: Lease;
  onError(error: unknown): void;
}

/** A log that this store holds. */
export interface IHeldLog extends ILogAccess {
  claim: IClaim;
}

const resultSchema = z.discriminatedUnion('status', [
  z.object({ status: z.literal('claimed'), new_epoch: integerSchema }),
  z.object({ status: z.literal('held'), held_by: z.string() }),
  z.object({ status: z.enum(['missing', 'handed_off']) }),
]);

/** Runs work under a claim, and lets go of the log if the work fails. */
export async function underClaim<TResult>(lease: Lease, claim: IClaim, work: () => Promise<TResult>): Promise<TResult> {
  try {
    return await work();
  } catch (error) {
    await lease.abandon(claim);
    throw error;
  }
}

/** Becomes a session's only writer, which raises its epoch. Maintenance may also take one that was handed off. */
export async function claimSession(
  context: IStoreContext,
  sessionId: string,
  purpose: 'writing' | 'maintenance',
): Promise<IHeldLog> {
  const { database, lease } = context;
  const { log_id: logId } = await findSession(database, sessionId);
  const claim = await lease.begin(logId);

  const text = `SELECT * FROM ${database.table('claim_log')}($1, $2, $3, $4)`;
  const values = [logId, lease.holder, claim.id, purpose === 'maintenance'];
  const [result] = await underClaim(lease, claim, () => database.select(resultSchema, text, values));
  if (result?.status === 'claimed') return { sessionId, logId, epoch: result.new_epoch, claim };

  lease.forget(claim);
  if (result?.status === 'handed_off') throw loadFailureError(sessionId, { status: 'locked', reason: 'handed_off' });
  if (result?.status === 'held')
    throw loadFailureError(sessionId, { status: 'locked', reason: 'writer', holder: result.held_by });

  // The log went after it was found, and a repair or a new session may have taken its place.
  return claimSession(context, sessionId, purpose);
}

/** Removes a log and the blobs that only it refers to, unless its epoch has moved on. */
export async function eraseLog(database: Database, { logId, epoch }: ILogAccess): Promise<boolean> {
  const rows = await database.query(`SELECT WHERE ${database.table('erase_log')}($1, $2)`, [logId, epoch]);
  return rows.length > 0;
}

export async function deleteSession(context: IStoreContext, sessionId: string): Promise<void> {
  const { database, lease } = context;
  const log = await claimSession(context, sessionId, 'maintenance');

  const isErased = await underClaim(lease, log.claim, () => eraseLog(database, log));
  lease.forget(log.claim);
  if (!isErased) throw fencedError(sessionId);
}

/** The epoch is read first, so that a repeated statement cannot evict a writer that came after this call. */
export async function evictWriter(
  database: Database,
  sessionId: string,
  isWanted: () => Promise<boolean>,
): Promise<void> {
  const sessions = database.table('sessions');
  const [row] = await database.select(
    z.object({ log_id: z.string(), epoch: integerSchema }),
    `SELECT log_id, epoch FROM ${sessions} WHERE session_id = $1`,
    [sessionId],
  );
  if (!row || !(await isWanted())) return;

  await database.query(
    `UPDATE ${sessions} SET epoch = epoch + 1, holder = NULL, claim = NULL WHERE log_id = $1 AND epoch = $2`,
    [row.log_id, row.epoch],
  );
}
