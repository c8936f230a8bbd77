import {
  accountIdOf,
  addSpending,
  limitReachedBy,
  spendingLimitReached,
  spendingOf,
} from '@holdfast/interface/internal';
import { originOf } from '@holdfast/interface/log';
import type { TStopReason } from '@holdfast/interface/session';
import type { TParts } from '../../kernel/session-runtime.js';
import { observeState } from '../peers/reach.js';
import { deliverDraws, hasSpendingLimit } from './draw.js';

/** The gate that every model call of a turn passes, summaries included. It gives the limit that forbids the call, if any. */
export async function checkLimits(runtime: TParts<'journal' | 'host'>): Promise<TStopReason | undefined> {
  const state = runtime.journal.head;
  const { turn } = state.ledger;
  if (!turn) return undefined;

  const reached = spendingLimitReached(state, turn);
  const origin = originOf(state, turn.turnId, turn);
  if (reached || origin.sessionId === state.header.sessionId || !hasSpendingLimit(origin)) return reached;

  const undelivered = await deliverDraws(runtime, origin);
  const keeper = await observeState(runtime.host, origin.sessionId);
  return (
    keeper && limitReachedBy(undelivered.reduce(addSpending, spendingOf(keeper.ledger, accountIdOf(origin))), origin)
  );
}
