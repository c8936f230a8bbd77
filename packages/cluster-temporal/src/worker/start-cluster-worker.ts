import { type IClusterWorker, type IWorkerOptions, startWorker } from '@holdfast/cluster-postgres/scheduler';
import { type IClusterOptions, splitOptions } from '../options.js';
import { connectTemporalClient } from '../temporal-client.js';
import { startTemporalWorker } from './temporal-worker.js';

/** The options of `startClusterWorker`. */
export interface IClusterWorkerOptions extends IClusterOptions, IWorkerOptions {}

/** Joins an app to a cluster, and runs the sessions that Temporal assigns. Rejects if a service is unavailable. */
export async function startClusterWorker(options: IClusterWorkerOptions): Promise<IClusterWorker> {
  const { shared, getSettings } = splitOptions(options);

  return startWorker(shared, async () => {
    const settings = getSettings();
    const { namespace, taskQueue } = settings.temporal;

    return {
      ...(await connectTemporalClient(settings)),
      name: `Temporal workers on the task queue ${JSON.stringify(taskQueue)} of the namespace ${JSON.stringify(namespace)}`,
      assignTo: (worker) => startTemporalWorker(settings, worker),
    };
  });
}
