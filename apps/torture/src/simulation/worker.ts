import { parentPort, workerData } from 'node:worker_threads';
import type { ISeedRange } from './report.js';
import { runSeed } from './world/run-seed.js';

async function work({ range, folder }: { range: ISeedRange; folder: string }): Promise<void> {
  // Each timer and each refusal makes an error, and only a replay needs to say where.
  Error.stackTraceLimit = range.withTrace ? 10 : 0;

  for (let seed = range.from; seed < range.from + range.count; seed++) {
    parentPort?.postMessage(await runSeed(seed, folder, range.withTrace));
  }
}

void work(workerData);
