/**
 * The WebSocket client alone, for browsers and other runtimes that have a `WebSocket`.
 * @module transport-ws/client
 */
export type { IRemoteHost, TConnectionState } from '@holdfast/transport';
export { connectWebSocket, type IConnectWebSocketOptions } from './connect.js';
export type { IWebSocket } from './socket-duplex.js';
