import { z } from 'zod';
import { idSchema, sessionIdSchema } from '../../base/ids.js';
import { jsonObjectSchema, withinLength } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';

/** The message that set some work off. Subagents, wake-ups and messages to other sessions all carry it on. */
export const originSchema = z.object({
  /** The session that got the message, and that keeps its account. */
  sessionId: sessionIdSchema,
  /** The message's turn, or the task that a caller started. */
  id: idSchema,
  /** Each run of a loop that a caller started has an account of its own. */
  run: z.int().positive().optional(),
  maxTokens: z.int().positive().optional(),
  maxCost: z.number().positive().optional(),
  /** Set if it came through a handle with a `context` or a `senderId`. It is a digest by which to recognise that handle. */
  contextId: idSchema.optional(),
  /** The caller who sent it, with whose credentials and budget it runs. The app's own code has none. */
  principal: z.string().max(LIMITS.nameLength).optional(),
  /** That caller's scope, beyond which its work reaches no session of another owner's. */
  scope: withinLength(jsonObjectSchema, LIMITS.metadataLength).optional(),
});

/** The message that set some work off. */
export interface IOrigin extends z.infer<typeof originSchema> {}

const amount = z.number().nonnegative();

/** What a message and all that it set off have used. */
export const spendingSchema = z.object({
  tokens: amount,
  cost: amount,
  modelCalls: amount,
  agents: amount,
  /** The agents that have paid for their first model call. */
  paidAgents: amount,
  /** Processes and loops. */
  tasks: amount,
});

/** What a message and all that it set off have used. */
export interface ISpending extends z.infer<typeof spendingSchema> {}

/** Names a message's account in the session that got it. */
export function accountIdOf({ id, run }: IOrigin): string {
  return run === undefined ? id : `${id}#${run}`;
}
