// A transport of your own, checked by the suite that Holdfast's transports pass. Any test runner will do.
import { test } from 'node:test';
import { MessageChannel } from 'node:worker_threads';
import { createApp } from '@holdfast/framework';
import type { ICaller } from '@holdfast/interface/session';
import { hostConformanceCases, type IHostFixture, type IHostSetup } from '@holdfast/interface/session/testing';
import { connectDuplex, createGateway, type IRemoteHost, serveDuplex } from '@holdfast/transport';
import { portDuplex } from './port-duplex.js';

// Each case gets a new app that runs the suite's models and tools, and reaches it only through the transport.
async function createHost({ settings, ...code }: IHostSetup): Promise<IHostFixture> {
  const app = createApp({ ...code, ...settings, onError: () => undefined }); // The suite makes turns fail.
  const gateway = createGateway(app); // One for all connections, since it holds their limits.
  const clients: IRemoteHost[] = [];
  const served: Promise<void>[] = [];

  // The server's end says who is calling. With no caller, the client may do anything.
  async function connect(caller?: ICaller): Promise<IRemoteHost> {
    const { port1, port2 } = new MessageChannel();
    served.push(serveDuplex(gateway, portDuplex(port1), { caller }));

    const client = await connectDuplex(portDuplex(port2));
    clients.push(client);
    return client;
  }

  async function close(): Promise<void> {
    await Promise.all(clients.map((client) => client.close()));
    await Promise.all(served);
    await app.close();
  }

  return { host: await connect(), hostFor: connect, close };
}

for (const { name, run } of hostConformanceCases(createHost)) test(name, run);
