import type { TLiveEvent } from '../contract/events.js';
import { entriesOf } from '../log/commits.js';
import type { TEntry } from '../log/entries.js';
import type { TSessionUpdate, TUpdateListener } from '../ports/link.js';
import type { IInteractiveSessionStore } from '../ports/store.js';
import { foldLive } from '../state/fold.js';
import type { ICommitRef, IRestoredSession } from '../state/restore.js';
import type { ISessionState } from '../state/state.js';
import { applyUpdate, deltasOf } from './apply-update.js';
import { callSafely, type TReportError } from './listeners.js';

/** A watcher that is further behind than this gets the state instead. */
const MAX_MISSED_ENTRIES = 10_000;

/** What a host knows of a session: its stored state and the reply being streamed, and who is watching. */
export interface IFeed {
  readonly state: ISessionState;
  /** Left out while the session has no commits. */
  readonly lastCommit: ICommitRef | undefined;
  /** Takes up a state that was read from the store, which another process may have written to. */
  reset(restored: IRestoredSession): void;
  publishCommit(entries: TEntry[], state: ISessionState, commit: ICommitRef): void;
  publishLive(event: TLiveEvent): void;
  /** Gets the updates from now on, until the returned function is called. */
  follow(listener: TUpdateListener): () => void;
  /** Brings a listener up to date from its cursor, and then keeps it so. */
  watch(listener: TUpdateListener, cursor?: string): Promise<() => void>;
}

function cursorOf(commit: ICommitRef | undefined): string {
  return commit ? `${commit.seq}.${commit.id}` : '0';
}

/** The id of the commit that a feed's cursor stands at. */
export function commitIdOf(cursor: string): string {
  return cursor.slice(cursor.indexOf('.') + 1);
}

/** What lies between a cursor and a state, unless the cursor is unknown or too old. */
async function readMissed(
  store: Pick<IInteractiveSessionStore, 'readCommits'>,
  cursor: string,
  { state, lastCommit }: IRestoredSession,
): Promise<TSessionUpdate[] | undefined> {
  const reply = (state.live ? deltasOf(state.live) : []).map((event): TSessionUpdate => ({ type: 'live', event }));
  if (cursor === cursorOf(lastCommit)) return reply;

  const from = Number.parseInt(cursor, 10);
  if (!(from >= 1 && from <= state.seq) || state.seq - from > MAX_MISSED_ENTRIES) return undefined;

  const { sessionId } = state.header;
  const commits: (TSessionUpdate & { type: 'commit' })[] = [];
  for await (const commit of store.readCommits(sessionId, { from, to: state.seq })) {
    commits.push({ type: 'commit', entries: entriesOf(sessionId, commit), cursor: cursorOf(commit) });
  }

  return commits[0]?.cursor === cursor ? [...commits.slice(1), ...reply] : undefined;
}

/** Makes the feed that a host's links to one session watch. */
export function createFeed(
  store: Pick<IInteractiveSessionStore, 'readCommits'>,
  start: IRestoredSession,
  report: TReportError,
): IFeed {
  let watchers: readonly TUpdateListener[] = [];

  function publish(update: TSessionUpdate): void {
    const { state } = feed;
    for (const watcher of watchers) callSafely(report, watcher, update, state);
  }

  function reset({ state, lastCommit }: IRestoredSession): void {
    const cursor = cursorOf(lastCommit);
    const hasMoved = cursor !== cursorOf(feed.lastCommit);

    feed.state = state;
    feed.lastCommit = lastCommit;
    if (hasMoved) publish({ type: 'state', state, cursor });
  }

  function publishCommit(entries: TEntry[], state: ISessionState, commit: ICommitRef): void {
    const live = foldLive(feed.state.live, entries);

    feed.state = live ? { ...state, live } : state;
    feed.lastCommit = commit;
    publish({ type: 'commit', entries, cursor: cursorOf(commit) });
  }

  function publishLive(event: TLiveEvent): void {
    const update: TSessionUpdate = { type: 'live', event };

    feed.state = applyUpdate(feed.state, update);
    publish(update);
  }

  function follow(listener: TUpdateListener): () => void {
    watchers = [...watchers, listener];

    return () => {
      watchers = watchers.filter((watcher) => watcher !== listener);
    };
  }

  async function watch(listener: TUpdateListener, cursor?: string): Promise<() => void> {
    const { state, lastCommit } = feed;
    let held: Parameters<TUpdateListener>[] | undefined = [];
    const stop = follow((update, after) => (held ? void held.push([update, after]) : listener(update, after)));

    try {
      const missed = cursor === undefined ? undefined : await readMissed(store, cursor, { state, lastCommit });
      if (!missed) listener({ type: 'state', state, cursor: cursorOf(lastCommit) }, state);
      for (const update of missed ?? []) listener(update);
      for (const [update, after] of held) listener(update, after);
    } catch (error) {
      stop();
      throw error;
    }

    held = undefined;
    return stop;
  }

  const feed = { state: start.state, lastCommit: start.lastCommit, reset, publishCommit, publishLive, follow, watch };
  return feed;
}
