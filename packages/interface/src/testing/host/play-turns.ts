import { createError, toErrorData } from '../../base/errors.js';
import { isBlank } from '../../base/text.js';
import type { IModel } from '../../model/model.js';
import type { TEntryDraft } from '../../session/log/entries.js';
import type { IUserMessage } from '../../session/log/messages.js';
import type { ITurn } from '../../session/log/turns.js';
import { judgeCall } from '../../session/permissions/judge.js';
import { callResult } from '../../session/plan/end-call.js';
import { endTurn } from '../../session/plan/end-turn.js';
import { nextStep, type TStep } from '../../session/plan/next-step.js';
import { activeModelOf, policyOf } from '../../session/state/settings.js';
import type { IActiveTurn, IOpenCall, ISessionState } from '../../session/state/state.js';
import { playReply } from './play-reply.js';
import type { SessionLog } from './session-log.js';

/** The message that a turn or an injection puts in the conversation. */
export function userMessageOf({ turnId, input, attachments = [], source, driverId }: ITurn): IUserMessage {
  const text = isBlank(input) ? [] : [{ type: 'text' as const, text: input }];
  return { id: crypto.randomUUID(), turnId, role: 'user', content: [...text, ...attachments], source, driverId };
}

/** No tool runs. Each call is judged as one that executes, and succeeds if it is allowed. */
function playCall(state: ISessionState, turnId: string, call: IOpenCall): TEntryDraft[] {
  const { callId, toolName, input } = call;
  const about = { turnId, callId, toolName, input };
  const verdict = judgeCall(policyOf(state), { name: toolName, effect: 'execute' });

  if (verdict.decision === 'deny') return [callResult(turnId, call, { status: 'denied', content: verdict.reason })];

  if (verdict.decision === 'ask' && call.status === 'pending') {
    const request = { promptId: crypto.randomUUID(), subjects: [], grants: verdict.grants };
    return [{ type: 'permission_request', effect: 'execute', ...about, ...request }];
  }

  return [{ type: 'tool_start', ...about }, callResult(turnId, call, { status: 'ok', content: `Ran ${toolName}.` })];
}

/** It has no default case, so that a new kind of step does not compile until it is played here. */
function decide(state: ISessionState, step: TStep): TEntryDraft[] {
  switch (step.type) {
    case 'start_turn':
      return [{ type: 'turn_start', turnId: step.turn.turnId, source: step.turn.source, driverId: step.turn.driverId }];
    case 'open_turn':
      return [{ type: 'user_message', turnId: step.turn.turnId, message: userMessageOf(step.turn) }];
    case 'show_steering':
      return step.turn.steering.map((message) => ({ type: 'user_message', turnId: step.turn.turnId, message }));
    case 'start_tick':
      return [
        { type: 'tick_start', turnId: step.turn.turnId, tick: step.turn.tick + 1, messageId: crypto.randomUUID() },
      ];
    case 'run_tools':
      return step.calls.flatMap((call) => playCall(state, step.turn.turnId, call));
    case 'end_tick':
      return [{ type: 'tick_end', turnId: step.turn.turnId, tick: step.turn.tick, usage: step.turn.tickUsage }];
    case 'finish':
      return endTurn(state, step.turn, { result: { stopReason: step.stopReason } });
    case 'add_notes':
      return state.ledger.notes.map((message) => ({ type: 'user_message', message }));
    case 'after_turn':
      return [{ type: 'after_turn_done', turnId: step.turnId }];

    // Tasks and compactions come only from entries that a test has pushed, and that test ends them.
    case 'report_tasks':
    case 'start_compaction':
    case 'compact':
    case 'call_model':
    case 'wait':
      return [];
  }
}

/** Gives a function that does whatever is due in a session, until it has to wait for the model or a person. */
export function createTurnPlayer(log: SessionLog, models: readonly IModel[]): () => void {
  let streaming: { messageId: string; controller: AbortController } | undefined;

  async function askActiveModel(turn: IActiveTurn, signal: AbortSignal): ReturnType<typeof playReply> {
    const model = models.find(({ id }) => id === activeModelOf(log.state)?.id);
    if (!model) throw createError('capability_unavailable', 'The host double does not have the active model.');
    return playReply(log, model, turn, signal);
  }

  async function callModel(turn: IActiveTurn): Promise<void> {
    const controller = new AbortController();
    streaming = { messageId: turn.messageId, controller };

    const [reply] = await Promise.allSettled([askActiveModel(turn, controller.signal)]);
    const current = log.state.ledger.turn;
    if (current?.messageId !== turn.messageId) return;

    log.append(
      reply.status === 'fulfilled'
        ? [{ type: 'agent_message', turnId: turn.turnId, message: reply.value }]
        : endTurn(log.state, current, { result: { error: toErrorData(reply.reason, 'model_failed') } }),
    );
    play();
  }

  function play(): void {
    if (streaming?.messageId !== log.state.ledger.turn?.messageId) streaming?.controller.abort();

    for (;;) {
      const step = nextStep(log.state, Number.MAX_SAFE_INTEGER);
      if (step.type === 'call_model' && streaming?.messageId !== step.turn.messageId) void callModel(step.turn);
      if (log.append(decide(log.state, step)).length === 0) return;
    }
  }

  return play;
}
