import { createError, type IHoldfastError } from '@holdfast/interface/session';
import type { IKeptLease, PostgresSessionStore } from '@holdfast/store-postgres';
import { CoalescingTask } from '../coalescing-task.js';
import { Inbox } from '../postgres/inbox.js';
import { NotifyCipher } from '../postgres/notify-cipher.js';
import { Placements } from '../postgres/placements.js';
import type { IAssigning, IWorker, IWorkerScheduler } from '../scheduler/port.js';
import { RunQueue } from './run-queue.js';

const POLL_INTERVAL_MS = 500;
const SESSIONS_PER_POLL = 200;
const LAPSED = 'its lease has run out';

/**
 * The scheduler of a replica, which needs only PostgreSQL. A session that is woken here runs here, unless a replica with a live
 * lease has it. Every replica also keeps looking in the tables for work that nobody does, so none needs to know of the others.
 */
export class LeaseScheduler implements IWorkerScheduler {
  readonly name = 'replicas';

  #queue: RunQueue | undefined;
  #onLapse: (() => void) | undefined;

  private constructor(
    private readonly lease: IKeptLease,
    private readonly placements: Placements,
    private readonly inbox: Inbox,
  ) {}

  static async connect(store: PostgresSessionStore): Promise<LeaseScheduler> {
    const { database } = store;
    const placements = new Placements(database, await NotifyCipher.load(database));

    const lease = await store.keepLease(() => scheduler.#onLapse?.());
    const scheduler: LeaseScheduler = new LeaseScheduler(lease, placements, new Inbox(database));
    return scheduler;
  }

  async wake(sessionId: string): Promise<void> {
    this.#queue?.wake(sessionId);
  }

  async ping(): Promise<void> {
    if (!this.lease.isLive()) throw this.unavailableError(LAPSED);
  }

  unavailableError(reason: string): IHoldfastError {
    const advice =
      'It goes on once it can renew that. Check that it reaches PostgreSQL, and that nothing blocks its event loop.';
    return createError('store_failed', `This replica runs no sessions, since ${reason}. ${advice}`);
  }

  async assignTo(worker: IWorker): Promise<IAssigning> {
    const queue = new RunQueue(worker, this.lease);
    const stopping = new AbortController();
    const { signal } = stopping;

    this.#queue = queue;
    this.#onLapse = (): void => {
      queue.stopAll();
      worker.reportRepeated(this.unavailableError(LAPSED));
    };

    const polling = new CoalescingTask(
      async () => (signal.aborted ? undefined : this.#poll(worker, queue)),
      (error) => void (signal.aborted || worker.reportRepeated(error)),
    );
    const timer = setInterval(() => void polling.run(), POLL_INTERVAL_MS);
    void polling.run();

    const stopped = new Promise<void>((resolve) => {
      signal.addEventListener('abort', () => {
        clearInterval(timer);
        resolve(queue.close());
      });
    });
    return { stopped, stop: () => stopping.abort() };
  }

  async close(): Promise<void> {
    this.lease.release();
  }

  async #poll(worker: IWorker, queue: RunQueue): Promise<void> {
    if (!this.lease.isLive()) return;

    const room = (): number => Math.min(Math.max(0, worker.freePlaces), SESSIONS_PER_POLL);
    queue.admit();
    await this.#retryFailed(worker, queue);

    for (const sessionId of await this.placements.listAbandoned(room())) queue.wake(sessionId);

    for (const { sessionId, hasStop } of await this.inbox.listUnserved(SESSIONS_PER_POLL)) {
      if (hasStop || room() > 0) queue.wake(sessionId);
    }

    for await (const sessionId of worker.takeDue(room())) queue.wake(sessionId);
  }

  /** An attempt that failed, or whose claim got no reply, leaves its session placed here, where no other replica may take it. */
  async #retryFailed(worker: IWorker, queue: RunQueue): Promise<void> {
    for (const placement of await this.placements.listOn(worker.id, queue.running)) {
      if (queue.isRunning(placement.sessionId)) continue;

      await this.placements.release(placement);
      queue.wake(placement.sessionId);
    }
  }
}
