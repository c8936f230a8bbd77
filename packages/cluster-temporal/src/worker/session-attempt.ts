import type { IClusterNode } from '@holdfast/interface/host';
import { getWake } from '@holdfast/interface/log';
import { createError, isHoldfastError } from '@holdfast/interface/session';
import { EndSignal } from '@holdfast/transport/carrier';
import type { ICluster } from '../cluster.js';
import type { TNotification, TWorkerCommand } from '../postgres/messages.js';
import type { IPlacement } from '../postgres/placements.js';
import { InboxConsumer } from './inbox-consumer.js';
import { SessionPublisher } from './session-publisher.js';

const MIN_WAIT_MS = 20;

/** Retry delays for due work that could not run: short if another writer has the lock, and long otherwise. */
const LOCKED_DELAY_MS = 3000;
const STUCK_DELAY_MS = 60_000;

/** What all session attempts on one worker share. */
export interface IWorkerContext {
  cluster: ICluster;
  node: IClusterNode;
  /** The notification channel on which this worker receives commands. */
  channel: string;
  idleMs: number;
}

/**
 * One Temporal activity attempt, which runs a session on this worker from claim to release. Requests run only inside an
 * attempt, and Temporal retries an attempt that does not finish, so an acknowledged turn always runs.
 */
export class SessionAttempt {
  readonly #ending = new EndSignal();
  readonly #stopReason = createError('session_suspended', 'The session is leaving this worker.');
  readonly #publisher: SessionPublisher;
  readonly #consumer: InboxConsumer;
  #opening: Promise<void> | undefined;
  #isServing = false;
  #hasHeartbeatTimedOut = false;
  #lastActiveAt = Date.now();
  /** Work that could not run is not retried before this time. */
  #retryAt = 0;

