/*
 * All that a message sets off draws on that message's limits. The session that got the message keeps the account, and
 * other sessions send it what they use.
 */

import { parseOperationArgs } from '@holdfast/interface/host';
import { accountIdOf, type ISpending, limitReachedBy, spendingOf } from '@holdfast/interface/internal';
import type { IOrigin } from '@holdfast/interface/log';
import { type ISessionState, settingsOf, type TEntryDraft } from '@holdfast/interface/log';
import type { IUsage } from '@holdfast/interface/model';
import {
  createError,
  isHoldfastError,
  jsonObjectSchema,
  type TOperationArgs,
  toJson,
} from '@holdfast/interface/session';
import type { TParts } from '../../kernel/session-runtime.js';
import { sendItem } from '../peers/reach.js';
import { countedUsage, type IPaidCall } from './counted-usage.js';

/** Processes and loops that one message may set off. The end of each wakes the model, which could start another for ever. */
const MAX_OTHER_TASKS = 256;

type TDraw = TOperationArgs<'drawOnLimits'>;

/** Whether a message has a limit on tokens or cost. One that has none needs no account of them. */
export function hasSpendingLimit({ maxTokens, maxCost }: IOrigin): boolean {
  return maxTokens !== undefined || maxCost !== undefined;
}

function spendingIn({ header, ledger }: ISessionState, usage: IUsage): Partial<ISpending> {
  const { inputTokens = 0, outputTokens = 0, cost, modelCalls } = usage;
  const isAgentsFirst = header.agent && modelCalls && !ledger.usage.modelCalls;

  return { tokens: inputTokens + outputTokens, cost, modelCalls, paidAgents: isAgentsFirst ? 1 : undefined };
}

/** An agent that has started pays for a call before anyone can stop it, so an average call is set aside for each. */
function withFirstCalls({
  tokens,
  cost,
  modelCalls,
  agents,
  paidAgents,
}: ISpending): Pick<ISpending, 'tokens' | 'cost'> {
  const growth = 1 + Math.max(0, agents - paidAgents) / Math.max(1, modelCalls);
  return { tokens: tokens * growth, cost: cost * growth };
}

function whyRefused(state: ISessionState, { origin, spending }: TDraw): string | undefined {
  if (!spending.agents && !spending.tasks) return undefined;

  const spent = spendingOf(state.ledger, accountIdOf(origin));
  const { maxAgents } = settingsOf(state);

  if (spending.tasks) {
    const isFull = spent.tasks >= MAX_OTHER_TASKS;
    return isFull ? `${MAX_OTHER_TASKS} tasks have been started with no word from a person. Stop here.` : undefined;
  }

  if (spent.agents >= maxAgents) {
    return `${maxAgents} agents have been started with no word from a person, which is maxAgents. Do this work here.`;
  }
  if (limitReachedBy(spent, origin)) return 'The limit of this message is spent, so no agent can start.';

  const isTaken = limitReachedBy(withFirstCalls(spent), origin);
  return isTaken && 'The agents that are running may spend all that is left of the limit. Wait for one to end.';
}

/** A draw on an account that this session keeps. Throws `limit_reached` for a task that the message has no room for. */
export function drawHere(state: ISessionState, draw: TDraw): TEntryDraft[] {
  const refusal = whyRefused(state, draw);
  if (refusal !== undefined) throw createError('limit_reached', refusal);

  return [{ type: 'limits_drawn', accountId: accountIdOf(draw.origin), spending: draw.spending }];
}

/** What to store beside some usage, so that it counts towards the limits of the message that set it off. */
export function drawForUsage(
  runtime: TParts<'journal' | 'environment'>,
  origin: IOrigin | undefined,
  used: IUsage | IPaidCall,
): TEntryDraft[] {
  if (!origin || !hasSpendingLimit(origin)) return [];

  const state = runtime.journal.head;
  const usage = 'request' in used ? countedUsage(used, origin) : used;

  const draw = { origin, spending: spendingIn(state, usage) };
  if (origin.sessionId === state.header.sessionId) return drawHere(state, draw);

  const args = jsonObjectSchema.parse(toJson(draw));
  const item = { itemId: runtime.environment.createId(), to: origin.sessionId, operation: 'drawOnLimits', args };
  return [{ type: 'outbox_added', item }];
}

/** Delivers this session's draws now, so that others count them too, and gives those that cannot be delivered yet. */
export async function deliverDraws(
  { journal, host }: TParts<'journal' | 'host'>,
  origin: IOrigin,
): Promise<Partial<ISpending>[]> {
  const { header, ledger } = journal.head;
  const items = ledger.outbox.filter(({ to, operation }) => to === origin.sessionId && operation === 'drawOnLimits');
  const undelivered: Partial<ISpending>[] = [];

  await journal.flush();
  for (const item of items) {
    try {
      await sendItem(header.sessionId, host, item);
    } catch (error) {
      // The outbox tries again, and stores the error if it is for good.
      if (!isHoldfastError(error)) throw error;

      const draw = parseOperationArgs('drawOnLimits', item.args);
      if (accountIdOf(draw.origin) === accountIdOf(origin)) undelivered.push(draw.spending);
    }
  }
  return undelivered;
}

/** Counts a new task, and gives what to store with it. Throws `limit_reached` if its message has no room for it. */
export async function drawForTask(
  runtime: TParts<'journal' | 'host'>,
  origin: IOrigin,
  kind: string,
): Promise<TEntryDraft[]> {
  const { journal, host } = runtime;
  const spending = kind === 'agent' ? { agents: 1 } : { tasks: 1 };
  const draw = { origin, spending };
  if (origin.sessionId === journal.head.header.sessionId) return drawHere(journal.head, draw);

  try {
    await deliverDraws(runtime, origin);
    const link = await host.openSession(origin.sessionId);
    await link.call('drawOnLimits', draw).finally(() => link.close());
    return [];
  } catch (error) {
    if (!isHoldfastError(error, 'session_not_found')) throw error;

    // The session that kept the account has been deleted.
    return drawHere(journal.head, draw);
  }
}
