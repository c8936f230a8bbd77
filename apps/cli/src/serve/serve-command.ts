import { type ITemporalFlags, temporalFlags } from '../cluster/flags.js';
import { serveGateway } from '../cluster/gateway.js';
import { type TExitCode, UsageError } from '../program/exit.js';
import { firstGiven } from '../program/flags.js';
import { workingFolder } from '../setup/folders.js';
import { LEASE_MS } from '../setup/postgres-store.js';
import { isPostgresUrl } from '../setup/postgres-url.js';
import { openStore, storePlace } from '../setup/store.js';
import { logFailure } from '../terminal/log.js';
import type { IServeFlags } from './flags.js';
import { serveUntilSignalled } from './http-server.js';
import { createServedApp, type TServedFlags } from './served-app.js';
import { takeUpAll, takeUpFolder } from './take-up-work.js';
import { takeToken } from './token.js';

type TFlags = TServedFlags & IServeFlags & ITemporalFlags & { recoverAll?: boolean };

async function serveOwnApp(flags: TFlags): Promise<TExitCode> {
  const ignored = firstGiven(temporalFlags(), flags);
  if (ignored) throw new UsageError(`${ignored} is for a gateway. Add --temporal ADDRESS, or leave it out.`);

  await using store = await openStore(flags);
  const app = await createServedApp(store, flags);
  const cwd = workingFolder(flags.cwd);
  const look = (): Promise<void> => (flags.recoverAll ? takeUpAll(app) : takeUpFolder(app, cwd));
  let secondLook: NodeJS.Timeout | undefined;

  async function takeUpWork(): Promise<void> {
    await look();

    // A file's lock goes with its process, but a server that was killed just now keeps its lease a little longer.
    if (!isPostgresUrl(storePlace(flags))) return;
    secondLook = setTimeout(() => look().catch(logFailure), LEASE_MS).unref();
  }

  function close(): Promise<void> {
    clearTimeout(secondLook);
    return app.close();
  }

  const farewell = 'Unfinished turns go on at the next start.';
  return await serveUntilSignalled(flags, { host: app, takeUpWork, close, farewell });
}

/** `holdfast serve`: runs sessions and serves them or, as a cluster's gateway, only serves them. */
export function serve(given: TFlags): Promise<TExitCode> {
  const flags = { ...given, token: takeToken(given) };
  if (flags.temporal === undefined) return serveOwnApp(flags);

  if (flags.recoverAll)
    throw new UsageError('A gateway runs no sessions, so give "holdfast worker" --recover instead.');
  return serveGateway(flags);
}
