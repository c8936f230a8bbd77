import { createServer } from 'node:http';
import type { ISessionHost } from '@holdfast/interface/session';
import type { IListeningServer, IListenOptions } from '@holdfast/transport';
import { defaultAccess, startListening } from '@holdfast/transport/carrier';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler, type IMcpHandlerOptions } from './handler.js';
import { refusal } from './responses.js';

const PATH = '/mcp';

/** How to serve MCP clients on a port of their own. */
export interface IServeMcpHttpOptions extends IMcpHandlerOptions, IListenOptions {}

/** Serves a host to MCP clients at `/mcp`, on loopback and behind a bearer token unless told otherwise. */
export async function serveMcpHttp(host: ISessionHost, options: IServeMcpHttpOptions = {}): Promise<IListeningServer> {
  const access = defaultAccess(options);
  const handler = createMcpHandler(host, { ...options, ...access });
  const route = async (request: Request): Promise<Response> =>
    new URL(request.url).pathname === PATH ? handler.fetch(request) : refusal(404, `The MCP endpoint is ${PATH}.`);

  const server = createServer(getRequestListener(route, { overrideGlobalObjects: false }));
  const url = (await startListening(server, options)) + PATH;
  server.on('error', options.onError ?? console.error);

  async function close(): Promise<void> {
    await handler.close();
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
  }

  return { url, token: access.token, close, [Symbol.asyncDispose]: close };
}
