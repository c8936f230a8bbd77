/**
 * The HTTP server on Node.
 * @module transport-http/node
 */
export { type TNodeListener, toNodeListener } from './listener.js';
export { type IHttpServer, type IServeHttpOptions, serveHttp } from './serve.js';
