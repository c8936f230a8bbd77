import type { ISessionState } from '@holdfast/interface/log';
import {
  createError,
  idSchema,
  jsonSchema,
  LIMITS,
  parseArgument,
  sessionIdSchema,
  type TMessage,
  type TPrompt,
  type TTurnStatus,
} from '@holdfast/interface/session';
import { isNoticeId } from '@holdfast/transport/adapter';
import { z } from 'zod';
import { type Chat, unfinishedTurnOf } from '../front-end/chat.js';
import { MAX_ANSWERS, nameSchema, wordsSchema } from '../front-end/posted-values.js';
import { filesIn, saidIn, textIn } from './content.js';
import { contextSchema, withContext } from './page-context.js';

const resumeSchema = z.object({
  interruptId: idSchema,
  status: z.enum(['resolved', 'cancelled']),
  payload: jsonSchema.optional(),
});

const messageSchema = z.object({
  id: nameSchema.min(1, { abort: true }),
  role: nameSchema,
  content: z.unknown().optional(),
});

/** The body of a run. */
export const runInputSchema = z.object({
  threadId: sessionIdSchema,
  runId: nameSchema,
  messages: z.array(messageSchema).max(LIMITS.historyMessages),
  context: contextSchema.default([]),
  resume: z.array(resumeSchema).max(MAX_ANSWERS).default([]),
});

/** The answer to an approval. It is strict, so that edited arguments are refused and not silently left out. */
export const approvalSchema = z.strictObject({
  approved: z.boolean(),
  reason: wordsSchema.optional(),
  forSession: z.boolean().optional(),
});

/** As much of a run's input as the server reads. */
export interface IRunInput extends z.infer<typeof runInputSchema> {}

/** Checks a body. */
export function parseRunInput(body: unknown): IRunInput {
  return parseArgument(runInputSchema, body, 'run input');
}

/** Whether a posted message is in the conversation. */
export function isInConversation(state: ISessionState | undefined, messageId: string): boolean {
  return state?.branch.messages.some(({ id, turnId }) => id === messageId || turnId === messageId) ?? false;
}

function answer(chat: Chat, { type, promptId }: TPrompt, entry: z.infer<typeof resumeSchema>): Promise<void> {
  const { status, payload = null } = entry;
  if (type === 'ask_request') {
    return chat.resolve('resolveAsk', { promptId, answer: status === 'resolved' ? payload : null });
  }
  if (status === 'cancelled') return chat.resolve('resolvePermission', { promptId, answer: 'deny' });

  const { approved, reason, forSession } = parseArgument(approvalSchema, payload, 'payload of an approval');
  const allow = forSession ? 'allow-session' : 'allow';
  return chat.resolve('resolvePermission', { promptId, answer: approved ? allow : 'deny', reason });
}

function submit(
  chat: Chat,
  run: IRunInput,
  last: IRunInput['messages'][number],
  conversation: readonly TMessage[],
): Promise<TTurnStatus> {
  const said = saidIn(last.content);
  const earlier = run.messages
    .slice(0, -1)
    .filter(({ id }) => !isNoticeId(id))
    .map(({ id, role, content }) => ({ id, role, text: textIn(content), hasFiles: filesIn(content).length > 0 }));

  return chat.submit(last.id, { ...said, input: withContext(said.input, run.context, conversation) }, earlier);
}

/** Passes on a run's answers and its new message, and gives the turn to follow, if there is one. */
export async function applyRunInput(chat: Chat, run: IRunInput): Promise<TTurnStatus | undefined> {
  const { messages, resume } = run;
  const state = await chat.findState();

  for (const entry of resume) {
    const prompt = state?.ledger.prompts.find(({ promptId }) => promptId === entry.interruptId);
    if (prompt) await answer(chat, prompt, entry);
  }

  const last = messages.at(-1);
  const isNew = last?.role === 'user' && !isInConversation(state, last.id);
  if (isNew) return submit(chat, run, last, state?.branch.messages ?? []);

  if (!state && resume.length > 0) {
    throw createError('session_not_found', `Thread "${chat.sessionId}" has nothing to resume. Check its threadId.`);
  }

  const ownId = messages.filter(({ role }) => role === 'user').at(-1)?.id;
  const own = state?.ledger.queue.find(({ turnId }) => turnId === ownId);
  if (own) return { status: 'queued', turnId: own.turnId };

  const hasOwnRun = ownId !== undefined && state?.branch.messages.some(({ turnId }) => turnId === ownId);
  return unfinishedTurnOf(state) ?? (hasOwnRun ? chat.getTurn(ownId) : undefined);
}
