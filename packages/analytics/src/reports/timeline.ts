import { fold, type ISessionState, initialState, type TEntry } from '@holdfast/interface/log';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { activitiesIn, type IActivity } from './activity.js';

const EMPTY = initialState({ formatVersion: FORMAT_VERSION, sessionId: 'log', createdAt: 0, owner: '', metadata: {} });

/** Whether the entry says that the process which ran the turn had died. */
function tellsOfCrash(entry: TEntry): boolean {
  if (entry.type === 'turn_resumed') return entry.afterCrash;
  if (entry.type !== 'turn_end') return false;

  const { outcome } = entry;
  if (outcome.status === 'failed') return ['turn_crashed', 'turn_damaged'].includes(outcome.error.code);
  return outcome.status === 'finished' && outcome.stopReason === 'interrupted';
}

/** Whether the entry is one that a new process cannot write before it has told of a crash. */
function provesLife(entry: TEntry): boolean {
  switch (entry.type) {
    case 'tool_end':
      return ['ok', 'error', 'denied'].includes(entry.message.status);
    case 'turn_end':
      return entry.outcome.status !== 'not_run';
    case 'usage_added':
      return entry.modelCall !== undefined;
    case 'tick_start':
    case 'agent_message':
    case 'retry':
    case 'compact':
    case 'tool_start':
    case 'tool_suspended':
    case 'permission_request':
    case 'turn_suspended':
    case 'turn_resumed':
      return true;
    default:
      return false;
  }
}

function asOffline(activity: IActivity): IActivity {
  const { kind, from, to, driverId } = activity;
  return kind === 'waitingMs' ? activity : { kind: 'offlineMs', from, to, driverId };
}

/**
 * Turns entries into activities. A crash shows only once the session is opened again, and other entries may come
 * first, so an activity is held back until the log says whether a process lived through it.
 */
export class Timeline {
  #state = EMPTY;
  #now = -Infinity;
  #unsettled: IActivity[] = [];

  /** The state after the entries so far, without its conversation. */
  get state(): ISessionState {
    return this.#state;
  }

  /** The activities up to the last entry that are still held back. */
  get unsettled(): readonly IActivity[] {
    return this.#unsettled;
  }

  /** Gives the activities that this entry settles. */
  add(entry: TEntry): IActivity[] {
    // A clock that is set back must not make a moment count twice.
    const now = Math.max(this.#now, entry.at);
    this.#unsettled.push(...activitiesIn(this.#state, this.#now, now), ...this.#summaryBetweenTurns(entry));
    this.#now = now;
    this.#state = { ...fold(this.#state, [entry]), branch: EMPTY.branch };

    if (tellsOfCrash(entry) || entry.type === 'gap') return this.#unsettled.splice(0).map(asOffline);
    return provesLife(entry) ? this.#unsettled.splice(0) : [];
  }

  /** Outside a turn nothing records a crash, so only the call's own times can be trusted. */
  #summaryBetweenTurns(entry: TEntry): IActivity[] {
    if (entry.type !== 'usage_added' || !entry.modelCall || this.#state.ledger.turn) return [];

    const { modelId, startedAt } = entry.modelCall;
    return [{ kind: 'modelMs', modelId, from: startedAt, to: entry.at }];
  }
}
