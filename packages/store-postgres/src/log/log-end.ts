import type { ISnapshot } from '@holdfast/interface/session';
import type { ILogGap } from '@holdfast/interface/store';
import { z } from 'zod';
import type { Database } from '../database/database.js';
import { integerSchema } from './encoding.js';
import { gapAt } from './read-commits.js';
import type { ISessionRow } from './session-row.js';

/** What the other tables have beyond the end that a session's row gives, as after a restore of only some of them. */
export interface IBeyondEnd {
  /** The `seq` of the last commit, if the session's row does not include it. */
  lastSeq?: number;
  /** Set if a key or the snapshot names a commit after the last one. */
  lost?: ILogGap;
}

/**
 * Compares the tables in one statement, in which an append is seen whole or not at all. A snapshot is saved after its
 * commit, so one that was read before this call is never ahead of a sound log.
 */
export async function findBeyondEnd(
  database: Database,
  session: ISessionRow,
  snapshot: ISnapshot | undefined,
): Promise<IBeyondEnd> {
  const lastIn = (table: string): string =>
    `(SELECT coalesce(max(seq), 0) FROM ${database.table(table)} WHERE log_id = $1)`;

  const [row] = await database.select(
    z.object({ next_seq: integerSchema, last_commit: integerSchema, last_key: integerSchema }),
    `SELECT next_seq, ${lastIn('commits')} AS last_commit, ${lastIn('commit_keys')} AS last_key
     FROM ${database.table('sessions')} WHERE log_id = $1`,
    [session.log_id],
  );
  if (!row) return {};

  const named = Math.max(row.last_key, snapshot?.seq ?? 0);
  const isLost = named >= row.next_seq && named > row.last_commit;

  return {
    ...(row.last_commit >= row.next_seq && { lastSeq: row.last_commit }),
    ...(isLost && { lost: gapAt(database, named, 'the log has lost its end, which held this commit') }),
  };
}
