import { availableParallelism, cpus, machine, release, totalmem, type } from 'node:os';
import { setTimeout } from 'node:timers/promises';

const PAUSE_MS = 200;

/** The milliseconds that all the processors have spent since the machine started. */
export function processorTimes(): { idle: number; total: number } {
  const times = cpus().map((cpu) => cpu.times);
  const idle = times.reduce((sum, time) => sum + time.idle, 0);
  return { idle, total: times.reduce((sum, time) => sum + time.user + time.nice + time.sys + time.irq, idle) };
}

/** Pauses, and gives the share of the processors that other programs used meanwhile. */
export async function sampleOtherLoad(): Promise<number> {
  const before = processorTimes();
  await setTimeout(PAUSE_MS);
  const after = processorTimes();

  return after.total === before.total ? 0 : 1 - (after.idle - before.idle) / (after.total - before.total);
}

/** The hardware and the operating system, in a line. */
export function describeMachine(): string {
  const processor = cpus()[0]?.model.trim() ?? 'an unknown processor';
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB of memory`;
  const kernel = release().split('-')[0];

  return `${availableParallelism()} cores of ${processor}, ${memory}, ${type()} ${kernel} on ${machine()}`;
}
