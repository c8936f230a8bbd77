import { mayOverlap, type TLongOperation } from '@holdfast/interface/internal';
import { OWNER_DRIVER_ID } from '@holdfast/interface/session';
import { validatorOf } from '@holdfast/interface/tool';
import { toStoredFiles } from '../kernel/attachments.js';
import type { IExtras } from '../kernel/journal.js';
import { assertHasCode, assertIdle } from '../kernel/preconditions.js';
import { endIfLate, resultOfOperation } from '../steps/long/operation-end.js';
import { hidesEffect, isEffect, readAround } from './going-back.js';
import type { IChangeScope, TChange } from './operation.js';
import { attribute } from './queue-turn.js';

type TIntent = TLongOperation extends infer TEach
  ? TEach extends TLongOperation
    ? Omit<TEach, 'operationId' | 'origin'>
    : never
  : never;

/** An `afterTurn` hook that rewinds or clears through a handle waits for itself, and cannot be told from a slow one. */
const AFTER_TURN_WAIT = {
  limitMs: 10_000,
  error: {
    code: 'session_busy',
    message: 'An afterTurn hook has not finished. Try again, or if this request is its own, make it with context.call.',
  },
};

/** Stores an intent, which the turn loop carries out when it may, and waits for the result. */
export async function request<TResult>(
  scope: IChangeScope<TResult>,
  intent: TIntent,
  extras?: Pick<IExtras, 'blobs'>,
): Promise<TResult> {
  const { runtime, work: askedBy } = scope;
  const isAfterTurn = (): boolean => scope.state.ledger.ended.length > 0;
  if (intent.kind !== 'clear' || isAfterTurn()) assertHasCode(runtime);

  const operationId = runtime.environment.createId();
  const origin = attribute(scope, operationId, {});
  const operation = { ...intent, operationId, origin, askedBy };
  const stored = scope.begin([{ type: 'operation_requested', operation }], operationId, extras);

  if (isAfterTurn() && !mayOverlap(intent.kind, 'after_turn')) {
    void endIfLate(runtime, operationId, {
      ...AFTER_TURN_WAIT,
      isLate: ({ isStarted }) => !isStarted && isAfterTurn(),
    });
  }
  return (await Promise.all([resultOfOperation<TResult>(runtime, operationId), stored]))[0];
}

function assertHidesNoEffect(scope: IChangeScope<unknown>, checkpointId: string): Promise<void> {
  return readAround(scope, checkpointId, (entry, isAfter) => {
    if (isAfter && isEffect(scope.state, entry, scope.caller?.principal)) throw hidesEffect();
  });
}

export const rewind: TChange<'rewind'> = async ({ checkpointId, restoreFiles = false, keepEffects }, scope) => {
  if (keepEffects || scope.caller?.access === 'chat') await assertHidesNoEffect(scope, checkpointId);
  assertIdle(scope.state, 'rewind');
  return request(scope, { kind: 'rewind', checkpointId, restoreFiles });
};

export const clearHistory: TChange<'clearHistory'> = (_args, scope) => {
  assertIdle(scope.state, 'clear its history');
  return request(scope, { kind: 'clear' });
};

export const setCwd: TChange<'setCwd'> = ({ cwd }, scope) =>
  // A session that waits for its code has nothing to set up.
  scope.runtime.phase.is('needs_code')
    ? scope.commit([{ type: 'info_change', cwd }], null)
    : request(scope, { kind: 'move', cwd });

export const executeBash: TChange<'executeBash'> = ({ driverId = OWNER_DRIVER_ID, ...line }, scope) =>
  request(scope, { kind: 'shell', ...line, driverId });

export const skill: TChange<'skill'> = async (options, scope) => {
  const { name, args = '', outputSchema, driverId = OWNER_DRIVER_ID } = options;
  if (outputSchema) validatorOf(outputSchema, 'outputSchema');

  const { parts, blobs } = await toStoredFiles(options.attachments);
  const attachments = parts.length > 0 ? parts : undefined;
  return request(scope, { kind: 'skill', name, args, attachments, outputSchema, driverId }, { blobs });
};
