/**
 * A host behind a fetch handler, and the client for it. Both run wherever `fetch` does.
 * @module transport-http
 */
export { connectHttp, type IConnectHttpOptions, type IRemoteHost, type TConnectionState } from './client/index.js';
export type { IRouteEnvironment, TAddRoutes } from './server/add-routes.js';
export {
  createHttpHandler,
  type IHttpHandler,
  type IHttpHandlerOptions,
  type IRequestRecord,
} from './server/handler.js';
export { readJson } from './server/read-json.js';
