import { setTimeout as sleep } from 'node:timers/promises';
import type { IApp } from '@holdfast/framework';
import { isHoldfastError } from '@holdfast/interface/session';
import type { PostgresSessionStore } from '@holdfast/store-postgres';
import { parseLogRows, readLogRows } from './raw-logs.js';

/** Work that is still due after six leases is stranded. */
const STRANDED_MS = 30_000;
const POLL_MS = 200;

async function pollUntil(isDone: () => Promise<boolean>): Promise<boolean> {
  const deadline = performance.now() + STRANDED_MS;

  while (!(await isDone())) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

async function canOpen(app: IApp, sessionId: string): Promise<boolean> {
  try {
    await (await app.openSession(sessionId)).close();
    return true;
  } catch (error) {
    if (isHoldfastError(error, 'session_locked')) return false;
    throw error;
  }
}

/**
 * What a process does after `recover()` on PostgreSQL. It only reads until the due work is done, since opening a session
 * would take its work up. Then it waits for the sessions that were locked with nothing due.
 */
export function waitOutLease(store: PostgresSessionStore): (app: IApp) => Promise<void> {
  return async (app) => {
    await pollUntil(async () => (await store.list({ wakeBy: Date.now() })).sessions.length === 0);

    const logs = parseLogRows(await readLogRows(store.database));
    const stranded = [...logs].flatMap(([sessionId, log]) => (log.hasDueWork() ? [sessionId] : []));
    if (stranded.length > 0) throw new Error(`Stranded after recover(): ${stranded.join(', ')}`);

    for (const sessionId of logs.keys()) {
      if (!(await pollUntil(() => canOpen(app, sessionId)))) throw new Error(`${sessionId} is still locked`);
    }
  };
}
