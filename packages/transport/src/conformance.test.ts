import { PassThrough } from 'node:stream';
import { createApp } from '@holdfast/framework';
import { hostConformanceCases } from '@holdfast/interface/session/testing';
import { connectDuplex } from '@holdfast/transport';
import { serveStdio, streamDuplex } from '@holdfast/transport/stdio';
import { describe, it } from 'vitest';

async function overStdio({ settings, ...code }) {
  const app = createApp({ ...code, ...settings });
  const clients = [];
  const servers = [];

  async function hostFor(caller) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    servers.push(serveStdio(app, { input, output, caller }));
    clients.push(await connectDuplex(streamDuplex(output, input)));
    return clients.at(-1);
  }

  async function close() {
    await Promise.all(clients.map((client) => client.close()));
    await app.close();
    await Promise.all(servers);
  }

  return { host: await hostFor(undefined), hostFor, close };
}

describe('the host suite over stdio', () => {
  for (const { name, run } of hostConformanceCases(overStdio)) it(name, run);
});
