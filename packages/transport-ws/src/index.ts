/**
 * A host over WebSocket on Node, and the client for it.
 * @module transport-ws
 */
export type { IConnectWebSocketOptions, IRemoteHost, IWebSocket, TConnectionState } from './client/index.js';
export { connectWebSocket } from './node-client.js';
export { attachWebSocket, type IAttachWebSocketOptions, type IWebSocketTarget } from './server/attach.js';
