import type { ISessionState } from '@holdfast/interface/log';
import { createError, isHoldfastError } from '@holdfast/interface/session';
import type { Chat } from '../front-end/chat.js';
import { type IRunInput, isInConversation } from './run-input.js';

/** Each may cost a look in the log. */
const MAX_NEW_MESSAGES = 100;

/** The instructions are the server's. */
const UNREAD_ROLES = ['system', 'developer'];

/** A message that waits, or was blocked, cancelled or summarised, has a turn and is not in the conversation. */
async function wasSent(chat: Chat, state: ISessionState | undefined, messageId: string): Promise<boolean> {
  if (!state) return false;
  if (isInConversation(state, messageId)) return true;

  try {
    await chat.getTurn(messageId);
    return true;
  } catch (error) {
    if (isHoldfastError(error, 'turn_not_found')) return false;
    throw error;
  }
}

/** Joins the new messages at the end of a run's input under the last one's id, so that the model reads all before it acts. */
export async function joinNewMessages(chat: Chat, run: IRunInput): Promise<IRunInput> {
  const messages = run.messages.filter(({ role }) => !UNREAD_ROLES.includes(role));
  const unanswered = messages.slice(messages.findLastIndex(({ role }) => role !== 'user') + 1).reverse();
  const [last] = unanswered;
  if (!last || unanswered.length === 1) return { ...run, messages };

  const state = await chat.findState();
  const contents: unknown[] = [];

  for (const { id, content } of unanswered) {
    if (await wasSent(chat, state, id)) break;
    if (contents.unshift(content) > MAX_NEW_MESSAGES)
      throw createError('too_large', `A run may bring at most ${MAX_NEW_MESSAGES} new messages.`);
  }
  if (contents.length < 2) return { ...run, messages };

  const content = contents.flatMap((each) => (typeof each === 'string' ? { type: 'text', text: each } : each));
  return { ...run, messages: [...messages.slice(0, -contents.length), { ...last, content }] };
}
