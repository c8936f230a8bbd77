import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6 } from 'node:net';
import { createError, type ISessionHost, messageOf } from '@holdfast/interface/session';
import type { Gateway, IGuard } from '@holdfast/transport';
import { createHandler, type IHandlerOptions } from '../server/handler.js';
import { toNodeListener } from './listener.js';

const TOKEN_BYTES = 32;
const EVERY_ADDRESS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** How long replies that are on their way get to arrive when the server closes. Clients repeat what is cut off. */
const CLOSE_GRACE_MS = 1000;

/** How to listen. With neither `token` nor `authorize`, a token is made up. */
export interface IServeOptions extends IHandlerOptions {
  /** Any free port unless given. */
  port?: number;
  /** The address to listen on, which is loopback unless given. It is one of the allowed hosts. */
  hostname?: string;
}

/** A server that is listening. `await using` closes it. */
export interface IHttpServer extends AsyncDisposable {
  /** What to give to `connect`. */
  readonly url: string;
  /** The bearer token, unless `authorize` was given. */
  readonly token?: string;
  readonly basePath: string;
  readonly server: Server;
  readonly gateway: Gateway;
  readonly guard: IGuard;
  /** Stops listening and ends every connection, so that clients rejoin the next server. The host is left open. */
  close(): Promise<void>;
}

async function listen(server: Server, port: number, hostname: string): Promise<number> {
  try {
    await once(server.listen(port, hostname), 'listening');
  } catch (error) {
    const message = `Cannot listen on ${hostname} port ${port} (${messageOf(error)}). Choose another port or address.`;
    throw createError('invalid_argument', message, { cause: error });
  }

  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

async function stop(server: Server, gateway: Gateway): Promise<void> {
  const stopTimer = gateway.clock.setTimer(() => server.closeAllConnections(), CLOSE_GRACE_MS);

  gateway.close();
  await new Promise((resolve) => server.close(resolve));
  stopTimer();
}

/** Serves a host over HTTP, on loopback and behind a bearer token unless told otherwise. */
export async function serve(host: ISessionHost, options: IServeOptions = {}): Promise<IHttpServer> {
  const { port = 0, hostname = '127.0.0.1', basePath = '', allowedHosts = [], authorize } = options;
  const token = options.token ?? (authorize ? undefined : randomBytes(TOKEN_BYTES).toString('hex'));
  const address = EVERY_ADDRESS[hostname] ?? hostname;
  const name = isIPv6(address) ? `[${address}]` : address;

  const hosts = allowedHosts === 'any' ? allowedHosts : [...allowedHosts, name];
  const { gateway, guard, fetch } = createHandler(host, { ...options, token, allowedHosts: hosts });
  const server = createServer(toNodeListener({ fetch }));

  // A connection that is kept alive would otherwise hold up closing until its grace ran out.
  server.on('request', (_request, response) =>
    response.once('close', () => gateway.closing.reason && server.closeIdleConnections()),
  );

  const url = `http://${name}:${await listen(server, port, hostname)}${basePath.replace(/\/$/, '')}`;
  server.on('error', gateway.report);

  const close = (): Promise<void> => stop(server, gateway);
  return { url, token, basePath, server, gateway, guard, close, [Symbol.asyncDispose]: close };
}
