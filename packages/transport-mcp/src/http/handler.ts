import { createError, type ICaller, type ISessionHost } from '@holdfast/interface/session';
import {
  createGateway,
  createGuard,
  type IAccessOptions,
  type IAuthorizedCaller,
  type IGateway,
  type ITransportLimits,
} from '@holdfast/transport';
import { libraryLimits } from '@holdfast/transport/adapter';
import {
  EndSignal,
  httpStatusOf,
  parseMessage,
  readBody,
  toClientError,
  transportReasonOf,
} from '@holdfast/transport/carrier';
import { createMcpHandler as createModernHandler, isLegacyRequest, PARSE_ERROR } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { type IConnection, serverFactory } from '../server/create-server.js';
import type { IMcpOptions } from '../server/options.js';
import { bounded } from './bounded-response.js';
import { LegacyConnections } from './legacy-connections.js';
import { refusal, releasingAfter } from './responses.js';

/** How to serve MCP clients over streamable HTTP. Give `token` or `authorize`. */
export interface IMcpHandlerOptions extends IMcpOptions, IAccessOptions {
  /** The limits that differ from the defaults. `connections` counts the clients of the 2025 revisions. */
  limits?: Partial<ITransportLimits>;
}

/** An MCP endpoint, for any server that speaks `fetch`. `await using` closes it. */
export interface IMcpHandler extends AsyncDisposable {
  /** Answers one request, whatever its path. It can be passed around without its object. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** Ends the calls under way and refuses later ones. Their turns go on, and the host is left open. */
  close(): Promise<void>;
}

function errorResponse(error: unknown, { report }: IGateway): Response {
  const { message, ...data } = toClientError(error, report);
  const code = transportReasonOf(error) === 'malformed_json' ? PARSE_ERROR : undefined;
  const response = refusal(httpStatusOf(error), message, { code, data });

  if (response.status === 401) response.headers.set('WWW-Authenticate', 'Bearer');
  if (response.status === 429) response.headers.set('Retry-After', '1');
  return response;
}

/** Puts a host behind a streamable HTTP endpoint, in both protocol revisions, with the guards of the other servers. */
export function createMcpHandler(host: ISessionHost, options: IMcpHandlerOptions): IMcpHandler {
  const guard = createGuard(options);
  const gateway = createGateway(host, options);
  const { limits, heartbeatMs: keepAliveMs } = gateway;

  const createServer = serverFactory(gateway, options);
  const connections = new WeakMap<object, IConnection>();
  const legacy = new LegacyConnections(gateway, createServer);
  const modern = createModernHandler(
    ({ authInfo }) => {
      const connection = authInfo && connections.get(authInfo);
      if (!connection) throw createError('internal', 'A request reached the MCP server without its caller.');
      return createServer(connection);
    },
    { legacy: 'reject', keepAliveMs, responseMode: 'sse', onerror: gateway.report },
  );

  async function route(request: Request, caller: ICaller, cut: EndSignal): Promise<Response> {
    const parsedBody =
      request.method === 'POST' ? parseMessage(await readBody(request, limits), libraryLimits(limits)) : undefined;
    if (await isLegacyRequest(request, parsedBody)) return legacy.fetch(request, parsedBody, caller);

    const authInfo = { token: '', clientId: caller.principal, scopes: [caller.access] };
    connections.set(authInfo, { caller, cancelsByClosing: true, cut });
    return modern.fetch(request, { parsedBody, authInfo });
  }

  function answer(request: Request, caller: IAuthorizedCaller): Promise<Response> {
    const release = gateway.admitRequest(caller);
    const cut = new EndSignal();
    const forgetExpiry = gateway.endAtExpiry(caller, cut);

    function finish(): void {
      release();
      forgetExpiry();
    }
    return releasingAfter(finish, async () => bounded(await route(request, caller, cut), limits.backlogBytes, cut));
  }

  const allowOrigin = cors({ origin: (origin) => origin, exposeHeaders: ['Mcp-Session-Id', 'WWW-Authenticate'] });
  const app = new Hono();

  app.onError((error) => errorResponse(error, gateway));
  app.use((context, next) => (guard.corsOriginOf(context.req.raw) ? allowOrigin(context, next) : next()));
  app.all('*', async ({ req }) => {
    guard.checkSource(req.raw);
    return answer(req.raw, await guard.identify(req.raw));
  });

  async function close(): Promise<void> {
    await Promise.all([gateway.close(), modern.close(), legacy.close()]);
  }

  return { fetch: async (request) => app.fetch(request), close, [Symbol.asyncDispose]: close };
}
