import type { IClock, TReportError } from '@holdfast/interface/session';
import type { IOutageOptions } from './outlast-outages.js';

/** How a client tries again. */
export interface IReconnectOptions {
  /** The longest wait before the first try: 100 ms unless given. It doubles with each failure. */
  initialDelayMs?: number;
  /** The longest wait of all: 5 seconds unless given. */
  maxDelayMs?: number;
  /** Failed tries in a row after which the client gives up. It never does unless this is given. */
  maxAttempts?: number;
}

/** What every client takes. */
export interface IClientOptions {
  /** How to try again once the first connection has been lost. */
  reconnect?: IReconnectOptions;
  /** If it is given, a call that meets a failing store is repeated, and does not reject at once. */
  outages?: IOutageOptions;
  /** How long making a connection may take: 30 seconds unless given. Calls have no time limit. */
  connectTimeoutMs?: number;
  /** Gets what listeners throw. It is `console.error` unless given. */
  onError?: TReportError;
  /** Times the waits. It is the system's unless given. */
  clock?: IClock;
}

/** Where a client's connection stands. `error` is the latest failure, or why it closed. */
export type TConnectionState =
  | { readonly status: 'connected' }
  | { readonly status: 'reconnecting'; readonly attempt: number; readonly error: Error }
  | { readonly status: 'closed'; readonly error: Error };
