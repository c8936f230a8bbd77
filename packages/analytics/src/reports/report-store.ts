import type { IReportOptions, IStoreUsageReport } from '@holdfast/interface/analytics';
import { listAll } from '@holdfast/interface/host';
import { entriesOf } from '@holdfast/interface/log';
import {
  type IInteractiveSessionStore,
  isHoldfastError,
  loadFailureError,
  toErrorData,
} from '@holdfast/interface/session';
import { Calendar } from './calendar.js';
import type { IFact } from './facts.js';
import { reportOf, rowsBy } from './rows.js';
import { Tally } from './tally.js';

/** The part of a store that a report reads. */
export type TReadableStore = Pick<IInteractiveSessionStore, 'list' | 'load' | 'readCommits'>;

/** Which sessions and days a report covers. */
export interface IStoreReportOptions extends IReportOptions {
  /** These sessions and their subagents. It is the whole store unless given. */
  sessionIds?: readonly string[];
}

interface ISessionFacts {
  facts: IFact[];
  childIds: string[];
  /** The session to which it reports its usage, if it is a subagent's. */
  reportsTo?: string;
}

async function listIds(store: TReadableStore): Promise<string[]> {
  const listings = await listAll((query) => store.list(query));
  return listings.map(({ sessionId }) => sessionId);
}

async function readSession(store: TReadableStore, sessionId: string, calendar: Calendar): Promise<ISessionFacts> {
  const outcome = await store.load(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);

  const tally = new Tally(calendar);
  const childIds: string[] = [];

  for await (const commit of store.readCommits(sessionId)) {
    for (const entry of entriesOf(sessionId, commit)) {
      tally.add(entry);
      if (entry.type === 'task_start' && entry.task.kind === 'agent') childIds.push(entry.task.sessionId);
    }
  }

  const { agent, parentSessionId } = outcome.record.header;
  const facts = tally.facts().map((fact) => ({ ...fact, sessionId }));
  return { facts, childIds, reportsTo: agent && parentSessionId };
}

/**
 * A subagent's usage comes from its own log, which names the models. If that was not read, it comes from its
 * parent's, and that figure includes the subagents further down.
 */
function countedOnce(sessions: ReadonlyMap<string, ISessionFacts>): IFact[] {
  const childIds = new Set([...sessions.values()].flatMap((session) => session.childIds));

  function isCountedAbove({ reportsTo }: ISessionFacts): boolean {
    const passed = new Set<string>();

    for (let id = reportsTo; id !== undefined && !passed.has(id); id = sessions.get(id)?.reportsTo) {
      if (!sessions.has(id)) return childIds.has(id);
      passed.add(id);
    }
    return false;
  }

  return [...sessions.values()].flatMap((session) => {
    const facts = session.facts.filter(({ childSessionId: id }) => id === undefined || !sessions.has(id));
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
  const wanted = new Set(sessionIds ?? (await listIds(store)));
  const sessions = new Map<string, ISessionFacts>();
  const skipped: IStoreUsageReport['skipped'] = [];

  for (const sessionId of wanted) {
    try {
      const session = await readSession(store, sessionId, calendar);
      sessions.set(sessionId, session);
      for (const childId of session.childIds) wanted.add(childId);
    } catch (error) {
      if (!isHoldfastError(error) || sessionIds?.includes(sessionId)) throw error;
      if (error.code !== 'session_not_found') skipped.push({ sessionId, error: toErrorData(error) });
    }
  }

  const facts = countedOnce(sessions);
  return { ...reportOf(facts, calendar.timeZone), bySession: rowsBy(facts, 'sessionId'), skipped };
}
