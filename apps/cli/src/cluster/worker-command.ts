import { EXIT, type TExitCode } from '../program/exit.js';
import { whenSignalled } from '../program/signals.js';
import type { TServedFlags } from '../serve/served-app.js';
import { createCodingApp } from '../setup/coding-app.js';
import { workingFolder } from '../setup/folders.js';
import { openPostgresStore } from '../setup/postgres-store.js';
import { storeName } from '../setup/store.js';
import { log, logFailure } from '../terminal/log.js';
import { print } from '../terminal/output.js';
import { count } from '../terminal/wording.js';
import { clusterStoreUrl, temporalOptions } from './cluster-options.js';
import { explainMissingCluster } from './cluster-package.js';
import type { IWorkerFlags } from './flags.js';

/** `holdfast worker`: runs the sessions that Temporal gives it, until a signal comes. */
export async function work(flags: TServedFlags & IWorkerFlags): Promise<TExitCode> {
  const temporal = temporalOptions(flags);
  const url = clusterStoreUrl(flags);
  const cwd = workingFolder(flags.cwd);
  const signalled = whenSignalled();
  const { startClusterWorker } = await import('@holdfast/cluster-temporal/worker').catch(explainMissingCluster);

  await using store = await openPostgresStore(url);
  await using app = await createCodingApp(store, flags, { options: { cwd }, newSessionFolder: cwd, isServer: true });

  const { maxSessions } = flags;
  const worker = await startClusterWorker({ app, store, temporal, maxSessions, onError: logFailure });

  try {
    if (flags.recover) log(`Told Temporal of ${count((await worker.host.recover()).length, 'unfinished session')}.`);
    print(`Ready for the sessions of ${storeName(flags)}. New ones work in ${cwd}.`);

    const signal = await Promise.race([signalled, worker.closed]);
    if (signal) log(`Stopping on ${signal}. Other workers go on with the sessions.`);
    return EXIT.success;
  } finally {
    await worker.close();
  }
}
