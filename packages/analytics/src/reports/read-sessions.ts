import type { IReportOptions, IStoreUsageReport } from '@holdfast/interface/analytics';
import { listAll } from '@holdfast/interface/host';
import { entriesOf, type TEntry } from '@holdfast/interface/log';
import {
  type IInteractiveSessionStore,
  isHoldfastError,
  loadFailureError,
  toErrorData,
} from '@holdfast/interface/session';

/** The part of a store that a report reads. */
export type TReadableStore = Pick<IInteractiveSessionStore, 'list' | 'load' | 'readCommits'>;

/** Which sessions and days a report covers. */
export interface IStoreReportOptions extends IReportOptions {
  /** These sessions and their subagents. It is the whole store unless given. */
  sessionIds?: readonly string[];
}

interface ICollector {
  add(entry: TEntry): void;
}

/** A session whose whole log a collector has been given. */
export interface IReadSession<TCollector> {
  collector: TCollector;
  childIds: string[];
  /** Its parent, if it is a subagent's. */
  reportsTo?: string;
}

/** Streams the logs of a store, each into a collector of its own. */
export class SessionReader<TCollector extends ICollector> {
  readonly sessions = new Map<string, IReadSession<TCollector>>();
  readonly skipped: IStoreUsageReport['skipped'] = [];
  readonly #tried = new Set<string>();

  constructor(
    private readonly store: TReadableStore,
    private readonly createCollector: () => TCollector,
  ) {}

  /** Reads these sessions and their subagents, or the whole store. One that was named and cannot be read is an error. */
  async readWithSubagents(sessionIds: readonly string[] | undefined): Promise<void> {
    const wanted = new Set(sessionIds ?? (await this.#listIds()));

    for (const sessionId of wanted) {
      await this.#readOnce(sessionId, sessionIds?.includes(sessionId));
      for (const childId of this.sessions.get(sessionId)?.childIds ?? []) wanted.add(childId);
    }
  }

  /** Reads the sessions above the subagents that have been read. */
  async readParents(): Promise<void> {
    for (const { reportsTo } of this.sessions.values()) {
      if (reportsTo !== undefined) await this.#readOnce(reportsTo);
    }
  }

  async #listIds(): Promise<string[]> {
    const listings = await listAll((query) => this.store.list(query));
    return listings.map(({ sessionId }) => sessionId);
  }

  async #readOnce(sessionId: string, isRequired = false): Promise<void> {
    if (this.#tried.has(sessionId)) return;
    this.#tried.add(sessionId);

    try {
      this.sessions.set(sessionId, await this.#read(sessionId));
    } catch (error) {
      if (!isHoldfastError(error) || isRequired) throw error;
      if (error.code !== 'session_not_found') this.skipped.push({ sessionId, error: toErrorData(error) });
    }
  }

  async #read(sessionId: string): Promise<IReadSession<TCollector>> {
    const outcome = await this.store.load(sessionId);
    if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);

    const collector = this.createCollector();
    const childIds: string[] = [];

    for await (const commit of this.store.readCommits(sessionId)) {
      for (const entry of entriesOf(sessionId, commit)) {
        collector.add(entry);
        if (entry.type === 'task_start' && entry.task.kind === 'agent') childIds.push(entry.task.sessionId);
      }
    }

    const { agent, parentSessionId } = outcome.record.header;
    return { collector, childIds, reportsTo: agent && parentSessionId };
  }
}
