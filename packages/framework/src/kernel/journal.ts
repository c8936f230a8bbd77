import { entrySchemaFor, keysOf, upgradeFormat } from '@holdfast/interface/internal';
import {
  FOLD_VERSION,
  fold,
  type IRestoredSession,
  type ISessionState,
  makeCommit,
  stampEntries,
  type TEntry,
  type TEntryDraft,
} from '@holdfast/interface/log';
import {
  createError,
  type ICommit,
  type ICommitWrite,
  type IHoldfastError,
  type ISessionWriter,
  messageOf,
  parseArgument,
  systemClock,
  toJson,
} from '@holdfast/interface/session';
import type { ICommitRef } from '@holdfast/interface/store';
import { runOutsideRequests } from './async-context.js';
import { deferred, type IDeferred } from './deferred.js';
import type { IEnvironment } from './environment.js';
import type { Phase } from './phase.js';

/** How long to batch staged entries before committing them. It is about the disk, so it is on the real clock. */
const LINGER_MS = 50;

/** Entries after which a snapshot is worth writing. The interval grows with the state, so the cost is level. */
const SNAPSHOT_ENTRIES = 500;
const SNAPSHOT_ENTRIES_AT_CLOSE = 100;

type TKey = NonNullable<ICommit['keys']>[number];

/** What is stored along with some entries. */
export interface IExtras {
  keys?: TKey[];
  blobs?: ReadonlyMap<string, Uint8Array>;
}

/** What the journal tells its session. */
export interface IJournalListener {
  /** The head has moved. */
  onStage(): void;
  onCommit(entries: TEntry[], state: ISessionState, commit: ICommitRef): void;
  /** An append failed, so the session is closed. */
  onFailure(error: IHoldfastError): void;
  report(error: unknown): void;
}

interface IBatch {
  entries: TEntry[];
  keys: TKey[];
  blobs: Map<string, Uint8Array>;
}

const emptyBatch = (): IBatch => ({ entries: [], keys: [], blobs: new Map() });

/** An entry takes the path that it will take on its way back, so what is stored can always be opened. */
function asStored(entry: TEntry): TEntry {
  return parseArgument(entrySchemaFor(entry), toJson(entry), `${entry.type} entry`);
}

/**
 * The one way into a session's log. A decision is made against `head` and staged at once, so no two can race.
 * `flush` stores all that is staged as one commit, and only then do listeners hear of it. Whoever is about to
 * acknowledge something, or to act on the world, flushes first.
 */
export class Journal {
  /** The state with everything that has been decided, stored or not. */
  head: ISessionState;

  #stored: IRestoredSession;
  #snapshotSeq: number;
  #staged = emptyBatch();
  #inFlight = emptyBatch();
  #writing: Promise<void> = Promise.resolve();
  #isFlushQueued = false;
  #linger: { flushed: IDeferred<void>; cancel(): void } | undefined;

  constructor(
    private readonly environment: IEnvironment,
    private readonly phase: Phase,
    /** Left out for a new session, which the first commit creates. */
    private writer: ISessionWriter | undefined,
    restored: IRestoredSession & { snapshotSeq: number },
    private readonly listener: IJournalListener,
  ) {
    this.head = restored.state;
    this.#stored = restored;
    this.#snapshotSeq = restored.snapshotSeq;
  }

  /** Whether entries can still be staged. */
  get isOpen(): boolean {
    return !this.phase.is('closed');
  }

  /** Whether the session is still to be created, by its first commit. */
  get isNew(): boolean {
    return this.writer === undefined;
  }

  stage(drafts: readonly TEntryDraft[], { keys = [], blobs }: IExtras = {}): void {
    this.phase.signal.throwIfAborted();
    if (drafts.length === 0) return;

    const { clock, setups } = this.environment;
    const stamped = stampEntries([...upgradeFormat(this.head), ...drafts], this.head.seq, clock.now());
    const entries = stamped.map((entry) => setups.shareEntry(asStored(entry)));

    this.head = fold(this.head, entries);
    this.#staged.entries.push(...entries);
    this.#staged.keys.push(...keys);
    for (const [hash, bytes] of blobs ?? []) this.#staged.blobs.set(hash, bytes);

    this.listener.onStage();
  }

