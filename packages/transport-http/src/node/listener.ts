import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { IHttpHandler } from '../server/handler.js';

/** A listener for `node:http`, which is also middleware for Express. */
export type TNodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Middleware such as `express.json()` reads the body first. The adapter takes `rawBody` in place of the stream. */
function restoreBody(request: IncomingMessage): void {
  if (!request.readableDidRead || !('body' in request) || 'rawBody' in request) return;

  const { body } = request;
  const bytes = Buffer.isBuffer(body)
    ? body
    : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body ?? {}));
  Object.assign(request, { rawBody: bytes });
}

/** Mounts a handler in `node:http` or Express. */
export function toNodeListener(handler: Pick<IHttpHandler, 'fetch'>): TNodeListener {
  const listener = getRequestListener((request) => handler.fetch(request), { overrideGlobalObjects: false });

  return (request, response) => {
    restoreBody(request);
    return listener(request, response);
  };
}
