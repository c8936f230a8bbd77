import { DELTA, DELTAS_PER_ANSWER, digestOf, type IEntry, RESULT_BYTES } from './conversation.js';
import type { TWork } from './script.js';

/** What some reference turns amount to. */
export function workOfTurns(turnCount: number, deltasPerAnswer = DELTAS_PER_ANSWER): TWork {
  return {
    modelCalls: turnCount * 2,
    toolRuns: turnCount,
    resultBytes: turnCount * RESULT_BYTES,
    deltasHeard: turnCount * deltasPerAnswer,
    charactersHeard: turnCount * deltasPerAnswer * DELTA.length,
  };
}

/** What a model that read this request reports. */
export function workOfRequest(entries: readonly IEntry[]): TWork {
  return { entriesGiven: entries.length, requestDigest: digestOf(entries) };
}

/** Throws unless a system did exactly the work expected. One that joins deltas must still deliver all their text. */
export function assertSameWork(who: string, done: TWork, expected: TWork, joinsDeltas = false): void {
  const differences = Object.entries(expected)
    .filter(([name, value]) => done[name] !== value && !(joinsDeltas && name === 'deltasHeard'))
    .map(([name, value]) => `${name} was ${done[name] ?? 'not reported'} and should be ${value}`);

  if (differences.length > 0)
    throw new Error(`${who} did not do the same work as the others: ${differences.join('; ')}. Fix its driver.`);
}
