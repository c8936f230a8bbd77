import type { IScheduler } from '@holdfast/interface/host';
import { listAll } from '@holdfast/interface/host';
import type {
  IErrorData,
  IHostHealth,
  IOngoingFailure,
  ISessionListing,
  IWorkFilter,
} from '@holdfast/interface/session';
import { createError, isTransientError, toErrorData } from '@holdfast/interface/session';
import { runOutsideRequests } from '../kernel/async-context.js';
import { backoffMs } from '../kernel/backoff.js';
import { withinTime } from '../kernel/bounded-wait.js';
import { deferred } from '../kernel/deferred.js';
import type { IEnvironment } from '../kernel/environment.js';
import type { IResumeWish } from './session-slot.js';

/** Sessions that may be woken and at work at once. The rest wait for a place, so a burst cannot use up the file descriptors. */
const PLACES = 128;

/** After this long a session gives up its place and goes on without one, so that slow ones cannot starve the rest. */
const LONGEST_STAY_MS = 30_000;

/** An opening that takes longer is given up and tried again. The limit doubles with each failure. */
const OPENING_LIMIT_MS = 60_000;

/** How long `watch` waits for its openings, and how often it then reads the store. */
const WATCH_MS = 5000;

/** A store that is slow to list is read less often, so that watching takes at most this share of the time. */
const WATCH_SHARE = 0.05;

const LONGEST_DELAY_MS = { locked: 5000, transient: 30_000, lasting: 300_000 };

/** How long retries keep the process alive. That outlasts a dead holder's lease, but not a live holder's work. */
const KEEP_ALIVE_MS = 60_000;

/** What a scheduler needs of the host whose sessions it wakes. */
export interface IScheduledHost {
  isLoaded(sessionId: string): boolean;
  /** Opens a session so that its work goes on, unless the signal fires first. It says false if it passed the session over. */
  resume(sessionId: string, wish: IResumeWish): Promise<boolean>;
  whenIdle(sessionId: string): Promise<void>;
}

/** A session that is not loaded, and has work now or later. */
interface IWakeUp {
  sessionId: string;
  dueAt: number;
  /** Of the listing that it was found in. A hint has none. */
  updatedAt?: number;
  /** Set if someone has asked for it, until its first try. It is told whether the session was opened. */
  onTried?(isOpened: boolean): void;
  failure?: IOngoingFailure & { retryAt: number };
  cancelTimer?(): void;
}

const isHeldElsewhere = ({ failure }: IWakeUp): boolean => failure?.error.details?.reason === 'writer';

/** The scheduler of one process. It wakes sessions by timers and, once told to watch, by reading the store. */
export class TimerScheduler implements IScheduler {
  readonly #wakeUps = new Map<string, IWakeUp>();
  readonly #queue = new Set<IWakeUp>();
  readonly #places = new Set<Promise<void>>();
  /** The `updatedAt` at which each session was passed over. It is not looked at again until it has changed. */
  #passedOver = new Map<string, number | undefined>();
  readonly #filters = new Map<string, IWorkFilter>();
  #storeFailure: IOngoingFailure | undefined;
  #cancelWatch: (() => void) | undefined;
  #isClosed = false;

  constructor(
    private readonly environment: IEnvironment,
    private readonly host: IScheduledHost,
  ) {}

  get isUsed(): boolean {
    return this.#wakeUps.size > 0 || this.#filters.size > 0;
  }

  wakeAt(sessionId: string, time: number | null): void {
    this.#drop(sessionId);
    if (time !== null) this.#add({ sessionId, dueAt: time === 0 ? this.environment.clock.now() : time });
  }

