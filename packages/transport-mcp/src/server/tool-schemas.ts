import { attachmentSchema } from '@holdfast/interface/host';
import { idSchema, LIMITS, SESSION_STATUSES, sessionIdSchema } from '@holdfast/interface/session';
import { z } from 'zod';

/** Many clients cancel a call after a minute, which would abort its turn. */
const DEFAULT_WAIT_SECONDS = 50;
const MAX_WAIT_SECONDS = 86_400;

const sessionId = sessionIdSchema;
const prompt = z.string().max(LIMITS.inputLength).regex(/\S/, 'must not be blank');
const attachments = z.array(attachmentSchema).max(LIMITS.attachmentCount).optional().describe('Files, as base64');
const waitSeconds = z
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(DEFAULT_WAIT_SECONDS)
  .describe('How long to wait before returning "running". The turn goes on either way.');

export const startSchema = z.strictObject({
  prompt: prompt.describe('The task. The agent sees nothing of your own conversation.'),
  attachments,
  name: z.string().trim().min(1).max(200).optional().describe('A name for the session'),
  waitSeconds,
});

export const continueSchema = z.strictObject({
  sessionId,
  prompt: prompt.optional().describe('The next message. Leave it out to wait for a turn that has begun.'),
  attachments,
  turnId: idSchema
    .optional()
    .describe('The turn to wait for. With a prompt, a new id of your own: sending it twice runs one turn.'),
  waitSeconds,
});

export const answerSchema = z.strictObject({
  sessionId,
  promptId: idSchema,
  answer: z
    .union([z.string(), z.number(), z.boolean(), z.array(z.unknown()), z.record(z.string(), z.unknown()), z.null()])
    .describe('For a permission request: "allow", "allow-session" or "deny". For a question: the answer, or null.'),
  reason: z.string().max(LIMITS.inputLength).optional().describe('Tells the agent why a call was denied'),
  waitSeconds,
});

export const abortSchema = z.strictObject({
  sessionId,
  turnId: idSchema.optional().describe('Stop only this turn, running or queued'),
});

export const abortedSchema = z.object({ sessionId: z.string(), stoppedTurnIds: z.array(z.string()) });

const sessionStatus = z.enum(SESSION_STATUSES).optional();

export const listSchema = z.strictObject({
  search: z.string().max(LIMITS.nameLength).optional().describe("Text to find in a session's name or first message"),
  status: sessionStatus.describe('Only the sessions that have this status'),
  limit: z.int().min(1).max(200).default(20),
  cursor: z.string().max(LIMITS.nameLength).optional().describe('The nextCursor of the page before'),
});

export const listedSchema = z.object({
  sessions: z.array(
    z.object({
      sessionId: z.string(),
      name: z.string().optional(),
      preview: z.string().optional(),
      cwd: z.string().optional(),
      status: sessionStatus.describe('Waiting is for an answer, and failed means that the last turn failed'),
      updatedAt: z.string(),
      transcript: z.string().describe('The URI of its resource'),
    }),
  ),
  nextCursor: z.string().optional(),
});
