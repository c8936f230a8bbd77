import { insertParts } from '../database/parts.js';
import type { Sql } from '../database/sql.js';

/** On a full disk, a small write may still fit in what a failed one left of the write-ahead log. */
const TRIAL_BYTES = 1_000_000;

/** No blob has this hash. */
const TRIAL_HASH = 'trial';

/** Stores some bytes and removes them again, which needs room but changes no row. */
export function writeTrial(sql: Sql): void {
  insertParts(sql, 'holdfast_blobs', { hash: TRIAL_HASH }, new Uint8Array(TRIAL_BYTES));
  sql.run('DELETE FROM holdfast_blobs WHERE hash = ?', TRIAL_HASH);
}
