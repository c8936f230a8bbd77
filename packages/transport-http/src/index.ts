/**
 * A host behind a fetch handler, and the client for it. Both run wherever `fetch` does.
 * @module transport-http
 */
export * from './client/index.js';
export { errorResponse } from './server/errors.js';
export { EventStream, type IServerSentEvent } from './server/event-stream.js';
export { createHandler, type IHandlerOptions, type IHttpHandler, type IRequestRecord } from './server/handler.js';
export { openApiDocument } from './server/openapi.js';
export { readJson } from './server/read-json.js';
export type { IRouteEnvironment, TAddRoutes } from './server/session-routes.js';
