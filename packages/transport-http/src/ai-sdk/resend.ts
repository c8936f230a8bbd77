import type { ISessionState } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import { createError, isHoldfastError, type TTurnStatus } from '@holdfast/interface/session';
import { createNotice } from '@holdfast/transport/adapter';
import type { Chat, TSaid } from '../front-end/chat.js';

/** An edit or a retry keeps its message's id, and is a new turn. That turn's id is the message's with this after it. */
const TRY_SUFFIX = /:try:\d+$/;

const KEPT_REPLY = 'This cannot be tried again, so the reply stands. Send a new message.';

/** A message that a page sends once more. */
export interface IResent {
  messageId: string;
  said: TSaid;
  /** Whether the page asks for another reply to the same words. */
  isRetry: boolean;
}

function firstIdOf(id: string): string {
  return id.replace(TRY_SUFFIX, '');
}

function cannotEdit(messageId: string, why: string): Error {
  return createError('turn_started', `Message "${messageId}" cannot be edited, because ${why}. Send a new one.`);
}

/** Whether these are the words of the last turn, as when a request is repeated. */
function isRepeat({ branch: { messages } }: ISessionState, turnId: string, { input, attachments }: TSaid): boolean {
  const stored = messages.find((message) => message.role === 'user' && message.turnId === turnId);
  if (!stored || messages.at(-1)?.turnId !== turnId) return false;

  return textOf(stored) === input && !attachments?.length && stored.content.every(({ type }) => type !== 'file');
}

/** The host keeps only a `chat` caller from hiding an effect, and a Retry button must not repeat one for anybody. */
function mayHideEffect({ branch, ledger }: ISessionState, turnId: string): boolean {
  const start = branch.messages.findIndex((message) => message.turnId === turnId);
  if (start === -1) return branch.summary !== undefined;

  const acting = ledger.setup.tools.filter(({ effect }) => effect !== 'inspect').map(({ name }) => name);
  return branch.messages
    .slice(start)
    .some((message) => message.role === 'tool' && message.status !== 'denied' && acting.includes(message.toolName));
}

async function wasWithdrawn(chat: Chat, turnId: string): Promise<boolean> {
  try {
    const turn = await chat.getTurn(turnId);
    return turn.status === 'ended' && turn.outcome.status === 'not_run';
  } catch (error) {
    if (isHoldfastError(error, 'turn_not_found')) return false;
    throw error;
  }
}

async function goBack(chat: Chat, state: ISessionState, turnId: string): Promise<boolean> {
  if (mayHideEffect(state, turnId)) return false;

  try {
    await chat.rewind(turnId);
    return true;
  } catch (error) {
    if (isHoldfastError(error, 'forbidden')) return false;
    throw error;
  }
}

/** Takes the conversation back to before a message, and runs it anew. It gives nothing for one that never arrived. */
export async function resend(chat: Chat, { messageId, said, isRetry }: IResent): Promise<TTurnStatus | undefined> {
  const state = await chat.findState();
  if (!state) return undefined;

  const firstId = firstIdOf(messageId);
  const unfinished = [state.ledger.turn, ...state.ledger.queue].find(
    (turn) => turn && firstIdOf(turn.turnId) === firstId,
  );
  if (unfinished) {
    if (isRetry || unfinished.input === said.input) return chat.getTurn(unfinished.turnId);
    throw cannotEdit(messageId, 'it is still being answered');
  }

  const tries = (await chat.listCheckpoints()).filter(({ checkpointId }) => firstIdOf(checkpointId) === firstId);
  const latest = tries.at(-1);
  const turnId = latest?.checkpointId ?? messageId;
  if (!isRetry && isRepeat(state, turnId, said)) return chat.getTurn(turnId);

  const submit = chat.prepare(`${firstId}:try:${state.seq}`, said);
  if (!latest) {
    if (await wasWithdrawn(chat, turnId)) return submit();

    const isStored = state.branch.messages.some((message) => [message.id, message.turnId].includes(messageId));
    if (isRetry || !isStored) return undefined;
    throw cannotEdit(messageId, 'the conversation cannot go back to it');
  }

  if (latest.isOnBranch && (await goBack(chat, state, turnId))) return submit();
  if (!isRetry) throw cannotEdit(messageId, 'going back would hide what has happened since');

  chat.notices.push(createNotice(turnId, 'retry', KEPT_REPLY));
  return chat.getTurn(turnId);
}
