import { randomBytes } from 'node:crypto';
import type { IClusterMember, IClusterNode } from '@holdfast/interface/host';
import { createError, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { connectCluster, type ICluster } from '../cluster.js';
import { CoalescingTask } from '../coalescing-task.js';
import { ClusterHost, type IClusterHost } from '../gateway/cluster-host.js';
import { clusterOptionsSchema, type IClusterOptions, settingsFrom } from '../options.js';
import { SessionActivities } from './session-activities.js';
import type { IWorkerContext } from './session-attempt.js';
import { startTemporalWorker } from './temporal-worker.js';

const CLEANUP_INTERVAL_MS = 60_000;
const MAX_IDLE_MS = 24 * 60 * 60 * 1000;

/** The options of `startClusterWorker`. */
export interface IClusterWorkerOptions extends IClusterOptions {
  /** A new app from `createApp`, on the same store. Closing either the app or the worker closes both. */
  app: IClusterMember;
  /** How long an idle session stays loaded. Defaults to 5 seconds. */
  idleMs?: number;
  /** How many sessions this worker runs at once. Defaults to 1,000. Others wait for a free slot on any worker. */
  maxSessions?: number;
}

/** A running worker. `await using` closes it. */
export interface IClusterWorker extends AsyncDisposable {
  /** The cluster's host, for a process that is a gateway too. It closes with the worker. */
  readonly host: IClusterHost;
  /** Resolves when the worker has closed. It rejects if the worker fails, which ends the process unless it is awaited. */
  readonly closed: Promise<void>;
  /** Shuts down gracefully: running tools get the app's `graceMs`, and the sessions continue on other workers. */
  close(): Promise<void>;
}

const workerOptionsSchema = clusterOptionsSchema.extend({
  app: z.custom<IClusterMember>(
    (app) => z.util.isObject(app) && typeof app.joinCluster === 'function',
    'must be an app',
  ),
  idleMs: z.int().min(0).max(MAX_IDLE_MS).default(5000),
  maxSessions: z.int().positive().default(1000),
});

function assertSameStore(node: IClusterNode, cluster: ICluster): void {
  if (node.store === cluster.store) return;
  throw createError('invalid_argument', 'The app and its worker have different stores. Give both the same store.');
}

/** Periodically deletes expired requests and old placements, until the returned function is called. */
function startCleanup({ inbox, placements, report }: ICluster): () => void {
  const cleanup = new CoalescingTask(() => inbox.deleteExpired().then(() => placements.deleteExpired()), report);
  const timer = setInterval(() => void cleanup.run(), CLEANUP_INTERVAL_MS);
  return () => clearInterval(timer);
}

async function run(context: IWorkerContext, host: IClusterHost, maxSessions: number): Promise<IClusterWorker> {
  const activities = new SessionActivities(context);
  await activities.listen();
  const temporalWorker = await startTemporalWorker(context.cluster, activities, maxSessions);

  const closed = temporalWorker.stopped
    .finally(startCleanup(context.cluster))
    .finally(() => context.node.close())
    .finally(() => host.close());

  function close(): Promise<void> {
    temporalWorker.stop();
    activities.stopAll();
    return closed;
  }

  return { host, closed, close, [Symbol.asyncDispose]: close };
}

/** Joins an app to a cluster, and runs the sessions that Temporal assigns. Rejects if a service is unavailable. */
export async function startClusterWorker(options: IClusterWorkerOptions): Promise<IClusterWorker> {
  const { app, idleMs, maxSessions, ...shared } = parseArgument(workerOptionsSchema, options, 'worker options');
  const cluster = await connectCluster(settingsFrom(shared));
  const host = new ClusterHost(cluster);
  let closeApp: () => Promise<void>;

  try {
    const node = app.joinCluster(host, host.scheduler, () => closeApp());
    closeApp = () => node.close();
    assertSameStore(node, cluster);

    const channel = `holdfast_worker_${randomBytes(16).toString('hex')}`;
    const worker = await run({ cluster, node, idleMs, channel }, host, maxSessions);
    closeApp = worker.close;
    return worker;
  } catch (error) {
    await host.close();
    throw error;
  }
}
