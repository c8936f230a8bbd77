import { resolve } from 'node:path';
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
  loadFailureError,
  parseArgument,
  type TSessionLoadOutcome,
  type TSessionOpenOutcome,
} from '@holdfast/interface/session';
import {
  asOutcome,
  checkHeader,
  damageError,
  type ICommitRange,
  type IHandOff,
  type ILeftover,
  type IWordQuery,
} from '@holdfast/interface/store';
import { z } from 'zod';
import { findAsReader, type TTerm } from './caches/key-index.js';
import { saveEndOfNewLog } from './caches/known-end.js';
import { OutdatedRows } from './caches/store-listing.js';
import { freeSessionPlace, inTurn, takeSessionPlace } from './disk/descriptors.js';
import { deviceError, isSystemError, publicError } from './disk/failures.js';
import { exists, type TDurability } from './disk/files.js';
import { type IStoreSettings, SessionFolder } from './disk/session-folder.js';
import { checkWritable, noteFailedWrite } from './disk/write-check.js';
import { storeKeySchema } from './encryption/store-key.js';
import { mayHaveWords } from './listing/has-words.js';
import { SessionList } from './listing/session-list.js';
import { type LogFile, withLog } from './log/log-file.js';
import { readHead, refuseForeignLog } from './log/log-reader.js';
import { repairSession } from './maintenance/repair.js';
import { verifySession } from './maintenance/verify.js';
import { readBlob } from './session/blobs.js';
import { createSession, turnFor } from './session/create-session.js';
import { eraseSession } from './session/erase-session.js';
import { FileWriter } from './session/file-writer.js';
import { readHandOff, removeHandOff } from './session/hand-off-mark.js';
import { indexNewLog } from './session/index-new-log.js';
import { findLeftoverFiles, readLeftover, readTornTail } from './session/leftovers.js';
import { type IOpenSession, openSession } from './session/open-session.js';
import { loadSession, readRange } from './session/read-session.js';
import { type ISessionLock, lockSession, type TLockPurpose } from './session/session-lock.js';

/** How a {@link NodeSessionStore} writes. */
export interface INodeSessionStoreOptions {
  /** `disk`, the default, syncs each commit. `process` survives a killed process, but not a power cut. */
  durability?: TDurability;
  /** Encrypts every session. It is 32 random bytes, or those as hexadecimal or base64. */
  key?: Uint8Array | string;
}

const optionsSchema = z.strictObject({
  durability: z.enum(['disk', 'process']).default('disk'),
  key: storeKeySchema.optional(),
});

/** The lock is a file in the session's folder, and a folder in a newer format or under another key must be left as it is. */
async function lockKnownFormat(folder: SessionFolder, purpose?: TLockPurpose): Promise<ISessionLock> {
  await withLog(folder, async (log) => refuseForeignLog(log));
  return lockSession(folder, purpose);
}

function folderForNew(settings: IStoreSettings, header: ISessionHeader): SessionFolder {
  checkHeader(header);
  return new SessionFolder(settings, header.sessionId);
}

async function explainFailure<TResult>(
  verb: string,
  sessionId: string,
  work: () => Promise<TResult>,
): Promise<TResult> {
  try {
    return await work();
  } catch (error) {
    throw publicError(error, verb, sessionId);
  }
}

/** Keeps sessions in a folder, as checksummed logs. Any number of processes on one machine can share it. */
export class NodeSessionStore implements IInteractiveSessionStore {
  readonly #settings: IStoreSettings;
  readonly #writers = new Map<string, FileWriter>();
  readonly #list: SessionList;
  readonly #outdatedRows: OutdatedRows;

