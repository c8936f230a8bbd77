import {
  type ICommit,
  type IInteractiveSessionRecord,
  type ISnapshot,
  loadFailureError,
} from '@holdfast/interface/session';
import { seqAfter } from '@holdfast/interface/store';
import type { Database } from '../database/database.js';
import { findBeyondEnd } from '../log/log-end.js';
import { PAGE_BYTES, readCommitAt, readCommits, readStored } from '../log/read-commits.js';
import { type ISessionRow, lastCommitOf, locateSession, requireHeader } from '../log/session-row.js';
import { readSnapshot } from '../log/snapshots.js';

/** A snapshot with its commit, if that is in this log. Any other is ignored. */
async function startFrom(
  database: Database,
  session: ISessionRow,
  snapshot: ISnapshot | undefined,
): Promise<{ snapshot: ISnapshot; commit: ICommit } | undefined> {
  if (!snapshot || snapshot.seq >= session.next_seq) return undefined;

  const commit = await readCommitAt(database, session, snapshot.seq);
  return 'id' in commit && commit.id === snapshot.commitId ? { snapshot, commit } : undefined;
}

/** Whether a session's row agrees with the last commit of its log. */
export function endsWith(session: ISessionRow, commit: ICommit | undefined): boolean {
  const last = lastCommitOf(session);
  return session.next_seq === seqAfter(commit) && last?.seq === commit?.seq && last?.id === commit?.id;
}

async function* replay(commits: ICommit[]): AsyncGenerator<ICommit> {
  yield* commits;
}

/** Checks every commit after the snapshot. They are kept if they fit in a page, and else read again when wanted. */
export async function readRecord(database: Database, session: ISessionRow): Promise<IInteractiveSessionRecord> {
  const header = requireHeader(database, session);
  const snapshot = await readSnapshot(database, session);
  const beyond = await findBeyondEnd(database, session, snapshot);
  if (beyond.lost) throw loadFailureError(session.session_id, { status: 'corrupt', ...beyond.lost });

  const start = await startFrom(database, session, snapshot);
  const range = { from: seqAfter(start?.commit) };

  const kept: ICommit[] = [];
  let last = start?.commit;
  let totalSize = 0;

  for await (const { commit, size } of readStored(database, session, range)) {
    last = commit;
    totalSize += size;
    if (totalSize <= PAGE_BYTES) kept.push(commit);
  }

  if (beyond.lastSeq !== undefined || !endsWith(session, last)) {
    const location = locateSession(database);
    throw loadFailureError(session.session_id, { status: 'corrupt', location, problem: 'the log ends elsewhere' });
  }

  const commits = totalSize <= PAGE_BYTES ? replay(kept) : readCommits(database, session, range);
  return { header, ...(start && { snapshot: start.snapshot }), commits };
}
