import type { IClusterNode } from '@holdfast/interface/host';
import { getWake } from '@holdfast/interface/log';
import { createError, isHoldfastError } from '@holdfast/interface/session';
import { asError, Ending } from '@holdfast/transport/internal';
import type { ICluster } from '../cluster.js';
import type { TNews, TNudge } from '../relay/messages.js';
import type { IPlacement } from '../relay/placements.js';
import { Broadcast } from './broadcast.js';
import { RequestDesk } from './request-desk.js';

const SHORTEST_WAIT_MS = 20;

/** When to try again with work that could not be done: soon if another writer has the session, and later if not. */
const LOCKED_DELAY_MS = 3000;
const STUCK_DELAY_MS = 60_000;

/** The worker that a session stays on. */
export interface IStayHome {
  cluster: ICluster;
  node: IClusterNode;
  /** The name of the channel on which this worker is nudged. */
  channel: string;
  idleMs: number;
}

/**
 * One attempt at running a session on this worker, from claiming it to letting go. Requests are carried out only
 * within a stay, and Temporal replaces a stay that does not finish. That is why an acknowledged turn is sure to run.
 */
export class Stay {
  readonly #ending = new Ending();
  readonly #leaving = createError('session_suspended', 'The session is leaving this worker.');
  readonly #broadcast: Broadcast;
  readonly #desk: RequestDesk;
  #opening: Promise<void> | undefined;
  #isServing = false;
  #isInDoubt = false;
  #lastActiveAt = Date.now();
  /** Work that could not be done is left alone until then. */
  #retryAt = 0;

