import { posix, win32 } from 'node:path';
import { createError } from '@holdfast/interface/session';
import { type TExitCode, UsageError } from '../program/exit.js';
import { agentFlags, firstGiven } from '../program/flags.js';
import type { IServeFlags } from '../serve/flags.js';
import { serveUntilSignalled } from '../serve/http-server.js';
import type { TServedFlags } from '../serve/served-app.js';
import { withSessionDefaults } from '../serve/session-defaults.js';
import { openPostgresStore } from '../setup/postgres-store.js';
import { logFailure } from '../terminal/log.js';
import { clusterStoreUrl, temporalOptions } from './cluster-options.js';
import { explainMissingCluster } from './cluster-package.js';
import type { ITemporalFlags } from './flags.js';

function isFullPath(path: string): boolean {
  return posix.isAbsolute(path) || win32.isAbsolute(path);
}

/** Each worker would read a relative path from its own folder. */
function folderOnWorkers(path: string | undefined): string | undefined {
  if (path === undefined || isFullPath(path)) return path;
  throw createError('invalid_argument', `"${path}" is a relative path. Give the full path of a folder on the workers.`);
}

function assertFitForGateway(flags: TServedFlags): void {
  const { store: _store, cwd, ...rest } = flags;

  const ignored = firstGiven(agentFlags(), rest);
  if (ignored) throw new UsageError(`A gateway runs no sessions, so give ${ignored} to "holdfast worker" instead.`);

  if (cwd !== undefined && !isFullPath(cwd)) {
    throw new UsageError('With --temporal, --cwd names a folder on the workers. Give its full path.');
  }
}

/** `holdfast serve --temporal`: serves the sessions that a cluster's workers run. */
export async function serveGateway(flags: TServedFlags & IServeFlags & ITemporalFlags): Promise<TExitCode> {
  assertFitForGateway(flags);
  const temporal = temporalOptions(flags);
  const url = clusterStoreUrl(flags);
  const { createClusterHost } = await import('@holdfast/cluster-temporal').catch(explainMissingCluster);

  await using store = await openPostgresStore(url);
  const cluster = await createClusterHost({ store, temporal, onError: logFailure });

  // This process's own folder may not exist on the workers, so without --cwd the choice is left to them.
  return await serveUntilSignalled(flags, {
    host: withSessionDefaults(cluster, (named = flags.cwd) => folderOnWorkers(named)),
    close: () => cluster.close(),
    farewell: 'Turns go on at the workers.',
  });
}
