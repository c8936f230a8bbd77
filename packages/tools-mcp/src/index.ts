/**
 * The tools of MCP servers, as session tools.
 * @module tools-mcp
 */
export { type IMcpToolsOptions, mcpTools } from './mcp-tools.js';
export { type IMcpServerConfig, mcpServerSchema } from './server-config.js';
export { mcpToolPrefix } from './tool-name.js';