  constructor(
    private readonly home: IStayHome,
    private readonly placement: IPlacement,
  ) {
    const { cluster, node } = home;
    const { sessionId } = placement;

    const publish = (news: TNews): void => cluster.newsroom.publish(sessionId, news);
    const markActive = (): void => {
      this.#lastActiveAt = Date.now();
    };

    this.#broadcast = new Broadcast({ publish, onCommit: markActive, onLoss: (error) => this.#ending.end(error) });
    this.#desk = new RequestDesk(cluster, placement, {
      node,
      sessionId,
      publish,
      ending: this.#ending,
      hold: () => this.#hold(),
      lastSeq: () => this.#broadcast.state?.seq ?? 0,
      onAnswer: markActive,
    });
  }

  /** Gives the time until the session is next needed, or `null` if it waits for someone. */
  async run(): Promise<number | null> {
    const { cluster, channel } = this.home;
    if (this.#ending.reason) return 0;

    const claim = await cluster.placements.claim(this.placement, channel);
    if (claim === 'outdated') throw this.#replacedError();
    if (claim === 'taken_over')
      await cluster.store.evictWriter(this.placement.sessionId, () => cluster.placements.isCurrent(this.placement));

    try {
      await this.#ending.race(this.#serve());
    } catch (error) {
      if (error !== this.#leaving) throw error;
    } finally {
      await this.#letGo();
    }

    await cluster.placements.release(this.placement);
    return this.#nextDelay();
  }

  nudge(nudge: TNudge): void {
    if (nudge === 'replay') this.#broadcast.replay();
    else if (this.#isServing) void this.#desk.look();
  }

  /** Temporal is out of reach, and may have given the session away. The log is fenced, so it is safe to go on till then. */
  doubt(): void {
    this.#isInDoubt = true;
  }

  /** Lets go of the session without ending anything, so that another attempt can go on with it. */
  leave(): void {
    this.#ending.end(this.#leaving);
  }

  async #serve(): Promise<void> {
    await this.#takeUpWork();

    this.#isServing = true;
    await this.#desk.look();

    let wakeIn: number;
    do {
      await this.#waitUntilQuiet();
      if (this.#isInDoubt) await this.#confirmPlacement();

      // Reads keep a stay going without loading its session, and the workflow has no timer meanwhile.
      await this.#takeUpWork();
      wakeIn = this.#heldWakeIn();
    } while (this.#isNeeded(wakeIn));

    // Work that is due and that the app does not take up, such as work that needs code given directly, must not spin.
    if (this.#broadcast.isOn) this.#retryAt = wakeIn <= 0 ? Date.now() + STUCK_DELAY_MS : 0;
    this.leave();
  }

  /** A session that will not open still has its requests answered, with the reason. */
  async #takeUpWork(): Promise<void> {
    if (this.#broadcast.isOn || Date.now() < this.#retryAt) return;

    const wakeIn = await this.#storedWakeIn();
    if (wakeIn === null || wakeIn > this.home.idleMs) return;

    try {
      await this.#hold();
    } catch (error) {
      if (this.#ending.reason || isHoldfastError(error, 'store_failed', 'outcome_unknown')) throw error;
      if (isHoldfastError(error, 'session_not_found')) return;

      const isLocked = isHoldfastError(error, 'session_locked');
      this.#retryAt = Date.now() + (isLocked ? LOCKED_DELAY_MS : STUCK_DELAY_MS);
      if (!isLocked) this.home.cluster.report(error);
    }
  }

  async #hold(): Promise<void> {
    if (!this.#broadcast.isOn && !this.#ending.reason) {
      this.#opening ??= this.#open().finally(() => {
        this.#opening = undefined;
      });
    }

    await this.#opening;
    if (this.#ending.reason) throw this.#ending.reason;
  }

  /** The placement is confirmed after the session is opened, so any attempt that comes later evicts this writer. */
  async #open(): Promise<void> {
    await this.#broadcast.start(await this.home.node.openSession(this.placement.sessionId));
    await this.#confirmPlacement();
  }

  async #confirmPlacement(): Promise<void> {
    try {
      if (!(await this.home.cluster.placements.isCurrent(this.placement))) throw this.#replacedError();
    } catch (error) {
      this.#ending.end(asError(error));
    }
  }

  async #waitUntilQuiet(): Promise<void> {
    const { idleMs } = this.home;
    const remainingMs = this.#lastActiveAt + idleMs - Date.now();
    let timer: NodeJS.Timeout | undefined;

    const waited = new Promise((resolve) => {
      timer = setTimeout(resolve, Math.max(SHORTEST_WAIT_MS, remainingMs > 0 ? remainingMs : idleMs));
    });
    await this.#ending.race(waited).finally(() => clearTimeout(timer));
  }

  #isNeeded(wakeIn: number): boolean {
    const { node, idleMs } = this.home;

    if (Date.now() - this.#lastActiveAt < idleMs || (wakeIn > 0 && wakeIn <= idleMs)) return true;
    return !this.#desk.isIdle || node.isBusy(this.placement.sessionId);
  }

  #heldWakeIn(): number {
    const { isOn, state } = this.#broadcast;
    const wakeAt = isOn && state ? getWake(state) : null;
    return (wakeAt ?? Infinity) - this.home.node.clock.now();
  }

  async #storedWakeIn(): Promise<number | null> {
    const { cluster, node } = this.home;
    const { sessionId } = this.placement;

    const wakeAt = (await cluster.store.readHeads([sessionId])).get(sessionId)?.wakeAt ?? null;
    return wakeAt === null ? null : wakeAt - node.clock.now();
  }

  /** An idle session is unloaded. A busy one is suspended, and what its tools finish in their grace is passed on. */
  async #letGo(): Promise<void> {
    const { node } = this.home;
    const { sessionId } = this.placement;
    this.leave();

    if (!node.isBusy(sessionId)) await this.#broadcast.stop();
    await node.suspendSession(sessionId);
    await this.#desk.drain();
  }

  /** The inbox is read after the placement is released, and a gateway does the reverse, so one sees the other. */
  async #nextDelay(): Promise<number | null> {
    if (await this.home.cluster.inbox.hasOpenRequests(this.placement.sessionId)) return 0;

    const wakeIn = await this.#storedWakeIn();
    if (wakeIn === null) return null;
    return wakeIn > 0 ? Math.ceil(wakeIn) : Math.max(0, this.#retryAt - Date.now());
  }

  #replacedError(): Error {
    const message = `Session "${this.placement.sessionId}" has gone to another worker, since this one was silent too long.`;
    return createError('session_suspended', message);
  }
}
