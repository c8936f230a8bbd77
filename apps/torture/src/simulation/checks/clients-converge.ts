import { isDeepStrictEqual } from 'node:util';
import { eventOf, fold, type ISessionView, initialState, READS } from '@holdfast/interface/session';
import type { Client } from '../cast/client.js';
import type { Evidence } from '../world/evidence.js';
import type { ILog } from '../world/logs.js';

function asJson(view: ISessionView): Record<string, unknown> {
  return JSON.parse(JSON.stringify(view));
}

function* replicaProblems({ sessionId, header, entries }: ILog, clients: readonly Client[]): Iterable<string> {
  const replicas = clients.flatMap(({ name, sessions }) => {
    const session = sessions.get(sessionId);
    return session ? [{ name, view: asJson(session.getState()) }] : [];
  });
  if (replicas.length === 0) return;

  const expected = asJson(READS.getState(fold(initialState(header), entries)));
  for (const { name, view } of replicas) {
    const fields = Object.keys({ ...expected, ...view }).filter((key) => !isDeepStrictEqual(view[key], expected[key]));
    if (fields.length > 0) yield `the ${name} differs from the log in ${fields.join(', ')}`;
  }
}

/** A repair gives entries new numbers, so what was seen before one cannot be looked up. */
function* sightingProblems({ sessionId, entries }: ILog, evidence: Evidence): Iterable<string> {
  if (evidence.destroyed.has(sessionId)) return;

  for (const { client, seq, type, at } of evidence.sightings.filter((seen) => seen.sessionId === sessionId)) {
    const entry = entries[seq - 1];
    if (entry?.at === at && eventOf(entry).type === type) continue;

    yield `the ${client} saw ${type} as entry ${seq}, which the log does not have`;
    return;
  }
}

/** Guarantee 5: every replica is what the whole log folds to, and no client saw an entry that is not in the log. */
export function checkConvergence(logs: readonly ILog[], evidence: Evidence, clients: readonly Client[]): void {
  for (const log of logs) {
    for (const problem of [...replicaProblems(log, clients), ...sightingProblems(log, evidence)]) {
      evidence.violate(5, `in ${log.sessionId}, ${problem}`);
    }
  }
}
