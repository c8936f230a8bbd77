import { on } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { bundleSimulation, type IPatch } from './bundle.js';
import type { ISeedRange, ISeedReport } from './report.js';

/** Files in memory are several times quicker, and the simulation has its own idea of a sync. */
const SCRATCH = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();

/** Real time. Only code that spins without ever waiting for simulated time takes this long. */
const PATIENCE_MS = 120_000;

async function* reportsOf(worker: Worker, { from, count }: ISeedRange): AsyncGenerator<ISeedReport> {
  if (count === 0) return;

  let seed = from;
  const giveUp = (): boolean => worker.emit('error', new Error('It spins without ever waiting.'));
  const watchdog = setTimeout(giveUp, PATIENCE_MS);

  try {
    for await (const [report] of on(worker, 'message')) {
      watchdog.refresh();
      yield report;
      if (++seed === from + count) return;
    }
  } catch (error) {
    const problem = `The run could not go on: ${error instanceof Error ? error.stack : error}`;
    yield { seed, violations: [{ check: 'errors', problem }], counts: {}, fingerprint: '' };
  } finally {
    clearTimeout(watchdog);
  }
}

/** Runs seeds in order, on the product's source with any patches. It stops early if a seed takes its thread down. */
export async function* runSeeds(range: ISeedRange, patches: readonly IPatch[] = []): AsyncGenerator<ISeedReport> {
  const folder = await mkdtemp(join(SCRATCH, 'holdfast-simulation-'));
  const program = join(folder, 'simulation.cjs');
  let worker: Worker | undefined;

  try {
    await bundleSimulation(program, patches);
    worker = new Worker(program, {
      workerData: { range, folder: join(folder, 'store') },
      resourceLimits: { maxYoungGenerationSizeMb: 192 },
    });
    yield* reportsOf(worker, range);
  } finally {
    await worker?.terminate();
    await rm(folder, { recursive: true, force: true });
  }
}
