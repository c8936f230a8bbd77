import { endTurn } from '@holdfast/interface/internal';
import type { IActiveTurn, ISessionState, TEntryDraft } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import {
  describeIssues,
  jsonSchema,
  messageOf,
  type TCreateId,
  type TJson,
  type TJsonObject,
  type TStopReason,
} from '@holdfast/interface/session';
import { storedValidator } from '../../kernel/stored-validator.js';

/** How often the model is asked again for a reply that fits. */
const MAX_REJECTIONS = 2;

/** Asks in the message, not through the provider's JSON mode: that works with tools everywhere, and keeps the cache. */
export function outputRequest(schema: TJsonObject): string {
  return `Your final reply must be nothing but JSON that fits this JSON Schema:\n${JSON.stringify(schema)}`;
}

function readOutput(text: string, schema: TJsonObject): { output: TJson } | { problem: string } {
  const json = /^```(?:json)?[^\S\n]*\n(.*)\n```$/s.exec(text.trim())?.[1] ?? text;

  try {
    const output = jsonSchema.parse(JSON.parse(json));
    const { error } = storedValidator(schema, 'outputSchema').safeParse(output);
    return error ? { problem: describeIssues(error) } : { output };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** Ends a turn that has nothing left to do, unless its reply must fit a schema and is worth asking for again. */
export function finishTurn(
  state: ISessionState,
  turn: IActiveTurn,
  stopReason: TStopReason,
  createId: TCreateId,
): TEntryDraft[] {
  const { turnId, outputSchema } = turn;
  const hasReplied = stopReason === 'completed' || stopReason === 'empty_reply';
  if (!outputSchema || !hasReplied) return endTurn(state, turn, { result: { stopReason } });

  const lastReply = state.branch.messages.findLast((message) => message.role === 'assistant');
  const read = readOutput(lastReply ? textOf(lastReply) : '', outputSchema);
  if ('output' in read) return endTurn(state, turn, { result: { stopReason, ...read } });

  const { problem } = read;
  if (turn.outputRejections >= MAX_REJECTIONS) {
    const error = { code: 'output_invalid', message: `The reply does not fit outputSchema: ${problem}.` };
    return endTurn(state, turn, { result: { error } });
  }

  const text = `That reply does not fit the schema: ${problem}. Reply again, with nothing but the JSON.`;
  const message = {
    id: createId(),
    turnId,
    role: 'user' as const,
    content: [{ type: 'text' as const, text, isContext: true }],
  };
  return [
    { type: 'output_rejected', turnId, problem },
    { type: 'user_message', turnId, message },
  ];
}
