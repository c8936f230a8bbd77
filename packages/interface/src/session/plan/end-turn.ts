import type { IErrorData } from '../../base/errors.js';
import { type TJson, toJson } from '../../base/json.js';
import { isBlank } from '../../base/text.js';
import { type TReplyPart, textOf } from '../../model/content.js';
import { addUsage } from '../../model/usage.js';
import type { TEntryDraft } from '../log/entries.js';
import { type IAssistantMessage, OWNER_DRIVER_ID } from '../log/messages.js';
import type { IOutboxItem } from '../log/suspension.js';
import type { ITurn, TStopReason, TTurnOutcome } from '../log/turns.js';
import { activeModelOf } from '../state/settings.js';
import type { IActiveTurn, ILiveReply, IOpenCall, ISessionState } from '../state/state.js';
import { callResult, closePrompt, type ICallEnding, noteEnding } from './end-call.js';
import { cancelTasks } from './end-task.js';

/** After these, repeating a turn at once would go against the user, or fail in the same way. */
const ENDS_REPEATING: readonly TStopReason[] = [
  'aborted',
  'interrupted',
  'refusal',
  'repeated_failure',
  'budget_spent',
];

/** Why and how a running turn ends. */
export interface ITurnEnding {
  result: { stopReason: TStopReason; output?: TJson } | { error: IErrorData };
  /** The reply that was being streamed, to keep as much of it as there is. */
  reply?: ILiveReply;
  /** Whether the process that started the running calls has gone, so that nobody knows how they ended. */
  isCutOff?: boolean;
}

/** Stores a turn's outcome, and sends it to the call or the task in another session that waits for it. */
export function settleTurn({ turnId, peer }: ITurn, outcome: TTurnOutcome): TEntryDraft[] {
  const end: TEntryDraft = { type: 'turn_end', turnId, outcome };
  if (!peer || (peer.callId ?? peer.taskId) === undefined) return [end];

  const { sessionId: to, callId = '', taskId } = peer;
  const answer: Pick<IOutboxItem, 'operation' | 'args'> =
    taskId === undefined
      ? { operation: 'answerCall', args: { callId, turnId, outcome: toJson(outcome) } }
      : { operation: 'reportTask', args: { taskId, outcome: toJson(outcome) } };
  return [end, { type: 'outbox_added', item: { itemId: `${turnId}.outcome`, to, ...answer } }];
}

/** Leaves a session nothing with which to wake itself. */
export function endBackgroundWork(state: ISessionState): TEntryDraft[] {
  const { tasks, queue } = state.ledger;
  const taskIds = tasks.filter((task) => task.isUnreported).map((task) => task.taskId);

  return [
    ...cancelTasks(state),
    ...(taskIds.length > 0 ? [{ type: 'tasks_reported' as const, taskIds }] : []),
    ...cancelTurns(queue.filter((turn) => turn.source === 'agent-wakeup')),
  ];
}

/**
 * The tasks that end with a turn: the agents in its foreground, and, if it was stopped or failed, the task that
 * would otherwise repeat it at once.
 */
function endTasksWith(state: ISessionState, { turnId }: ITurn, goesOn: boolean): TEntryDraft[] {
  return cancelTasks(state, (task) => {
    if (task.kind === 'agent') return task.turnId === turnId;
    return task.kind === 'scheduled' && task.nextAt === null && task.lastTurnId === turnId && !goesOn;
  });
}

function partialReply(state: ISessionState, turn: IActiveTurn, reply?: ILiveReply): IAssistantMessage | undefined {
  if (turn.phase !== 'model' || reply?.messageId !== turn.messageId || reply.attempt !== turn.attempt) return undefined;

  const parts = [
    { type: 'thinking', text: reply.thinking },
    { type: 'text', text: reply.text },
  ] satisfies TReplyPart[];

  return {
    id: turn.messageId,
    turnId: turn.turnId,
    role: 'assistant',
    content: parts.filter((part) => part.text !== ''),
    modelId: activeModelOf(state)?.id ?? '',
    finishReason: 'interrupted',
    usage: { modelCalls: 1 },
  };
}

