import type { IScheduler } from '@holdfast/interface/host';
import {
  assertCallerHas,
  assertCan,
  eraseFor,
  hostAs,
  type IClusterNode,
  type IClusterReach,
  listFor,
  listingSourceOf,
  modeFor,
  parseRequest,
  searchFor,
  type TRewrite,
  workFilterSchema,
} from '@holdfast/interface/host';
import type {
  IErasureRequest,
  IErasureResult,
  IHoldfastError,
  IHostHealth,
  ISearchPage,
  ISearchQuery,
  IWorkFilter,
  THostRequest,
} from '@holdfast/interface/session';
import {
  assertSessionId,
  createError,
  type ICaller,
  type ICreateSessionOptions,
  type IOpenSessionOptions,
  type ISessionHost,
  type ISessionLink,
  type ISessionListingPage,
  type ISessionQuery,
  isHoldfastError,
  systemClock,
  toErrorData,
} from '@holdfast/interface/session';
import { withinTime } from '../kernel/bounded-wait.js';
import { type IEnvironment, reportError } from '../kernel/environment.js';
import type { ISessionCode } from '../kernel/options.js';
import { sendItem } from '../steps/peers/reach.js';
import type { IGivenOptions } from '../steps/setup/open-session.js';
import { AlarmScheduler } from './alarm-scheduler.js';
import { deleteEach, deleteSubagents } from './delete-subagents.js';
import { deleteUnfinishedForks } from './delete-unfinished-forks.js';
import { isStoreFailing } from './is-store-failing.js';
import type { ILastAnswers } from './last-answers.js';
import { readLastAnswers } from './last-answers.js';
import { planNewSession } from './new-session.js';
import type { IRunHost, IRunUntilIdleOptions, IRunUntilIdleResult } from './run-until-idle.js';
import { runUntilIdle } from './run-until-idle.js';
import type { IScheduledHost } from './scheduler.js';
import { TimerScheduler } from './scheduler.js';
import { type ISlotHost, RETRY_DELAY_MS, SessionSlot } from './session-slot.js';
import type { IResumeWish } from './stored-session.js';

/** Hosts sessions in this process. */
export class LocalHost implements ISlotHost, IScheduledHost, IRunHost, IClusterNode {
  readonly #slots = new Map<string, { slot: SessionSlot; users: number }>();
  readonly #timers: TimerScheduler;
  /** The sessions that another has asked for and could not wake, with the code for the scheduler's next try. */
  readonly #askedFor = new Map<string, IGivenOptions | undefined>();
  #scheduler: IScheduler;
  readonly #beingDeleted = new Set<string>();
  #cluster: IClusterReach | undefined;
  #closing: Promise<void> | undefined;

  readonly store: IClusterNode['store'];
  readonly clock: IClusterNode['clock'];

  constructor(private readonly environment: IEnvironment) {
    this.store = environment.store;
    this.clock = environment.clock;
    this.#timers = new TimerScheduler(environment, this);
    const { alarm } = environment;
    this.#scheduler = alarm ? new AlarmScheduler(alarm, this.clock, this.#timers, this) : this.#timers;
  }

  async createSession(
    options: ICreateSessionOptions = {},
    caller?: ICaller,
    code?: ISessionCode,
  ): Promise<ISessionLink> {
    const scrub = this.#cluster ? undefined : this.scrub;
    const { header, ...start } = await planNewSession(this.environment, options, caller, scrub);
    return this.#whileOpen(header.sessionId, (slot) => slot.create(header, { ...start, code }, caller));
  }

  async openSession(
    sessionId: string,
    options: IOpenSessionOptions = {},
    caller?: ICaller,
    given?: IGivenOptions,
  ): Promise<ISessionLink> {
    const mode = modeFor(caller, options);
    const isObserver = mode === 'observe';
    if (caller && this.environment.access.can) await this.#assertCan(caller, 'openSession', sessionId, { mode });

    if (!isObserver && this.#beingDeleted.has(sessionId)) {
      if (caller) await this.#whileOpen(sessionId, (slot) => slot.headerFor(caller));
      throw createError('session_locked', `Session "${sessionId}" is being deleted.`);
    }
    return this.#whileOpen(sessionId, (slot) => (isObserver ? slot.observe(caller) : slot.drive(given, caller)));
  }

  listSessions(query: ISessionQuery = {}, caller?: ICaller): Promise<ISessionListingPage> {
    return listFor(caller, listingSourceOf(this.store), query, this.environment.access);
  }

