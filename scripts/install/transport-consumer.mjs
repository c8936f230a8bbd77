// Is copied into a project that has the transports and no framework. It prints a reply over each of them.
import { createTestSessionHost } from '@holdfast/interface/session/testing';
import { connectHttp } from '@holdfast/transport-http/client';
import { serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket, connectWebSocket } from '@holdfast/transport-ws';

const server = await serveHttp(createTestSessionHost());
attachWebSocket(server);

for (const [name, connect] of Object.entries({ HTTP: connectHttp, WebSocket: connectWebSocket })) {
  const host = await connect(server.url, { token: server.token });
  const session = await host.session();

  console.log((await session.send(name)).response);
  await host.close();
}

await server.close();
