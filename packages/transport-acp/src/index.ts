/**
 * Sessions served to editors over the Agent Client Protocol.
 * @module transport-acp
 */
export type { McpServer as TAcpMcpServer } from '@agentclientprotocol/sdk';
export type { IAcpOptions, IAcpSessionRequest } from './options.js';
export { type IServeAcpOptions, serveAcp } from './serve-acp.js';
