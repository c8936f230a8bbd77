import { type ITemporalFlags, temporalFlags } from '../cluster/flags.js';
import { serveGateway } from '../cluster/gateway.js';
import { serveReplica } from '../cluster/replica.js';
import { withReplicaHint } from '../cluster/replica-hint.js';
import { type TExitCode, UsageError } from '../program/exit.js';
import { firstGiven } from '../program/flags.js';
import { workingFolder } from '../setup/folders.js';
import { isPostgresUrl } from '../setup/postgres-url.js';
import { openStore, storePlace } from '../setup/store.js';
import type { IServeFlags } from './flags.js';
import { serveUntilSignalled } from './http-server.js';
import { createServedApp, type TServedFlags } from './served-app.js';
import { takeUpWork } from './take-up-work.js';
import { takeToken } from './token.js';

type TFlags = TServedFlags & IServeFlags & ITemporalFlags & { recoverAll?: boolean; replica?: boolean };

async function serveOwnApp(flags: TFlags): Promise<TExitCode> {
  const ignored = firstGiven(temporalFlags(), flags);
  if (ignored) throw new UsageError(`${ignored} is for a gateway. Add --temporal ADDRESS, or leave it out.`);
  if (flags.replica) return serveReplica(flags);

  await using store = await openStore(flags);
  const app = await createServedApp(store, flags, { isServer: true });

  return await serveUntilSignalled(flags, {
    host: isPostgresUrl(storePlace(flags)) ? withReplicaHint(app) : app,
    takeUpWork: () => takeUpWork(app, flags.recoverAll ? undefined : workingFolder(flags.cwd)),
    close: () => app.close(),
    farewell: 'Unfinished turns go on at the next start.',
  });
}

/** `holdfast serve`: runs sessions and serves them or, as a cluster's gateway, only serves them. */
export function serve(given: TFlags): Promise<TExitCode> {
  const flags = { ...given, token: takeToken(given) };
  if (flags.temporal === undefined) return serveOwnApp(flags);

  if (flags.replica) throw new UsageError('Replicas need no Temporal. Give --replica or --temporal, not both.');
  if (flags.recoverAll)
    throw new UsageError('A gateway runs no sessions, so give "holdfast worker" --recover instead.');
  return serveGateway(flags);
}
