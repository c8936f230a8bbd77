import type { IToolRow, IUsageFigures, IUsageReport, IUsageRow } from '@holdfast/interface/analytics';
import { type IFact, sum } from './facts.js';

type TLabel = 'modelId' | 'driverId' | 'day' | 'sessionId' | 'toolName' | 'status';

/** In the order of their keys, and those without one last. */
function groupBy(facts: readonly IFact[], label: TLabel): [string | null, IFact[]][] {
  const groups = new Map<string | undefined, IFact[]>();

  for (const fact of facts) {
    const group = groups.get(fact[label]) ?? [];
    group.push(fact);
    groups.set(fact[label], group);
  }
  return [...groups.keys()].sort().map((key) => [key ?? null, groups.get(key) ?? []]);
}

function figuresOf(facts: readonly IFact[]): IUsageFigures {
  const total = sum(facts);
  const { modelMs, toolMs, waitingMs, otherMs, offlineMs, turns, toolCalls, retries, compactions } = total;

  return {
    usage: total.usage,
    ...(total.cacheChances > 0 && { cacheHitRate: total.cacheHits / total.cacheChances }),
    time: { modelMs, toolMs, waitingMs, otherMs, offlineMs },
    turns,
    toolCalls,
    retries,
    compactions,
  };
}

function toolRow(toolName: string, facts: readonly IFact[]): IToolRow {
  const { toolCalls: calls, runMs, shareMs } = sum(facts);
  const statuses = groupBy(facts, 'status').flatMap(([status, group]) =>
    status === null ? [] : [[status, sum(group).toolCalls]],
  );
  return { toolName, calls, statuses: Object.fromEntries(statuses), runMs, shareMs };
}

/** One row for each value of a label. */
export function rowsBy(facts: readonly IFact[], label: TLabel): IUsageRow[] {
  return groupBy(facts, label).map(([key, group]) => ({ key, ...figuresOf(group) }));
}

/** The report of some facts. */
export function reportOf(facts: readonly IFact[], timeZone: string): IUsageReport {
  return {
    timeZone,
    total: figuresOf(facts),
    byModel: rowsBy(facts, 'modelId'),
    byDriver: rowsBy(facts, 'driverId'),
    byDay: rowsBy(facts, 'day'),
    byTool: groupBy(facts, 'toolName').flatMap(([name, group]) => (name === null ? [] : [toolRow(name, group)])),
  };
}
