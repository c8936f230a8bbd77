import type { IStoreUsageReport } from '@holdfast/interface/analytics';
import { Calendar } from './calendar.js';
import type { IFact } from './facts.js';
import { type IReadSession, type IStoreReportOptions, SessionReader, type TReadableStore } from './read-sessions.js';
import { reportOf, rowsBy } from './rows.js';
import { Tally } from './tally.js';

/**
 * A subagent's usage comes from its own log, which names the models. If that was not read, it comes from its
 * parent's, and that figure includes the subagents further down.
 */
function countedOnce(sessions: ReadonlyMap<string, IReadSession<Tally>>): IFact[] {
  const childIds = new Set([...sessions.values()].flatMap((session) => session.childIds));

  function isCountedAbove({ reportsTo }: IReadSession<Tally>): boolean {
    const passed = new Set<string>();

    for (let id = reportsTo; id !== undefined && !passed.has(id); id = sessions.get(id)?.reportsTo) {
      if (!sessions.has(id)) return childIds.has(id);
      passed.add(id);
    }
    return false;
  }

  return [...sessions].flatMap(([sessionId, session]) => {
    const facts = session.collector
      .facts()
      .filter(({ childSessionId: id }) => id === undefined || !sessions.has(id))
      .map((fact) => ({ ...fact, sessionId }));
    return isCountedAbove(session)
      ? facts.map((fact) => ({ ...fact, usage: {}, cacheHits: 0, cacheChances: 0 }))
      : facts;
  });
}

/**
 * Streams stored sessions into one report. It takes no lock and runs nothing. A session that was named and cannot be
 * read is an error. Any other goes into `skipped`.
 */
export async function reportStoreUsage(
  store: TReadableStore,
  { sessionIds, ...options }: IStoreReportOptions = {},
): Promise<IStoreUsageReport> {
  const calendar = new Calendar(options);
  const reader = new SessionReader(store, () => new Tally(calendar));
  await reader.readWithSubagents(sessionIds);

  const facts = countedOnce(reader.sessions);
  return { ...reportOf(facts, calendar.timeZone), bySession: rowsBy(facts, 'sessionId'), skipped: reader.skipped };
}
