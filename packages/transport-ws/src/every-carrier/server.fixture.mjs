import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { NodeSessionStore } from '@holdfast/store-file';
import { serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket } from '@holdfast/transport-ws';
import { z } from 'zod';

const [folder, port] = process.argv.slice(2);

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order',
  input: z.object({}),
  effect: 'execute',
  run: () => appendFileSync(join(folder, 'refunds'), 'refund\n') ?? 'Done',
});

const model = createScriptedModel(({ messages }) => {
  const last = messages.at(-1);
  if (last.role === 'tool') return 'Refunded';
  return last.content[0].text === 'Refund' ? { calls: [{ toolName: 'refund' }] } : 'Goodbye';
});

const app = createApp({ model, tools: [refund], store: new NodeSessionStore(join(folder, 'store')) });
const server = await serveHttp(app, { port: Number(port), token: 'secret' });
attachWebSocket(server);
await app.recover();

process.once('SIGTERM', () => app.close().then(server.close));
console.log(server.url);
