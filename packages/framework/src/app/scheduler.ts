import type { IScheduler } from '@holdfast/interface/host';
import { listAll } from '@holdfast/interface/host';
import type { IHostHealth, IOngoingFailure, ISessionListing, IWorkFilter } from '@holdfast/interface/session';
import { toErrorData } from '@holdfast/interface/session';
import { failedAgain } from '../kernel/backoff.js';
import { withinTime } from '../kernel/bounded-wait.js';
import { deferred } from '../kernel/deferred.js';
import type { IEnvironment } from '../kernel/environment.js';
import type { IWakeTarget, IWakeUp } from './wake-queue.js';
import { isHeldElsewhere, WakeQueue } from './wake-queue.js';

/** How long `watch` waits for its openings, and how often it then reads the store. */
const WATCH_MS = 5000;

/** A store that is slow to list is read less often, so that watching takes at most this share of the time. */
const WATCH_SHARE = 0.05;
const LONGEST_WATCH_MS = 300_000;

/** What a scheduler needs of the host whose sessions it wakes. */
export interface IScheduledHost extends IWakeTarget {
  isLoaded(sessionId: string): boolean;
}

/** The scheduler of one process. It fills a queue of wake-ups from hints and, once told to watch, from the store. */
export class TimerScheduler implements IScheduler {
  readonly queue: WakeQueue;

  readonly #filters = new Map<string, IWorkFilter>();
  /** The `updatedAt` at which each session was passed over. It is not looked at again until it has changed. */
  readonly #passedOver = new Map<string, number | undefined>();
  #storeFailure: IOngoingFailure | undefined;
  #writeFailure: IOngoingFailure | undefined;
  #cancelWatch: (() => void) | undefined;

  constructor(
    private readonly environment: IEnvironment,
    private readonly host: IScheduledHost,
  ) {
    this.queue = new WakeQueue(environment, host, ({ sessionId, updatedAt }) => {
      if (updatedAt !== undefined) this.#passedOver.set(sessionId, updatedAt);
    });
  }

  get isWatching(): boolean {
    return this.#filters.size > 0;
  }

  get isUsed(): boolean {
    return this.queue.wakeUps.size > 0 || this.isWatching;
  }

  wakeAt(sessionId: string, time: number | null): void {
    if (time === null) this.queue.drop(sessionId);
    else this.queue.add({ sessionId, dueAt: time || this.environment.clock.now() });
  }

