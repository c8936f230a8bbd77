import type { ISessionState, TEntryDraft } from '@holdfast/interface/log';
import type { TOperationArgs } from '@holdfast/interface/session';

/** Gives another session's outcome to the call that waits for it. If none does any more, there is nothing to store. */
export function answerWaitingCall(
  state: ISessionState,
  { callId, turnId, outcome }: TOperationArgs<'answerCall'>,
): TEntryDraft[] {
  const { turn } = state.ledger;
  const call = turn?.calls.find((candidate) => candidate.callId === callId && candidate.status === 'suspended');
  const wait = call?.suspension?.wait;
  if (!turn || !call || wait?.type !== 'turn' || wait.turnId !== turnId) return [];

  return [
    { type: 'tool_answered', turnId: turn.turnId, callId, toolName: call.toolName, result: { type: 'turn', outcome } },
  ];
}
