import { isRecord, signalKey, UNFIT_SIGNAL } from '@holdfast/interface/internal';
import type { TEntryDraft } from '@holdfast/interface/log';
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
  const earlier = await scope.runtime.journal.findKey(signalKey(signalId));
  if (earlier && earlier.result !== UNFIT_SIGNAL) return scope.commit([], { status: 'repeated' });

  const { turn, signals, missedSignals } = scope.state.ledger;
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

  // Unless a call is running that may be about to wait for it, it is the one that an earlier call gave up on.
  const received: TEntryDraft = { type: 'signal_received', signalId, key, payload };
  const isLate = !wait && missedSignals.includes(key) && !turn?.calls.some(({ status }) => status === 'running');
  if (!isLate) return scope.commit([received], { status: 'accepted' });

  return scope.commit(
    [received, { type: 'signal_refused', signalId, problem: 'its call had stopped waiting', isLate }],
    { status: 'late' },
  );
};
