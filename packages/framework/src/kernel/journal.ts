import type { IRewritten, TRewrite } from '@holdfast/interface/host';
import { entrySchemaFor, keysOf, upgradeFormat } from '@holdfast/interface/internal';
import {
  FOLD_VERSION,
  fold,
  getWake,
  type IRestoredSession,
  type ISessionState,
  makeCommit,
  stampEntries,
  type TEntry,
  type TEntryDraft,
} from '@holdfast/interface/log';
import type { IErrorData, IOngoingFailure } from '@holdfast/interface/session';
import {
  type ICommit,
  type ICommitWrite,
  type IHoldfastError,
  type ISessionWriter,
  parseArgument,
  systemClock,
  toErrorData,
  toJson,
} from '@holdfast/interface/session';
import type { ICommitRef } from '@holdfast/interface/store';
import { deferred, type IDeferred } from './deferred.js';
import type { IEnvironment } from './environment.js';
import type { IWriterOwner } from './log-writer.js';
import { LogWriter } from './log-writer.js';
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
export interface IJournalListener extends IWriterOwner {
  /** The head has moved. */
  onStage(): void;
  onCommit(entries: TEntry[], state: ISessionState, commit: ICommitRef): void;
  /** The log has been rewritten. Its last commit is announced next. */
  onRewrite(rewritten: IRewritten): void;
  /** What to store in place of entries that are given up, because the store has refused them or because it is still away. */
  lastWords(stored: ISessionState, refusal: IErrorData | undefined): TEntryDraft[];
  /** A commit could not be stored, so the session is closed. */
  onFailure(error: IHoldfastError): void;
  report(error: unknown): void;
}

interface IBatch {
  entries: TEntry[];
  keys: TKey[];
  blobs: [hash: string, bytes: Uint8Array][];
}

const OUTAGE_ENDED: TEntryDraft = {
  type: 'warning',
  code: 'store_outage',
  message: 'The store failed for a while, and works again. Nothing was lost.',
};

function isSetup({ type }: TEntry): boolean {
  return type === 'setup_change' || type === 'format_change';
}

const emptyBatch = (): IBatch => ({ entries: [], keys: [], blobs: [] });

/** An entry takes the path that it will take on its way back, so what is stored can always be opened. */
export function asStored(entry: TEntry): TEntry {
  return parseArgument(entrySchemaFor(entry), toJson(entry), `${entry.type} entry`);
}

/**
 * The one way into a session's log. A decision is made against `head` and staged at once, so no two can race.
 * `flush` stores all that is staged as one commit, and only then do listeners hear of it. Whoever is about to
 * acknowledge something, or to act on the world, flushes first, and so waits while the store is failing.
 */
export class Journal {
  /** The state with everything that has been decided, stored or not. */
  head: ISessionState;

