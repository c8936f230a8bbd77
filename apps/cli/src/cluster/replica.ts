import type { TExitCode } from '../program/exit.js';
import type { IServeFlags } from '../serve/flags.js';
import { serveUntilSignalled } from '../serve/http-server.js';
import { createServedApp, type TServedFlags, withServerDefaults } from '../serve/served-app.js';
import { openPostgresStore } from '../setup/postgres-store.js';
import { log, logFailure } from '../terminal/log.js';
import { count } from '../terminal/wording.js';
import { clusterStoreUrl } from './cluster-options.js';

/** `holdfast serve --replica`: serves every session of a PostgreSQL store, and runs its share of them. */
export async function serveReplica(flags: TServedFlags & IServeFlags & { recoverAll?: boolean }): Promise<TExitCode> {
  const url = clusterStoreUrl(flags, '--replica');
  const { startReplica } = await import('@holdfast/cluster-postgres');

  await using store = await openPostgresStore(url);
  await using app = await createServedApp(store, flags, { isServer: true });
  const replica = await startReplica({ app, store, onError: logFailure });

  async function takeUpWork(): Promise<void> {
    if (flags.recoverAll) log(`Took up ${count((await replica.recover()).length, 'unfinished session')}.`);
  }

  return await serveUntilSignalled(flags, {
    host: withServerDefaults(replica, flags),
    takeUpWork,
    close: () => replica.close(),
    farewell: 'Other replicas go on with the sessions.',
  });
}
