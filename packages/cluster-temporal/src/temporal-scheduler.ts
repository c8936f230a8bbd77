import { type IScheduler, listAll } from '@holdfast/interface/host';
import { createError, type IHostHealth, type IWorkFilter } from '@holdfast/interface/session';
import type { ICluster } from './cluster.js';
import { Probe } from './probe.js';
import { temporalError } from './temporal-client.js';

/**
 * The scheduler of a cluster. The store's wake times are the truth, and the timers and signals of the sessions' workflows
 * are hints. The workers' sweep finds the work whose hint was lost.
 */
export class TemporalScheduler implements IScheduler {
  /** The sessions that have an attempt in this process. Each ends by giving its workflow the stored wake time. */
  readonly attempted = new Set<string>();

  readonly #backlog: Probe<Omit<IHostHealth, 'isReady'>>;
  readonly #temporal: Probe<void>;
  #isClosed = false;

  constructor(private readonly cluster: ICluster) {
    this.#temporal = new Probe(cluster.pingTemporal, (reason) => temporalError(cluster.temporal, reason));
    this.#backlog = new Probe(
      () => cluster.dueWork.readBacklog(Date.now()),
      (reason) => createError('store_failed', `Could not use PostgreSQL (${reason}). Check that it is running.`),
    );
  }

  /** The signal is sent at once, whatever the time: the attempt that it starts sets the timer from the store. */
  wakeAt(sessionId: string, time: number | null): void {
    if (time === null || this.#isClosed || this.attempted.has(sessionId)) return;

    this.cluster.wake(sessionId).catch((error: unknown) => this.#isClosed || this.cluster.reportRepeated(error));
  }

  /** The workers watch the whole store in any case. */
  async watch(filter: IWorkFilter): Promise<string[]> {
    const { store, wake } = this.cluster;
    const found = await listAll((query) => store.list(query), { ...filter, wakeBy: Number.MAX_SAFE_INTEGER });
    const sessionIds = found.map(({ sessionId }) => sessionId);

    await Promise.all(sessionIds.map(wake));
    return sessionIds;
  }

  async getHealth(): Promise<IHostHealth> {
    const unknown = { dueCount: 0, lateMs: 0, failures: [] };
    if (this.#isClosed) return { ...unknown, isReady: false };

    const [backlog = unknown] = await Promise.all([this.#backlog.run(), this.#temporal.run()]);
    const outages = [this.#backlog, this.#temporal].flatMap(({ failure }) => failure ?? []);
    return { ...backlog, isReady: outages.length === 0, failures: [...outages, ...backlog.failures] };
  }

  close(): void {
    this.#isClosed = true;
  }
}
