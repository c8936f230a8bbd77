import type { IApproval, IStoreApprovalReport, IStoredApproval } from '@holdfast/interface/analytics';
import { ApprovalCollector } from './approvals.js';
import { Calendar } from './calendar.js';
import { type IStoreReportOptions, SessionReader, type TReadableStore } from './read-sessions.js';

type TSessions = ReadonlyMap<string, { collector: ApprovalCollector }>;

const keyOf = (sessionId: string, promptId: string): string => `${sessionId} ${promptId}`;
const isAllowed = ({ decision }: IApproval): boolean => decision === 'approved' || decision === 'edited';

/** A relayed answer names no principal. If a subagent was answered directly, that answer is the one that took effect. */
function isRelayOf(above: IApproval, below: IApproval): boolean {
  return below.by === undefined && isAllowed(above) === isAllowed(below);
}

/** Sessions can settle a request at the same moment, so one between two that decided it may only have closed it. */
function keyBelow({ from, promptId }: IApproval, sessions: TSessions): string | undefined {
  const passed = new Set<string>();

  for (let sessionId = from?.sessionId; sessionId !== undefined && !passed.has(sessionId); ) {
    const next = sessions.get(sessionId)?.collector.closedRelays.get(promptId);
    if (next === undefined) return keyOf(sessionId, promptId);

    passed.add(sessionId);
    sessionId = next;
  }
  return undefined;
}

/** Each subagent's request is in the log of every session above it too. This keeps the one where it was decided. */
function countedOnce(
  all: readonly IStoredApproval[],
  covered: ReadonlySet<string>,
  sessions: TSessions,
): IStoredApproval[] {
  const relayed = new Map(all.map((row) => [keyBelow(row, sessions), row]));
  const decided = new Set<string | undefined>(all.map(({ sessionId, promptId }) => keyOf(sessionId, promptId)));

  function whereDecided(row: IStoredApproval): IStoredApproval {
    const above = relayed.get(keyOf(row.sessionId, row.promptId));
    return above && isRelayOf(above, row) ? whereDecided(above) : row;
  }

  return all
    .filter(({ sessionId }) => covered.has(sessionId))
    .filter((row) => !decided.has(keyBelow(row, sessions)))
    .map(whereDecided);
}

/**
 * Who approved, denied or edited which call in a store. It takes no lock and runs nothing. A session that was named and
 * cannot be read is an error. Any other goes into `skipped`.
 */
export async function reportStoreApprovals(
  store: TReadableStore,
  { sessionIds, ...options }: IStoreReportOptions = {},
): Promise<IStoreApprovalReport> {
  const calendar = new Calendar(options);
  const reader = new SessionReader(store, () => new ApprovalCollector());
  await reader.readWithSubagents(sessionIds);
  const covered = new Set(reader.sessions.keys());

  // Only a parent's log says who answered the request of a subagent that was named by itself.
  await reader.readParents();
  const all = [...reader.sessions].flatMap(([sessionId, { collector }]) =>
    collector.approvals.map((approval) => ({ sessionId, ...approval })),
  );

  const approvals = countedOnce(all, covered, reader.sessions)
    .sort((first, second) => first.at - second.at)
    .filter(({ at }) => calendar.covers(calendar.dayOf(at)));
  return { approvals, skipped: reader.skipped };
}
