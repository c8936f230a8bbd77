/**
 * The WebSocket client alone, for browsers and other runtimes that have a `WebSocket`.
 * @module client
 */
export type { IRemoteHost, TConnectionState } from '@holdfast/transport';
export { connect, type IConnectOptions } from './connect.js';
export type { IWebSocket } from './socket-duplex.js';
