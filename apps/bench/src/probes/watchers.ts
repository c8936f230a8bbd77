import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { IInteractiveSession } from '@holdfast/interface/session';
import { connectWebSocket, type IRemoteHost } from '@holdfast/transport-ws';
import { z } from 'zod';
import { builtFile } from '../harness/places.js';
import { percentile } from '../harness/statistics.js';
import { questionOf } from '../workload/conversation.js';
import type { IJob, ISample, TTaskOf } from './job.js';
import { STREAMING, sharedNow, stampsIn } from './streaming.js';

const addressSchema = z.object({ url: z.string(), token: z.string() });
const usageSchema = z.object({
  processorMs: z.number(),
  peakBytes: z.number(),
  work: z.record(z.string(), z.number()),
});

interface IWatcher {
  host: IRemoteHost;
  session: IInteractiveSession;
  delays: number[];
  turnEnded: Promise<unknown>;
}

async function nextMessage<TMessage>(server: ChildProcess, schema: z.ZodType<TMessage>): Promise<TMessage> {
  const [message] = await once(server, 'message');
  return schema.parse(message);
}

function usageOf(server: ChildProcess): Promise<z.infer<typeof usageSchema>> {
  server.send('usage');
  return nextMessage(server, usageSchema);
}

async function watch(address: z.infer<typeof addressSchema>, sessionId: string): Promise<IWatcher> {
  const host = await connectWebSocket(address.url, { token: address.token });
  const session = await host.session({ sessionId });
  const delays: number[] = [];

  session.on('text_delta', ({ text }) => {
    const now = sharedNow();
    for (const dueAt of stampsIn(text)) delays.push(now - dueAt);
  });
  return { host, session, delays, turnEnded: new Promise((resolve) => session.on('turn_end', resolve)) };
}

async function runTurn(watchers: readonly IWatcher[], afterMs: number): Promise<void> {
  await setTimeout(afterMs);
  await watchers[0]?.session.send(questionOf(1));
  await Promise.all(watchers.map((watcher) => watcher.turnEnded));
}

function failOnExit(): never {
  throw new Error('The server ended before the measure did.');
}

/** Runs a turn in every session of one server at once, and times each delta to each watcher's own WebSocket. */
export async function probeServer(job: IJob, { sessions }: TTaskOf<'server'>): Promise<ISample> {
  const server = fork(builtFile('streaming-server'), [JSON.stringify(job)]).on('exit', failOnExit);
  const address = await nextMessage(server, addressSchema);

  const groups: IWatcher[][] = [];
  for (let index = 0; index < sessions; index++) {
    const group: IWatcher[] = [];
    while (group.length < STREAMING.watchersPerSession) group.push(await watch(address, `session-${index}`));
    groups.push(group);
  }

  const before = await usageOf(server);
  await Promise.all(groups.map((group, index) => runTurn(group, (index / sessions) * STREAMING.startSpreadMs)));
  const after = await usageOf(server);

  const watchers = groups.flat();
  await Promise.all(watchers.map((watcher) => watcher.host.close()));
  server.off('exit', failOnExit).disconnect();
  await once(server, 'exit');

  const delays = watchers.flatMap((watcher) => watcher.delays);
  const figures = {
    p50: percentile(delays, 50),
    p99: percentile(delays, 99),
    memory: after.peakBytes,
    processor: (after.processorMs - before.processorMs) / sessions,
  };
  const fewestHeard = Math.min(...watchers.map((watcher) => watcher.delays.length));
  return { figures, work: { ...after.work, deliveries: delays.length, fewestHeard } };
}
