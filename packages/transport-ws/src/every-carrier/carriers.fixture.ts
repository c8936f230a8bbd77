import { once } from 'node:events';
import { createServer, connect as dial } from 'node:net';
import { createApp } from '@holdfast/framework';
import { createScriptedModel, createTestSessionHost } from '@holdfast/interface/session/testing';
import { connectHttp } from '@holdfast/transport-http';
import { serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket, connectWebSocket } from '@holdfast/transport-ws';
import { expect, onTestFinished, vi } from 'vitest';

const closedAfterTest = (connect) => async (url, options) => {
  const host = await connect(url, { token: 'secret', reconnect: { initialDelayMs: 1, maxDelayMs: 50 }, ...options });
  onTestFinished(() => host.close());
  return host;
};

export const CARRIERS = [
  ['HTTP', closedAfterTest(connectHttp)],
  ['WebSocket', closedAfterTest(connectWebSocket)],
];

export async function startServer({
  script = () => ({ text: ['One ', 'two'] }),
  wrap = (app) => app,
  appOptions,
  ...options
} = {}) {
  const app = createApp({ model: createScriptedModel(script), ...appOptions });
  const server = await serveHttp(wrap(app), options.authorize ? options : { token: 'secret', ...options });
  attachWebSocket(server);

  onTestFinished(() => app.close().then(server.close));
  return { ...server, app };
}

/** A TCP proxy in front of a server. `judge` says of each chunk, in either direction: pass, lose or cut. */
export async function startProxy({ server }, judge) {
  const sockets = new Set();

  function forward(from, to, direction) {
    sockets.add(from.setNoDelay());
    from.on('error', () => to.destroy()).on('close', () => to.destroy());
    from.on('data', (chunk) => {
      const verdict = judge(direction);
      if (verdict === 'pass') to.write(chunk);
      if (verdict === 'cut') for (const socket of sockets) socket.destroy();
    });
  }

  const proxy = createServer((near) => {
    const far = dial(server.address().port, '127.0.0.1');
    forward(near, far, 'up');
    forward(far, near, 'down');
  });

  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

/** Resolves once a session's reads satisfy a condition. */
export function until(session, condition) {
  return new Promise((resolve) => {
    session.subscribe(() => condition() && resolve());
    if (condition()) resolve();
  });
}

/** Resolves when a host's connection next has this status. */
export function statusOf(host, wanted) {
  return new Promise((resolve) => host.onConnectionChange((state) => state.status === wanted && resolve(state)));
}

/** The host double. Once all that the test starts later has been closed, no link to it may be left open. */
function createDouble(script) {
  const host = createTestSessionHost({ model: createScriptedModel(script) });

  onTestFinished(async () => {
    for (const { sessionId } of (await host.listSessions()).sessions) {
      await vi.waitFor(() => expect(host.control(sessionId).countOpenLinks()).toBe(0), 10_000);
    }
  });
  return host;
}

/** Serves the host double over both carriers. */
export async function serveDouble(script) {
  const server = await serveHttp(createDouble(script), { token: 'secret' });
  attachWebSocket(server);

  onTestFinished(server.close);
  return server;
}
