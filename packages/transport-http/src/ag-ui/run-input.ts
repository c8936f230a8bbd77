import {
  createError,
  idSchema,
  jsonSchema,
  parseArgument,
  sessionIdSchema,
  type TPrompt,
  type TTurnStatus,
} from '@holdfast/interface/session';
import { z } from 'zod';
import { readDataUrl } from '../front-end/attachments.js';
import { type Chat, type TSaid, unfinishedTurnOf } from '../front-end/chat.js';

const sourceSchema = z.object({ type: z.string(), value: z.string(), mimeType: z.string().optional() });

const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.enum(['image', 'audio', 'video', 'document']), source: sourceSchema }),
]);

const resumeSchema = z.object({
  interruptId: idSchema,
  status: z.enum(['resolved', 'cancelled']),
  payload: jsonSchema.optional(),
});

/** The body of a run. */
export const runInputSchema = z.object({
  threadId: sessionIdSchema,
  runId: z.string(),
  messages: z.array(z.object({ id: z.string().min(1), role: z.string(), content: z.unknown().optional() })),
  resume: z.array(resumeSchema).default([]),
});

/** The answer to an approval. It is strict, so that edited arguments are refused and not silently left out. */
export const approvalSchema = z.strictObject({
  approved: z.boolean(),
  reason: z.string().optional(),
  forSession: z.boolean().optional(),
});

/** As much of a run's input as the server reads. */
export interface IRunInput extends z.infer<typeof runInputSchema> {}

/** Checks a body. */
export function parseRunInput(body: unknown): IRunInput {
  return parseArgument(runInputSchema, body, 'run input');
}

/** The protocol forbids failing a run over a part that cannot be used, so a note takes its place. */
function readPart(part: z.infer<typeof partSchema>): string | ReturnType<typeof readDataUrl> {
  if (part.type === 'text') return part.text;

  const { type, value, mimeType = '' } = part.source;
  if (type === 'data') return { mediaType: mimeType, data: value };
  if (type === 'url' && /^data:/i.test(value)) return readDataUrl(value);
  return `[An attached ${part.type} is left out: it came as a link or a handle, which is never fetched.]`;
}

function saidIn(content: unknown): TSaid {
  if (typeof content === 'string') return { input: content };

  const parts = parseArgument(z.array(partSchema), content, "content of the user's message").map(readPart);
  return {
    input: parts.filter((part) => typeof part === 'string').join('\n\n'),
    attachments: parts.filter((part) => typeof part !== 'string'),
  };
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

/** Passes on a run's answers and its new message, and gives the turn to follow, if there is one. */
export async function applyRunInput(chat: Chat, { messages, resume }: IRunInput): Promise<TTurnStatus | undefined> {
  const state = await chat.findState();

  for (const entry of resume) {
    const prompt = state?.ledger.prompts.find(({ promptId }) => promptId === entry.interruptId);
    if (prompt) await answer(chat, prompt, entry);
  }

  const last = messages.at(-1);
  const isNew =
    last?.role === 'user' && !state?.branch.messages.some(({ id, turnId }) => [id, turnId].includes(last.id));
  if (isNew) return chat.submit(last.id, saidIn(last.content));

  if (!state && resume.length > 0) {
    throw createError('session_not_found', `Thread "${chat.sessionId}" has nothing to resume. Check its threadId.`);
  }

  const ownId = messages.filter(({ role }) => role === 'user').at(-1)?.id;
  const own = state?.ledger.queue.find(({ turnId }) => turnId === ownId);
  if (own) return { status: 'queued', turnId: own.turnId };

  const hasOwnRun = ownId !== undefined && state?.branch.messages.some(({ turnId }) => turnId === ownId);
  return unfinishedTurnOf(state) ?? (hasOwnRun ? chat.getTurn(ownId) : undefined);
}
