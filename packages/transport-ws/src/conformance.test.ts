import { createApp } from '@holdfast/framework';
import { hostConformanceCases } from '@holdfast/interface/session/testing';
import { bearerTokenOf } from '@holdfast/transport';
import { connectWebSocket } from '@holdfast/transport-ws';
import { describe, it } from 'vitest';
import { listen } from './server.fixture.js';

async function overWebSocket({ settings, ...code }) {
  const app = createApp({ ...code, ...settings });
  const callers = new Map();
  const clients = [];
  const server = await listen(app, { authorize: (request) => callers.get(bearerTokenOf(request)) });

  async function hostFor(caller) {
    const token = crypto.randomUUID();
    callers.set(token, caller);
    clients.push(await connectWebSocket(server.url, { token }));
    return clients.at(-1);
  }

  async function close() {
    await Promise.all(clients.map((client) => client.close()));
    await app.close();
    await server.close();
  }

  return { host: await hostFor({ principal: '@app', access: 'admin' }), hostFor, close };
}

describe('the host suite over WebSocket', () => {
  for (const { name, run } of hostConformanceCases(overWebSocket)) it(name, run);
});
