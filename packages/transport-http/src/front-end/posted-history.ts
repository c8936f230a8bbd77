import type { TMessage } from '@holdfast/interface/session';

/** No model here is known to have written a reply that a client posted. */
const UNKNOWN_MODEL = 'unknown';

/** The words of a message that a client holds. */
export interface IPostedText {
  id: string;
  role: string;
  text: string;
}

/** What the user and the assistant said, as a conversation to load. */
export function historyOf(posted: readonly IPostedText[]): TMessage[] {
  const messages = new Map<string, TMessage>();

  for (const { id, role, text } of posted) {
    if (text.trim() === '') continue;

    const content = [{ type: 'text' as const, text }];
    if (role === 'user') messages.set(id, { id, role, content });
    if (role === 'assistant') messages.set(id, { id, role, content, modelId: UNKNOWN_MODEL, finishReason: 'stop' });
  }

  return [...messages.values()];
}
