import { existsSync } from 'node:fs';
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
  pageListings,
  parseArgument,
  type TSessionLoadOutcome,
  type TSessionOpenOutcome,
} from '@holdfast/interface/session';
import { asOutcome, checkHeader, damageError, type ICommitRange, type IHandOff } from '@holdfast/interface/store';
import { z } from 'zod';
import { findAsReader, type TTerm } from './caches/key-index.js';
import { saveEndOfNewLog } from './caches/known-end.js';
import { deviceError, publicError } from './disk/failures.js';
import type { TDurability } from './disk/files.js';
import { type IStoreSettings, SessionFolder } from './disk/session-folder.js';
import { storeKeySchema } from './encryption/store-key.js';
import { withLog } from './log/log-file.js';
import { readHead, refuseForeignLog } from './log/log-reader.js';
import { repairSession } from './maintenance/repair.js';
import { verifySession } from './maintenance/verify.js';
import { readBlob } from './session/blobs.js';
import { createSession } from './session/create-session.js';
import { eraseSession } from './session/erase-session.js';
import type { FileWriter } from './session/file-writer.js';
import { readHandOff, removeHandOff } from './session/hand-off-mark.js';
import { listSessions } from './session/list-sessions.js';
import { type IOpenSession, openSession } from './session/open-session.js';
import { loadSession, readRange } from './session/read-session.js';
import { type ISessionLock, lockSession } from './session/session-lock.js';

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
async function lockKnownFormat(folder: SessionFolder): Promise<ISessionLock> {
  await withLog(folder, async (log) => refuseForeignLog(log));
  return lockSession(folder);
}

function folderForNew(settings: IStoreSettings, header: ISessionHeader): SessionFolder {
  checkHeader(header);
  return new SessionFolder(settings, header.sessionId);
}

/** Keeps sessions in a folder, as checksummed logs. Any number of processes on one machine can share it. */
export class NodeSessionStore implements IInteractiveSessionStore {
  readonly #settings: IStoreSettings;
  readonly #writers = new Map<string, FileWriter>();

  /** The folder is made when the first session is created. */
  constructor(folder: string, options: INodeSessionStoreOptions = {}) {
    this.#settings = {
      root: resolve(parseArgument(z.string().min(1), folder, 'store folder')),
      ...parseArgument(optionsSchema, options, 'store options'),
    };
  }

  /** Stores a session with its first commits, all or nothing, and gives its writer. */
  async create(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite> = [],
  ): Promise<ISessionWriter> {
    return this.#attempt('create', header.sessionId, async () => {
      const folder = folderForNew(this.#settings, header);
      return (await this.#takeOver(folder, await createSession(folder, header, writes))).writer;
    });
  }

  /** Opens a session as its only writer, and sets aside a last line that a crash left unfinished. */
  open(sessionId: string): Promise<TSessionOpenOutcome> {
    return this.#attempt('open', sessionId, () => this.#open(sessionId).catch(asOutcome));
  }

  /** Reads a session. It takes no lock, changes nothing, and works beside a writer. */
  load(sessionId: string): Promise<TSessionLoadOutcome> {
    return this.#attempt('read', sessionId, () => this.#load(sessionId).catch(asOutcome));
  }

  /** Reads commits in order. */
  async *readCommits(sessionId: string, range: ICommitRange = {}): AsyncGenerator<ICommit> {
    yield* await this.#attempt('read', sessionId, async () => readRange(this.#folderOf(sessionId), range));
  }

  /** Finds the last commit that carries a key. */
  findCommit(sessionId: string, key: string): Promise<ICommit | undefined> {
    return this.#find(sessionId, `key:${key}`);
  }

  /** Lists sessions, the last changed first. It includes every commit that was stored before the call. */
  async list(query?: ISessionQuery): Promise<ISessionListingPage> {
    const listings = await listSessions(this.#settings).catch((error: unknown) => {
      throw deviceError(`list the sessions in ${this.#settings.root}`, error);
    });

    return pageListings(listings, query);
  }

  /** Deletes a session, even a damaged one, and the blobs that no other refers to. */
  delete(sessionId: string): Promise<void> {
    return this.#attempt('delete', sessionId, async () => {
      const folder = this.#folderOf(sessionId);
      const hasLog = existsSync(folder.log);

      // A folder with no log is what a crash left of a creation or a deletion, and it goes too.
      const lock = await (hasLog ? lockKnownFormat(folder) : lockSession(folder));
      await eraseSession(folder).finally(lock.release);
      if (!hasLog) throw loadFailureError(sessionId, { status: 'missing' });
    });
  }

  /** Reads a blob, if this session refers to it. Throws `session_corrupt` if it is gone or does not match its hash. */
  getBlob(sessionId: string, hash: string): Promise<Uint8Array | undefined> {
    return this.#attempt('read a blob of', sessionId, async () => {
      if (!(await this.#find(sessionId, `blob:${hash}`))) return undefined;

      const reading = await readBlob(this.#folderOf(sessionId), hash);
      if ('bytes' in reading) return reading.bytes;
      throw damageError(sessionId, reading, 'Restore that file, or attach the same one again.');
    });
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
    return this.#attempt('receive', header.sessionId, async () => {
      const folder = folderForNew({ ...this.#settings, durability: 'disk' }, header);
      const lock = await createSession(folder, header, writes, { handOffId, direction: 'in' });
      await saveEndOfNewLog(folder).finally(lock.release);
    });
  }

  /** Lets the copy that came with this hand-off be opened. */
  acceptHandOff(sessionId: string, handOffId: string): Promise<void> {
    const isWaiting = (mark?: IHandOff): boolean => mark?.direction === 'in' && mark.handOffId === handOffId;

    return this.#attempt('accept', sessionId, async () => {
      if (!isWaiting(await this.getHandOff(sessionId))) return;

      const folder = this.#folderOf(sessionId);
      const lock = await lockSession(folder);
      try {
        if (isWaiting(readHandOff(folder))) await removeHandOff(folder);
      } finally {
        lock.release();
      }
    });
  }

  async #open(sessionId: string): Promise<IOpenSession> {
    const folder = this.#folderOf(sessionId);
    return this.#takeOver(folder, await lockKnownFormat(folder));
  }

  async #load(sessionId: string): Promise<TSessionLoadOutcome> {
    return loadSession(this.#folderOf(sessionId));
  }

  /** Hands the lock to a new writer, or releases it if there can be none. */
  async #takeOver(folder: SessionFolder, lock: ISessionLock): Promise<IOpenSession> {
    const { sessionId } = folder;

    try {
      const opened = await openSession(folder, lock, () => this.#writers.delete(sessionId));
      this.#writers.set(sessionId, opened.writer);
      return opened;
    } catch (error) {
      lock.release();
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

  async #attempt<TResult>(verb: string, sessionId: string, work: () => Promise<TResult>): Promise<TResult> {
    try {
      return await work();
    } catch (error) {
      throw publicError(error, verb, sessionId);
    }
  }
}
