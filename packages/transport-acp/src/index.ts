/**
 * Sessions served to editors over the Agent Client Protocol.
 * @module transport-acp
 */
export type { IAcpOptions, IAcpSessionRequest, TAcpMcpServer } from './options.js';
export { type IServeAcpOptions, serveAcp } from './serve-acp.js';
