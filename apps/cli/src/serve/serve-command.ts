import { fileURLToPath } from 'node:url';
import { type ISessionHost, isRecord, messageOf } from '@holdfast/interface/session';
import type { IRequestRecord } from '@holdfast/transport-http';
import { agUiRoutes } from '@holdfast/transport-http/ag-ui';
import { aiSdkRoutes } from '@holdfast/transport-http/ai-sdk';
import { type IHttpServer, serve as serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket } from '@holdfast/transport-ws';
import { signInUrl, webClientRoutes } from '@holdfast/web/server';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import { whenSignalled } from '../program/signals.js';
import { note, print } from '../terminal/output.js';
import { count } from '../terminal/wording.js';
import type { IServeFlags } from './flags.js';
import { createServedApp, type TServedFlags } from './served-app.js';

/** The build puts the web client beside the bundle. */
const WEB_CLIENT_FOLDER = fileURLToPath(new URL('web', import.meta.url));

/** The variable is removed, since a command that the agent runs could use the token to approve its own calls. */
function takeToken(flags: IServeFlags): string | undefined {
  const token = flags.token ?? process.env.HOLDFAST_TOKEN;
  delete process.env.HOLDFAST_TOKEN;
  return token;
}

function log(text: string): void {
  note(`${new Date().toISOString()} ${text}`);
}

function isPortInUse(error: unknown): boolean {
  return error instanceof Error && isRecord(error.cause) && error.cause.code === 'EADDRINUSE';
}

async function listen(host: ISessionHost, flags: IServeFlags, token: string | undefined): Promise<IHttpServer> {
  function onRequest({ method, path, status, durationMs }: IRequestRecord): void {
    const shown = server.token ? path.replaceAll(server.token, '[token]') : path;
    log(`${method} ${shown} ${status} ${Math.round(durationMs)} ms`);
  }

  const server = await serveHttp(host, {
    port: flags.port,
    hostname: flags.host,
    token,
    allowedHosts: flags.allowHost,
    allowedOrigins: flags.allowOrigin,
    routes: [aiSdkRoutes(), agUiRoutes(), webClientRoutes(WEB_CLIENT_FOLDER)],
    onRequest,
    onError: (error) => log(`! ${messageOf(error)}`),
  }).catch((error: unknown) => {
    if (!isPortInUse(error)) throw error;
    throw new UsageError(`Port ${flags.port} on ${flags.host} is in use, so choose another with --port.`);
  });

  attachWebSocket(server, {
    onConnection: () => log('GET /v1/ws 101'),
    onRefusal: (status) => log(`Refused a WebSocket with ${status}`),
  });
  return server;
}

/** `holdfast serve`: every network transport on one port, until a signal comes. */
export async function serve(flags: TServedFlags & IServeFlags): Promise<TExitCode> {
  const token = takeToken(flags);
  const app = await createServedApp(flags);
  const signalled = whenSignalled();
  let server: IHttpServer | undefined;

  try {
    // Before any work is taken up, so that a server which cannot listen has run nothing.
    server = await listen(app, flags, token);
    print(server.url);
    if (token === undefined && server.token) {
      print(`Token: ${server.token}`);
      print(`Open in a browser: ${signInUrl(server.url, server.token)}`);
    } else {
      note('Open that in a browser, and sign in with your token.');
    }
    note(`Send "Authorization: Bearer TOKEN". The routes are at ${server.url}/openapi.json. Ctrl-C stops.`);

    const recovered = await Promise.race([app.recover(), signalled.then(() => [])]);
    if (recovered.length > 0) log(`Took up ${count(recovered.length, 'unfinished session')}.`);

    log(`Stopping on ${await signalled}. Unfinished turns go on at the next start.`);
    return EXIT.success;
  } finally {
    await app.close().finally(() => server?.close());
  }
}
