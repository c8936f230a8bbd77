import type { ISessionQuery } from '@holdfast/interface/session';
import type { Ending } from '../protocol/ending.js';
import type { ICallParams, ICreateParams, IDeleteParams, ITarget, IWatchParams } from '../protocol/messages.js';

/**
 * The client's half of the protocol over one connection. It retries and validates nothing. What the connection cuts
 * off rejects with `disconnectedError`. Only a carrier that is not a duplex needs to implement it.
 */
export interface IChannel {
  createSession(params: ICreateParams): Promise<unknown>;
  openSession(target: ITarget): Promise<unknown>;
  listSessions(query: ISessionQuery): Promise<unknown>;
  deleteSession(params: IDeleteParams): Promise<unknown>;
  call(operation: string, params: ICallParams): Promise<unknown>;
  /** Passes on a watch's messages until `stop` ends. If the watch fails or breaks, the channel ends `stop` itself. */
  watch(params: IWatchParams, receive: (message: unknown) => void, stop: Ending): void;
  /** Comes when the connection is lost or closed. */
  readonly lost: Ending;
  close(): Promise<void>;
}

/** Makes a new connection, and gives up on it when `cancel` ends. */
export type TDial = (cancel: Ending) => Promise<IChannel>;
