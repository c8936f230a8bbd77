import type { IErrorData } from '../base/errors.js';
import { keysOf } from '../session/log/commits.js';
import { stampEntries, type TEntry, type TEntryDraft } from '../session/log/entries.js';
import { APP_PRINCIPAL, FORMAT_VERSION, type ISessionHeader } from '../session/log/header.js';
import { closePrompt } from '../session/plan/end-call.js';
import { cancelTasks } from '../session/plan/end-task.js';
import { cancelCompaction, endTurn, settleTurn } from '../session/plan/end-turn.js';
import { makeCommit } from '../session/plan/make-commit.js';
import { cancelOperations } from '../session/plan/overlap.js';
import { inSequence } from '../session/plan/sequence.js';
import { upgradeFormat } from '../session/plan/upgrade-format.js';
import type { ILogGap } from '../session/ports/maintenance.js';
import type { ICommit } from '../session/ports/store.js';
import { fold } from '../session/state/fold.js';
import { type ISessionState, initialState } from '../session/state/state.js';
import { blobsAfterGap, readEntries } from './verify.js';

const DAMAGED: IErrorData = {
  code: 'turn_damaged',
  message:
    'Part of the log was lost, so this turn was ended by a repair. Check what it did before you submit it again.',
};

/** Steering is left out, because the commit that showed it to the model may be among those lost. */
function endRunningTurn(state: ISessionState): TEntryDraft[] {
  const { turn } = state.ledger;
  if (!turn) return [];

  const calls = turn.calls.map((call) => ({ ...call, status: 'running' as const }));
  return endTurn(state, { ...turn, calls, steering: [] }, { result: { error: DAMAGED }, isCutOff: true });
}

const endEverything = inSequence(
  endRunningTurn,
  cancelCompaction,
  (state) => cancelTasks(state),
  (state) => cancelOperations(state, DAMAGED),
  ({ ledger }) => [
    ...ledger.queue.flatMap((turn) => settleTurn(turn, { status: 'failed', error: DAMAGED, usage: {} })),
    ...ledger.prompts.map(closePrompt),
  ],
);

/** Stands in for the lost submission of a turn that starts in these entries, so that it too gets an outcome. */
function queueUnknownTurns({ ledger }: ISessionState, entries: TEntry[]): TEntryDraft[] {
  const queued = [...ledger.queue, ...entries.filter((entry) => entry.type === 'turn_queued')];

  return entries
    .filter((entry) => entry.type === 'turn_start')
    .filter(({ turnId }) => queued.every((turn) => turn.turnId !== turnId))
    .map(({ turnId, source, driverId }) => ({ type: 'turn_queued', turnId, input: '', source, driverId }));
}

/** Stands in for a header that cannot be read. Only the app can see a session whose owner is unknown. */
export function blankHeader(sessionId: string): ISessionHeader {
  return { formatVersion: FORMAT_VERSION, sessionId, createdAt: 0, owner: APP_PRINCIPAL, metadata: {} };
}

/**
 * Turns what a store can still read into a whole log. Every readable commit is kept, each gap is marked, and
 * unfinished turns fail, so that nothing runs again. Commits after the first gap get new numbers and ids.
 * Throws `session_unsupported` if the log has entries from a newer version.
 */
export async function* repairLog(
  header: ISessionHeader,
  readable: AsyncIterable<ICommit | ILogGap>,
): AsyncGenerator<ICommit> {
  const now = Date.now();
  let state = initialState(header);
  let isDamaged = false;

  function commitOf(entries: TEntry[], rest: Pick<ICommit, 'at' | 'keys' | 'blobs'>): ICommit {
    const before = state;
    state = fold(before, entries);
    return makeCommit({ ...rest, id: crypto.randomUUID(), before, after: state, entries });
  }

  function* add(drafts: TEntryDraft[]): Generator<ICommit> {
    if (drafts.length > 0) yield commitOf(stampEntries(drafts, state.seq, now), { at: now });
  }

  function* keep(commit: ICommit, entries: TEntry[]): Generator<ICommit> {
    // Another turn starts here, so the end of the one that seems to be running was lost.
    const boundary = entries.find(
      (entry) =>
        entry.type === 'turn_start' || (entry.type === 'turn_end' && entry.turnId === state.ledger.turn?.turnId),
    );
    if (boundary?.type === 'turn_start') yield* add(endRunningTurn(state));
    yield* add(queueUnknownTurns(state, entries));

    const derivedKeys = new Set(keysOf(entries).map(({ key }) => key));
    const keys = commit.keys?.filter(({ key }) => !derivedKeys.has(key));
    const renumbered = entries.map((entry, index) => ({ ...entry, seq: state.seq + index + 1 }));
    yield commitOf(renumbered, { at: commit.at, keys, blobs: blobsAfterGap(commit, entries) });
  }

  for await (const item of readable) {
    const content = 'entries' in item ? readEntries(header.sessionId, item) : item;

    if (!Array.isArray(content)) {
      isDamaged = true;
      yield* add([...upgradeFormat(state), { type: 'gap', location: content.location, problem: content.problem }]);
    } else if ('entries' in item && isDamaged) {
      yield* keep(item, content);
    } else if ('entries' in item) {
      state = fold(state, content);
      yield item;
    }
  }

  if (isDamaged) yield* add(endEverything(state));
}
