import { setTimeout } from 'node:timers/promises';
import type { IModel, TModelStreamPart } from '@holdfast/interface/model';
import { serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket } from '@holdfast/transport-ws';
import { createBenchApp, createModel } from '../drivers/holdfast.js';
import { COMPACTED_WINDOW } from '../workload/conversation.js';
import { Script } from '../workload/script.js';
import type { IJob } from './job.js';
import { STREAMING, sharedNow, stampOf } from './streaming.js';

/** Each delta carries the time that it was due and not the time that it was sent, so a stalled server shows. */
function paced(model: IModel): IModel {
  return {
    ...model,
    async *stream(request, signal): AsyncGenerator<TModelStreamPart> {
      let dueAt = sharedNow();

      for await (const part of model.stream(request, signal)) {
        if (part.type !== 'text_delta') {
          yield part;
          continue;
        }

        dueAt += STREAMING.deltaIntervalMs;
        while (sharedNow() < dueAt) await setTimeout(Math.ceil(dueAt - sharedNow()));
        yield { type: 'text_delta', text: stampOf(dueAt) };
      }
    },
  };
}

const { folder, durability }: IJob = JSON.parse(process.argv[2] ?? '');
const script = new Script();
const app = createBenchApp(paced(createModel(script, COMPACTED_WINDOW)), { folder, durability, script });

// All the clients share one token, and so the limits of one principal.
const server = await serveHttp(app, { limits: { connections: 10_000, sessions: 10_000, requestsPerSecond: 100_000 } });
attachWebSocket(server);

process.on('disconnect', () => process.exit());
process.on('message', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  process.send?.({ processorMs: (userCPUTime + systemCPUTime) / 1000, peakBytes: maxRSS * 1024, work: script.work() });
});
process.send?.({ url: server.url, token: server.token });
