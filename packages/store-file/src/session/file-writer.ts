import { ftruncateSync } from 'node:fs';
import {
  createError,
  type ICommit,
  type ICommitWrite,
  type ISessionHeader,
  type ISessionWriter,
  type ISnapshot,
} from '@holdfast/interface/session';
import { checkHeader, checkSameSession, checkSnapshot, seqAfter } from '@holdfast/interface/store';
import type { TTerm } from '../caches/key-index.js';
import { writeSnapshot } from '../caches/snapshot-cache.js';
import { AppendFiles } from '../disk/append-files.js';
import { AppendSync } from '../disk/append-sync.js';
import { inTurn } from '../disk/descriptors.js';
import { deviceError, publicError, warn } from '../disk/failures.js';
import { writeAll } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { noteFailedWrite } from '../disk/write-check.js';
import { markOf } from '../log/marks.js';
import { type TFirstWrites, turnFor } from './create-session.js';
import { writeHandOff } from './hand-off-mark.js';
import type { IIndexedLog } from './index-new-log.js';
import { prepareCommit } from './prepare-commit.js';
import { rewriteSession } from './rewrite-session.js';
import type { ISessionLock } from './session-lock.js';

/** What a writer takes over. */
export interface IWriterParts extends IIndexedLog {
  folder: SessionFolder;
  lock: ISessionLock;
  onClose(sessionId: string): void;
}

/** The only writer of one session. It takes the log for each append, so that an idle session holds only its lock. */
export class FileWriter implements ISessionWriter {
  readonly #parts: IWriterParts;
  readonly #sync = new AppendSync();
  /** While it is `rewriting`, which a failed rewrite never leaves, the indexes may be those of a log that has gone. */
  #state: 'open' | 'rewriting' | 'failed' | 'closed' = 'open';
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: IWriterParts) {
    this.#parts = parts;
  }

  get isOpen(): boolean {
    return this.#state === 'open';
  }

  append(write: ICommitWrite): Promise<void> {
    // One that waits for nothing has given its files back before other work can run, and so needs no turn.
    const mayWait = this.#parts.folder.store.durability === 'disk' || Boolean(write.blobs?.size);
    return this.#inOrder('write to', () => (mayWait ? inTurn(() => this.#append(write)) : this.#append(write)));
  }

  saveSnapshot(snapshot: ISnapshot): Promise<void> {
    return this.#inOrder('save a snapshot of', async () => {
      this.#assertOpen();
      const { folder, indexes, lastCommit } = this.#parts;

      checkSnapshot(folder.sessionId, snapshot, lastCommit);
      writeSnapshot(folder, { mark: indexes.mark, snapshot });
    });
  }

  rewrite(header: ISessionHeader, writes: TFirstWrites): Promise<void> {
    return this.#inOrder('rewrite', async () => {
      this.#assertOpen();
      const { folder } = this.#parts;
      checkHeader(header);
      checkSameSession(folder.sessionId, header);

      this.#state = 'rewriting';
      AppendFiles.take(folder).close();
      Object.assign(this.#parts, await turnFor(writes)(() => rewriteSession(folder, header, writes)));
      this.#state = 'open';
    });
  }

  handOff(handOffId: string): Promise<void> {
    const marking = this.#withFiles('hand off', async () => {
      this.#assertOpen();

      // The mark may be in place even if writing it fails, so nothing more is appended either way.
      this.#state = 'failed';
      await writeHandOff(this.#parts.folder, { handOffId, direction: 'out' });
    });

    return marking.finally(() => this.close());
  }

  /** Searches the indexes in memory, or leaves it to `otherwise` if they may no longer describe the log. */
  find(term: TTerm, otherwise: () => Promise<ICommit | undefined>): Promise<ICommit | undefined> {
    // A rewrite may be waiting for this answer.
    if (this.#state === 'rewriting') return otherwise();

    return this.#inOrder('search', () => (this.isOpen ? inTurn(() => this.#parts.indexes.find(term)) : otherwise()));
  }

  close(): Promise<void> {
    return this.#inOrder('close', async () => {
      if (this.#state === 'closed') return;
      const { folder, indexes, lock, onClose } = this.#parts;
      const areIndexesSound = this.#state !== 'rewriting';
      this.#state = 'closed';
      AppendFiles.take(folder).close();

      try {
        if (areIndexesSound) await indexes.save();
      } finally {
        onClose(folder.sessionId);
        lock.release();
      }
    });
  }

  async #append(write: ICommitWrite): Promise<void> {
    this.#assertOpen();
    const { folder, indexes } = this.#parts;
    const { commit } = write;
    const { end: start, nextSeq } = indexes.mark;
    const line = await prepareCommit(folder, write, nextSeq);
    const mark = markOf({ start, end: start + line.length, bytes: line.subarray(0, -1) }, seqAfter(commit));
    const files = AppendFiles.take(folder);

    try {
      const descriptor = this.#writeLine(files, line, start);
      if (folder.store.durability === 'disk')
        await this.#sync.run(descriptor).catch((error: unknown) => this.#takeBack(descriptor, start, error));

      this.#parts.lastCommit = { seq: commit.seq, id: commit.id };
      indexes.record({ commit, mark }, files);
    } catch (error) {
      this.#state = 'failed';
      throw error;
    } finally {
      files.keep();
    }

    if (indexes.isLagging) await indexes.save();
  }

  #writeLine(files: AppendFiles, line: Buffer, start: number): number {
    const { sessionId } = this.#parts.folder;
    const { descriptor, size } = files.openLog();
    if (size !== start)
      throw deviceError(`write to session "${sessionId}"`, 'its log does not end where its writer left it');

    try {
      writeAll(descriptor, line, start);
      return descriptor;
    } catch (error) {
      this.#takeBack(descriptor, start, error);
    }
  }

  /** Throws a failure on, and leaves no torn line behind, since setting one aside needs room that a full disk does not have. */
  #takeBack(descriptor: number, start: number, failure: unknown): never {
    const { store, sessionId } = this.#parts.folder;

    try {
      ftruncateSync(descriptor, start);
    } catch (error) {
      warn(store, `remove a failed commit from session "${sessionId}"`, error);
    }
    throw failure;
  }

  #assertOpen(): void {
    if (this.isOpen) return;

    const writer = `This writer of session "${this.#parts.folder.sessionId}"`;
    if (this.#state === 'closed') throw createError('session_closed', `${writer} is closed. Open the session again.`);
    throw createError('store_failed', `${writer} has failed. Close it, and open the session again.`);
  }

  #withFiles<TResult>(verb: string, work: () => Promise<TResult>): Promise<TResult> {
    return this.#inOrder(verb, () => inTurn(work));
  }

  /** A search or a close may be asked for while an append waits for the disk. */
  #inOrder<TResult>(verb: string, work: () => Promise<TResult>): Promise<TResult> {
    const result = this.#queue.then(work).catch((error: unknown) => {
      const { store, sessionId } = this.#parts.folder;
      noteFailedWrite(store, error);
      throw publicError(error, verb, sessionId);
    });

    const forget = (): undefined => undefined;
    this.#queue = result.then(forget, forget);
    return result;
  }
}
