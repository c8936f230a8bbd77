import { type ISessionState, isIdle, settingsOf } from '@holdfast/interface/log';
import { createError, type TTurnStatus } from '@holdfast/interface/session';
import type { TParts } from './session-runtime.js';

/** Says why a turn waits after a restart, and what ends the wait. */
export function describeLostContext(turnId: string): string {
  return (
    `Turn "${turnId}" waits for the context that it was sent with, which a restart has lost. Open the session with the same ` +
    'senderId or an equal context, submit that turnId again on a handle whose context it should get, or abort it.'
  );
}

/** Throws unless the session has the code that it needs in order to run anything. */
export function assertHasCode({ phase, journal, senders }: TParts<'phase' | 'journal' | 'senders'>): void {
  const { header, ledger } = journal.head;

  if (phase.is('needs_code')) {
    const message =
      `Session "${header.sessionId}" waits for the model, tools or callbacks that it had, which this app does not give it. ` +
      'Pass them to app.session again, or supply them with the configure option of createApp.';
    throw createError('session_needs_options', message);
  }

  if (ledger.turn && senders.isLost(ledger.turn.origin)) {
    throw createError('session_needs_options', describeLostContext(ledger.turn.turnId));
  }
}

/** The error for something that cannot be done beside the session's work. */
export function busyError({ header }: ISessionState, action: string): Error {
  return createError(
    'session_busy',
    `Session "${header.sessionId}" must be idle to ${action}. Wait for its work, or abort it.`,
  );
}

/** Throws `session_busy` unless the session is idle. */
export function assertIdle(state: ISessionState, action: string): void {
  if (!isIdle(state)) throw busyError(state, action);
}

/** What a newcomer is told if the queue is full. */
export function dropIfFull(state: ISessionState, turnId: string): TTurnStatus | undefined {
  const { turn, queue } = state.ledger;
  const isBusy = turn !== undefined || queue.length > 0;
  if (!isBusy || queue.length < settingsOf(state).maxQueue) return undefined;

  return { status: 'ended', turnId, outcome: { status: 'not_run', reason: 'dropped' }, messages: [] };
}
