import { randomBytes } from 'node:crypto';
import type { IClusterMember, IClusterNode } from '@holdfast/interface/host';
import { createError, type ISessionHost, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { connectCluster, type ICluster } from '../cluster.js';
import { ClusterHost, type IClusterHost } from '../gateway/cluster-host.js';
import { clusterOptionsSchema, type IClusterOptions, settingsFrom } from '../options.js';
import { type IMembership, joinWorkers } from '../postgres/membership.js';
import { SHARED_CHECKS } from '../postgres/requirements.js';
import type { IWorkerScheduler } from '../scheduler/port.js';
import { Attempts } from './attempts.js';
import { Places } from './places.js';
import type { IWorkerContext } from './session-attempt.js';
import { reachFrom } from './session-reach.js';
import { startSweeping } from './sweep.js';

const MAX_IDLE_MS = 24 * 60 * 60 * 1000;

/** The options of a process that runs sessions. */
export interface IWorkerOptions extends IClusterOptions {
  /** A new app from `createApp`, on the same store. Closing either the app or the worker closes both. */
  app: IClusterMember;
  /** How long an idle session stays loaded. Defaults to 5 seconds. */
  idleMs?: number;
  /** How many sessions work on this worker at once. Defaults to 1,000. One that only waits does not count. */
  maxSessions?: number;
}

/** A running worker. `await using` closes it. */
export interface IClusterWorker extends AsyncDisposable {
  /** The cluster's host, for a process that is a gateway too. It has the app's `can` and `scrub`, and closes with the worker. */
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

async function run(
  context: IWorkerContext,
  scheduler: IWorkerScheduler,
  attempts: Attempts,
  host: ClusterHost,
  membership: IMembership,
): Promise<IClusterWorker> {
  await attempts.listen();

  const assigning = await scheduler.assignTo(attempts);
  const stopSweeping = startSweeping(context);
  const closed = assigning.stopped
    .finally(stopSweeping)
    .finally(() => context.node.close())
    .finally(() => membership.leave().catch(context.cluster.reportRepeated))
    .finally(() => host.close());

  function close(): Promise<void> {
    host.scheduler.close();
    stopSweeping();
    assigning.stop();
    attempts.stopAll();
    return context.cluster.store.database.duringShutdown(() => closed);
  }

  return { host, closed, close, [Symbol.asyncDispose]: close };
}

/**
 * Joins an app to a cluster, and runs the sessions that a scheduler assigns. `connect` is called once the options are checked
 * and the tables are ready.
 */
export async function startWorker(
  options: IWorkerOptions,
  connect: () => Promise<IWorkerScheduler>,
): Promise<IClusterWorker> {
  const { app, idleMs, maxSessions, ...shared } = parseArgument(workerOptionsSchema, options, 'worker options');
  const cluster = await connectCluster(settingsFrom(shared), connect);
  const host = new ClusterHost(cluster, () => node);
  let node: IClusterNode;
  let closeApp: () => Promise<void>;
  let attempts: Attempts;
  let membership: IMembership | undefined;

  const from = (sessionId: string): ISessionHost => reachFrom(host, () => attempts.placeOf(sessionId));

  try {
    const channel = `holdfast_worker_${randomBytes(16).toString('hex')}`;
    membership = await joinWorkers(cluster.store, channel, cluster.scheduler.name);

    node = app.joinCluster({ ...host.through(host.send), from }, host.scheduler, () => closeApp());
    closeApp = () => node.close();
    assertSameStore(node, cluster);
    for (const name of SHARED_CHECKS) if (node[name]) await cluster.requirements.add(name);

    const context = { cluster, node, idleMs, channel, places: new Places(maxSessions) };
    attempts = new Attempts(context, host.scheduler.attempted);

    const worker = await run(context, cluster.scheduler, attempts, host, membership);
    closeApp = worker.close;
    return worker;
  } catch (error) {
    await membership?.leave().catch(cluster.reportRepeated);
    await host.close();
    throw error;
  }
}
