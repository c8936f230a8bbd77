import { z } from 'zod';
import { idSchema, sessionIdSchema } from '../../base/ids.js';
import { jsonObjectSchema, jsonSchema } from '../../base/json.js';
import { taskGroupSchema, taskSchema } from '../../execution/tasks.js';
import { questionSchema } from './prompts.js';
import { turnOutcomeSchema } from './turns.js';

/** What a suspended call waits for: a person, a time, a signal, background tasks, or a turn that it gave to another session. */
export const waitSchema = z.discriminatedUnion('type', [
  questionSchema.extend({ type: z.literal('ask') }),
  z.object({ type: z.literal('time'), until: z.number() }),
  z.object({ type: z.literal('turn'), sessionId: sessionIdSchema, turnId: idSchema }),
  taskGroupSchema.extend({ type: z.literal('tasks') }),
  z.object({
    type: z.literal('signal'),
    key: idSchema,
    until: z.number().optional(),
    schema: jsonObjectSchema.optional(),
  }),
  /** What a `chat` caller is told of any wait. It is never stored. */
  z.object({ type: z.literal('hidden') }),
]);

/** What a suspended call waits for. */
export type TWait = z.infer<typeof waitSchema>;

/** An outside event, for a call that waits for its key. */
export const signalSchema = z.object({ signalId: z.string(), key: idSchema, payload: jsonSchema });

/** What a wait ended with. The answer is `null` when the person dismissed the question. A deadline ends with `time`. */
export const waitResultSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ask'), answer: jsonSchema }),
  z.object({ type: z.literal('time') }),
  signalSchema.extend({ type: z.literal('signal') }),
  z.object({ type: z.literal('turn'), outcome: turnOutcomeSchema }),
  z.object({ type: z.literal('tasks'), tasks: z.array(taskSchema) }),
]);

/** What a wait ended with. */
export type TWaitResult = z.infer<typeof waitResultSchema>;

/** An operation on another session, stored until it has been delivered. It takes effect once, however often it is sent. */
export const outboxItemSchema = z.object({
  itemId: z.string(),
  to: sessionIdSchema,
  operation: z.string(),
  args: jsonObjectSchema,
  /** The options with which to create the target, if it is not there yet. */
  create: jsonObjectSchema.optional(),
  /** The suspended call or the task that fails if this cannot be delivered. */
  callId: z.string().optional(),
  taskId: z.string().optional(),
});

/** An operation on another session, stored until it has been delivered. */
export interface IOutboxItem extends z.infer<typeof outboxItemSchema> {}
