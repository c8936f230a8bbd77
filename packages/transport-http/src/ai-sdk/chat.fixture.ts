import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  validateUIMessages,
} from 'ai';
import { expect, vi } from 'vitest';
import { bearer } from '../front-end/shop.fixture.js';

export const until = (check) => vi.waitUntil(check, { timeout: 50_000, interval: 5 });

/** What `useChat` wraps, with plain state in place of React's. */
export function openChat(url, messages = [], token = undefined) {
  const state = {
    status: 'ready',
    messages,
    pushMessage: (message) => state.messages.push(structuredClone(message)),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    snapshot: (value) => structuredClone(value),
  };

  const transport = new DefaultChatTransport({ api: `${url}/v1/ai-sdk`, headers: bearer(token) });
  const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses;
  return new (class extends AbstractChat {})({ id: 'chat', state, transport, sendAutomaticallyWhen });
}

export async function reload(url, token) {
  const response = await fetch(`${url}/v1/ai-sdk/chat/messages`, { headers: bearer(token) });
  return openChat(url, await validateUIMessages({ messages: await response.json() }), token);
}

export const shown = (chat) =>
  chat.lastMessage.parts
    .filter(({ type }) => type !== 'step-start')
    .map((part) => part.text ?? part.output ?? part.state);

export async function answer(chat, approved, reason) {
  const { approval } = chat.lastMessage.parts.find(({ state }) => state === 'approval-requested');
  await chat.addToolApprovalResponse({ id: approval.id, approved, reason });
  await until(() => chat.error || (chat.status === 'ready' && !shown(chat).includes('approval-responded')));
  expect(chat.error).toBeUndefined();
}