  /** All writers share it. A closure made for each would keep all that its opening had in scope, such as its first commits. */
  readonly #onClose = (sessionId: string): void => {
    this.#writers.delete(sessionId);
    freeSessionPlace();
  };

  /** The folder is made when the first session is created. */
  constructor(folder: string, options: INodeSessionStoreOptions = {}) {
    this.#settings = {
      root: resolve(parseArgument(z.string().min(1), folder, 'store folder')),
      ...parseArgument(optionsSchema, options, 'store options'),
    };
    this.#list = new SessionList(this.#settings);
    this.#outdatedRows = new OutdatedRows(this.#settings);
  }

  /** Stores a session with its first commits, all or nothing, and gives its writer. */
  async create(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite> = [],
  ): Promise<ISessionWriter> {
    return explainFailure('create', header.sessionId, async () => {
      const folder = folderForNew(this.#settings, header);
      const { writer } = await this.#takeOver(
        folder,
        turnFor(writes),
        () => createSession(folder, header, writes),
        async (lock) => ({
          writer: new FileWriter({ folder, lock, onClose: this.#onClose, ...(await indexNewLog(folder)) }),
        }),
      );
      return writer;
    });
  }

  /** Opens a session as its only writer, and sets aside a last line that a crash left unfinished. */
  open(sessionId: string): Promise<TSessionOpenOutcome> {
    return explainFailure('open', sessionId, () => this.#open(sessionId).catch(asOutcome));
  }

  /** Reads a session. It takes no lock, changes nothing, and works beside a writer. */
  load(sessionId: string): Promise<TSessionLoadOutcome> {
    return this.#attempt('read', sessionId, () => this.#load(sessionId).catch(asOutcome));
  }

  /** Reads commits in order. */
  async *readCommits(sessionId: string, range: ICommitRange = {}): AsyncGenerator<ICommit> {
    yield* await explainFailure('read', sessionId, async () => readRange(this.#folderOf(sessionId), range));
  }

  /** Finds the last commit that carries a key. */
  findCommit(sessionId: string, key: string): Promise<ICommit | undefined> {
    return this.#find(sessionId, `key:${key}`);
  }

  /** Lists sessions, the last changed first. It includes every commit that was stored before the call. */
  list(query?: ISessionQuery): Promise<ISessionListingPage> {
    return this.#page(query, false);
  }

  /** Lists the sessions that have all of some words, or cannot be read. It reads the logs of a page, so a page may be short. */
  async search({ words, ...query }: IWordQuery): Promise<ISessionListingPage> {
    const wanted = parseArgument(z.array(z.string()), words, 'words');
    const page = await this.#page(query, true);
    const sessions: ISessionListingPage['sessions'] = [];

    for (const listing of page.sessions) {
      const folder = new SessionFolder(this.#settings, listing.sessionId);
      const mayMatch =
        listing.problem || (await this.#attempt('search', folder.sessionId, () => mayHaveWords(folder, wanted)));
      if (mayMatch) sessions.push(listing);
    }

    return { ...page, sessions };
  }

  /** Reads what is kept of a session beside its log: torn lines, damaged logs, and what a crash left. It takes no lock. */
  async *readLeftovers(sessionId: string): AsyncGenerator<ILeftover> {
    const read = <TResult>(
      work: (folder: SessionFolder, log: LogFile) => TResult | Promise<TResult>,
    ): Promise<TResult> =>
      this.#attempt('read', sessionId, () => {
        const folder = this.#folderOf(sessionId);
        return withLog(folder, async (log) => work(folder, log));
      });

    for (const path of await read(findLeftoverFiles))
      yield* await read((folder, log) => readLeftover(folder, log, path));
    yield* await read((folder, log) => [...readTornTail(folder, log), ...this.#outdatedRows.of(sessionId)]);
  }

  /** Deletes a session, even a damaged one, and the blobs that no other refers to. */
  delete(sessionId: string): Promise<void> {
    return this.#attempt('delete', sessionId, async () => {
      const folder = this.#folderOf(sessionId);
      const hasLog = exists(folder.log);

      // A folder with no log is what a crash left of a creation or a deletion, and it goes too.
      const lock = await (hasLog ? lockKnownFormat(folder, 'delete') : lockSession(folder, 'delete'));
      await eraseSession(folder).finally(lock.release);
      if (!hasLog) throw loadFailureError(sessionId, { status: 'missing' });
    });
  }

  /** Reads a blob, if this session refers to it. Throws `session_corrupt` if it is gone or does not match its hash. */
  async getBlob(sessionId: string, hash: string): Promise<Uint8Array | undefined> {
    if (!(await this.#find(sessionId, `blob:${hash}`))) return undefined;

    const reading = await this.#attempt('read a blob of', sessionId, () => readBlob(this.#folderOf(sessionId), hash));
    if ('bytes' in reading) return reading.bytes;

    // A rewrite may have taken it in the meantime.
    if (!(await this.#find(sessionId, `blob:${hash}`))) return undefined;
    throw damageError(sessionId, reading, 'Restore that file, or attach the same one again.');
  }

  /** Once a write has failed, as on a full disk, this rejects until a trial write of a megabyte works. */
  checkWritable(): Promise<void> {
    return checkWritable(this.#settings);
  }

  /** Checks every line, entry and blob of a session. It takes no lock and changes nothing. */
  verify(sessionId: string): Promise<IVerifyReport> {
    return this.#attempt('verify', sessionId, () => verifySession(this.#folderOf(sessionId)));
  }

  /** Rewrites a damaged log from all that can be read, and keeps a copy of it. A sound log is left alone. */
  repair(sessionId: string): Promise<IRepairReport> {
    return this.#attempt('repair', sessionId, async () => {
      const folder = this.#folderOf(sessionId);
      const lock = await lockKnownFormat(folder);
      return repairSession(folder).finally(lock.release);
    });
  }

  /** The mark of a session that is on its way to or from this store. */
  getHandOff(sessionId: string): Promise<IHandOff | undefined> {
    return this.#attempt('read', sessionId, async () => {
      const folder = this.#folderOf(sessionId);
      await withLog(folder, async (log) => refuseForeignLog(log));
      return readHandOff(folder);
    });
  }

  /** Stores a copy of a session, which does not open until it is accepted. It always syncs, as the original will go. */
  receiveHandOff(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>,
    handOffId: string,
  ): Promise<void> {
    const receive = async (): Promise<void> => {
      const folder = folderForNew({ ...this.#settings, durability: 'disk' }, header);
      const lock = await createSession(folder, header, writes, { handOffId, direction: 'in' });
      await saveEndOfNewLog(folder).finally(lock.release);
    };

    return explainFailure('receive', header.sessionId, () => turnFor(writes)(receive));
  }

  /** Lets the copy that came with this hand-off be opened. */
  async acceptHandOff(sessionId: string, handOffId: string): Promise<void> {
    const isWaiting = (mark?: IHandOff): boolean => mark?.direction === 'in' && mark.handOffId === handOffId;

    if (!isWaiting(await this.getHandOff(sessionId))) return;

    return this.#attempt('accept', sessionId, async () => {
      const folder = this.#folderOf(sessionId);
      const lock = await lockSession(folder);
      try {
        if (isWaiting(readHandOff(folder))) await removeHandOff(folder);
      } finally {
        lock.release();
      }
    });
  }

  #page(query: ISessionQuery | undefined, isThorough: boolean): Promise<ISessionListingPage> {
    return this.#list.page(query, isThorough).catch((error: unknown) => {
      throw isSystemError(error) ? deviceError(`list the sessions in ${this.#settings.root}`, error) : error;
    });
  }

  async #open(sessionId: string): Promise<IOpenSession> {
    const folder = this.#folderOf(sessionId);
    return this.#takeOver(
      folder,
      inTurn,
      () => lockKnownFormat(folder),
      (lock) => openSession(folder, lock, this.#onClose),
    );
  }

  async #load(sessionId: string): Promise<TSessionLoadOutcome> {
    return loadSession(this.#folderOf(sessionId));
  }

  /** Waits for a place and a turn, and hands the lock to a new writer. It gives both back if there can be none. */
  async #takeOver<TOpened extends { writer: FileWriter }>(
    folder: SessionFolder,
    turn: typeof inTurn,
    takeLock: () => Promise<ISessionLock>,
    makeWriter: (lock: ISessionLock) => Promise<TOpened>,
  ): Promise<TOpened> {
    await takeSessionPlace();
    let lock: ISessionLock | undefined;

    try {
      const opened = await turn(async () => {
        lock = await takeLock();
        return makeWriter(lock);
      });
      this.#writers.set(folder.sessionId, opened.writer);
      return opened;
    } catch (error) {
      noteFailedWrite(this.#settings, error);
      freeSessionPlace();
      lock?.release();
      throw error;
    }
  }

  #find(sessionId: string, term: TTerm): Promise<ICommit | undefined> {
    const findOnDisk = (): Promise<ICommit | undefined> =>
      this.#attempt('search', sessionId, () => {
        const folder = this.#folderOf(sessionId);
        return withLog(folder, (log) => findAsReader(folder, log, readHead(log, sessionId).mark, term));
      });

    return this.#writers.get(sessionId)?.find(term, findOnDisk) ?? findOnDisk();
  }

  #folderOf(sessionId: string): SessionFolder {
    assertSessionId(sessionId);

    const folder = new SessionFolder(this.#settings, sessionId);
    if (folder.twin() !== undefined) throw loadFailureError(sessionId, { status: 'missing' });
    return folder;
  }

  #attempt<TResult>(verb: string, sessionId: string, work: () => Promise<TResult>): Promise<TResult> {
    return explainFailure(verb, sessionId, () => inTurn(work));
  }
}
