import { isRecord, signalKey } from '@holdfast/interface/internal';
import { createError } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';
import { problemWithSignal } from '../steps/tools/end-wait.js';
import type { TChange } from './operation.js';

/** Signals that may wait for a call to take them. */
const MAX_EARLY_SIGNALS = 100;

function sortKeys(_key: string, value: unknown): unknown {
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)))
    : value;
}

export const sendSignal: TChange<'sendSignal'> = async ({ key, payload, signalId: givenId }, scope) => {
  const identity = JSON.stringify(givenId === undefined ? { key, payload } : { key, givenId }, sortKeys);
  const signalId = await hashBlob(new TextEncoder().encode(identity));
  if (await scope.runtime.journal.findKey(signalKey(signalId))) return scope.commit([], null);

  const { turn, signals } = scope.state.ledger;
  const waits = (turn?.calls ?? []).flatMap(({ status, suspension }) =>
    status === 'suspended' && suspension ? [suspension.wait] : [],
  );
  const wait = waits.find((each) => each.type === 'signal' && each.key === key);

  const problem = wait && problemWithSignal(wait, payload);
  if (problem !== undefined)
    throw createError('invalid_argument', `Invalid payload for the signal "${key}": ${problem}. The call still waits.`);
  if (!wait && signals.length >= MAX_EARLY_SIGNALS)
    throw createError(
      'limit_reached',
      `${MAX_EARLY_SIGNALS} signals have come that no call waits for. Check their keys.`,
    );

  return scope.commit([{ type: 'signal_received', signalId, key, payload }], null);
};
