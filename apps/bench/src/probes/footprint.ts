import { setTimeout } from 'node:timers/promises';
import type { IDrivenSession } from '../drivers/driver.js';
import { questionOf } from '../workload/conversation.js';
import { Script } from '../workload/script.js';
import type { IJob, ISample, TTaskOf } from './job.js';
import { importDriver, startSystem, warmUp } from './start-system.js';

async function settledHeap(): Promise<number> {
  if (!gc) throw new Error('Measuring the heap needs --expose-gc.');

  for (let round = 0; round < 3; round++) {
    await setTimeout(20);
    gc();
  }

  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** Measures what each further session holds on to while it is open and idle, after one turn. */
export async function probeHeap(job: IJob, task: TTaskOf<'heap'>): Promise<ISample> {
  await warmUp(job);

  const script = new Script();
  const system = await startSystem(job, script);
  const sessions: IDrivenSession[] = [];

  async function openMore(): Promise<number> {
    for (let count = 0; count < task.sessions; count++) {
      const session = await system.create();
      await session.send(questionOf(1));
      sessions.push(session);
    }
    return settledHeap();
  }

  // The first half pays for what all sessions share.
  const before = await openMore();
  const after = await openMore();
  const work = { ...script.work(), sessionsOpen: new Set(sessions.map((session) => session.id)).size };

  await system.close();
  return { figures: { bytes: (after - before) / task.sessions }, work };
}

/** Times the import, and goes on to the end of a first turn so that what is loaded late is counted too. */
export async function probeImport(job: IJob): Promise<ISample> {
  const startedAt = performance.now();
  await importDriver(job);
  const time = performance.now() - startedAt;

  const script = new Script();
  const system = await startSystem(job, script);
  const session = await system.create();
  await session.send(questionOf(1));
  const firstTurn = performance.now() - startedAt;

  await system.close();
  return { figures: { time, firstTurn }, work: script.work() };
}
