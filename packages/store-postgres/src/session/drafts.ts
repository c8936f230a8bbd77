import { randomUUID } from 'node:crypto';
import type { ICommitWrite, ISessionHeader } from '@holdfast/interface/session';
import type { ICommitRef } from '@holdfast/interface/store';
import type { Database } from '../database/database.js';
import { CommitBatch } from '../log/commit-batch.js';
import { optional, seal } from '../log/encoding.js';
import { filterColumnsOf } from '../log/filter-columns.js';
import { eraseLog, type IHeldLog, type IStoreContext, underClaim } from './claim-session.js';

const DRAFT_EPOCH = 1;

export type TWrites = Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>;

/** Where a log ends. */
export interface ILogEnd {
  nextSeq: number;
  lastCommit?: ICommitRef;
}

interface IBuildSteps {
  /** Blobs that the commits may refer to without bringing their bytes. */
  storedBlobs?: string[];
  publish(draft: IHeldLog): Promise<void>;
}

async function insertDraft({ database, lease }: IStoreContext, log: IHeldLog, header: ISessionHeader): Promise<void> {
  const { body, checksum } = seal(header.sessionId, header);

  const row = {
    log_id: log.logId,
    epoch: log.epoch,
    holder: lease.holder,
    claim: log.claim.id,
    header: body,
    checksum,
    updated_at: header.createdAt,
    cwd: optional(header.cwd, JSON.stringify),
    ...filterColumnsOf(header),
  };

  const columns = Object.keys(row);
  await database.query(
    `INSERT INTO ${database.table('sessions')} (${columns.join(', ')})
     VALUES (${columns.map((_, index) => `$${index + 1}`).join(', ')}) ON CONFLICT (log_id) DO NOTHING`,
    Object.values(row),
  );
}

/** A blob that is gone gets an empty row, which reads as damaged until the same file is attached again. */
async function referToBlobs(database: Database, draft: IHeldLog, hashes: string[]): Promise<void> {
  await database.query(
    `WITH lost AS (INSERT INTO ${database.table('blobs')} SELECT unnest($2::text[]), '' ON CONFLICT DO NOTHING)
     INSERT INTO ${database.table('blob_references')} SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`,
    [draft.logId, hashes],
  );
}

async function fill(database: Database, log: IHeldLog, writes: TWrites): Promise<ILogEnd> {
  let batch = new CommitBatch(log, 1);
  let lastCommit: ICommitRef | undefined;

  for await (const write of writes) {
    await batch.add(write);
    lastCommit = { seq: write.commit.seq, id: write.commit.id };
    if (!batch.isFull) continue;

    await batch.store(database);
    batch = new CommitBatch(log, batch.nextSeq);
  }

  await batch.store(database);
  return { nextSeq: batch.nextSeq, lastCommit };
}

/**
 * Builds a log that nobody can see, and lets `publish` give it its name and a new epoch in one statement.
 * So a log of any length is stored whole or not at all, with no transaction that waits for the source of its commits.
 */
export async function buildLog(
  context: IStoreContext,
  header: ISessionHeader,
  writes: TWrites,
  { storedBlobs, publish }: IBuildSteps,
): Promise<{ log: IHeldLog; end: ILogEnd }> {
  const { database, lease, onError } = context;
  const claim = await lease.begin(randomUUID());
  const draft = { sessionId: header.sessionId, logId: claim.logId, epoch: DRAFT_EPOCH, claim };

  return underClaim(lease, claim, async () => {
    await insertDraft(context, draft, header);

    try {
      if (storedBlobs) await referToBlobs(database, draft, storedBlobs);
      const end = await fill(database, draft, writes);
      await publish(draft);
      return { log: { ...draft, epoch: DRAFT_EPOCH + 1 }, end };
    } catch (error) {
      await eraseLog(database, draft).catch(onError);
      throw error;
    }
  });
}

/** Removes the leases and drafts of processes that have been gone for an hour. */
export async function sweepLeftovers(database: Database): Promise<void> {
  const leases = database.table('leases');

  await database.query(`DELETE FROM ${leases} WHERE renewed_at + duration < now() - interval '1 hour'`);
  await database.query(
    `SELECT ${database.table('erase_log')}(log_id, ${DRAFT_EPOCH}) FROM ${database.table('sessions')} AS draft
     WHERE session_id IS NULL AND kept_for IS NULL AND NOT EXISTS (SELECT FROM ${leases} WHERE holder = draft.holder)`,
  );
}
