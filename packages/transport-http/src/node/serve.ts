import { createServer, type Server } from 'node:http';
import type { ISessionHost } from '@holdfast/interface/session';
import type { IGateway, IGuard, IListeningServer, IListenOptions } from '@holdfast/transport';
import { defaultAccess, startListening } from '@holdfast/transport/carrier';
import { createHttpHandler, type IHttpHandlerOptions } from '../server/handler.js';
import { toNodeListener } from './listener.js';

/** How long replies that are on their way get to arrive when the server closes. Clients repeat what is cut off. */
const CLOSE_GRACE_MS = 1000;

/** How to serve a host on a port of its own. */
export interface IServeHttpOptions extends IHttpHandlerOptions, IListenOptions {}

/** An HTTP server that is listening. It is all that `attachWebSocket` needs. */
export interface IHttpServer extends IListeningServer {
  /** What comes before `/v1` in its paths. */
  readonly basePath: string;
  /** Node's own server. */
  readonly server: Server;
  /** Holds the limits, for another carrier to share. */
  readonly gateway: IGateway;
  /** Makes the checks, for another carrier to share. */
  readonly guard: IGuard;
}

async function stop(server: Server, gateway: IGateway): Promise<void> {
  const stopTimer = gateway.clock.setTimer(() => server.closeAllConnections(), CLOSE_GRACE_MS);

  await Promise.all([gateway.close(), new Promise((resolve) => server.close(resolve))]);
  stopTimer();
}

/** Serves a host over HTTP, on loopback and behind a bearer token unless told otherwise. */
export async function serveHttp(host: ISessionHost, options: IServeHttpOptions = {}): Promise<IHttpServer> {
  const { basePath = '' } = options;
  const access = defaultAccess(options);
  const handler = createHttpHandler(host, { ...options, ...access });
  const { gateway, guard } = handler;
  const server = createServer(toNodeListener(handler));

  // A connection that is kept alive would otherwise hold up closing until its grace ran out.
  server.on('request', (_request, response) =>
    response.once('close', () => gateway.closing.reason && server.closeIdleConnections()),
  );

  const url = (await startListening(server, options)) + basePath.replace(/\/$/, '');
  server.on('error', gateway.report);

  const close = (): Promise<void> => stop(server, gateway);
  return { url, token: access.token, basePath, server, gateway, guard, close, [Symbol.asyncDispose]: close };
}