  searchSessions(query: ISearchQuery, caller?: ICaller): Promise<ISearchPage> {
    return searchFor(caller, this.store, query, this.environment.access);
  }

  erase(sessionId: string, request: IErasureRequest, caller?: ICaller): Promise<IErasureResult> {
    const { store, clock, access: policy, forking } = this.environment;
    const rewriteSession = this.rewriteSession.bind(this);
    const waitForForks = (): Promise<unknown> => Promise.allSettled(forking.values());
    return eraseFor(caller, { store, clock, policy, rewriteSession, waitForForks }, sessionId, request);
  }

  async rewriteSession(sessionId: string, rewrite: TRewrite): Promise<void> {
    return this.#whileOpen(sessionId, (slot) => slot.rewrite(rewrite));
  }

  async deleteSession(sessionId: string, caller?: ICaller): Promise<void> {
    assertCallerHas(caller, 'drive', 'delete a session');
    if (caller && this.environment.access.can) await this.#assertCan(caller, 'deleteSession', sessionId, {});

    const { store } = this.environment;

    const last = await this.#whileOpen(sessionId, async (slot) => {
      if (caller) await slot.headerFor(caller);
      this.#beingDeleted.add(sessionId);

      try {
        await slot.close('delete');
        this.wakeAt(sessionId, null);
        await deleteSubagents(store, this.outerFor(sessionId), sessionId);

        return await slot.whileUnloaded(async () => {
          const answers = await readLastAnswers(store, sessionId);
          await store.delete(sessionId);
          return answers;
        });
      } catch (error) {
        // The session is still there, and so is its work.
        this.wakeAt(sessionId, this.clock.now() + RETRY_DELAY_MS);
        throw error;
      } finally {
        this.#askedFor.delete(sessionId);
        this.#beingDeleted.delete(sessionId);
      }
    });
    await deleteEach(this.outerFor(sessionId), last.startingIds);
    await deleteUnfinishedForks(store, sessionId).catch((error: unknown) => this.#report(error));

    // A worker takes a session's requests in order, so an answer to a parent may wait behind the deletion that led here.
    const sending = this.#sendLastAnswers(sessionId, last);
    if (!this.#cluster) await sending;
  }

  async #sendLastAnswers(sessionId: string, { owner, items }: ILastAnswers): Promise<void> {
    const host = hostAs(this.outerFor(sessionId), { principal: owner, access: 'admin', isSession: true });

    for (const item of items.filter(({ to }) => !this.#beingDeleted.has(to))) {
      await sendItem(sessionId, host, item).catch((error: unknown) => {
        if (!isHoldfastError(error, 'session_not_found')) this.#report(error);
      });
    }
  }

  recover(filter: IWorkFilter): Promise<string[]> {
    this.#assertOpen();
    return this.#scheduler.watch(parseRequest(workFilterSchema, filter, 'filter for recover'));
  }

  runUntilIdle(options: IRunUntilIdleOptions): Promise<IRunUntilIdleResult> {
    this.#assertOpen();
    return runUntilIdle(this.environment, this, this.#timers, options);
  }

  async getHealth(): Promise<IHostHealth> {
    const health = await this.#scheduler.getHealth();
    const failures = structuredClone([
      ...health.failures,
      ...[...this.#slots.values()].flatMap(({ slot }) => slot.failures),
    ]);
    return {
      ...health,
      isReady: health.isReady && !isStoreFailing(failures, this.clock.now()),
      failures,
    };
  }

  isLoaded(sessionId: string): boolean {
    return this.#slots.get(sessionId)?.slot.isLoaded ?? false;
  }

  async resume(sessionId: string, wish: IResumeWish): Promise<boolean> {
    if (this.#beingDeleted.has(sessionId)) return false;

    const asked = this.#askedFor.has(sessionId) && { isAsked: true, given: this.#askedFor.get(sessionId) };
    const isOpened = await this.#whileOpen(sessionId, (slot) => slot.resume({ ...wish, ...asked }));
    this.#askedFor.delete(sessionId);
    return isOpened;
  }

  async whenIdle(sessionId: string): Promise<void> {
    await this.#slots.get(sessionId)?.slot.whenIdle();
  }

  async whenAllIdle(): Promise<void> {
    await Promise.all([...this.#slots.values()].map(({ slot }) => slot.whenIdle()));
  }

  listBusy(): string[] {
    return [...this.#slots].filter(([, { slot }]) => slot.hasWork).map(([sessionId]) => sessionId);
  }

  nextLoadedWake(): number {
    return [...this.#slots.values()].reduce((soonest, { slot }) => Math.min(soonest, slot.nextWorkAt), Infinity);
  }

  close(): Promise<void> {
    this.#closing ??= this.#closeAll();
    return this.#closing;
  }

  get isInCluster(): boolean {
    return this.#cluster !== undefined;
  }

  joinCluster(cluster: IClusterReach, scheduler: IScheduler): IClusterNode {
    if (this.#cluster || this.#closing || this.#slots.size > 0 || this.#timers.isUsed) {
      throw createError(
        'wrong_state',
        'This app has been used, so it cannot join a cluster. Create a new one for that.',
      );
    }

    this.#cluster = cluster;
    this.#scheduler = scheduler;
    return this;
  }

  get can(): IClusterNode['can'] {
    return this.environment.access.can;
  }

  get scrub(): IClusterNode['scrub'] {
    return this.environment.options.scrub;
  }

  get isAttended(): boolean {
    return this.environment.options.attended === true;
  }

  isBusy(sessionId: string): boolean {
    return this.#slots.get(sessionId)?.slot.isBusy ?? false;
  }

  suspendSession(sessionId: string): Promise<void> {
    return this.withSlot(sessionId, (slot) => slot.close('suspend'));
  }

  outerFor(sessionId: string): ISessionHost {
    return this.#cluster?.from(sessionId) ?? this;
  }

  hostWith(
    given: IGivenOptions | undefined,
    caller: ICaller | undefined,
  ): Pick<ISessionHost, 'openSession' | 'createSession'> {
    return {
      openSession: (id) => this.#cluster?.openSession(id, {}, caller) ?? this.openSession(id, {}, caller, given),
      createSession: (options) =>
        this.#cluster?.createSession(options, caller) ?? this.createSession(options, caller, given?.code),
    };
  }

  wakeAt(sessionId: string, time: number | null): void {
    this.#scheduler.wakeAt(sessionId, time);
  }

  retry(sessionId: string, error: IHoldfastError): void {
    if (this.#cluster) this.wakeAt(sessionId, this.clock.now() + RETRY_DELAY_MS);
    else this.#timers.queue.retryStopped(sessionId, toErrorData(error));
  }

  async withSlot<TResult>(sessionId: string, work: (slot: SessionSlot) => Promise<TResult>): Promise<TResult> {
    const place = this.#slots.get(sessionId) ?? {
      slot: new SessionSlot(this.environment, this, sessionId),

      users: 0,
    };

    this.#slots.set(sessionId, place);
    place.users++;

    try {
      return await work(place.slot);
    } finally {
      if (--place.users === 0 && place.slot.isEmpty) this.#slots.delete(sessionId);
    }
  }

  #whileOpen<TResult>(sessionId: string, work: (slot: SessionSlot) => Promise<TResult>): Promise<TResult> {
    assertSessionId(sessionId);
    this.#assertOpen();
    return this.withSlot(sessionId, work);
  }

  #assertOpen(): void {
    if (this.#closing)
      throw createError('session_suspended', 'This app has been closed. Create another to open sessions.');
  }

  async #assertCan(
    caller: ICaller,
    operation: THostRequest,
    sessionId: string,
    args: Record<string, unknown>,
  ): Promise<void> {
    if (caller.isSession) return;

    const header = await this.#whileOpen(sessionId, (slot) => slot.headerFor(caller));
    await assertCan(this.environment.access, { caller, operation, args, header });
  }

  /** Opens a session and lets go of it, so that it stays loaded for as long as it has work. If that fails, the scheduler tries again. */
  async wake(sessionId: string, given?: IGivenOptions): Promise<boolean> {
    try {
      await (await this.hostWith(given, undefined).openSession(sessionId)).close();
      return true;
    } catch (error) {
      if (this.#closing || isHoldfastError(error, 'session_not_found')) return false;

      if (!isHoldfastError(error, 'session_locked', 'session_suspended'))
        this.environment.reportRepeated(error, sessionId);
      if (!this.#cluster) this.#askedFor.set(sessionId, given);
      this.wakeAt(sessionId, this.clock.now() + RETRY_DELAY_MS);
      return false;
    }
  }

  #report(error: unknown): void {
    reportError(this.environment.logger, [this.environment.options], error);
  }

  async #closeAll(): Promise<void> {
    this.#scheduler.close();

    const closings = [...this.#slots.keys()].map((sessionId) => this.suspendSession(sessionId));
    await Promise.allSettled(closings);

    const { budget, graceMs } = this.environment;
    if (budget) await withinTime(budget.settle(), systemClock, graceMs);
    await Promise.all(closings);
  }
}