  constructor(
    private readonly worker: IWorkerContext,
    private readonly placement: IPlacement,
  ) {
    const { cluster, node } = worker;
    const { sessionId } = placement;

    const publish = (notification: TNotification): void => cluster.notifyBus.publish(sessionId, notification);
    const markActive = (): void => {
      this.#lastActiveAt = Date.now();
    };

    this.#publisher = new SessionPublisher({
      publish,
      onCommit: markActive,
      onUnload: (error) => this.#ending.end(error),
    });
    this.#consumer = new InboxConsumer(cluster, placement, {
      node,
      sessionId,
      publish,
      ending: this.#ending,
      openAsWriter: () => this.#openAsWriter(),
      lastSeq: () => this.#publisher.state?.seq ?? 0,
      onAnswer: markActive,
    });
  }

  /** Returns the delay in ms until the session's next scheduled work, or `null` if it has none. */
  async run(): Promise<number | null> {
    const { cluster, channel } = this.worker;
    if (this.#ending.reason) return 0;

    const claim = await cluster.placements.claim(this.placement, channel);
    if (claim === 'outdated') throw this.#replacedError();
    if (claim === 'taken_over')
      await cluster.store.evictWriter(this.placement.sessionId, () => cluster.placements.isCurrent(this.placement));

    try {
      await this.#ending.race(this.#serve());
    } catch (error) {
      if (error !== this.#stopReason) throw error;
    } finally {
      await this.#unload();
    }

    await cluster.placements.release(this.placement);
    return this.#nextDelay();
  }

  handleCommand(command: TWorkerCommand): void {
    if (command === 'replay') this.#publisher.replay();
    else if (this.#isServing) void this.#consumer.poll();
  }

  /**
   * Temporal may have reassigned the session. Writes are fenced, so it is safe to continue until the placement changes.
   */
  markHeartbeatTimedOut(): void {
    this.#hasHeartbeatTimedOut = true;
  }

  /** Stops this attempt without aborting the session's work, so that another attempt can resume it. */
  stop(): void {
    this.#ending.end(this.#stopReason);
  }

  async #serve(): Promise<void> {
    await this.#openIfWorkIsDue();

    this.#isServing = true;
    await this.#consumer.poll();

    let wakeIn: number;
    do {
      await this.#waitForIdleTimeout();
      if (this.#hasHeartbeatTimedOut) await this.#confirmPlacement();

      // Read requests keep an attempt alive without loading the session, and no workflow timer runs meanwhile.
      await this.#openIfWorkIsDue();
      wakeIn = this.#loadedWakeIn();
    } while (this.#isNeeded(wakeIn));

    // Back off if the app does not run work that is due, such as work that needs code passed to `app.session`.
    if (this.#publisher.isActive) this.#retryAt = wakeIn <= 0 ? Date.now() + STUCK_DELAY_MS : 0;
    this.stop();
  }

  /** Opens the session if work is due. If it cannot be opened, its requests are still answered, with the error. */
  async #openIfWorkIsDue(): Promise<void> {
    if (this.#publisher.isActive || Date.now() < this.#retryAt) return;

    const wakeIn = await this.#storedWakeIn();
    if (wakeIn === null || wakeIn > this.worker.idleMs) return;

    try {
      await this.#openAsWriter();
    } catch (error) {
      if (this.#ending.reason || isHoldfastError(error, 'store_failed', 'outcome_unknown')) throw error;
      if (isHoldfastError(error, 'session_not_found')) return;

      const isLocked = isHoldfastError(error, 'session_locked');
      this.#retryAt = Date.now() + (isLocked ? LOCKED_DELAY_MS : STUCK_DELAY_MS);
      if (!isLocked) this.worker.cluster.report(error);
    }
  }

  async #openAsWriter(): Promise<void> {
    if (!this.#publisher.isActive && !this.#ending.reason) {
      this.#opening ??= this.#open().finally(() => {
        this.#opening = undefined;
      });
    }

    await this.#opening;
    if (this.#ending.reason) throw this.#ending.reason;
  }

  /** The fencing token is checked after the session is opened, so any later attempt evicts this writer. */
  async #open(): Promise<void> {
    await this.#publisher.start(await this.worker.node.openSession(this.placement.sessionId));
    await this.#confirmPlacement();
  }

  async #confirmPlacement(): Promise<void> {
    try {
      if (!(await this.worker.cluster.placements.isCurrent(this.placement))) throw this.#replacedError();
    } catch (error) {
      this.#ending.end(error);
    }
  }

  async #waitForIdleTimeout(): Promise<void> {
    const { idleMs } = this.worker;
    const remainingMs = this.#lastActiveAt + idleMs - Date.now();
    let timer: NodeJS.Timeout | undefined;

    const waited = new Promise((resolve) => {
      timer = setTimeout(resolve, Math.max(MIN_WAIT_MS, remainingMs > 0 ? remainingMs : idleMs));
    });
    await this.#ending.race(waited).finally(() => clearTimeout(timer));
  }

  #isNeeded(wakeIn: number): boolean {
    const { node, idleMs } = this.worker;

    if (Date.now() - this.#lastActiveAt < idleMs || (wakeIn > 0 && wakeIn <= idleMs)) return true;
    return !this.#consumer.isIdle || node.isBusy(this.placement.sessionId);
  }

  #loadedWakeIn(): number {
    const { isActive, state } = this.#publisher;
    const wakeAt = isActive && state ? getWake(state) : null;
    return (wakeAt ?? Infinity) - this.worker.node.clock.now();
  }

  async #storedWakeIn(): Promise<number | null> {
    const { cluster, node } = this.worker;
    const { sessionId } = this.placement;

    const wakeAt = (await cluster.store.readHeads([sessionId])).get(sessionId)?.wakeAt ?? null;
    return wakeAt === null ? null : wakeAt - node.clock.now();
  }

  /** Unloads an idle session, or suspends a busy one. Tool results from the grace period are still published. */
  async #unload(): Promise<void> {
    const { node } = this.worker;
    const { sessionId } = this.placement;
    this.stop();

    if (!node.isBusy(sessionId)) await this.#publisher.stop();
    await node.suspendSession(sessionId);
    await this.#consumer.drain();
  }

  /**
   * Reads the inbox after releasing the placement. A gateway writes the inbox and then reads the placement, so no
   * request is missed.
   */
  async #nextDelay(): Promise<number | null> {
    if (await this.worker.cluster.inbox.hasOpenRequests(this.placement.sessionId)) return 0;

    const wakeIn = await this.#storedWakeIn();
    if (wakeIn === null) return null;
    return wakeIn > 0 ? Math.ceil(wakeIn) : Math.max(0, this.#retryAt - Date.now());
  }

  #replacedError(): Error {
    const message = `Session "${this.placement.sessionId}" has gone to another worker, since this one was silent too long.`;
    return createError('session_suspended', message);
  }
}
