import { type IToolCallPart, textOf } from '@holdfast/interface/model';
import type { IAssistantMessage, ISessionState, IToolMessage, IUserMessage } from '@holdfast/interface/session';
import { callsOf, reasoningOf } from '../front-end/follow-turn.js';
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
  return { ...part, state: 'output-error', errorText: textOf(result) };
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

/** The conversation as `useChat` starts from it. Calls that are still open come with the resumed stream. */
export function uiMessagesOf({ branch }: ISessionState): IUiMessage[] {
  const tools = branch.messages.filter((message) => message.role === 'tool');
  const results = new Map(tools.map((message) => [message.callId, message]));
  const messages = new Map<string, IUiMessage>();

  for (const message of branch.messages) {
    const { turnId = message.id } = message;

    if (message.role === 'user') {
      const id = messages.has(turnId) ? message.id : turnId;
      messages.set(id, { id, role: 'user', parts: userParts(message) });
    }
    if (message.role === 'assistant') {
      const id = replyMessageId(turnId);
      const parts = [...(messages.get(id)?.parts ?? []), ...replyParts(message, results)];
      messages.set(id, { id, role: 'assistant', parts });
    }
  }
  return [...messages.values()];
}
