import { startClusterWorker } from '@holdfast/cluster-temporal/worker';
import { createApp } from '@holdfast/framework';
import { type IModel, type TModelStreamPart, textOf } from '@holdfast/interface/model';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import { createModel, createTool } from '../drivers/holdfast.js';
import { COMPACTED_WINDOW } from '../workload/conversation.js';
import { Script } from '../workload/script.js';
import { HOLD, type IUsage, ownProcessorMs, servicesSchema } from './messages.js';

const { postgresUrl, address, schema } = servicesSchema.parse(JSON.parse(process.env.HOLDFAST_BENCH_SERVICES ?? ''));
const script = new Script();
const reference = createModel(script, COMPACTED_WINDOW);

async function* hold(): AsyncGenerator<TModelStreamPart> {
  yield { type: 'text_delta', text: String(process.pid) };
  await new Promise(() => undefined);
}

const model: IModel = {
  ...reference,
  stream(request, signal): AsyncIterable<TModelStreamPart> {
    const last = request.messages.at(-1);
    return last?.role === 'user' && textOf(last).endsWith(HOLD) ? hold() : reference.stream(request, signal);
  },
};

function sendUsage(collects: unknown): void {
  if (collects === true) globalThis.gc?.();

  const usage: IUsage = { processorMs: ownProcessorMs(), heapBytes: process.memoryUsage().heapUsed };
  process.send?.(usage);
}

const store = new PostgresSessionStore(postgresUrl, { schema });
const app = createApp({ model, store, tools: [createTool(script)], autoCompact: false });
await startClusterWorker({ app, store, temporal: { address } });

process.on('message', sendUsage);
process.on('disconnect', () => process.exit());
sendUsage(false);
