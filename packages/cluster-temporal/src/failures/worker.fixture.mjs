// A worker whose one tool writes each of its runs to a file, outside the log.
import { appendFile } from 'node:fs/promises';
import { createApp } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import { z } from 'zod';
import { startClusterWorker } from '../../dist/worker.js';

const [schema, effectsFile] = process.argv.slice(2);
const temporal = { address: process.env.HOLDFAST_TEST_TEMPORAL };
const heartbeatTimeoutMs = Number(process.env.HEARTBEAT_TIMEOUT_MS);
const onError = (error) => process.send({ error: error.code ?? String(error.stack) });

const charge = defineTool({
  name: 'charge',
  description: 'Charge an order',
  input: z.object({ order: z.string() }),
  effect: 'execute',
  run: ({ order }) => appendFile(effectsFile, `${order} ${process.pid}\n`).then(() => 'Charged'),
});

const model = createScriptedModel(({ messages }) => {
  const last = messages.at(-1);
  if (last.role === 'tool') return { text: ['It ', 'is ', 'dealt ', 'with.'] };
  return { calls: [{ toolName: 'charge', input: { order: textOf(last) } }] };
});

const store = new PostgresSessionStore(process.env.HOLDFAST_TEST_POSTGRES, { schema, onError });
const app = createApp({ store, model, tools: [charge], onError });
await startClusterWorker({ app, store, temporal, heartbeatTimeoutMs, onError });

process.on('disconnect', () => process.exit());
process.send({ isReady: true });