  /** There is none until the first commit has created the session. */
  #writer: LogWriter | undefined;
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
    writer: ISessionWriter | undefined,
    restored: IRestoredSession & { snapshotSeq: number },
    private readonly listener: IJournalListener,
  ) {
    this.head = restored.state;
    this.#writer = writer && this.#writerFor(writer);
    this.#stored = restored;
    this.#snapshotSeq = restored.snapshotSeq;
  }

  /** Whether entries can still be staged. */
  get isOpen(): boolean {
    return !this.phase.is('closed');
  }

  /** Whether the session is still to be created, by its first commit. */
  get isNew(): boolean {
    return this.#writer === undefined;
  }

  /** Set while the store is failing. */
  get outage(): IOngoingFailure | undefined {
    return this.#writer?.outage;
  }

  /** For a caller, who is told `outcome_unknown` rather than kept waiting through an outage. */
  unlessFailing<TValue>(work: Promise<TValue>): Promise<TValue> {
    return this.#writer?.unlessFailing(work) ?? work;
  }

  /** Tries a failing store at once, and throws `store_failed` if it still fails. */
  async assertStoreWorks(): Promise<void> {
    await this.#writer?.assertWorks();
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
    this.#staged.blobs.push(...(blobs ?? []));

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

  /** Runs a rewrite between two commits. What is staged meanwhile follows the new log. */
  rewrite(rewrite: TRewrite): Promise<void> {
    const rewriting = this.flush().then(() => this.#rewrite(rewrite));
    // A rewrite that fails before it has stored anything leaves the session as it was.
    this.#writing = rewriting.catch(() => this.phase.signal.throwIfAborted());
    void Promise.allSettled([this.#writing]);
    return rewriting;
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
    await this.#writer?.close();
  }

  async #write(): Promise<void> {
    const batch = this.#staged;
    this.#isFlushQueued = false;
    if (batch.entries.length === 0) return;

    this.#inFlight = batch;
    this.#staged = emptyBatch();
    const after = this.head;
    const write = this.#writeOf(batch, after, batch.entries.every(isSetup) ? await this.#lastCommitTime() : undefined);
    const hadOutage = await this.#store(write);
    // Work is acknowledged only once something outside this process will come back for it.
    if (this.environment.alarm) await this.environment.alarm.cover(getWake(after));

    const lastCommit = { seq: write.commit.seq, id: write.commit.id };
    this.#inFlight = emptyBatch();
    this.#stored = { state: after, lastCommit };
    // A commit holds the entries of many requests, so its listeners get the context of none.
    await this.environment.runOutsideRequests(() => this.listener.onCommit(batch.entries, after, lastCommit));
    if (!hadOutage) return this.#snapshotAfter(Math.max(SNAPSHOT_ENTRIES, after.branch.messages.length * 2));

    // The commit may only have been found in the log, so nothing goes on until one more append has succeeded.
    if (this.isOpen) this.stage([OUTAGE_ENDED]);
    await this.#write();
  }

  async #rewrite(rewrite: TRewrite): Promise<void> {
    const rewritten = await rewrite({
      rewrite: async (header, writes) =>
        this.#writer?.rewrite(header, writes).catch((failure: IHoldfastError) => {
          this.phase.close(failure);
          this.listener.onFailure(failure);
          throw failure;
        }),
    });
    if (!rewritten) return;

    const { entries, after } = rewritten;
    const staged = this.#staged.entries.filter(({ type }) => type !== 'format_change');
    this.#staged.entries = staged.map((entry, index) => ({ ...entry, seq: after.state.seq + index + 1 }));
    this.#stored = after;
    this.#snapshotSeq = 0;
    this.head = fold(after.state, this.#staged.entries);

    await this.environment.runOutsideRequests(() => {
      this.listener.onRewrite(rewritten);
      this.listener.onCommit(entries, after.state, after.lastCommit);
    });
  }

  /** A new setup is no change to a session. It is stored with this time, so opening one does not move it up a list. */
  async #lastCommitTime(): Promise<number | undefined> {
    const { state, lastCommit } = this.#stored;
    if (!lastCommit) return undefined;

    try {
      const range = { from: lastCommit.seq, to: lastCommit.seq };
      for await (const { at } of this.environment.store.readCommits(state.header.sessionId, range)) return at;
    } catch (error) {
      this.listener.report(error);
    }
    return undefined;
  }

  #writeOf({ entries, keys, ...batch }: IBatch, after: ISessionState, at = this.environment.clock.now()): ICommitWrite {
    const blobs = new Map(batch.blobs);
    const stamp = { id: this.environment.createId(), at };
    const commit = makeCommit({ ...stamp, before: this.#stored.state, after, entries, keys, blobs: [...blobs.keys()] });
    return { commit, blobs };
  }

  #writerFor(writer: ISessionWriter): LogWriter {
    return new LogWriter(this.environment, this.phase, this.head.header.sessionId, writer, this.listener);
  }

  /** Says whether there was an outage. */
  async #store(write: ICommitWrite): Promise<boolean> {
    if (!this.#writer) {
      // A session that is closed before its first commit has been refused, and is not stored.
      this.phase.assertOpen();
      this.#writer = this.#writerFor(await this.environment.store.create(this.head.header, [write]));
      return false;
    }

    try {
      return await this.#writer.append(write, this.#stored.lastCommit);
    } catch (error) {
      const failure = error as IHoldfastError;
      const isRefused = !this.#writer.outage || !this.phase.is('closing');
      this.phase.close(failure);
      await this.#storeLastWords(this.#writer, isRefused ? toErrorData(failure) : undefined);
      this.listener.onFailure(failure);
      throw failure;
    }
  }

  /** A disk that is too full for the staged entries may still take these. */
  async #storeLastWords(writer: LogWriter, refusal: IErrorData | undefined): Promise<void> {
    const { state, lastCommit } = this.#stored;
    const drafts = this.listener.lastWords(state, refusal);
    if (drafts.length === 0) return;

    const entries = stampEntries([...upgradeFormat(state), ...drafts], state.seq, this.environment.clock.now());
    await writer.appendInstead(this.#writeOf({ ...emptyBatch(), entries }, fold(state, entries)), lastCommit);
  }

  async #snapshotAfter(entryCount: number): Promise<void> {
    const { state, lastCommit } = this.#stored;
    if (!lastCommit || state.seq - this.#snapshotSeq < entryCount) return;

    this.#snapshotSeq = state.seq;
    const snapshot = { seq: lastCommit.seq, commitId: lastCommit.id, foldVersion: FOLD_VERSION, state };
    await this.#writer?.saveSnapshot(snapshot).catch((error: unknown) => this.listener.report(error));
  }
}
