import type { TEntry } from '../../../session/log/entries.js';
import type { ISessionLink, TSessionUpdate } from '../../../session/ports/link.js';
import { createWaiters } from '../../waiters.js';

/** All the updates that one watch has had. */
export interface IWatcher {
  updates: readonly TSessionUpdate[];
  entries(): TEntry[];
  /** The last cursor that it was given. */
  cursor(): string | undefined;
  /** Resolves with the first thing that `find` gives, now or after an update. */
  until<TFound>(find: () => TFound | undefined): Promise<TFound>;
  stop(): void;
}

/** Watches a link, and keeps what comes. */
export async function watchLink(link: ISessionLink, cursor?: string): Promise<IWatcher> {
  const updates: TSessionUpdate[] = [];
  const { until, notify } = createWaiters();

  function receive(update: TSessionUpdate): void {
    updates.push(update);
    notify();
  }

  return {
    updates,
    entries: () => updates.flatMap((update) => (update.type === 'commit' ? update.entries : [])),
    cursor: () => updates.findLast((update) => 'cursor' in update)?.cursor,
    until,
    stop: await link.watch(receive, { cursor }),
  };
}
