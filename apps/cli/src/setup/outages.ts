import type { IApp } from '@holdfast/framework';
import { optionalMembersOf } from '@holdfast/interface/host';
import type { IHoldfastError, ISessionHost } from '@holdfast/interface/session';
import { outlastOutages } from '@holdfast/transport/outages';
import { note } from '../terminal/output.js';

const PATIENCE_MS = 60_000;
const LOOK_MS = 1000;

function onWait(error: IHoldfastError | undefined): void {
  if (error)
    note('! The store is failing, so that may not be stored yet. Trying again for a minute; do not repeat it.');
}

/** The same host, on whose sessions a request waits out a short outage of the store. */
export function outlastingOutages(host: ISessionHost): ISessionHost {
  const options = { patienceMs: PATIENCE_MS, onWait };

  return {
    ...optionalMembersOf(host),
    createSession: async (...args) => outlastOutages(await host.createSession(...args), options),
    openSession: async (...args) => outlastOutages(await host.openSession(...args), options),
    listSessions: (...args) => host.listSessions(...args),
    deleteSession: (...args) => host.deleteSession(...args),
  };
}

/** Resolves once an app's store has been failing for too long to wait. It keeps no process alive. */
export async function whenStoreStaysDown(app: IApp): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS).unref());

    const { failures } = await app.getHealth();
    // A store that is too full to be ready may still take a session's commits.
    const outages = failures.filter(({ sessionId, error }) => sessionId !== undefined && error.code === 'store_failed');
    if (outages.some(({ since }) => Date.now() - since > PATIENCE_MS)) return;
  }
}