function endingOf({ status }: IOpenCall, isCutOff: boolean): ICallEnding {
  if (status === 'running') return noteEnding(isCutOff ? 'outcome_unknown' : 'interrupted');
  return noteEnding(status === 'suspended' || status === 'answered' ? 'interrupted' : 'not_started');
}

/** Stops the turn that a call gave to another session, since nobody waits for it any more. */
export function recallDelegated({ status, suspension }: IOpenCall): TEntryDraft[] {
  if (status !== 'suspended' || suspension?.wait.type !== 'turn') return [];

  const { sessionId: to, turnId } = suspension.wait;
  return [{ type: 'outbox_added', item: { itemId: `${turnId}.abort`, to, operation: 'abort', args: { turnId } } }];
}

function requeue({ origin, ...message }: IActiveTurn['steering'][number]): TEntryDraft {
  const attachments = message.content.filter((part) => part.type === 'file');

  return {
    type: 'turn_queued',
    turnId: message.id,
    input: textOf(message),
    ...(attachments.length > 0 && { attachments }),
    origin,
    by: origin?.principal,
    source: message.source ?? 'user',
    driverId: message.driverId ?? OWNER_DRIVER_ID,
  };
}

/** Gives up the compaction that is waiting or under way, if there is one. The old context stands. */
export function cancelCompaction({ ledger: { compaction, turn } }: ISessionState): TEntryDraft[] {
  if (!compaction) return [];

  const { compactionId, reason } = compaction;
  const error = { code: 'compaction_failed', message: 'The compaction was aborted, so the conversation is unchanged.' };
  return [{ type: 'compact_failed', compactionId, reason, turnId: turn?.turnId, error }];
}

/**
 * The one way in which a running turn ends. Each call gets a result, each prompt closes, and steering that the
 * model has not seen becomes a turn of its own.
 */
export function endTurn(state: ISessionState, turn: IActiveTurn, ending: ITurnEnding): TEntryDraft[] {
  const { turnId, tick, warnings } = turn;
  const { result, isCutOff = false } = ending;

  const partial = partialReply(state, turn, ending.reply);
  const partialText = partial ? textOf(partial) : '';
  const response = isBlank(partialText) ? turn.response : partialText;
  const usage = addUsage(turn.usage, partial?.usage ?? {});

  const drafts: TEntryDraft[] = state.ledger.prompts.filter((prompt) => prompt.turnId === turnId).map(closePrompt);
  if (partial) drafts.push({ type: 'agent_message', turnId, message: partial });

  for (const call of turn.calls) {
    drafts.push(callResult(turnId, call, endingOf(call, isCutOff)), ...recallDelegated(call));
  }

  if (state.ledger.compaction?.isStarted) drafts.push(...cancelCompaction(state));

  if (tick > 0 && turn.phase !== 'between') {
    drafts.push({ type: 'tick_end', turnId, tick, usage: addUsage(turn.tickUsage, partial?.usage ?? {}) });
  }

  const outcome: TTurnOutcome =
    'error' in result
      ? { status: 'failed', error: result.error, usage }
      : { status: 'finished', ...result, response, usage, ...(warnings.length > 0 && { warnings }) };

  // Whatever a subagent did after its answer, nobody would see, be asked about or be able to cancel.
  if (state.header.agent?.taskId === turnId)
    return [...drafts, ...endBackgroundWork(state), ...settleTurn(turn, outcome)];

  const goesOn = outcome.status === 'finished' && !ENDS_REPEATING.includes(outcome.stopReason);
  drafts.push(...endTasksWith(state, turn, goesOn));

  return [...drafts, ...settleTurn(turn, outcome), ...turn.steering.map(requeue)];
}

/** Cancels turns that are waiting. */
export function cancelTurns(turns: readonly ITurn[]): TEntryDraft[] {
  return turns.flatMap((turn) => settleTurn(turn, { status: 'not_run', reason: 'cancelled' }));
}
