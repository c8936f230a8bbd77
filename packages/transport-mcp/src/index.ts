/**
 * Sessions served to Model Context Protocol clients, over standard input and output or streamable HTTP.
 * @module transport-mcp
 */
export type { IListeningServer } from '@holdfast/transport';
export { createMcpHandler, type IMcpHandler, type IMcpHandlerOptions } from './http/handler.js';
export { type IServeMcpHttpOptions, serveMcpHttp } from './http/serve-http.js';
export { type IServeMcpStdioOptions, serveMcpStdio } from './serve-stdio.js';
export type { IMcpOptions } from './server/options.js';
