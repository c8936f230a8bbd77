import type { IErrorData } from '../../base/errors.js';
import type { TLiveEvent } from '../contract/events.js';
import type { TOperationArgs, TOperationName, TOperationResult } from '../contract/operations.js';
import type { TEntry } from '../log/entries.js';
import type { ISessionState } from '../state/state.js';

/** What a watcher is told. A cursor is opaque, and marks the place from which to rejoin. */
export type TSessionUpdate =
  /** The whole state, in place of whatever the watcher had. */
  | { type: 'state'; state: ISessionState; cursor: string }
  | { type: 'commit'; entries: TEntry[]; cursor: string }
  | { type: 'live'; event: TLiveEvent }
  /** The last update. The error is what waiting handles reject with. */
  | { type: 'closed'; error: IErrorData };

/** Gets updates in order. A link that has the state after the update passes it too, to save folding it again. */
export type TUpdateListener = (update: TSessionUpdate, state?: ISessionState) => void;

/** How to make one call. */
export interface ICallOptions {
  /** Calls with the same id take effect once, even across a crash, and all get the first one's result. */
  requestId?: string;
}

/** One caller's line to one session. */
export interface ISessionLink {
  readonly sessionId: string;
  /** Makes a request. By the time it resolves, this link's watchers have had the updates that it caused. */
  call<TName extends TOperationName>(
    operation: TName,
    args: TOperationArgs<TName>,
    options?: ICallOptions,
  ): Promise<TOperationResult<TName>>;
  /**
   * Starts watching, and resolves with the function that stops it once the listener has caught up. With a cursor
   * that the host knows, it gets the commits since and then the reply in progress, as deltas from offset 0.
   * Otherwise it gets the state.
   */
  watch(listener: TUpdateListener, options?: { cursor?: string }): Promise<() => void>;
  /** Opens another session on the same host, as the same caller. */
  open(sessionId: string): Promise<ISessionLink>;
  /** Lets go of the session, and stops nothing. Closing twice is harmless. */
  close(): Promise<void>;
}
