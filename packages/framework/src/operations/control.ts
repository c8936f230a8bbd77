import {
  cancelCompaction,
  cancelOperations,
  cancelTurns,
  endTurn,
  inSequence,
  turnEndKey,
  turnNotFound,
  withdrawAfter,
} from '@holdfast/interface/internal';
import type { ISessionState, TEntryDraft } from '@holdfast/interface/log';
import { originOf } from '@holdfast/interface/log';
import type { IErrorData } from '@holdfast/interface/session';
import { createError, type ITurn, toErrorData } from '@holdfast/interface/session';
import { notifyHooks } from '../kernel/hooks.js';
import { closedError } from '../kernel/phase.js';
import type { TParts } from '../kernel/session-runtime.js';
import { startJob } from '../kernel/start-job.js';
import { endIfLate } from '../steps/long/operation-end.js';
import { noteEndedTasks } from '../steps/tasks/reports.js';
import type { IChangeScope, TChange } from './operation.js';
import { isSendersOwn } from './queue-turn.js';
import { shutDownTasks } from './task-operations.js';

const ABORTED = { code: 'request_aborted', message: 'The operation was aborted before it had finished.' };

/**
 * Ends the long operations. A shell line that is running is told to stop, and ends itself with the output that it has.
 * A rewind that is running gets `graceMs` to finish, so that files and conversation go back together.
 */
function abortOperations(
  { runtime, work }: Pick<IChangeScope<unknown>, 'runtime' | 'work'>,
  state: ISessionState,
  error: IErrorData = ABORTED,
): TEntryDraft[] {
  const { jobs, environment } = runtime;
  const running = state.ledger.operations.filter(({ operationId }) => jobs.has(operationId));
  const spared = running.filter(({ kind }) => kind === 'shell' || (kind === 'rewind' && work !== 'rewind'));

  jobs.stop(({ isShell }) => isShell === true);
  for (const { operationId } of spared.filter(({ kind }) => kind === 'rewind')) {
    void endIfLate(runtime, operationId, { limitMs: environment.graceMs, error, isLate: () => true });
  }
  return cancelOperations(state, error, (operation) => !spared.includes(operation));
}

/** Ends the running turn or compaction, and keeps as much of a reply as has been streamed. */
function abortRunningTurn(runtime: TParts<'feed' | 'hasCutOffCall'>, state: ISessionState): TEntryDraft[] {
  const { turn } = state.ledger;
  if (!turn) return cancelCompaction(state);

  const ending = {
    result: { stopReason: 'aborted' as const },
    reply: runtime.feed.state.live,
    isCutOff: runtime.hasCutOffCall,
  };
  return endTurn(state, turn, ending);
}

/** Tells the `onAbort` hooks of the turn that was running in `before`. */
function notifyAbort(
  runtime: TParts<'journal' | 'jobs' | 'senders' | 'setup' | 'contextFor' | 'report' | 'credentials'>,
  before: ISessionState,
): void {
  const { turn } = before.ledger;
  if (!turn) return;

  const { turnId } = turn;
  startJob(runtime, { key: `abort:${turnId}`, isHook: true, origin: originOf(before, turnId, turn) }, async (scope) => {
    await runtime.journal.flush();
    await notifyHooks(runtime, 'onAbort', scope, (hook, context) => hook({ turnId }, context));
  });
}

/** Changes a turn that is waiting, or says why it cannot be changed. */
async function changeWaiting(
  scope: IChangeScope<null>,
  turnId: string,
  decide: (turn: ITurn) => TEntryDraft[],
): Promise<null> {
  const { queue, turn } = scope.state.ledger;
  const waiting = queue.find((candidate) => candidate.turnId === turnId);
  if (waiting) return scope.commit(decide(waiting), null);

  const isKnown = turn?.turnId === turnId || (await scope.runtime.journal.findKey(turnEndKey(turnId)));
  if (!isKnown) throw turnNotFound(scope.state, turnId);
  throw createError('turn_started', `Turn "${turnId}" is no longer waiting. If it is running, use inject or abort.`);
}

export const abort: TChange<'abort'> = ({ turnId }, scope) => {
  const { runtime, state } = scope;

  if (turnId !== undefined && turnId !== state.ledger.turn?.turnId) {
    return scope.commit(cancelTurns(state.ledger.queue.filter((turn) => turn.turnId === turnId)), null);
  }

  const operations = turnId === undefined ? abortOperations(scope, state) : [];

  const [ended] = state.ledger.ended;
  const isAwaited = state.ledger.queue.length > 0 || state.ledger.operations.some(({ isStarted }) => !isStarted);
  if (ended && !state.ledger.turn && !state.ledger.compaction && isAwaited) {
    // What holds the session up is an `afterTurn` hook.
    runtime.jobs.stop(({ key }) => key === `after:${ended.turnId}`);
    return scope.commit([...operations, { type: 'after_turn_done', turnId: ended.turnId }], null);
  }

  const stored = scope.commit([...operations, ...abortRunningTurn(runtime, state)], null);
  notifyAbort(runtime, state);
  return stored;
};

export const stop: TChange<'stop'> = ({ turnId }, scope) => {
  const { runtime, state } = scope;
  if (turnId !== undefined && turnId !== state.ledger.turn?.turnId) return scope.commit([], { withdrawn: [] });

  const { drafts, withdrawn } = withdrawAfter(state, [
    ...abortOperations(scope, state),
    ...abortRunningTurn(runtime, state),
  ]);
  const stored = scope.commit([...drafts, ...noteEndedTasks(state, runtime.environment.createId)], { withdrawn });
  notifyAbort(runtime, state);
  return stored;
};

export const updateTurn: TChange<'updateTurn'> = ({ turnId, input }, scope) =>
  changeWaiting(scope, turnId, (turn) => {
    // The new text would run with the credentials of whoever sent the old one.
    const isFromUser = turn.source === 'user';
    if (!isSendersOwn(scope, turn) || (scope.caller?.access === 'chat' && !isFromUser)) {
      throw createError('forbidden', `Turn "${turnId}" is another sender's. Submit a turn of your own instead.`);
    }
    return [{ type: 'turn_updated', turnId, input, isFromUser }];
  });

export const cancelTurn: TChange<'cancelTurn'> = ({ turnId }, scope) =>
  changeWaiting(scope, turnId, (turn) => cancelTurns([turn]));

export const cancelQueue: TChange<'cancelQueue'> = (_args, scope) =>
  scope.commit(cancelTurns(scope.state.ledger.queue), null);

export const shutdown: TChange<'shutdown'> = async (_args, scope) => {
  const { runtime, state } = scope;
  const stopEverything = inSequence(
    shutDownTasks,
    (current) => abortRunningTurn(runtime, current),
    (current) => abortOperations(scope, current, toErrorData(closedError(state.header.sessionId, 'shutdown'))),
    cancelCompaction,
    (current) => cancelTurns(current.ledger.queue),
  );

  const stored = scope.commit(stopEverything(state), null);
  notifyAbort(runtime, state);
  await Promise.all([stored, runtime.shutDown()]);
  return null;
};
