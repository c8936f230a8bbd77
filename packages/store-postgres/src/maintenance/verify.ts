import {
  type ICommit,
  type ISessionListing,
  type IVerifyReport,
  initialListing,
  isSameJson,
  updateListing,
} from '@holdfast/interface/session';
import {
  blankHeader,
  type ILogGap,
  type ISessionProblem,
  LogVerifier,
  summaryChangeSchema,
} from '@holdfast/interface/store';
import { z } from 'zod';
import type { Database } from '../database/database.js';
import { readBlob } from '../log/blobs.js';
import { bytesSchema, digestOf, integerSchema, optional, searchable } from '../log/encoding.js';
import { filterColumnsOf } from '../log/filter-columns.js';
import { findBeyondEnd } from '../log/log-end.js';
import { locateCommit, scanCommits } from '../log/read-commits.js';
import { findSession, handOffOf, type ISessionRow, listingOf, locateSession, readHeader } from '../log/session-row.js';
import { readSnapshot } from '../log/snapshots.js';
import { endsWith } from '../session/read-record.js';

/** What the readable commits of a log add up to. */
interface ISurvey {
  verifier: LogVerifier;
  last?: ICommit;
  listing: ISessionListing;
  seqsByKeyDigest: Map<string, number>;
}

function takeCommit(database: Database, survey: ISurvey, commit: ICommit): void {
  survey.verifier.addCommit(commit, locateCommit(database, commit.seq));
  survey.last = commit;
  survey.listing = updateListing(survey.listing, {
    at: commit.at,
    summary: summaryChangeSchema.parse(commit.summary ?? {}),
  });

  for (const { key } of commit.keys ?? []) survey.seqsByKeyDigest.set(digestOf(key).toString('hex'), commit.seq);
}

async function surveyLog(database: Database, session: ISessionRow): Promise<ISurvey> {
  const { lastSeq = session.next_seq - 1, lost } = await findBeyondEnd(
    database,
    session,
    await readSnapshot(database, session),
  );
  const reading = readHeader(database, session);
  const survey: ISurvey = {
    verifier: new LogVerifier(session.session_id),
    listing: initialListing(reading.status === 'valid' ? reading.header : blankHeader(session.session_id)),
    seqsByKeyDigest: new Map(),
  };
  if (reading.status === 'corrupt') survey.verifier.addGap(reading);

  for await (const item of scanCommits(database, session, 1, lastSeq)) {
    if ('commit' in item) takeCommit(database, survey, item.commit);
    else survey.verifier.addGap(item);
  }

  if (lost) survey.verifier.addGap(lost);
  return survey;
}

async function areKeysSound(database: Database, session: ISessionRow, survey: ISurvey): Promise<boolean> {
  const rows = await database.select(
    z.object({ key_digest: bytesSchema, seq: integerSchema, next_seq: integerSchema }),
    `SELECT key_digest, seq, next_seq
     FROM ${database.table('commit_keys')} JOIN ${database.table('sessions')} USING (log_id) WHERE log_id = $1`,
    [session.log_id],
  );
  const stored = new Map(rows.map((row) => [row.key_digest.toString('hex'), row]));

  // A writer may have added a key, or used one again, since the session's row was read.
  const isNew = (row: (typeof rows)[number]): boolean => row.seq >= session.next_seq && row.seq < row.next_seq;

  return (
    [...survey.seqsByKeyDigest.keys()].every((digest) => stored.has(digest)) &&
    [...stored].every(([digest, row]) => survey.seqsByKeyDigest.get(digest) === row.seq || isNew(row))
  );
}

/** Whether lists find the session by what is true of it. A row that a writer has moved on cannot be judged. */
async function areFiltersSound(database: Database, session: ISessionRow, listing: ISessionListing): Promise<boolean> {
  const columns = Object.entries({
    ...filterColumnsOf(listing),
    name_search: optional(listing.name, searchable),
    preview_search: optional(listing.preview, searchable),
  });
  const differences = columns.map(([name], index) => `${name} IS DISTINCT FROM $${index + 3}`);

  const rows = await database.query(
    `SELECT FROM ${database.table('sessions')} WHERE log_id = $1 AND next_seq = $2 AND (${differences.join(' OR ')})`,
    [session.log_id, session.next_seq, ...columns.map(([, value]) => value)],
  );
  return rows.length === 0;
}

/** Checks what is derived from the log, which can be judged only if all of the log could be read. */
async function* checkDerived(database: Database, session: ISessionRow, survey: ISurvey): AsyncGenerator<ILogGap> {
  const listing = listingOf(database, { ...session, hand_off: null, folded_status: null });
  const isListed = isSameJson(listing, survey.listing) && (await areFiltersSound(database, session, survey.listing));

  if (!endsWith(session, survey.last) || !isListed) {
    yield { location: locateSession(database), problem: 'the row does not agree with the log' };
  }
  if (!(await areKeysSound(database, session, survey))) {
    yield { location: `${database.schema}.commit_keys`, problem: 'the keys do not agree with the log' };
  }
}

async function findBlobProblem(
  database: Database,
  session: ISessionRow,
  hash: string,
): Promise<ISessionProblem | undefined> {
  const reading = await readBlob(database, session, hash);
  if (reading) return 'problem' in reading ? { part: 'blob', ...reading } : undefined;

  return {
    part: 'log',
    location: `${database.schema}.blob_references`,
    problem: `the reference to blob ${hash} is lost`,
  };
}

/** Gives the report, and the hashes of the log's blobs. */
export async function verifyLog(
  database: Database,
  session: ISessionRow,
): Promise<{ report: IVerifyReport; hashes: string[] }> {
  const survey = await surveyLog(database, session);
  const { verifier } = survey;

  if (verifier.problems.length === 0) {
    for await (const gap of checkDerived(database, session, survey)) verifier.addGap(gap);
  }

  const report = await verifier.report((hash) => findBlobProblem(database, session, hash));
  return { report, hashes: [...verifier.blobs] };
}

export async function verifySession(database: Database, sessionId: string): Promise<IVerifyReport> {
  const session = await findSession(database, sessionId);

  // A damaged mark is nothing that a repair can mend, so its own error says what to do.
  handOffOf(database, session);
  const { report } = await verifyLog(database, session);

  // Rows that went because the session was deleted or replaced meanwhile are no damage.
  const isSameLog = report.problems.length === 0 || (await findSession(database, sessionId)).log_id === session.log_id;
  return isSameLog ? report : verifySession(database, sessionId);
}
