import type { IFeed } from '@holdfast/interface/host';
import type { IHoldfastError } from '@holdfast/interface/session';
import type { ICluster } from '../cluster.js';
import { CoalescingTask } from '../coalescing-task.js';
import { SessionReplica } from './session-replica.js';

const CHECK_INTERVAL_MS = 5000;

/**
 * Poll only replicas that have been quiet this long. Reading ahead of notifications in flight would skip their deltas.
 */
const QUIET_MS = 1000;

/** A reference to a replica, which keeps it cached until `release` is called. */
export interface IReplicaRef {
  replica: SessionReplica;
  feed: IFeed;
  /** Brings the replica up to everything that was stored before this call. */
  refresh(): Promise<void>;
  release(): void;
}

interface ICacheEntry {
  replica: SessionReplica;
  refCount: number;
}

/**
 * A gateway's reference-counted replicas, one for each session. It polls their last commits to catch missed
 * notifications, and evicts unused replicas.
 */
export class ReplicaCache {
  readonly #entries = new Map<string, ICacheEntry>();
  readonly #checking: CoalescingTask;
  readonly #timer = setInterval(() => void this.#checking.run(), CHECK_INTERVAL_MS);

  constructor(private readonly cluster: ICluster) {
    this.#checking = new CoalescingTask(() => this.#check(), cluster.reportRepeated);
    cluster.listener.onReconnect(() => void this.#resync().catch(cluster.reportRepeated));
  }

  has(sessionId: string): boolean {
    return this.#entries.has(sessionId);
  }

  /** Returns a session's replica, which has at least everything that was stored before this call. */
  async acquire(sessionId: string): Promise<IReplicaRef> {
    await this.refresh(sessionId);

    const entry = this.#entries.get(sessionId) ?? this.#start(sessionId);
    const { replica } = entry;
    entry.refCount++;

    return {
      replica,
      feed: await replica.feed,
      refresh: () => this.#catchUp([replica]),
      release: () => void entry.refCount--,
    };
  }

  /** Brings a session's replica up to date, if it has one. */
  refresh(sessionId: string): Promise<void> {
    const entry = this.#entries.get(sessionId);
    return this.#catchUp(entry ? [entry.replica] : []);
  }

  close(error: IHoldfastError): void {
    clearInterval(this.#timer);
    for (const replica of this.#all()) replica.ending.end(error);
  }

  #start(sessionId: string): ICacheEntry {
    const entry = { replica: new SessionReplica(this.cluster, sessionId), refCount: 0 };

    this.#entries.set(sessionId, entry);
    entry.replica.ending.wait(() => this.#entries.delete(sessionId));
    return entry;
  }

  #all(): SessionReplica[] {
    return [...this.#entries.values()].map(({ replica }) => replica);
  }

  async #catchUp(replicas: SessionReplica[], isDue: (replica: SessionReplica) => boolean = () => true): Promise<void> {
    if (replicas.length === 0) return;

    const heads = await this.cluster.store.readHeads(replicas.map(({ sessionId }) => sessionId));
    await Promise.all(
      replicas.filter(isDue).map((replica) => replica.catchUp(heads.get(replica.sessionId)?.lastCommit?.id)),
    );
  }

  async #check(): Promise<void> {
    for (const { replica, refCount } of this.#entries.values()) {
      if (refCount === 0) replica.ending.end(new Error('The replica is no longer in use.'));
    }

    await this.#catchUp(this.#all(), ({ lastNotifiedAt }) => Date.now() - lastNotifiedAt >= QUIET_MS);
  }

  async #resync(): Promise<void> {
    await this.#catchUp(this.#all());
    await Promise.all(this.#all().map((replica) => replica.resyncReply()));
  }
}
