import { addUsage, type IUsage } from '@holdfast/interface/model';
import type { TToolStatus } from '@holdfast/interface/session';

const AMOUNTS = [
  'modelMs',
  'toolMs',
  'waitingMs',
  'otherMs',
  'offlineMs',
  'runMs',
  'shareMs',
  'turns',
  'toolCalls',
  'retries',
  'compactions',
  'cacheHits',
  'cacheChances',
] as const;

/** Whom and what some figures belong to. */
export interface ILabels {
  day: string;
  modelId?: string;
  driverId?: string;
  toolName?: string;
  status?: TToolStatus;
  childSessionId?: string;
}

/** Figures that can be added up. */
export interface IAmounts extends Partial<Record<(typeof AMOUNTS)[number], number>> {
  usage?: IUsage;
}

/** What reports are made from. Facts with the same labels are merged, so a long log has few. */
export interface IFact extends ILabels, IAmounts {
  sessionId?: string;
}

/** Adds up the figures of some facts. */
export function sum(facts: readonly IAmounts[]): Required<IAmounts> {
  const totals = AMOUNTS.map((name) => [name, facts.reduce((total, fact) => total + (fact[name] ?? 0), 0)]);
  const usage = facts.reduce((total: IUsage, fact) => (fact.usage ? addUsage(total, fact.usage) : total), {});
  return { ...Object.fromEntries(totals), usage };
}

/** Merges a fact into the one that has its labels. */
export function mergeInto(facts: Map<string, IFact>, fact: IFact): void {
  const key = JSON.stringify([fact.day, fact.modelId, fact.driverId, fact.toolName, fact.status, fact.childSessionId]);
  const known = facts.get(key);
  facts.set(key, known ? { ...known, ...sum([known, fact]) } : fact);
}

/** A usage as figures. A call that says nothing of the cache is neither a hit nor a miss. */
export function spending(usage: IUsage): IAmounts {
  const { inputTokens, cacheReadTokens } = usage;
  if (inputTokens === undefined || cacheReadTokens === undefined) return { usage };
  return { usage, cacheHits: Math.min(cacheReadTokens, inputTokens), cacheChances: inputTokens };
}
