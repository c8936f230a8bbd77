import { fileURLToPath } from 'node:url';
import type { ISessionHost } from '@holdfast/interface/session';
import type { IRequestRecord } from '@holdfast/transport-http';
import { agUiRoutes } from '@holdfast/transport-http/ag-ui';
import { aiSdkRoutes } from '@holdfast/transport-http/ai-sdk';
import { type IHttpServer, serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket } from '@holdfast/transport-ws';
import { signInUrl, webClientRoutes } from '@holdfast/web/server';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import { whenSignalled } from '../program/signals.js';
import { hasCauseCode } from '../program/system-error.js';
import { log, logFailure } from '../terminal/log.js';
import { note, print } from '../terminal/output.js';
import type { IServeFlags } from './flags.js';

/** The build puts the web client beside the bundle. */
const WEB_CLIENT_FOLDER = fileURLToPath(new URL('web', import.meta.url));

/** A load balancer asks for these every few seconds, so they are not logged. */
const PROBE_PATHS = ['/healthz', '/readyz'];

/** A host, and what serving it begins and ends with. */
export interface IServedHost {
  host: ISessionHost;
  /** Called once the server listens, so that one which cannot has run nothing. */
  takeUpWork?(): Promise<void>;
  close(): Promise<void>;
  /** What becomes of unfinished turns when the server stops. */
  farewell: string;
}

async function listen(host: ISessionHost, flags: IServeFlags): Promise<IHttpServer> {
  function onRequest({ method, path, status, durationMs }: IRequestRecord): void {
    if (PROBE_PATHS.includes(path)) return;

    const shown = server.token ? path.replaceAll(server.token, '[token]') : path;
    log(`${method} ${shown} ${status} ${Math.round(durationMs)} ms`);
  }

  const server = await serveHttp(host, {
    port: flags.port,
    hostname: flags.host,
    token: flags.token,
    allowedHosts: flags.allowHost,
    allowedOrigins: flags.allowOrigin,
    routes: [aiSdkRoutes(), agUiRoutes(), webClientRoutes(WEB_CLIENT_FOLDER)],
    onRequest,
    onError: logFailure,
  }).catch((error: unknown) => {
    if (!hasCauseCode(error, 'EADDRINUSE')) throw error;
    throw new UsageError(`Port ${flags.port} on ${flags.host} is in use, so choose another with --port.`);
  });

  attachWebSocket(server, {
    onConnection: () => log('GET /v1/ws 101'),
    onRefusal: (status) => log(`Refused a WebSocket with ${status}`),
  });
  return server;
}

function announce({ url, token }: IHttpServer, flags: IServeFlags): void {
  print(url);
  if (flags.token === undefined && token) {
    print(`Token: ${token}`);
    print(`Open in a browser: ${signInUrl(url, token)}`);
  } else {
    note('Open that in a browser, and sign in with your token.');
  }
  note(`Send "Authorization: Bearer TOKEN". The routes are at ${url}/openapi.json. Ctrl-C stops.`);
}

/** Serves a host over every network transport on one port until a signal comes, and then closes it. */
export async function serveUntilSignalled(flags: IServeFlags, served: IServedHost): Promise<TExitCode> {
  const signalled = whenSignalled();
  let server: IHttpServer | undefined;

  try {
    server = await listen(served.host, flags);
    announce(server, flags);
    await Promise.race([served.takeUpWork?.(), signalled]);

    log(`Stopping on ${await signalled}. ${served.farewell}`);
    return EXIT.success;
  } finally {
    await served.close().finally(() => server?.close());
  }
}
