import type { TFact } from './facts.js';
import type { RawLog, TLogs } from './raw-logs.js';

/** The only ways that a turn of this work may end. */
const OUTCOMES = ['completed', 'turn_crashed'];

function isInLog(fact: TFact, log: RawLog): boolean {
  switch (fact.type) {
    case 'stored':
      return log.commitIds.has(fact.commitId);
    case 'accepted':
      return log.all('turn_queued').some(({ turnId, input }) => turnId === fact.turnId && input === fact.input);
    case 'ended':
      return log.outcomesOf(fact.turnId).includes(fact.outcome);
    case 'answered': {
      const [first, second] = log.all('prompt_resolved').filter(({ callId }) => callId === fact.callId);
      return !second && first?.resolution.status === 'decided' && first.resolution.answer === fact.answer;
    }
    default:
      return fact.type !== 'deleted';
  }
}

function* checkAcknowledged(facts: readonly TFact[], logs: TLogs): Generator<string> {
  const mayBeGone = new Set(facts.flatMap((fact) => (fact.type === 'deleting' ? [fact.sessionId] : [])));

  for (const fact of facts) {
    if (fact.type === 'problem') yield fact.message;
    if (!('sessionId' in fact)) continue;

    const log = logs.get(fact.sessionId);
    if (log ? !isInLog(fact, log) : !mayBeGone.has(fact.sessionId)) yield `Not in the store: ${JSON.stringify(fact)}`;
  }
}

function* checkOutcomes(log: RawLog): Generator<string> {
  for (const { turnId } of log.all('turn_queued')) {
    const outcomes = log.outcomesOf(turnId);
    if (outcomes.length > 1 || outcomes.some((outcome) => !OUTCOMES.includes(outcome))) {
      yield `The turn ${turnId} ended as: ${outcomes.join(', ')}`;
    }
  }
}

function* checkTools(facts: readonly TFact[], logs: TLogs): Generator<string> {
  const allowed = new Set(facts.flatMap((fact) => (fact.type === 'allowing' ? [fact.callId] : [])));
  const callIds = new Map<string, string>();

  for (const { toolName, turnId, callId } of facts.filter((fact) => fact.type === 'ran')) {
    // A turn asks for each tool once, so a second run under a new call id is found too.
    const run = `${toolName} in the turn ${turnId}`;
    const isSafeReplay = toolName === 'look' && callIds.get(run) === callId;

    if (callIds.has(run) && !isSafeReplay) yield `Ran twice: ${run}`;
    if (toolName === 'pay' && !allowed.has(callId)) yield `Ran without approval: ${run}`;
    callIds.set(run, callId);
  }

  for (const { turnId, message } of [...logs.values()].flatMap((log) => log.all('tool_end'))) {
    const run = `${message.toolName} in the turn ${turnId}`;
    const didRun = callIds.get(run) === message.callId;
    const isTrue = message.status === 'outcome_unknown' || didRun === (message.status === 'ok');
    if (!isTrue) yield `The model was told "${message.status}" of ${run}, which ${didRun ? 'ran' : 'did not run'}`;
  }
}

/** Where the logs and what the processes told disagree, or break a guarantee. */
export function checkFacts(facts: readonly TFact[], logs: TLogs): string[] {
  return [
    ...checkAcknowledged(facts, logs),
    ...[...logs.values()].flatMap((log) => [...checkOutcomes(log)]),
    ...checkTools(facts, logs),
  ];
}

/** The same, for a store whose work has been finished. */
export function checkFinished(facts: readonly TFact[], logs: TLogs): string[] {
  const unfinished = [...logs.values()].flatMap((log) => log.unfinishedTurns());
  return [...checkFacts(facts, logs), ...unfinished.map((turnId) => `The turn ${turnId} has no outcome`)];
}
