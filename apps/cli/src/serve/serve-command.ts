import { type ITemporalFlags, temporalFlags } from '../cluster/flags.js';
import { serveGateway } from '../cluster/gateway.js';
import { type TExitCode, UsageError } from '../program/exit.js';
import { firstGiven } from '../program/flags.js';
import { LEASE_MS } from '../setup/postgres-store.js';
import { isPostgresUrl } from '../setup/postgres-url.js';
import { openStore, storePlace } from '../setup/store.js';
import { log, logFailure } from '../terminal/log.js';
import { count } from '../terminal/wording.js';
import type { IServeFlags } from './flags.js';
import { serveUntilSignalled } from './http-server.js';
import { createServedApp, type TServedFlags } from './served-app.js';

type TFlags = TServedFlags & IServeFlags & ITemporalFlags;

/** The variable is removed, since a command that the agent runs could use the token to approve its own calls. */
function takeToken(flags: IServeFlags): string | undefined {
  const token = flags.token ?? process.env.HOLDFAST_TOKEN;
  delete process.env.HOLDFAST_TOKEN;
  return token;
}

async function serveOwnApp(flags: TFlags): Promise<TExitCode> {
  const ignored = firstGiven(temporalFlags(), flags);
  if (ignored) throw new UsageError(`${ignored} is for a gateway. Add --temporal ADDRESS, or leave it out.`);

  await using store = await openStore(flags);
  const app = await createServedApp(store, flags);
  let secondLook: NodeJS.Timeout | undefined;

  async function takeUpWork(): Promise<void> {
    const recovered = await app.recover();
    if (recovered.length > 0) log(`Took up ${count(recovered.length, 'unfinished session')}.`);

    // A file's lock goes with its process, but a server that was killed just now keeps its lease a little longer.
    if (!isPostgresUrl(storePlace(flags))) return;
    secondLook = setTimeout(() => app.recover().catch(logFailure), LEASE_MS).unref();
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
  return flags.temporal === undefined ? serveOwnApp(flags) : serveGateway(flags);
}
