import type { IGuard } from '@holdfast/transport';
import type { MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { HEADERS } from '../headers.js';

const PREFLIGHT_SECONDS = 600;

/** Gives CORS headers to the origins that the guard allows, and none to any other. */
export function corsFor(guard: IGuard): MiddlewareHandler {
  const allow = cors({
    origin: (origin) => origin,
    allowMethods: ['GET', 'POST', 'DELETE'],
    exposeHeaders: [HEADERS.protocol, HEADERS.seq, HEADERS.closed, 'Retry-After'],
    credentials: true,
    maxAge: PREFLIGHT_SECONDS,
  });

  return (context, next) => (guard.corsOriginOf(context.req.raw) ? allow(context, next) : next());
}
