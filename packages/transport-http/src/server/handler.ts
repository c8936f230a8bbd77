import { assertCallerHas, callSafely } from '@holdfast/interface/host';
import { createError, type ISessionHost, parseArgument } from '@holdfast/interface/session';
import {
  createGateway,
  createGuard,
  type IAccessOptions,
  type IGateway,
  type IGatewayOptions,
  type IGuard,
  PROTOCOL_VERSION,
} from '@holdfast/transport';
import { assertProtocolVersion } from '@holdfast/transport/carrier';
import { Hono, type MiddlewareHandler } from 'hono';
import { z } from 'zod';
import { HEADERS } from '../headers.js';
import type { IRouteEnvironment, TAddRoutes } from './add-routes.js';
import { corsFor } from './cors.js';
import { errorResponse } from './errors.js';
import { createHealthReader, readinessResponse } from './health.js';
import { openApiDocument } from './openapi.js';
import { addSessionRoutes } from './session-routes.js';

const basePathSchema = z.string().regex(/^(\/[\w.~-]+)*\/?$/, 'must be a path such as /api/agent');

/** One answered request. It holds no headers and no query, so no credentials. */
export interface IRequestRecord {
  /** Such as `POST`. */
  method: string;
  /** As it was sent, so still percent-encoded. */
  path: string;
  /** That of the response. */
  status: number;
  /** Until the response began. */
  durationMs: number;
  /** Who asked, if the request got as far as naming its caller. */
  principal?: string;
}

/** How to serve a host over HTTP. */
export interface IHttpHandlerOptions extends IAccessOptions, IGatewayOptions {
  /** Where the handler is mounted, if the router in front does not strip that from the URL, as Next.js does not. */
  basePath?: string;
  /** More routes, which come before the protocol's own. Those outside `/v1` need no credentials. */
  routes?: readonly TAddRoutes[];
  /** `false` leaves out the protocol's own routes under `/v1`, so that only `routes` are served there. */
  sessionApi?: boolean;
  /** Gets each request, for a log. */
  onRequest?(record: IRequestRecord): void;
}

/** A host behind a fetch handler. `await using` closes it. */
export interface IHttpHandler extends AsyncDisposable {
  /** Answers one request. It can be passed around without its object. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** Holds the limits, for another carrier to share. */
  readonly gateway: IGateway;
  /** Makes the checks, for another carrier to share. */
  readonly guard: IGuard;
  /** Ends the event streams and refuses later requests, so that clients rejoin. The host is left open. */
  close(): Promise<void>;
}

function logRequests({ clock, report }: IGateway, options: IHttpHandlerOptions): MiddlewareHandler<IRouteEnvironment> {
  return async (context, next) => {
    const start = clock.now();
    await next();

    callSafely(report, options.onRequest, {
      method: context.req.method,
      path: new URL(context.req.url).pathname,
      status: context.res.status,
      durationMs: clock.now() - start,
      principal: context.var.caller?.principal,
    });
  };
}

function admitCallers(gateway: IGateway, guard: IGuard): MiddlewareHandler<IRouteEnvironment> {
  return async (context, next) => {
    context.set('caller', await guard.identify(context.req.raw));
    const release = gateway.admitRequest(context.var.caller);

    try {
      assertProtocolVersion(context.req.header(HEADERS.protocol) ?? PROTOCOL_VERSION);
      await next();
    } finally {
      release();
    }

    if (!context.res.headers.has('Cache-Control')) context.header('Cache-Control', 'no-store');
    context.header('X-Content-Type-Options', 'nosniff');
  };
}

/** Puts a host behind a fetch handler, which mounts in Hono, Express, Next.js or any runtime with `fetch`. */
export function createHttpHandler(host: ISessionHost, options: IHttpHandlerOptions): IHttpHandler {
  const guard = createGuard(options);
  const gateway = createGateway(host, options);
  const hasSessionApi = parseArgument(z.boolean().default(true), options.sessionApi, 'sessionApi');
  const root = new Hono<IRouteEnvironment>({ strict: false });

  root.onError((error) => errorResponse(error, gateway.report));
  root.notFound(({ req }) => {
    const message = `There is no route ${req.method} ${new URL(req.url).pathname}. See openapi.json for the routes.`;
    return errorResponse(createError('unknown_operation', message), gateway.report);
  });

  const basePath = parseArgument(basePathSchema, options.basePath ?? '', 'basePath').replace(/\/$/, '');
  const app = root.basePath(basePath || '/');
  app.use(logRequests(gateway, options));
  // A load balancer asks by address, so these come before the check of Host.
  app.get('/healthz', () => Response.json({ status: 'ok' }));
  const readHealth = createHealthReader(gateway);
  app.get('/readyz', async (_context, next) => (hasOwnReadiness ? next() : readinessResponse(await readHealth())));

  app.use(corsFor(guard), (context, next) => {
    guard.checkSource(context.req.raw);
    return next();
  });

  let document: object | undefined;
  app.get('/openapi.json', () => {
    document ??= openApiDocument(options.routes, hasSessionApi);
    return Response.json(document);
  });

  app.use('/v1/*', admitCallers(gateway, guard));
  for (const addRoutes of options.routes ?? []) addRoutes(app, gateway);
  const hasOwnReadiness = app.routes.filter(({ path }) => path === `${basePath}/readyz`).length > 1;

  if (hasSessionApi) {
    addSessionRoutes(app, gateway);
    app.get('/v1/health', async (context) => {
      assertCallerHas(context.var.caller, 'admin', "read the server's health");
      return Response.json(await readHealth());
    });
  }

  app.all('/:version{v[0-9]+}/*', (context, next) => {
    assertProtocolVersion(context.req.param('version').slice(1));
    return next();
  });

  const close = (): Promise<void> => gateway.close();
  return { fetch: async (request) => root.fetch(request), gateway, guard, close, [Symbol.asyncDispose]: close };
}
