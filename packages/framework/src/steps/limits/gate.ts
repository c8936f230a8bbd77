import {
  accountIdOf,
  addSpending,
  limitReachedBy,
  spendingLimitReached,
  spendingOf,
} from '@holdfast/interface/internal';
import { activeModelOf, originOf } from '@holdfast/interface/log';
import type { IUsage } from '@holdfast/interface/model';
import type { IBudgetRequest, TStopReason } from '@holdfast/interface/session';
import { principalFor } from '../../kernel/credentials.js';
import type { ICause } from '../../kernel/senders.js';
import type { TParts } from '../../kernel/session-runtime.js';
import { observeState } from '../peers/reach.js';
import { deliverDraws, hasSpendingLimit } from './draw.js';

/** The gate that every model call passes, summaries included. It gives the limit that forbids the call, if any. */
export async function checkLimits(
  runtime: TParts<'journal' | 'host' | 'environment'>,
  cause: ICause,
): Promise<TStopReason | undefined> {
  const reached = await limitOfMessage(runtime);
  const { budget, clock } = runtime.environment;
  if (reached || !budget) return reached;

  const state = runtime.journal.head;
  const request = {
    principal: principalFor(state, cause),
    header: state.header,
    model: activeModelOf(state),
    at: clock.now(),
  };
  return (await budget.allows(request)) ? undefined : 'budget_spent';
}

/** Tells the app's budget, if it has one, of some usage. */
export async function chargeBudget(
  { journal, environment }: TParts<'journal' | 'environment'>,
  cause: ICause,
  { inputTokens = 0, outputTokens = 0, cost = 0 }: IUsage,
  call: Pick<IBudgetRequest, 'model' | 'at'> = { at: environment.clock.now() },
): Promise<void> {
  const { head } = journal;
  const payer = { principal: principalFor(head, cause), header: head.header };
  await environment.budget?.charge({
    ...payer,
    ...call,
    chargeId: environment.createId(),
    tokens: inputTokens + outputTokens,
    cost,
  });
}

async function limitOfMessage(runtime: TParts<'journal' | 'host'>): Promise<TStopReason | undefined> {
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
