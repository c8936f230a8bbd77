import {
  applyUpdate,
  callSafely,
  deltasOf,
  entriesOf,
  foldLive,
  type ICommitRef,
  type IInteractiveSessionStore,
  type IRestoredSession,
  type ISessionState,
  type TEntry,
  type TLiveEvent,
  type TReportError,
  type TSessionUpdate,
  type TUpdateListener,
} from '@holdfast/interface/session';

/** A watcher that is further behind than this gets the state instead. */
const MAX_MISSED_ENTRIES = 10_000;

function cursorOf(commit: ICommitRef | undefined): string {
  return commit ? `${commit.seq}.${commit.id}` : '0';
}

/** What the world knows of a session: its stored state and the reply being streamed, and who is watching. */
export class Feed {
  state: ISessionState;

  #cursor: string;
  #watchers: readonly TUpdateListener[] = [];

  constructor(
    private readonly store: IInteractiveSessionStore,
    restored: IRestoredSession,
    private readonly report: TReportError,
  ) {
    this.state = restored.state;
    this.#cursor = cursorOf(restored.lastCommit);
  }

  /** Takes up a state that was read from the store, which another process may have written to. */
  reset({ state, lastCommit }: IRestoredSession): void {
    const cursor = cursorOf(lastCommit);
    const hasMoved = cursor !== this.#cursor;

    this.state = state;
    this.#cursor = cursor;
    if (hasMoved) this.#publish({ type: 'state', state, cursor });
  }

  publishCommit(entries: TEntry[], state: ISessionState, commit: ICommitRef): void {
    const live = foldLive(this.state.live, entries);
    this.state = live ? { ...state, live } : state;
    this.#cursor = cursorOf(commit);
    this.#publish({ type: 'commit', entries, cursor: this.#cursor });
  }

  publishLive(event: TLiveEvent): void {
    const update: TSessionUpdate = { type: 'live', event };
    this.state = applyUpdate(this.state, update);
    this.#publish(update);
  }

  /** Gets the updates from now on, until the returned function is called. */
  follow(listener: TUpdateListener): () => void {
    this.#watchers = [...this.#watchers, listener];

    return () => {
      this.#watchers = this.#watchers.filter((watcher) => watcher !== listener);
    };
  }

  /** Brings a listener up to date from its cursor, and then keeps it so. */
  async watch(listener: TUpdateListener, cursor?: string): Promise<() => void> {
    const { state } = this;
    const now = this.#cursor;
    let held: Parameters<TUpdateListener>[] | undefined = [];
    const stop = this.follow((update, after) => (held ? void held.push([update, after]) : listener(update, after)));

    try {
      const missed = cursor === undefined ? undefined : await this.#readMissed(cursor, state, now);
      if (!missed) listener({ type: 'state', state, cursor: now }, state);
      for (const update of missed ?? []) listener(update);
      for (const [update, after] of held) listener(update, after);
    } catch (error) {
      stop();
      throw error;
    }

    held = undefined;
    return stop;
  }

  /** What lies between a cursor and a state, unless the cursor is unknown or too old. */
  async #readMissed(cursor: string, state: ISessionState, now: string): Promise<TSessionUpdate[] | undefined> {
    const reply = (state.live ? deltasOf(state.live) : []).map((event): TSessionUpdate => ({ type: 'live', event }));
    if (cursor === now) return reply;

    const from = Number.parseInt(cursor, 10);
    if (!(from >= 1 && from <= state.seq) || state.seq - from > MAX_MISSED_ENTRIES) return undefined;

    const { sessionId } = state.header;
    const commits: (TSessionUpdate & { type: 'commit' })[] = [];
    for await (const commit of this.store.readCommits(sessionId, { from, to: state.seq })) {
      commits.push({ type: 'commit', entries: entriesOf(sessionId, commit), cursor: cursorOf(commit) });
    }

    return commits[0]?.cursor === cursor ? [...commits.slice(1), ...reply] : undefined;
  }

  #publish(update: TSessionUpdate): void {
    const { state } = this;
    for (const watcher of this.#watchers) callSafely(this.report, watcher, update, state);
  }
}
