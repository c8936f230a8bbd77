import {
  assertSessionId,
  type ICommit,
  type ICommitWrite,
  type IInteractiveSessionStore,
  type IRepairReport,
  type ISessionHeader,
  type ISessionListingPage,
  type ISessionQuery,
  type ISessionWriter,
  type IVerifyReport,
  messageOf,
  parseArgument,
  type TReportError,
  type TSessionLoadOutcome,
  type TSessionOpenOutcome,
} from '@holdfast/interface/session';
import {
  asOutcome,
  type ICommitRange,
  type IHandOff,
  type ILeftover,
  type IWordQuery,
} from '@holdfast/interface/store';
import type pg from 'pg';
import { z } from 'zod';
import { Connections } from './database/connections.js';
import { Database, type IDatabase } from './database/database.js';
import { resolveSource } from './database/source.js';
import { getBlob } from './log/blobs.js';
import { findCommit, readCommits } from './log/read-commits.js';
import { encodeHandOff, findSession, handOffOf, readSession } from './log/session-row.js';
import { readLeftovers } from './maintenance/leftovers.js';
import { repairSession } from './maintenance/repair.js';
import { verifySession } from './maintenance/verify.js';
import { deleteSession, evictWriter, type IStoreContext } from './session/claim-session.js';
import { createSession } from './session/create-session.js';
import { sweepLeftovers } from './session/drafts.js';
import { type IKeptLease, Lease } from './session/lease.js';
import { type ISessionHead, listSessions, readHeads, searchSessions } from './session/list-sessions.js';
import { openSession } from './session/open-session.js';
import { readRecord } from './session/read-record.js';

/** Where a {@link PostgresSessionStore} keeps its tables, and how long it waits. */
export interface IPostgresSessionStoreOptions {
  /** The schema that holds the tables, `holdfast` unless given. It is created if it is missing. */
  schema?: string;
  /** How long after this store's last sign of life another may open its sessions. It is 5,000 unless given. */
  leaseMs?: number;
  /** How long a statement is repeated while the server is away. It is 30,000 unless given. */
  retryMs?: number;
  /** Hears of failures that no caller gets, such as a lost connection. They are process warnings unless it is given. */
  onError?: TReportError;
}

const optionsSchema = z.strictObject({
  schema: z
    .string()
    .regex(/^(?!pg_)[\w-]{1,63}$/, 'must be 1 to 63 letters, digits, dashes and underscores, and not start with pg_')
    .default('holdfast'),
  leaseMs: z.int().min(100).max(3_600_000).default(5000),
  retryMs: z.number().min(0).default(30_000),
  onError: z.custom<TReportError>((value) => typeof value === 'function', 'must be a function').optional(),
});

function warn(error: unknown): void {
  process.emitWarning(messageOf(error), 'HoldfastWarning');
}

/** A listener that throws must not break the timer or the statement that called it. */
function guarded(listener: TReportError): TReportError {
  return (error) => {
    try {
      listener(error);
    } catch (thrown) {
      warn(thrown);
    }
  };
}

/** Keeps sessions in PostgreSQL, as checksummed logs. Any number of processes on any machines can share it. */
export class PostgresSessionStore implements IInteractiveSessionStore {
  readonly #connections: Connections;
  readonly #database: Database;
  readonly #context: IStoreContext;
  #sweeping?: Promise<void>;
  #closing?: Promise<void>;

