import {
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
  damageError,
  type ICommitRange,
  type IHandOff,
  type ILeftover,
  type IWordQuery,
  sessionQuerySchema,
} from '@holdfast/interface/store';
import { z } from 'zod';
import { Database } from './database/database.js';
import type { ISqliteDriver } from './database/driver.js';
import { findBlob, findBlobDamage } from './log/blobs.js';
import { handOffOf, requireLog, updateLog } from './log/log-row.js';
import { untilStable } from './log/log-state.js';
import { findCommit, readCommits } from './log/read-commits.js';
import { readLeftovers } from './maintenance/leftovers.js';
import { repairSession } from './maintenance/repair.js';
import { writeTrial } from './maintenance/trial-write.js';
import { verifySession } from './maintenance/verify.js';
import { wipeTraces } from './maintenance/wipe.js';
import { Claims } from './session/claims.js';
import { createSession } from './session/create-session.js';
import { deleteSession } from './session/delete-session.js';
import { readRecord } from './session/read-record.js';
import { SessionList } from './session/session-list.js';
import { SqliteWriter } from './session/sqlite-writer.js';
import type { IStoreContext } from './session/store-context.js';

/** How long a {@link SqliteSessionStore} waits, and whom it tells. */
export interface ISqliteSessionStoreOptions {
  /** How long a transaction waits for another connection's, without blocking the process. It is 10,000 unless given. */
  busyMs?: number;
  /** Hears of failures that no caller gets, such as one in cleaning up. They go to `console.warn` unless it is given. */
  onError?: TReportError;
}

const driverSchema = z.custom<ISqliteDriver>(
  (value) => z.util.isObject(value) && typeof value.transaction === 'function' && typeof value.holderId === 'function',
  'must be a driver, such as fileDriver(path) from @holdfast/store-sqlite/node or durableObjectDriver(ctx.storage)',
);

const optionsSchema = z.strictObject({
  busyMs: z.number().min(0).default(10_000),
  onError: z.custom<TReportError>((value) => typeof value === 'function', 'must be a function').optional(),
});

const wordQuerySchema = sessionQuerySchema.extend({ words: z.array(z.string()) });

function warn(error: unknown): void {
  console.warn(`Holdfast: ${messageOf(error)}`);
}

/** Keeps sessions in SQLite, as checksummed logs: in a file that processes share, or in a Durable Object. */
export class SqliteSessionStore implements IInteractiveSessionStore {
  readonly #database: Database;
  readonly #context: IStoreContext;
  readonly #list: SessionList;

  /** Takes a driver for itself alone, and closes it in the end. The tables are made when the store is first used. */
  constructor(driver: ISqliteDriver, options: ISqliteSessionStoreOptions = {}) {
    const { busyMs, onError = warn } = parseArgument(optionsSchema, options, 'store options');

    this.#database = new Database(parseArgument(driverSchema, driver, 'SQLite driver'), busyMs);
    this.#context = { database: this.#database, claims: new Claims(this.#database, onError), onError };
    this.#list = new SessionList(this.#database);
  }

  /** Opens the database and migrates it, as every other member does by itself. */
  ready(): Promise<void> {
    return this.#database.read(() => undefined);
  }

  /** Once a write has failed, as on a full disk, this rejects until a trial write of a megabyte works. */
  checkWritable(): Promise<void> {
    return this.#database.checkWritable(writeTrial);
  }

