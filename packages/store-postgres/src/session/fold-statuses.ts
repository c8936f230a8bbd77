import { isHoldfastError, type TSessionStatus } from '@holdfast/interface/session';
import { foldStatus } from '@holdfast/interface/store';
import type { Database } from '../database/database.js';
import { readCommits } from '../log/read-commits.js';
import { type ISessionRow, readHeader } from '../log/session-row.js';

function unlessGone(error: unknown): TSessionStatus | undefined {
  if (isHoldfastError(error, 'session_not_found') || isHoldfastError(error, 'session_closed')) return undefined;
  throw error;
}

/** A row with the status that its log folds to. It gives nothing if the status is known, or the header cannot be used. */
export async function foldUnknownStatus(database: Database, row: ISessionRow): Promise<ISessionRow | undefined> {
  if (row.status !== null || row.last_seq === null || row.folded_until === row.next_seq) return undefined;

  const reading = readHeader(database, row);
  if (reading.status !== 'valid') return undefined;

  const status = await foldStatus(reading.header, readCommits(database, row, {})).catch(unlessGone);
  return { ...row, folded_status: status ?? null, folded_until: row.next_seq };
}

/** Saves a folded status, unless the log has moved on. */
export async function saveFoldedStatus(database: Database, row: ISessionRow): Promise<void> {
  await database.query(
    `UPDATE ${database.table('sessions')} SET folded_status = $3, folded_until = $2 WHERE log_id = $1 AND next_seq = $2`,
    [row.log_id, row.next_seq, row.folded_status],
  );
}
