import { principalOf } from '@holdfast/interface/host';
import { mayOverlap } from '@holdfast/interface/internal';
import { createError, fromErrorData } from '@holdfast/interface/session';
import { nextEntry } from '../kernel/next-entry.js';
import { assertHasCode, busyError } from '../kernel/preconditions.js';
import { originOfCompaction } from '../kernel/senders.js';
import type { TChange } from './operation.js';

export const compact: TChange<'compact'> = async (options, scope) => {
  const { runtime, state } = scope;
  const { turn, compaction, operations } = state.ledger;
  assertHasCode(runtime);

  if (compaction) throw createError('session_busy', 'A compaction is already under way. Wait for it to end.');
  if (!operations.every(({ kind }) => mayOverlap('compaction', kind))) throw busyError(state, 'compact');
  if (state.branch.messages.length === 0)
    throw createError('wrong_state', 'There are no messages, so there is nothing to compact.');

  const compactionId = runtime.environment.createId();
  runtime.senders.bind(originOfCompaction(state, { compactionId, by: principalOf(scope.caller) }), scope.sender);

  // It waits for the next tick, unless that tick may be waiting for it.
  const startsNow =
    turn !== undefined && (scope.work === 'turn' || turn.calls.some(({ status }) => status === 'running'));
  const intent = { compactionId, reason: 'manual' as const, ...options };

  const stored = scope.begin([
    startsNow ? { type: 'compact_start', ...intent, turnId: turn.turnId } : { type: 'compact_requested', ...intent },
  ]);
  const ended = nextEntry(
    runtime,
    (entry) =>
      (entry.type === 'compact' || entry.type === 'compact_failed') && entry.compactionId === compactionId && entry,
  );

  const [end] = await Promise.all([ended, stored]);
  if (end.type === 'compact_failed') throw fromErrorData(end.error);

  const { summary, tokensBefore, tokensAfter } = end;
  return scope.commit([], { summary, tokensBefore, tokensAfter });
};
