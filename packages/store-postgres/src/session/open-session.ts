import type { TSessionOpenOutcome } from '@holdfast/interface/session';
import { fencedError } from '../log/commit-batch.js';
import { findSession, lastCommitOf } from '../log/session-row.js';
import { claimSession, type IStoreContext, underClaim } from './claim-session.js';
import { PostgresWriter } from './postgres-writer.js';
import { readRecord } from './read-record.js';

export async function openSession(context: IStoreContext, sessionId: string): Promise<TSessionOpenOutcome> {
  const { database, lease } = context;
  const log = await claimSession(context, sessionId, 'writing');

  return underClaim(lease, log.claim, async () => {
    const session = await findSession(database, sessionId);
    if (session.log_id !== log.logId) throw fencedError(sessionId);

    const record = await readRecord(database, session);
    const end = { nextSeq: session.next_seq, lastCommit: lastCommitOf(session) };
    return { status: 'valid', record, writer: new PostgresWriter(context, log, end) };
  });
}
