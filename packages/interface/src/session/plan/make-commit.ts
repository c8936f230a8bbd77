import { proposedPlan } from '../contract/plan.js';
import { keysOf } from '../log/commits.js';
import type { TEntry } from '../log/entries.js';
import type { ISummaryChange, TSessionStatus } from '../ports/listing.js';
import type { ICommit } from '../ports/store.js';
import { settingsOf } from '../state/settings.js';
import type { ISessionState } from '../state/state.js';
import { getWake } from './next-step.js';
import { isIdle } from './overlap.js';

/** Nobody answers a subagent's plan, since its parent gets only its reply. */
function hasPlanToAnswer(state: ISessionState): boolean {
  return !state.header.agent && proposedPlan(state) !== undefined && settingsOf(state).permissionMode === 'plan';
}

/** What a session is doing, as its listing shows it. */
export function statusOf(state: ISessionState): TSessionStatus {
  if (state.ledger.prompts.length > 0) return 'waiting';
  if (!isIdle(state)) return 'running';
  if (state.ledger.hasLastTurnFailed) return 'failed';
  return hasPlanToAnswer(state) ? 'waiting' : 'idle';
}

function summaryChange(before: ISessionState, after: ISessionState): ISummaryChange | undefined {
  const change: ISummaryChange = {};
  for (const field of ['name', 'preview', 'cwd'] as const) {
    if (after.info[field] !== before.info[field]) change[field] = after.info[field] ?? '';
  }

  const wakeAt = getWake(after);
  if (wakeAt !== getWake(before)) change.wakeAt = wakeAt;

  // The commits of format 1 have no status, so the first one after them says it, as the first of a log does.
  const isFirst = before.seq === 0 || after.formatVersion !== before.formatVersion;
  const status = statusOf(after);
  if (isFirst || status !== statusOf(before)) change.status = status;

  return Object.keys(change).length > 0 ? change : undefined;
}

/** What a commit is made from. `after` is `before` folded with the entries. */
export interface ICommitParts extends Pick<ICommit, 'id' | 'at' | 'keys' | 'blobs'> {
  before: ISessionState;
  after: ISessionState;
  entries: TEntry[];
}

/** Wraps entries for the store, with their keys and what they change in the listing. */
export function makeCommit({ id, at, before, after, entries, keys = [], blobs = [] }: ICommitParts): ICommit {
  const allKeys = [...keysOf(entries), ...keys];
  const summary = summaryChange(before, after);

  return {
    seq: before.seq + 1,
    id,
    at,
    entries,
    ...(allKeys.length > 0 && { keys: allKeys }),
    ...(blobs.length > 0 && { blobs }),
    ...(summary && { summary }),
  };
}
