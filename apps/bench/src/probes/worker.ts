// One sample, in a process of its own. It imports no library, so that none is loaded before a system's import is timed.
import { probeSync } from './bare-sync.js';
import { probeHeap, probeImport } from './footprint.js';
import type { IJob, ISample, TTask } from './job.js';
import { forbidNetwork } from './no-network.js';
import { probeList, probeReopen, probeSeed } from './stored.js';
import { probeDeltas, probeTurns } from './turns.js';

async function run(job: IJob, task: TTask): Promise<ISample> {
  if (task.probe === 'server') return (await import('./watchers.js')).probeServer(job, task);

  forbidNetwork();
  switch (task.probe) {
    case 'turns':
      return probeTurns(job, task);
    case 'deltas':
      return probeDeltas(job, task);
    case 'heap':
      return probeHeap(job, task);
    case 'import':
      return probeImport(job);
    case 'seed':
      return task.isScheduled
        ? (await import('./recovery.js')).seedScheduled(job, task.sessions)
        : probeSeed(job, task);
    case 'recover':
      return (await import('./recovery.js')).probeRecover(job);
    case 'reopen':
      return probeReopen(job, task);
    case 'list':
      return probeList(job);
    case 'sync':
      return probeSync(job);
  }
}

const { job, task }: { job: IJob; task: TTask } = JSON.parse(process.argv[2] ?? '');
const sample = await run(job, task);

// Some systems leave timers behind.
process.stdout.write(`\n${JSON.stringify(sample)}`, () => process.exit());
