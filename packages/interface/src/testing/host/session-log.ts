import type { IClock } from '../../base/clock.js';
import { type IErrorData, parseArgument } from '../../base/errors.js';
import { toJson } from '../../base/json.js';
import { liveEventSchema, type TLiveEvent } from '../../session/contract/events.js';
import { applyUpdate, deltasOf } from '../../session/link/apply-update.js';
import { callSafely } from '../../session/link/listeners.js';
import { entrySchema, stampEntries, type TEntry, type TEntryDraft } from '../../session/log/entries.js';
import type { ISessionHeader } from '../../session/log/header.js';
import type { TSessionUpdate, TUpdateListener } from '../../session/ports/link.js';
import { type ISessionState, initialState } from '../../session/state/state.js';

/** One session of the host double: its entries, what they fold into, and who watches. */
export interface ISessionLog {
  readonly state: ISessionState;
  readonly entries: readonly TEntry[];
  /** The attachments, as base64 by hash. */
  readonly blobs: Map<string, string>;
  append(drafts: readonly TEntryDraft[]): TEntry[];
  emit(event: TLiveEvent): void;
  watch(listener: TUpdateListener, cursor?: string): () => void;
  /** Gives each watcher its last update. */
  endWatches(error: IErrorData): void;
}

/** Starts an empty log. */
export function createSessionLog(header: ISessionHeader, clock: IClock): ISessionLog {
  const firstCursor = crypto.randomUUID();
  const commits: Extract<TSessionUpdate, { type: 'commit' }>[] = [];
  const watchers = new Set<TUpdateListener>();
  const deliveries: [TUpdateListener, TSessionUpdate][] = [];
  let state = initialState(header);
  let isDelivering = false;

  /** Keeps the order even when a watcher pushes more while it is being told. */
  function deliver(listeners: Iterable<TUpdateListener>, update: TSessionUpdate): void {
    for (const listener of listeners) deliveries.push([listener, structuredClone(update)]);
    if (isDelivering) return;

    isDelivering = true;
    for (const [listener, next] of deliveries) callSafely(console.error, listener, next);
    deliveries.length = 0;
    isDelivering = false;
  }

  function publish(update: TSessionUpdate): void {
    state = applyUpdate(state, update);
    deliver(watchers, update);
  }

  function catchUpFrom(cursor: string | undefined): TSessionUpdate[] {
    const cursors = [firstCursor, ...commits.map((commit) => commit.cursor)];
    const seenCount = cursor === undefined ? -1 : cursors.indexOf(cursor);
    if (seenCount === -1) return [{ type: 'state', state, cursor: cursors.at(-1) ?? firstCursor }];

    const deltas = state.live ? deltasOf(state.live) : [];
    return [...commits.slice(seenCount), ...deltas.map((event) => ({ type: 'live' as const, event }))];
  }

  return {
    get state(): ISessionState {
      return state;
    },
    get entries(): TEntry[] {
      return commits.flatMap((commit) => commit.entries);
    },
    blobs: new Map(),

    append(drafts): TEntry[] {
      const stamped = stampEntries(drafts, state.seq, clock.now());
      const entries = stamped.map((entry) => parseArgument(entrySchema, toJson(entry), `"${entry.type}" entry`));
      if (entries.length === 0) return entries;

      const commit = { type: 'commit' as const, entries, cursor: crypto.randomUUID() };
      commits.push(commit);
      publish(commit);
      return structuredClone(entries);
    },

    emit: (event) => publish({ type: 'live', event: parseArgument(liveEventSchema, event, 'live event') }),

    watch(listener, cursor): () => void {
      const own: TUpdateListener = (update) => listener(update);
      for (const update of catchUpFrom(cursor)) deliver([own], update);

      watchers.add(own);
      return () => void watchers.delete(own);
    },

    endWatches(error): void {
      const last = [...watchers];
      watchers.clear();
      deliver(last, { type: 'closed', error });
    },
  };
}
