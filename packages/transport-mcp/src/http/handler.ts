import { createError, type ICaller, type ISessionHost } from '@holdfast/interface/session';
import {
  createGuard,
  decodeMessage,
  Gateway,
  type IAccessOptions,
  parseMessage,
  publicErrorOf,
  reasonOf,
  sizeError,
  statusOf,
} from '@holdfast/transport';
import { createMcpHandler as createModernHandler, isLegacyRequest, PARSE_ERROR } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cors } from 'hono/cors';
import { serverFactory } from '../server/create-server.js';
import type { IMcpOptions } from '../server/options.js';
import { LegacyConnections } from './legacy-connections.js';
import { refusal, releasingAfter } from './responses.js';

/** How to serve MCP clients over streamable HTTP. Give `token` or `authorize`. */
export interface IMcpHandlerOptions extends IMcpOptions, IAccessOptions {}

/** An MCP endpoint, for any server that speaks `fetch`. `await using` closes it. */
export interface IMcpHandler extends AsyncDisposable {
  /** Answers one request, whatever its path. It can be passed around without its object. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** Ends the calls under way and refuses later ones. Their turns go on, and the host is left open. */
  close(): Promise<void>;
}

function errorResponse(error: unknown, { report }: Gateway): Response {
  const { message, ...data } = publicErrorOf(error, report);
  const code = reasonOf(error) === 'malformed_json' ? PARSE_ERROR : undefined;
  const response = refusal(statusOf(error), message, { code, data });

  if (response.status === 401) response.headers.set('WWW-Authenticate', 'Bearer');
  if (response.status === 429) response.headers.set('Retry-After', '1');
  return response;
}

/** Puts a host behind a streamable HTTP endpoint, in both protocol revisions, with the guards of the other servers. */
export function createMcpHandler(host: ISessionHost, options: IMcpHandlerOptions): IMcpHandler {
  const guard = createGuard(options);
  const gateway = new Gateway(host, options);
  const { limits, heartbeatMs: keepAliveMs } = gateway;

  const createServer = serverFactory(gateway, options);
  const callers = new WeakMap<object, ICaller>();
  const legacy = new LegacyConnections(gateway, createServer);
  const modern = createModernHandler(
    ({ authInfo }) => {
      const caller = authInfo && callers.get(authInfo);
      if (!caller) throw createError('internal', 'A request reached the MCP server without its caller.');
      return createServer({ caller, cancelsByClosing: true });
    },
    { legacy: 'reject', keepAliveMs, responseMode: 'sse', onerror: gateway.report },
  );

  async function route(request: Request, caller: ICaller): Promise<Response> {
    const bytes = request.method === 'POST' ? new Uint8Array(await request.arrayBuffer()) : undefined;
    const parsedBody = bytes && parseMessage(decodeMessage(bytes), limits);
    if (await isLegacyRequest(request, parsedBody)) return legacy.fetch(request, parsedBody, caller);

    const authInfo = { token: '', clientId: caller.principal, scopes: [caller.access] };
    callers.set(authInfo, caller);
    return modern.fetch(request, { parsedBody, authInfo });
  }

  const allowOrigin = cors({ origin: (origin) => origin, exposeHeaders: ['Mcp-Session-Id', 'WWW-Authenticate'] });
  const app = new Hono<{ Variables: { caller: ICaller } }>();

  app.onError((error) => errorResponse(error, gateway));
  app.use((context, next) => (guard.corsOriginOf(context.req.raw) ? allowOrigin(context, next) : next()));
  app.use(async (context, next) => {
    guard.checkSource(context.req.raw);
    context.set('caller', await guard.identify(context.req.raw));
    await next();
  });
  app.use(
    bodyLimit({ maxSize: limits.messageBytes, onError: () => errorResponse(sizeError(limits.messageBytes), gateway) }),
  );
  app.all('*', ({ req, var: { caller } }) =>
    releasingAfter(gateway.admitRequest(caller), () => route(req.raw, caller)),
  );

  async function close(): Promise<void> {
    await Promise.all([gateway.close(), modern.close(), legacy.close()]);
  }

  return { fetch: async (request) => app.fetch(request), close, [Symbol.asyncDispose]: close };
}
