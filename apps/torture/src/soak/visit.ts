import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type IInteractiveSession, isHoldfastError } from '@holdfast/interface/session';
import type { IRemoteHost } from '@holdfast/transport';
import { connectHttp } from '@holdfast/transport-http/client';
import { connectWebSocket } from '@holdfast/transport-ws';
import type { Dice } from '../workload/dice.js';
import { randomOrder } from '../workload/shop.js';
import { type IRelay, startRelay } from './relay.js';

/** Sessions that visitors come back to, often at the same time, and that are never deleted. */
const REGULAR_SESSIONS = 20;

/** Where the server is. */
export interface IAddress {
  url: string;
  token: string;
}

interface IVisit {
  dice: Dice;
  relay: IRelay;
  host: IRemoteHost;
  count(what: string): void;
}

async function unlessOvertaken(call: Promise<unknown>): Promise<void> {
  try {
    await call;
  } catch (error) {
    if (!isHoldfastError(error, 'prompt_settled', 'session_closed', 'session_not_found')) throw error;
  }
}

async function takeTurn({ dice, relay, count }: IVisit, session: IInteractiveSession): Promise<void> {
  const attachments = dice.chance(0.2) ? [{ mediaType: 'application/octet-stream', data: randomBytes(20_000) }] : [];
  const { turnId, completed } = await session.submit(randomOrder(dice), { attachments });
  await sleep(dice.below(30));

  if (dice.chance(0.2)) {
    relay.cut();
    count('dropped connections');
  }
  if (dice.chance(0.2)) await session.abort({ turnId });

  const stopReason = await completed.then(
    (result) => result.stopReason,
    (error: unknown) => (isHoldfastError(error, 'turn_not_run') ? 'cancelled' : Promise.reject(error)),
  );
  count(`turns ${stopReason}`);
}

async function work(visit: IVisit, newId: string): Promise<void> {
  const { dice, host, count } = visit;
  const isRegular = dice.chance(0.3);
  const sessionId = isRegular ? `regular-${dice.below(REGULAR_SESSIONS)}` : newId;

  const session = await host.session({ sessionId });
  const stopAnswering = session.onPrompt(({ promptId }) =>
    unlessOvertaken(session.resolvePermission(promptId, 'allow')),
  );
  if (dice.chance(0.3)) await host.session({ sessionId, mode: 'observe' });

  for (let turns = 1 + dice.below(3); turns > 0; turns--) await takeTurn(visit, session);
  stopAnswering();

  if (dice.chance(0.1)) {
    await host.deleteSession((await session.fork()).getSessionId());
    count('forks');
  }
  if (dice.chance(0.02)) await host.listSessions();
  if (isRegular) return;

  // Half are left with a turn that is running or waits for an approval that never comes.
  if (dice.chance(0.5)) await session.submit('order stock pay');
  if (dice.chance(0.7)) {
    await host.deleteSession(sessionId);
    count('deletes');
  }
}

/** One client's whole life: it connects, takes some turns, and then says goodbye or vanishes. */
export async function visit(
  { url, token }: IAddress,
  dice: Dice,
  newId: string,
  count: (what: string) => void,
): Promise<void> {
  const relay = await startRelay(url);
  const isHttp = dice.chance(0.5);
  let host: IRemoteHost | undefined;

  try {
    host = await (isHttp ? connectHttp : connectWebSocket)(relay.url, { token });
    count(isHttp ? 'HTTP clients' : 'WebSocket clients');

    await work({ dice, relay, host, count }, newId);
    if (dice.chance(0.3)) {
      relay.cut();
      count('clients that vanished');
    }
  } finally {
    await host?.close();
    relay.close();
  }
}
