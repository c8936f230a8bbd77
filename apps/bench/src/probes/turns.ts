import { setImmediate } from 'node:timers/promises';
import { bytesIn } from '../harness/folders.js';
import { mean } from '../harness/statistics.js';
import { questionOf } from '../workload/conversation.js';
import { Script } from '../workload/script.js';
import type { IJob, ISample, TTaskOf } from './job.js';
import { startSystem, storeFolder, warmUp } from './start-system.js';

/** The time of turn N is the mean of the turns this far to either side of it. */
export const TURNS_EITHER_SIDE = 25;

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function cappedAfter(times: readonly number[]): ISample {
  const latest = mean(times.slice(-10));
  return { figures: {}, work: {}, capped: `${latest.toFixed(0)} ms at turn ${times.length}` };
}

/** Times the turns of one session. The clock never stops between them, so work that a turn puts off is counted. */
export async function probeTurns(job: IJob, { turn }: TTaskOf<'turns'>): Promise<ISample> {
  await warmUp(job);

  const script = new Script();
  const system = await startSystem(job, script);
  const session = await system.create();
  const deadline = processorSeconds() + job.capSeconds;

  const times: number[] = [];
  const startedAt = performance.now();
  let previous = startedAt;

  while (times.length < turn + TURNS_EITHER_SIDE) {
    await session.send(questionOf(times.length + 1));
    await setImmediate();

    const now = performance.now();
    times.push(now - previous);
    previous = now;

    if (times.length % 10 === 0 && processorSeconds() > deadline) return cappedAfter(times);
  }

  script.readNextRequest();
  await session.send(questionOf(times.length + 1));
  await system.close();

  const turnCount = times.length + 1;
  const figures = {
    time: mean(times.slice(-2 * TURNS_EITHER_SIDE)),
    meanTime: (performance.now() - startedAt) / turnCount,
    bytes: (await bytesIn(storeFolder(job))) / turnCount,
  };
  return { figures, work: script.work() };
}

/** Times long answers, each in a new session, from the question to the end of the turn. */
export async function probeDeltas(job: IJob, { answers, deltasPerAnswer }: TTaskOf<'deltas'>): Promise<ISample> {
  await warmUp(job);

  const script = new Script(deltasPerAnswer);
  const system = await startSystem(job, script);
  const sessions = await Promise.all(Array.from({ length: answers }, () => system.create()));

  const startedAt = performance.now();
  for (const session of sessions) await session.send(questionOf(1));
  const seconds = (performance.now() - startedAt) / 1000;
  const work = script.work();

  await system.close();
  return { figures: { rate: (answers * deltasPerAnswer) / seconds }, work };
}
