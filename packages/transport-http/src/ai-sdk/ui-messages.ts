import type { ISessionState } from '@holdfast/interface/log';
import { type IToolCallPart, textOf } from '@holdfast/interface/model';
import type { IAssistantMessage, IToolMessage, IUserMessage } from '@holdfast/interface/session';
import { type INotice, type TNotices, withNotices } from '@holdfast/transport/adapter';
import { callsOf, failureOf, reasoningOf } from '../front-end/follow-turn.js';
import { replyMessageId } from './request.js';

interface IUiMessage {
  id: string;
  role: 'user' | 'assistant';
  parts: object[];
}

function userParts(message: Pick<IUserMessage, 'content'>): object[] {
  const files = message.content.filter((part) => part.type === 'file');
  return [...files.map((data) => ({ type: 'data-attachment', data })), { type: 'text', text: textOf(message) }];
}

function toolPart({ callId, toolName, input }: IToolCallPart, result: IToolMessage): object {
  const part = { type: `tool-${toolName}`, toolCallId: callId, input, providerExecuted: true };

  if (result.status === 'ok') return { ...part, state: 'output-available', output: textOf(result) };
  return { ...part, state: 'output-error', errorText: failureOf(result) };
}

function replyParts(reply: IAssistantMessage, results: Map<string, IToolMessage>): object[] {
  const providerMetadata = { holdfast: { replyId: reply.id } };
  const prose = Object.entries({ reasoning: reasoningOf(reply), text: textOf(reply) })
    .filter(([, text]) => text !== '')
    .map(([type, text]) => ({ type, text, state: 'done', providerMetadata }));

  const tools = callsOf(reply).flatMap((call) => {
    const result = results.get(call.callId);
    return result ? [toolPart(call, result)] : [];
  });
  return [{ type: 'step-start' }, ...prose, ...tools];
}

function noticePart({ id, text }: INotice): object {
  return { type: 'text', text, state: 'done', providerMetadata: { holdfast: { replyId: id, isNotice: true } } };
}

/** The conversation as `useChat` starts from it. Calls that are still open come with the resumed stream. */
export function uiMessagesOf({ branch }: ISessionState, notices: TNotices): IUiMessage[] {
  const tools = branch.messages.filter((message) => message.role === 'tool');
  const results = new Map(tools.map((message) => [message.callId, message]));
  const messages = new Map<string, IUiMessage>();

  for (const message of withNotices(branch.messages, notices)) {
    const { turnId = message.id } = message;

    // What no person said reaches a `chat` caller as an empty message.
    if (message.role === 'user' && message.content.length > 0) {
      const id = messages.has(turnId) ? message.id : turnId;
      messages.set(id, { id, role: 'user', parts: userParts(message) });
    }
    if (message.role === 'assistant' || message.role === 'notice') {
      const id = replyMessageId(turnId);
      const added = message.role === 'notice' ? [noticePart(message)] : replyParts(message, results);
      const parts = [...(messages.get(id)?.parts ?? []), ...added];
      messages.set(id, { id, role: 'assistant', parts });
    }
  }
  return [...messages.values()];
}
