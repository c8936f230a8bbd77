import { type IScheduler, listAll } from '@holdfast/interface/host';
import type { IHostHealth, IWorkFilter } from '@holdfast/interface/session';
import type { ICluster } from './cluster.js';

/** The scheduler of a cluster. Each session's workflow holds its timer. */
export class TemporalScheduler implements IScheduler {
  #isClosed = false;

  constructor(private readonly cluster: ICluster) {}

  wakeAt(): void {
    // The attempt that lets go of a session gives its workflow the stored wake time, so a hint adds nothing.
  }

  async watch(filter: IWorkFilter): Promise<string[]> {
    const found = await listAll((query) => this.cluster.store.list(query), {
      ...filter,
      wakeBy: Number.MAX_SAFE_INTEGER,
    });
    await Promise.all(found.map(({ sessionId }) => this.cluster.wake(sessionId)));
    return found.map(({ sessionId }) => sessionId);
  }

  async getHealth(): Promise<IHostHealth> {
    const now = Date.now();
    const due = await listAll((query) => this.cluster.store.list(query), { wakeBy: now });
    const lateMs = due.reduce((latest, { wakeAt, updatedAt }) => Math.max(latest, now - (wakeAt || updatedAt)), 0);
    return { isReady: !this.#isClosed, dueCount: due.length, lateMs, failures: [] };
  }

  close(): void {
    this.#isClosed = true;
  }
}
