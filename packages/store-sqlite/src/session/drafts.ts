import type { ICommitWrite, ISessionHeader } from '@holdfast/interface/session';
import { z } from 'zod';
import type { ISqliteDriver } from '../database/driver.js';
import { insertInto, type Sql } from '../database/sql.js';
import { appendCommits, type IPreparedWrite, prepareWrite, type TInheritsBlob } from '../log/append-commits.js';
import { headerColumnsOf, updateLog } from '../log/log-row.js';
import { PAGE } from '../log/read-commits.js';
import { removeLogs } from '../log/remove-logs.js';
import { type IClaim, requireClaim } from './claims.js';
import type { IStoreContext } from './store-context.js';

export type TWrites = Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>;

interface IBuildSteps {
  inherits?: TInheritsBlob;
  /** Clears the way for the draft, in the transaction that makes it the session's current log. */
  publish(sql: Sql, draft: IClaim): void;
}

function removeAbandonedDrafts(sql: Sql, driver: ISqliteDriver): void {
  const text = `SELECT DISTINCT holder FROM holdfast_logs WHERE role = 'draft' AND holder IS NOT NULL`;

  for (const { holder } of sql.all(z.object({ holder: z.string() }), text)) {
    if (!driver.describeHolder(holder)) removeLogs(sql, `role = 'draft' AND holder = ?`, holder);
  }
}

function insertDraft(sql: Sql, driver: ISqliteDriver, header: ISessionHeader): IClaim {
  removeAbandonedDrafts(sql, driver);

  // Tables that were made anew give out the same ids again, and no claim from before may fit their logs.
  const [epoch = 1] = crypto.getRandomValues(new Uint32Array(1));

  const columns = { ...headerColumnsOf(header), role: 'draft', holder: driver.holderId(), epoch };
  const row = sql.one(
    z.object({ log_id: z.number() }),
    `${insertInto('holdfast_logs', columns)} RETURNING log_id`,
    ...Object.values(columns),
  );
  return { sessionId: header.sessionId, logId: row.log_id, epoch };
}

function sizeOf({ sealed, blobs }: IPreparedWrite): number {
  return [...(blobs?.values() ?? [])].reduce((size, bytes) => size + bytes.length, sealed.length);
}

/**
 * Builds a log that nobody can see, and makes it current with its last commits. So a log of any length is stored whole or
 * not at all, no transaction waits for the source of its commits, and a short log takes only one.
 */
export async function buildLog(
  { database, onError }: IStoreContext,
  header: ISessionHeader,
  writes: TWrites,
  { inherits, publish }: IBuildSteps,
): Promise<IClaim> {
  let draft: IClaim | undefined;
  let batch: IPreparedWrite[] = [];
  let size = 0;

  function storeBatch(sql: Sql): IClaim {
    const claim = draft ?? insertDraft(sql, database.driver, header);
    appendCommits(sql, requireClaim(sql, claim), batch, inherits);
    return claim;
  }

  try {
    for await (const write of writes) {
      const prepared = await prepareWrite(header.sessionId, write);
      batch.push(prepared);
      size += sizeOf(prepared);
      if (size < PAGE.bytes && batch.length < PAGE.commits) continue;

      draft = await database.write(storeBatch);
      batch = [];
      size = 0;
    }

    return await database.write((sql) => {
      const claim = storeBatch(sql);
      publish(sql, claim);
      updateLog(sql, claim.logId, { role: 'current' });
      return claim;
    });
  } catch (error) {
    const logId = draft?.logId;
    if (logId) await database.write((sql) => removeLogs(sql, `role = 'draft' AND log_id = ?`, logId)).catch(onError);
    throw error;
  }
}