  /** Resolves when all that has been staged is durable and has been announced. */
  flush(): Promise<void> {
    if (this.#staged.entries.length === 0 || this.#isFlushQueued) return this.#writing;

    this.#isFlushQueued = true;
    this.#writing = this.#writing.then(() => this.#write());
    // The listener is told of a failure, so a flush that nobody awaits loses nothing.
    void Promise.allSettled([this.#writing]);

    this.#linger?.cancel();
    if (this.#linger) this.#writing.then(this.#linger.flushed.resolve, this.#linger.flushed.reject);
    this.#linger = undefined;
    return this.#writing;
  }

  /** Like `flush`, but waits a moment for someone else to flush, so that what they stage joins the same commit. */
  flushSoon(): Promise<void> {
    if (this.#staged.entries.length === 0 || this.#isFlushQueued) return this.#writing;

    this.#linger ??= { flushed: deferred(), cancel: systemClock.setTimer(() => void this.flush(), LINGER_MS) };
    void Promise.allSettled([this.#linger.flushed.promise]);
    return this.#linger.flushed.promise;
  }

  /** Finds a key among all that has been decided. */
  async findKey(key: string): Promise<TKey | undefined> {
    const unstored = [this.#inFlight, this.#staged].flatMap((batch) => [...batch.keys, ...keysOf(batch.entries)]);
    const isWanted = (candidate: TKey): boolean => candidate.key === key;
    if (unstored.some(isWanted)) return unstored.findLast(isWanted);
    if (this.isNew) return undefined;

    const commit = await this.environment.store.findCommit(this.head.header.sessionId, key);
    return commit?.keys?.findLast(isWanted);
  }

  /** Stores what is staged if it still can, and lets go of the session. */
  async close(): Promise<void> {
    const [flushed] = await Promise.allSettled([this.flush()]);
    if (flushed.status === 'fulfilled') await this.#snapshotAfter(SNAPSHOT_ENTRIES_AT_CLOSE);
    await this.writer?.close();
  }

  async #write(): Promise<void> {
    const { entries, keys, blobs } = this.#staged;
    this.#inFlight = this.#staged;
    this.#staged = emptyBatch();
    this.#isFlushQueued = false;

    const after = this.head;
    const stamp = { id: this.environment.createId(), at: this.environment.clock.now() };
    const commit = makeCommit({ ...stamp, before: this.#stored.state, after, entries, keys, blobs: [...blobs.keys()] });

    await this.#store({ commit, blobs });

    const lastCommit = { seq: commit.seq, id: commit.id };
    this.#inFlight = emptyBatch();
    this.#stored = { state: after, lastCommit };

    // A commit holds the entries of many requests, so its listeners get the context of none.
    await runOutsideRequests(() => this.listener.onCommit(entries, after, lastCommit));

    await this.#snapshotAfter(Math.max(SNAPSHOT_ENTRIES, after.branch.messages.length * 2));
  }

  async #store(write: ICommitWrite): Promise<void> {
    if (!this.writer) {
      // A session that is closed before its first commit has been refused, and is not stored.
      this.phase.assertOpen();

      this.writer = await this.environment.store.create(this.head.header, [write]);
      return;
    }

    try {
      await this.writer.append(write);
    } catch (cause) {
      throw this.#fail(cause);
    }
  }

  #fail(cause: unknown): IHoldfastError {
    const message =
      `Session "${this.head.header.sessionId}" has stopped, because a change may not have been stored ` +
      `(${messageOf(cause)}). Mend the store, open the session again, and retry with the same id.`;

    const error = createError('outcome_unknown', message, { cause });
    this.phase.close(error);
    this.listener.onFailure(error);
    return error;
  }

  async #snapshotAfter(entryCount: number): Promise<void> {
    const { state, lastCommit } = this.#stored;
    if (!lastCommit || state.seq - this.#snapshotSeq < entryCount) return;

    this.#snapshotSeq = state.seq;
    const snapshot = { seq: lastCommit.seq, commitId: lastCommit.id, foldVersion: FOLD_VERSION, state };
    await this.writer?.saveSnapshot(snapshot).catch((error: unknown) => this.listener.report(error));
  }
}