  /** Takes a `postgres://` URL or a pool of yours. Nothing connects until the store is first used. */
  constructor(source: string | pg.Pool, options: IPostgresSessionStoreOptions = {}) {
    const {
      schema,
      leaseMs,
      retryMs,
      onError: listener = warn,
    } = parseArgument(optionsSchema, options, 'store options');
    const onError = guarded(listener);

    this.#connections = new Connections(resolveSource(source), retryMs, onError);
    this.#database = new Database(this.#connections, schema);

    const lease = new Lease(this.#database, this.#connections, leaseMs, onError);
    this.#context = { database: this.#database, lease, onError };
  }

  /** The database, for packages that keep tables beside the store's. */
  get database(): IDatabase {
    return this.#database;
  }

  /** Connects and migrates, as every other member does by itself. It fails at once if the server was never reached. */
  ready(): Promise<void> {
    return this.#database.ready();
  }

  /** Once a write has been refused, as by a full or read-only server, this rejects until a trial write of a megabyte works. */
  checkWritable(): Promise<void> {
    return this.#database.checkWritable();
  }

  /** Stores a session with its first commits, all or nothing, and gives its writer. */
  async create(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite> = [],
  ): Promise<ISessionWriter> {
    await this.#sweepOnce();
    return createSession(this.#context, header, writes);
  }

  /** Opens a session as its only writer. Any earlier writer, whose lease must have lapsed, can store no more. */
  open(sessionId: string): Promise<TSessionOpenOutcome> {
    return openSession(this.#context, sessionId).catch(asOutcome);
  }

  /** Reads a session. It takes no lock, changes nothing, and works beside a writer. */
  async load(sessionId: string): Promise<TSessionLoadOutcome> {
    try {
      return {
        status: 'valid',
        record: await readSession(this.#database, sessionId, (session) => readRecord(this.#database, session)),
      };
    } catch (error) {
      return asOutcome(error);
    }
  }

  /** Reads commits in order. */
  async *readCommits(sessionId: string, range: ICommitRange = {}): AsyncGenerator<ICommit> {
    yield* readCommits(this.#database, await findSession(this.#database, sessionId), range);
  }

  /** Finds the last commit that carries a key. */
  async findCommit(sessionId: string, key: string): Promise<ICommit | undefined> {
    return readSession(this.#database, sessionId, (session) => findCommit(this.#database, session, key));
  }

  /** Lists sessions, the last changed first. It includes every commit that was stored before the call. */
  list(query: ISessionQuery = {}): Promise<ISessionListingPage> {
    return listSessions(this.#context, query);
  }

  /** Lists the sessions that have all of some words, by the full-text index. It first indexes what release 0.1 stored. */
  search(query: IWordQuery): Promise<ISessionListingPage> {
    return searchSessions(this.#context, query);
  }

  /** The last commit and the wake time of many sessions, in one query. Missing sessions are absent. */
  readHeads(sessionIds: readonly string[]): Promise<Map<string, ISessionHead>> {
    return readHeads(this.#database, sessionIds);
  }

  /**
   * Takes a session from its writer at once, without waiting for the lease. For a missing session it does nothing.
   * `isWanted` is asked once the writer is known, and a writer that comes after that is left alone.
   */
  async evictWriter(sessionId: string, isWanted: () => Promise<boolean> = async () => true): Promise<void> {
    assertSessionId(sessionId);
    await evictWriter(this.#database, sessionId, isWanted);
  }

  /** Keeps this store's lease renewed, as a sign that the process lives. `onLapse` is called whenever it runs out all the same. */
  keepLease(onLapse: () => void): Promise<IKeptLease> {
    return this.#context.lease.keep(onLapse);
  }

  /** Deletes a session, even a damaged one, and the blobs that no other refers to. */
  delete(sessionId: string): Promise<void> {
    return deleteSession(this.#context, sessionId);
  }

  /** Reads a blob, if this session refers to it. Throws `session_corrupt` if it does not match its hash. */
  async getBlob(sessionId: string, hash: string): Promise<Uint8Array | undefined> {
    return readSession(this.#database, sessionId, (session) => getBlob(this.#database, session, hash));
  }

  /** Reads what is kept of a session beside its log: the logs that repairs replaced, unfinished drafts, and their blobs. */
  async *readLeftovers(sessionId: string): AsyncGenerator<ILeftover> {
    yield* readLeftovers(this.#database, await findSession(this.#database, sessionId));
  }

  /** Checks every commit, entry, key and blob of a session. It takes no lock and changes nothing. */
  verify(sessionId: string): Promise<IVerifyReport> {
    return verifySession(this.#database, sessionId);
  }

  /** Rewrites a damaged log from all that can be read, and keeps its rows. A sound log is left alone. */
  repair(sessionId: string): Promise<IRepairReport> {
    return repairSession(this.#context, sessionId);
  }

  /** The mark of a session that is on its way to or from this store. */
  async getHandOff(sessionId: string): Promise<IHandOff | undefined> {
    return handOffOf(this.#database, await findSession(this.#database, sessionId));
  }

  /** Stores a copy of a session, which does not open until it is accepted. */
  async receiveHandOff(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>,
    handOffId: string,
  ): Promise<void> {
    await this.#sweepOnce();

    const writer = await createSession(this.#context, header, writes, encodeHandOff('in', handOffId));
    await writer.close();
  }

  /** Lets the copy that came with this hand-off be opened. */
  async acceptHandOff(sessionId: string, handOffId: string): Promise<void> {
    const { log_id: logId } = await findSession(this.#database, sessionId);

    await this.#database.query(
      `UPDATE ${this.#database.table('sessions')} SET hand_off = NULL WHERE log_id = $1 AND hand_off = $2`,
      [logId, encodeHandOff('in', handOffId)],
    );
  }

  /** Lets go of this store's sessions, and ends the pool if the store made it. Closing twice is harmless. */
  close(): Promise<void> {
    this.#closing ??= this.#context.lease.end().finally(() => this.#connections.end());
    return this.#closing;
  }

  /** Closes the store at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #sweepOnce(): Promise<void> {
    await this.ready();

    this.#sweeping ??= sweepLeftovers(this.#database).catch(this.#context.onError);
    await this.#sweeping;
  }
}
