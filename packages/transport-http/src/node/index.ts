/**
 * The HTTP server on Node.
 * @module node
 */
export { type TNodeListener, toNodeListener } from './listener.js';
export { type IHttpServer, type IServeOptions, serve } from './serve.js';
