import { type IScheduler, listAll } from '@holdfast/interface/host';
import { createError, type IHostHealth, type IWorkFilter } from '@holdfast/interface/session';
import type { ICluster } from './cluster.js';
import { Probe } from './probe.js';

/**
 * The cluster's scheduler as an app sees it. The store's wake times are the truth, and each wake-up is a hint. The workers'
 * sweep finds the work whose hint was lost.
 */
export class AppScheduler implements IScheduler {
  /** The sessions that have an attempt in this process. Each ends by giving the scheduler the stored wake time. */
  readonly attempted = new Set<string>();

  readonly #backlog: Probe<Omit<IHostHealth, 'isReady'>>;
  readonly #scheduler: Probe<void>;
  #isClosed = false;

  constructor(private readonly cluster: ICluster) {
    const { scheduler } = cluster;

    this.#scheduler = new Probe(
      () => scheduler.ping(),
      (reason) => scheduler.unavailableError(reason),
    );
    this.#backlog = new Probe(
      () => cluster.store.checkWritable().then(() => cluster.dueWork.readBacklog(Date.now())),
      (reason) => createError('store_failed', `Could not use PostgreSQL (${reason}). Check that it is running.`),
    );
  }

  /** It wakes the session at once, whatever the time: the attempt that it starts sets the timer from the store. */
  wakeAt(sessionId: string, time: number | null): void {
    if (time === null || this.#isClosed || this.attempted.has(sessionId)) return;

    this.cluster.scheduler
      .wake(sessionId)
      .catch((error: unknown) => this.#isClosed || this.cluster.reportRepeated(error));
  }

  /** The workers watch the whole store in any case. */
  async watch(filter: IWorkFilter): Promise<string[]> {
    const { store, scheduler } = this.cluster;
    const found = await listAll((query) => store.list(query), { ...filter, wakeBy: Number.MAX_SAFE_INTEGER });
    const sessionIds = found.map(({ sessionId }) => sessionId);

    await Promise.all(sessionIds.map((sessionId) => scheduler.wake(sessionId)));
    return sessionIds;
  }

  async getHealth(): Promise<IHostHealth> {
    const unknown = { dueCount: 0, lateMs: 0, failures: [] };
    if (this.#isClosed) return { ...unknown, isReady: false };

    const [backlog = unknown] = await Promise.all([this.#backlog.run(), this.#scheduler.run()]);
    const outages = [this.#backlog, this.#scheduler].flatMap(({ failure }) => failure ?? []);
    return { ...backlog, isReady: outages.length === 0, failures: [...outages, ...backlog.failures] };
  }

  close(): void {
    this.#isClosed = true;
  }
}