  async watch(filter: IWorkFilter): Promise<string[]> {
    const { clock } = this.environment;
    this.#filters.set(JSON.stringify(filter), filter);
    if (!this.#cancelWatch) this.#watchAgainIn(WATCH_MS);

    const taken = new Set<string>();
    const tries: Promise<void>[] = [];
    for (const listing of await this.#list(filter, Number.MAX_SAFE_INTEGER)) {
      const { sessionId, wakeAt } = listing;
      if (wakeAt !== null && wakeAt > clock.now()) {
        this.#consider(listing);
        continue;
      }

      const tried = deferred<boolean>();
      taken.add(sessionId);
      tries.push(tried.promise.then((isOpened) => void (isOpened || taken.delete(sessionId))));
      this.#addListed(listing, tried.resolve);
    }

    if (tries.length > 0) await withinTime(Promise.all(tries), clock, WATCH_MS);
    return [...taken];
  }

  /** Reads the store once, and queues what is due. It says whether any session is now queued or in a place. */
  async takeUpDue(filter: IWorkFilter, signal: AbortSignal): Promise<boolean> {
    const due = await this.#list(filter, this.environment.clock.now());
    if (!signal.aborted) for (const listing of due) this.#consider(listing);
    return this.#places.size > 0;
  }

  /** Resolves once no session is queued or in a place. */
  async drain(): Promise<void> {
    while (this.#places.size > 0) await Promise.all(this.#places);
  }

  /** When the stored work that matches next needs this host, or `Infinity`. */
  async findNextWake(filter: IWorkFilter): Promise<number> {
    const listings = await this.#list(filter, Number.MAX_SAFE_INTEGER);

    const timeOf = (listing: ISessionListing): number => {
      const known = this.#wakeUps.get(listing.sessionId);
      if (known?.failure) return known.failure.retryAt;
      if (this.#isPassedOver(listing)) return known?.dueAt ?? Infinity;
      return this.host.isLoaded(listing.sessionId) ? Infinity : (listing.wakeAt ?? Infinity);
    };
    return listings.reduce((soonest, listing) => Math.min(soonest, timeOf(listing)), Infinity);
  }

  async getHealth(): Promise<IHostHealth> {
    const now = this.environment.clock.now();
    const due = [...this.#wakeUps.values()].filter((wakeUp) => wakeUp.dueAt <= now && !isHeldElsewhere(wakeUp));
    const failures = due.flatMap(({ failure }) => failure ?? []).map(({ retryAt: _retryAt, ...failure }) => failure);

    return {
      isReady: !this.#isClosed && !this.#storeFailure,
      dueCount: due.length,
      lateMs: due.reduce((latest, { dueAt }) => Math.max(latest, now - dueAt), 0),
      failures: [...(this.#storeFailure ? [this.#storeFailure] : []), ...failures],
    };
  }

  /** Forgets every wake-up. The store still has them. */
  clear(): void {
    for (const sessionId of [...this.#wakeUps.keys()]) this.#drop(sessionId);
  }

  close(): void {
    this.#isClosed = true;
    this.#cancelWatch?.();
    this.clear();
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
    if (this.#isClosed) return;

    const { clock, reportRepeated } = this.environment;
    const look = async (): Promise<void> => {
      const startedAt = clock.now();
      await this.#compareWithStore().catch((error: unknown) => this.#isClosed || reportRepeated(error));
      // The clock may have jumped meanwhile.
      this.#watchAgainIn(
        Math.min(LONGEST_DELAY_MS.lasting, Math.max(WATCH_MS, (clock.now() - startedAt) / WATCH_SHARE)),
      );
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

    // Their holders have done the work.
    for (const wakeUp of [...this.#wakeUps.values()].filter(isHeldElsewhere)) {
      if (wakeUp.updatedAt !== undefined && !due.has(wakeUp.sessionId)) this.#drop(wakeUp.sessionId);
    }
    this.#passedOver = new Map([...this.#passedOver].filter(([sessionId]) => due.has(sessionId)));
  }

  #isPassedOver({ sessionId, updatedAt }: ISessionListing): boolean {
    return this.#passedOver.get(sessionId) === updatedAt;
  }

  /** Adds a wake-up for a listed session, unless that is looked after already. */
  #consider(listing: ISessionListing): void {
    const known = this.#wakeUps.get(listing.sessionId);
    const isLookedAfter = known && known.dueAt <= Math.max(listing.wakeAt ?? 0, this.environment.clock.now());
    if (!isLookedAfter && !this.#isPassedOver(listing) && !this.host.isLoaded(listing.sessionId))
      this.#addListed(listing);
  }

  #addListed({ sessionId, wakeAt, updatedAt }: ISessionListing, onTried?: IWakeUp['onTried']): void {
    // A wake time of 0 means from the last change on.
    const dueAt = wakeAt || Math.min(updatedAt, this.environment.clock.now());
    this.#drop(sessionId);
    this.#add({ sessionId, dueAt, updatedAt, onTried });
  }

  #add(wakeUp: IWakeUp): void {
    if (this.#isClosed) {
      wakeUp.onTried?.(false);
      return;
    }

    const { clock } = this.environment;
    const { failure, dueAt } = wakeUp;
    const delayMs = (failure?.retryAt ?? dueAt) - clock.now();
    const enqueue = (): void => {
      this.#queue.add(wakeUp);
      this.#fillPlaces();
    };

    const isBackground = failure !== undefined && clock.now() - failure.since > KEEP_ALIVE_MS;

    this.#wakeUps.set(wakeUp.sessionId, wakeUp);
    if (delayMs <= 0) enqueue();
    else wakeUp.cancelTimer = clock.setTimer(enqueue, delayMs, { isBackground });
  }

  #drop(sessionId: string): void {
    const wakeUp = this.#wakeUps.get(sessionId);
    if (!wakeUp) return;

    wakeUp.cancelTimer?.();
    this.#wakeUps.delete(sessionId);
    // Someone else has opened it, or will.
    if (this.#queue.delete(wakeUp)) wakeUp.onTried?.(!this.#isClosed);
  }

  #fillPlaces(): void {
    for (const wakeUp of this.#queue) {
      if (this.#places.size >= PLACES) return;

      this.#queue.delete(wakeUp);
      const work = runOutsideRequests(() => this.#run(wakeUp));
      const place = withinTime(work, this.environment.clock, LONGEST_STAY_MS, { isBackground: true }).then(() => {
        this.#places.delete(place);
        this.#fillPlaces();
      });
      this.#places.add(place);
    }
  }

  async #run(wakeUp: IWakeUp): Promise<void> {
    const { sessionId, onTried } = wakeUp;
    wakeUp.onTried = undefined;

    const isOpened = await this.#open(wakeUp, onTried !== undefined).catch((error: unknown) =>
      this.#onFailure(wakeUp, error),
    );
    onTried?.(isOpened);
    if (isOpened) await this.host.whenIdle(sessionId);
  }

  async #open(wakeUp: IWakeUp, isAsked: boolean): Promise<boolean> {
    const { sessionId, failure, updatedAt } = wakeUp;
    if (this.#isClosed) return false;

    const limit = new AbortController();
    const limitMs = OPENING_LIMIT_MS * 2 ** (failure?.error.code === 'hook_failed' ? Math.min(failure.attempts, 4) : 0);
    const giveUp = (): void => limit.abort(createError('hook_failed', describeSlowOpening(sessionId, limitMs)));
    const cancelLimit = this.environment.clock.setTimer(giveUp, limitMs, { isBackground: true });

    const isOpened = await this.host.resume(sessionId, { isAsked, signal: limit.signal }).finally(cancelLimit);
    if (this.#wakeUps.get(sessionId) === wakeUp) this.#drop(sessionId);
    if (!isOpened && updatedAt !== undefined) this.#passedOver.set(sessionId, updatedAt);
    return isOpened;
  }

  #onFailure(wakeUp: IWakeUp, error: unknown): false {
    const { clock, reportRepeated } = this.environment;
    const { sessionId } = wakeUp;
    const data = toErrorData(error);
    const isGone = data.code === 'session_not_found' || data.details?.reason === 'handed_off';
    const isLocked = data.details?.reason === 'writer';
    if (!isGone && !isLocked && data.code !== 'session_suspended') reportRepeated(error, sessionId);

    if (this.#wakeUps.get(sessionId) !== wakeUp) return false;
    this.#drop(sessionId);
    if (isGone) return false;

    const failure = { sessionId, ...failedAgain(wakeUp.failure, data, clock.now()) };
    const kind = isLocked ? 'locked' : isTransientError(error) ? 'transient' : 'lasting';
    this.#add({
      ...wakeUp,
      failure: { ...failure, retryAt: clock.now() + backoffMs(failure.attempts, LONGEST_DELAY_MS[kind]) },
    });
    return false;
  }
}

function failedAgain(earlier: IOngoingFailure | undefined, error: IErrorData, now: number): IOngoingFailure {
  return { error, attempts: (earlier?.attempts ?? 0) + 1, since: earlier?.since ?? now };
}

function describeSlowOpening(sessionId: string, limitMs: number): string {
  return `Session "${sessionId}" did not open within ${limitMs / 1000} s, and will be tried again. Check configure, and its extensions' setup and onOpen hooks.`;
}
