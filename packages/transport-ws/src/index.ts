/**
 * A host over WebSocket on Node, and the client for it.
 * @module transport-ws
 */
export type { IConnectOptions, IRemoteHost, IWebSocket, TConnectionState } from './client/index.js';
export { connect } from './node-client.js';
export { attachWebSocket, type IAttachOptions, type IWebSocketTarget } from './server/attach.js';