  async watch(filter: IWorkFilter): Promise<string[]> {
    const { clock } = this.environment;
    this.#filters.set(JSON.stringify(filter), filter);
    if (!this.#cancelWatch) this.#watchAgainIn(WATCH_MS);
    this.queue.resume();

    const taken = new Set<string>();
    const tries: Promise<unknown>[] = [];
    for (const listing of await this.#list(filter, Number.MAX_SAFE_INTEGER)) {
      const { sessionId, wakeAt } = listing;
      if (wakeAt !== null && wakeAt > clock.now()) {
        this.#consider(listing);
        continue;
      }

      const tried = deferred<boolean>();
      taken.add(sessionId);
      tries.push(tried.promise.then((isOpened) => isOpened || taken.delete(sessionId)));
      this.#addListed(listing, tried.resolve);
    }

    if (tries.length > 0) await withinTime(Promise.all(tries), clock, WATCH_MS);
    return [...taken];
  }

  /** Reads the store once and queues what is due, unless the signal has fired by then. It gives the ids that it queued. */
  async takeUpDue(filter: IWorkFilter, signal?: AbortSignal): Promise<string[]> {
    const due = await this.#list(filter, this.environment.clock.now());
    return signal?.aborted ? [] : due.filter((listing) => this.#consider(listing)).map(({ sessionId }) => sessionId);
  }

  /** When the stored work that matches and is not loaded, or any other that this host has taken on, next needs this host. It is `Infinity` if none does. */
  async findNextWake(filter: IWorkFilter): Promise<number> {
    const timeOf = (listing: ISessionListing): number => {
      const { sessionId, wakeAt } = listing;
      const isLookedAfter = this.queue.wakeUps.get(sessionId)?.failure || this.host.isLoaded(sessionId);
      return isLookedAfter || this.#isPassedOver(listing) ? Infinity : (wakeAt ?? Infinity);
    };

    const listings = await this.#list(filter, Number.MAX_SAFE_INTEGER);
    const known = [...this.queue.wakeUps.values()].map(({ dueAt, retryAt = dueAt }) => retryAt);
    return [...known, ...listings.map(timeOf)].reduce((soonest, time) => Math.min(soonest, time), Infinity);
  }

  async getHealth(): Promise<IHostHealth> {
    // With no watching, nothing else would find that the store works again.
    if (this.#storeFailure && !this.isWatching) await Promise.allSettled([this.#list({}, 0)]);
    await this.#checkWritable();
    const outage = this.#storeFailure ?? this.#writeFailure;

    const now = this.environment.clock.now();
    const due = [...this.queue.wakeUps.values()].filter(
      ({ dueAt, failure }) => dueAt <= now && !isHeldElsewhere(failure?.error),
    );

    return {
      isReady: !this.queue.isClosed && !outage,
      dueCount: due.length,
      lateMs: due.reduce((latest, { dueAt }) => Math.max(latest, now - dueAt), 0),
      failures: [outage, ...due.map(({ failure }) => failure)].filter((failure) => failure !== undefined),
    };
  }

  close(): void {
    this.#cancelWatch?.();
    this.queue.close();
  }

  async #checkWritable(): Promise<void> {
    const { store, clock } = this.environment;

    try {
      await store.checkWritable?.();
      this.#writeFailure = undefined;
    } catch (error) {
      this.#writeFailure = failedAgain(this.#writeFailure, toErrorData(error, 'store_failed'), clock.now());
    }
  }

  async #list(filter: IWorkFilter, wakeBy: number): Promise<ISessionListing[]> {
    const { store, clock } = this.environment;

    try {
      const listings = await listAll((query) => store.list(query), { ...filter, wakeBy });
      this.#storeFailure = undefined;
      // The store gives the last changed first, and those that have waited longest go first.
      return listings.reverse();
    } catch (error) {
      this.#storeFailure = failedAgain(this.#storeFailure, toErrorData(error, 'store_failed'), clock.now());
      throw error;
    }
  }

  #watchAgainIn(delayMs: number): void {
    if (this.queue.isClosed) return;

    const { clock, reportRepeated, runOutsideRequests } = this.environment;
    const look = async (): Promise<void> => {
      const startedAt = clock.now();
      try {
        await this.#compareWithStore();
        // The limit is for a clock that has jumped meanwhile.
        this.#watchAgainIn(Math.min(LONGEST_WATCH_MS, Math.max(WATCH_MS, (clock.now() - startedAt) / WATCH_SHARE)));
      } catch (error) {
        if (!this.queue.isClosed) reportRepeated(error);
        this.#watchAgainIn(WATCH_MS);
      }
    };
    this.#cancelWatch = clock.setTimer(() => void runOutsideRequests(look), delayMs, { isBackground: true });
  }

  async #compareWithStore(): Promise<void> {
    const due = new Set<string>();

    for (const filter of this.#filters.values()) {
      for (const listing of await this.#list(filter, this.environment.clock.now() + WATCH_MS)) {
        due.add(listing.sessionId);
        this.#consider(listing);
      }
    }

    for (const { sessionId, updatedAt, failure } of this.queue.wakeUps.values()) {
      const isDoneByHolder = isHeldElsewhere(failure?.error) && updatedAt !== undefined && !due.has(sessionId);
      if (isDoneByHolder) this.queue.drop(sessionId);
    }
    for (const sessionId of this.#passedOver.keys()) if (!due.has(sessionId)) this.#passedOver.delete(sessionId);
  }

  #isPassedOver({ sessionId, updatedAt }: ISessionListing): boolean {
    return this.#passedOver.get(sessionId) === updatedAt;
  }

  /** Adds a wake-up for a listed session, unless that is looked after already. It says whether it did. */
  #consider(listing: ISessionListing): boolean {
    const known = this.queue.wakeUps.get(listing.sessionId);
    const isQueued = known && known.dueAt <= Math.max(listing.wakeAt ?? 0, this.environment.clock.now());
    if (isQueued || this.#isPassedOver(listing) || this.host.isLoaded(listing.sessionId)) return false;

    this.#addListed(listing);
    return true;
  }

  #addListed({ sessionId, wakeAt, updatedAt }: ISessionListing, onTried?: IWakeUp['onTried']): void {
    // A wake time of 0 means from the last change on.
    const dueAt = wakeAt || Math.min(updatedAt, this.environment.clock.now());
    this.queue.add({ sessionId, dueAt, updatedAt, onTried });
  }
}
