// The process that the soak measures. It answers each message from its parent with a reading.
import { openSync, readdirSync } from 'node:fs';
import { devNull } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { createApp } from '@holdfast/framework';
import type { TSessionEvent } from '@holdfast/interface/session';
import { NodeSessionStore } from '@holdfast/store-file';
import { serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket } from '@holdfast/transport-ws';
import { shopModel, shopTools } from '../workload/shop.js';
import type { IReading } from './samples.js';

const TOOL_MS = 20;

/** Time for the connections that have just ended to be let go of. */
const SETTLE_MS = 300;

const [folder = '', leak] = process.argv.slice(2);
const leaked: unknown[] = [];

function leakOnPurpose(event: TSessionEvent): void {
  leaked.push(structuredClone(event));
  if (event.type === 'turn_end') leaked.push(openSync(devNull, 'r'));
}

async function read(): Promise<IReading> {
  if (!globalThis.gc) throw new Error('The soak server needs --expose-gc.');

  await sleep(SETTLE_MS);
  globalThis.gc();
  await sleep(0);
  globalThis.gc();

  const { heapUsed, external, rss } = process.memoryUsage();
  const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  return { heap: heapUsed + external, rss, handles: readdirSync('/dev/fd').length, timers };
}

const app = createApp({
  model: shopModel,
  tools: shopTools(() => sleep(TOOL_MS)),
  store: new NodeSessionStore(folder),
  onEvent: leak === 'leak' ? leakOnPurpose : undefined,
});

const server = await serveHttp(app);
attachWebSocket(server);

process.on('message', async () => process.send?.(await read()));
process.on('disconnect', () => process.exit());
process.send?.({ url: server.url, token: server.token });
