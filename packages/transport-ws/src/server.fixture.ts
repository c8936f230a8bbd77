import { once } from 'node:events';
import { createServer } from 'node:http';
import { createGateway, createGuard } from '@holdfast/transport';
import { attachWebSocket } from '@holdfast/transport-ws';

export async function listen(host, options) {
  const server = createServer();
  const gateway = createGateway(host, options);
  attachWebSocket({ server, gateway, guard: createGuard(options), basePath: options.basePath }, options);
  await once(server.listen(0, '127.0.0.1'), 'listening');

  async function close() {
    gateway.close();
    await new Promise((resolve) => server.close(resolve));
  }

  return { server, url: `ws://127.0.0.1:${server.address().port}`, close };
}
