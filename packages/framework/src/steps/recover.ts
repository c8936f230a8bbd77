import { cancelCompaction, cancelOperations, cancelTurns, endTurn, inSequence } from '@holdfast/interface/internal';
import { type ISessionState, nextStep, settingsOf, type TEntryDraft } from '@holdfast/interface/log';
import type { IErrorData } from '@holdfast/interface/session';

/** A turn that has taken its process down this often, with no call finished in between, fails. */
const MAX_CRASHES = 3;

const CRASHED = {
  code: 'turn_crashed',
  message: `The process died ${MAX_CRASHES} times during this turn, so it was given up. Find the cause before you submit it again.`,
};

const INTERRUPTED = { code: 'request_interrupted', message: 'The operation was interrupted by a restart.' };

const interrupt = inSequence(
  (state) =>
    state.ledger.turn
      ? endTurn(state, state.ledger.turn, { result: { stopReason: 'interrupted' }, isCutOff: true })
      : [],
  cancelCompaction,
  // The loop ends a shell line that had started, and tells the model.
  (state) => cancelOperations(state, INTERRUPTED, ({ kind, isStarted }) => !(kind === 'shell' && isStarted)),
  (state) => cancelTurns(state.ledger.queue),
);

/** What to store on opening a session. The loop does the rest of recovery in its ordinary way. */
export function recoverTurn(state: ISessionState, now: number): TEntryDraft[] {
  if (settingsOf(state).onRestart === 'interrupt') return interrupt(state);

  const { turn } = state.ledger;
  if (!turn) return [];
  if (turn.isSuspended) return [{ type: 'turn_resumed', turnId: turn.turnId, afterCrash: false }];
  if (nextStep(state, now).type === 'wait') return [];

  if (turn.crashes + 1 >= MAX_CRASHES) return endTurn(state, turn, { result: { error: CRASHED }, isCutOff: true });
  return [{ type: 'turn_resumed', turnId: turn.turnId, afterCrash: true }];
}

/** What to store on letting go of a session, so that the next opening does not take it for a crash. */
export function suspendTurn(state: ISessionState): TEntryDraft[] {
  const { turn } = state.ledger;
  const waitsForSomeone = nextStep(state, Number.MAX_VALUE).type === 'wait';

  return turn && !turn.isSuspended && !waitsForSomeone ? [{ type: 'turn_suspended', turnId: turn.turnId }] : [];
}

/** What to tell of an unfinished write that opening a log has set aside. */
export function describeTornTail(sessionId: string, { bytes, keptAt }: { bytes: number; keptAt?: string }): string {
  return (
    `Session "${sessionId}" ended in an unfinished write of ${bytes} bytes, which had not been acknowledged. ` +
    `It was set aside${keptAt ? ` in ${keptAt}` : ''}.`
  );
}

/**
 * Ends the work whose result the store may have refused, which would otherwise be done, and paid for, again and again. A
 * turn is left to its count of crashes.
 */
export function giveUpWork(state: ISessionState, error: IErrorData): TEntryDraft[] {
  const { turn, ended } = state.ledger;

  return [
    ...(turn ? [] : cancelCompaction(state)),
    ...cancelOperations(state, error, ({ kind, isStarted }) => isStarted === true && kind !== 'shell'),
    ...ended.slice(0, 1).map(({ turnId }) => ({ type: 'after_turn_done' as const, turnId })),
  ];
}
