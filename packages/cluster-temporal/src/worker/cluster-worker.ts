import { randomBytes } from 'node:crypto';
import type { IClusterMember, IClusterNode } from '@holdfast/interface/host';
import { createError, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { Chore } from '../chore.js';
import { connectCluster, type ICluster } from '../cluster.js';
import { ClusterHost, type IClusterHost } from '../gateway/cluster-host.js';
import { clusterOptionsSchema, type IClusterOptions, settingsFrom } from '../options.js';
import type { IStayHome } from './stay.js';
import { Stays } from './stays.js';
import { startTemporalWorker } from './temporal-worker.js';

const SWEEP_INTERVAL_MS = 60_000;
const LONGEST_IDLE_MS = 24 * 60 * 60 * 1000;

/** The options of `startClusterWorker`. */
export interface IClusterWorkerOptions extends IClusterOptions {
  /** A new app on the same store, as `createApp` gives. Closing either of the two closes both. */
  app: IClusterMember;
  /** How long a session with nothing to do stays loaded, in case more comes: 5 seconds unless given. */
  idleMs?: number;
  /** Sessions that this worker runs at once: 1,000 unless given. Others wait for room, here or elsewhere. */
  maxSessions?: number;
}

/** A running worker. `await using` closes it. */
export interface IClusterWorker extends AsyncDisposable {
  /** The cluster's host, for a process that is a gateway too. It closes with the worker. */
  readonly host: IClusterHost;
  /** Resolves when the worker has closed. It rejects if the worker fails, which ends the process unless it is awaited. */
  readonly closed: Promise<void>;
  /** Gives running tools their grace, and hands the sessions on to other workers without ending anything. */
  close(): Promise<void>;
}

const workerOptionsSchema = clusterOptionsSchema.extend({
  app: z.custom<IClusterMember>(
    (app) => z.util.isObject(app) && typeof app.joinCluster === 'function',
    'must be an app',
  ),
  idleMs: z.int().min(0).max(LONGEST_IDLE_MS).default(5000),
  maxSessions: z.int().positive().default(1000),
});

function assertSameStore(node: IClusterNode, cluster: ICluster): void {
  if (node.store === cluster.store) return;
  throw createError('invalid_argument', 'The app and its worker have different stores. Give both the same store.');
}

/** Clears away the rows that dead gateways and ended placements have left, until the returned function is called. */
function keepSweeping({ inbox, placements, report }: ICluster): () => void {
  const sweeping = new Chore(() => inbox.sweep().then(() => placements.sweep()), report);
  const timer = setInterval(() => void sweeping.run(), SWEEP_INTERVAL_MS);
  return () => clearInterval(timer);
}

async function run(home: IStayHome, host: IClusterHost, maxSessions: number): Promise<IClusterWorker> {
  const stays = new Stays(home);
  await stays.listen();
  const temporalWorker = await startTemporalWorker(home.cluster, stays, maxSessions);

  const closed = temporalWorker.stopped
    .finally(keepSweeping(home.cluster))
    .finally(() => home.node.close())
    .finally(() => host.close());

  function close(): Promise<void> {
    temporalWorker.stop();
    stays.leaveAll();
    return closed;
  }

  return { host, closed, close, [Symbol.asyncDispose]: close };
}

/** Joins an app to a cluster, and runs the sessions that Temporal gives it. It rejects if a service cannot be used. */
export async function startClusterWorker(options: IClusterWorkerOptions): Promise<IClusterWorker> {
  const { app, idleMs, maxSessions, ...shared } = parseArgument(workerOptionsSchema, options, 'worker options');
  const cluster = await connectCluster(settingsFrom(shared));
  const host = new ClusterHost(cluster);
  let closeApp: () => Promise<void>;

  try {
    const node = app.joinCluster(host, () => closeApp());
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
