import { processorTimes } from '../harness/machine.js';
import type { BenchCluster } from './bench-cluster.js';
import { ownProcessorMs } from './messages.js';

/** Processor time in milliseconds. `services` is all the rest of the machine: PostgreSQL, Temporal and the kernel. */
export interface IProcessorCost {
  workers: number;
  gateway: number;
  services: number;
}

async function usedSoFar(cluster: BenchCluster): Promise<IProcessorCost> {
  const workers = (await cluster.workerUsage()).processorMs;
  const gateway = ownProcessorMs();
  const { idle, total } = processorTimes();

  return { workers, gateway, services: total - idle - workers - gateway };
}

/** Does some work, which says how many units it did, and gives what each unit cost. */
export async function costPerUnit(cluster: BenchCluster, work: () => Promise<number>): Promise<IProcessorCost> {
  const before = await usedSoFar(cluster);
  const units = await work();
  const after = await usedSoFar(cluster);

  const share = (part: keyof IProcessorCost): number => (after[part] - before[part]) / units;
  return { workers: share('workers'), gateway: share('gateway'), services: share('services') };
}
