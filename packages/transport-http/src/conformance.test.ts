import { createApp } from '@holdfast/framework';
import { hostConformanceCases } from '@holdfast/interface/session/testing';
import { bearerTokenOf } from '@holdfast/transport';
import { connectHttp } from '@holdfast/transport-http/client';
import { serveHttp } from '@holdfast/transport-http/node';
import { describe, it } from 'vitest';

async function overHttp({ settings, ...code }) {
  const app = createApp({ ...code, ...settings });
  const callers = new Map();
  const clients = [];
  const server = await serveHttp(app, { authorize: (request) => callers.get(bearerTokenOf(request)) });

  async function hostFor(caller) {
    const token = crypto.randomUUID();
    callers.set(token, caller);
    clients.push(await connectHttp(server.url, { token }));
    return clients.at(-1);
  }

  async function close() {
    await Promise.all(clients.map((client) => client.close()));
    await app.close();
    await server.close();
  }

  return { host: await hostFor({ principal: '@app', access: 'admin' }), hostFor, close };
}

describe('the host suite over HTTP', () => {
  for (const { name, run } of hostConformanceCases(overHttp)) it(name, run);
});
