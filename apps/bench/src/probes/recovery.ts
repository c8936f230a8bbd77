import { listAll } from '@holdfast/interface/host';
import { createBenchApp, createModel } from '../drivers/holdfast.js';
import { COMPACTED_WINDOW, questionOf } from '../workload/conversation.js';
import { Script } from '../workload/script.js';
import type { IJob, ISample } from './job.js';
import { storeFolder } from './start-system.js';

/** Late enough that a cached fixture never comes due. */
const WAKE_AT = Date.UTC(2100, 0);

function startApp(job: IJob): ReturnType<typeof createBenchApp> {
  const script = new Script();
  const options = { folder: storeFolder(job), script, durability: job.durability };
  return createBenchApp(createModel(script, COMPACTED_WINDOW), options);
}

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Stores sessions that each have one turn scheduled. */
export async function seedScheduled(job: IJob, sessions: number): Promise<ISample> {
  await using app = startApp(job);

  for (let count = 0; count < sessions; count++) {
    const session = await app.session();
    await session.startLoop({ input: questionOf(1), schedule: { type: 'once', at: WAKE_AT } });
    await session.release();
  }

  await app.listSessions();
  return { figures: {}, work: {} };
}

/** Times `recover()` in a new process, and then the look for due work that it repeats every five seconds. */
export async function probeRecover(job: IJob): Promise<ISample> {
  await using app = startApp(job);

  const time = await timeOf(() => app.recover());
  const look = await timeOf(() => app.listSessions({ wakeBy: Date.now() }));

  const scheduled = await listAll((query) => app.listSessions(query), { wakeBy: WAKE_AT });
  return { figures: { time, look }, work: { sessionsListed: scheduled.length } };
}