  /** Stores a session with its first commits, all or nothing, and gives its writer. */
  async create(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite> = [],
  ): Promise<ISessionWriter> {
    return new SqliteWriter(this.#context, await createSession(this.#context, header, writes));
  }

  /** Opens a session as its only writer. That of a process which has ended is replaced at once. */
  async open(sessionId: string): Promise<TSessionOpenOutcome> {
    const { claims } = this.#context;

    try {
      const claim = await claims.take(sessionId, 'writing');
      const record = await claims.releasingOnFailure(claim, () => readRecord(this.#database, sessionId));
      return { status: 'valid', record, writer: new SqliteWriter(this.#context, claim) };
    } catch (error) {
      return asOutcome(error);
    }
  }

  /** Reads a session. It takes no lock, changes nothing, and works beside a writer. */
  async load(sessionId: string): Promise<TSessionLoadOutcome> {
    try {
      return { status: 'valid', record: await untilStable(() => readRecord(this.#database, sessionId)) };
    } catch (error) {
      return asOutcome(error);
    }
  }

  /** Reads commits in order. */
  async *readCommits(sessionId: string, range: ICommitRange = {}): AsyncGenerator<ICommit> {
    yield* readCommits(this.#database, await this.#database.read((sql) => requireLog(sql, sessionId)), range);
  }

  /** Finds the last commit that carries a key. */
  findCommit(sessionId: string, key: string): Promise<ICommit | undefined> {
    return this.#database.read((sql) => findCommit(sql, requireLog(sql, sessionId), key));
  }

  /** Lists sessions, the last changed first. It includes every commit that was stored before the call. */
  async list(query: ISessionQuery = {}): Promise<ISessionListingPage> {
    return this.#list.page(parseArgument(sessionQuerySchema, query, 'session query'));
  }

  /** Lists the sessions that have all of some words, by the full-text index. */
  async search(query: IWordQuery): Promise<ISessionListingPage> {
    const { words, ...filters } = parseArgument(wordQuerySchema, query, 'search');
    return this.#list.page(filters, words);
  }

  /** Deletes a session, even a damaged one, and the blobs that no other refers to. */
  delete(sessionId: string): Promise<void> {
    return deleteSession(this.#context, sessionId);
  }

  /** Reads a blob, if this session refers to it. Throws `session_corrupt` if it is gone or does not match its hash. */
  async getBlob(sessionId: string, hash: string): Promise<Uint8Array | undefined> {
    const blob = await this.#database.read((sql) => findBlob(sql, requireLog(sql, sessionId).log_id, hash));
    const damage = blob && (await findBlobDamage(blob));

    if (damage) throw damageError(sessionId, damage, 'Restore its rows, or attach the same file again.');
    return blob?.bytes;
  }

  /** Reads what is kept of a session beside its log: logs that repairs replaced, unfinished drafts, and their blobs. */
  readLeftovers(sessionId: string): AsyncGenerator<ILeftover> {
    return readLeftovers(this.#database, sessionId);
  }

  /** Takes the traces of removed rows out of the word index and the files. Its cost is that of the whole database. */
  wipe(): Promise<void> {
    return wipeTraces(this.#database);
  }

  /** Checks every commit, entry, key and blob of a session. It takes no lock and changes nothing. */
  async verify(sessionId: string): Promise<IVerifyReport> {
    // No repair can mend a damaged mark, so its own error says what to do.
    await this.getHandOff(sessionId);
    return untilStable(() => verifySession(this.#database, sessionId));
  }

  /** Rewrites a damaged log from all that can be read, and keeps its rows. A sound log is left alone. */
  repair(sessionId: string): Promise<IRepairReport> {
    return repairSession(this.#context, sessionId);
  }

  /** The mark of a session that is on its way to or from this store. */
  getHandOff(sessionId: string): Promise<IHandOff | undefined> {
    return this.#database.read((sql) => handOffOf(requireLog(sql, sessionId)));
  }

  /** Stores a copy of a session, which does not open until it is accepted. */
  async receiveHandOff(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>,
    handOffId: string,
  ): Promise<void> {
    await createSession(this.#context, header, writes, { handOffId, direction: 'in' });
  }

  /** Lets the copy that came with this hand-off be opened. */
  async acceptHandOff(sessionId: string, handOffId: string): Promise<void> {
    await this.#database.write((sql) => {
      const log = requireLog(sql, sessionId);
      const mark = handOffOf(log);
      if (mark?.direction === 'in' && mark.handOffId === handOffId) updateLog(sql, log.log_id, { hand_off: null });
    });
  }

  /** Lets go of this store's sessions, and closes the driver. Closing twice is harmless. */
  async close(): Promise<void> {
    this.#database.close();
  }

  /** Closes the store at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
