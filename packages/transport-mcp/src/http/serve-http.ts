import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6 } from 'node:net';
import { createError, type ISessionHost, messageOf } from '@holdfast/interface/session';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler, type IMcpHandlerOptions } from './handler.js';
import { refusal } from './responses.js';

const PATH = '/mcp';

/** Where to listen. With neither `token` nor `authorize`, a token is made up. */
export interface IServeMcpHttpOptions extends IMcpHandlerOptions {
  /** Any free port unless given. */
  port?: number;
  /** Loopback unless given. It is one of the allowed hosts. */
  hostname?: string;
}

/** An MCP server that is listening. `await using` closes it. */
export interface IMcpHttpServer extends AsyncDisposable {
  /** The endpoint to give to clients. */
  readonly url: string;
  /** The bearer token, unless `authorize` was given. */
  readonly token?: string;
  /** Stops listening and ends every connection. Turns go on, and the host is left open. */
  close(): Promise<void>;
}

/** The name by which this machine reaches an address that it listens on. */
function nameOf(hostname: string): string {
  if (hostname === '0.0.0.0') return '127.0.0.1';
  if (hostname === '::') return '[::1]';
  return isIPv6(hostname) ? `[${hostname}]` : hostname;
}

/** Serves a host to MCP clients at `/mcp`, on loopback and behind a bearer token unless told otherwise. */
export async function serveMcpHttp(host: ISessionHost, options: IServeMcpHttpOptions = {}): Promise<IMcpHttpServer> {
  const { port = 0, hostname = '127.0.0.1', allowedHosts = [], onError = console.error } = options;
  const { token = options.authorize ? undefined : randomBytes(32).toString('hex') } = options;

  const hosts = allowedHosts === 'any' ? allowedHosts : [...allowedHosts, nameOf(hostname)];
  const handler = createMcpHandler(host, { ...options, token, allowedHosts: hosts });
  const route = async (request: Request): Promise<Response> =>
    new URL(request.url).pathname === PATH ? handler.fetch(request) : refusal(404, `The MCP endpoint is ${PATH}.`);

  const server = createServer(getRequestListener(route, { overrideGlobalObjects: false }));
  await once(server.listen(port, hostname), 'listening').catch((cause: unknown) => {
    const message = `The MCP server cannot use ${hostname} port ${port} (${messageOf(cause)}). Choose another.`;
    throw createError('invalid_argument', message, { cause });
  });
  server.on('error', onError);

  async function close(): Promise<void> {
    await handler.close();
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
  }

  const address = server.address();
  const url = `http://${nameOf(hostname)}:${typeof address === 'object' && address ? address.port : port}${PATH}`;
  return { url, token, close, [Symbol.asyncDispose]: close };
}
