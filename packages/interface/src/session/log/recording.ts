import { z } from 'zod';
import { errorDataSchema } from '../../base/errors.js';
import { jsonObjectSchema } from '../../base/json.js';
import { modelMessageSchema, modelToolSchema, THINKING_LEVELS } from '../../model/model.js';
import { assistantMessageSchema } from './messages.js';

/** A request as JSON. */
export const recordedRequestSchema = z.object({
  sessionId: z.string(),
  instructions: z.string(),
  tools: z.array(modelToolSchema).readonly(),
  messages: z.array(modelMessageSchema).readonly(),
  thinkingLevel: z.enum(THINKING_LEVELS).optional(),
  maxOutputTokens: z.number().optional(),
});

/** How a request differed, after its hooks, from the one that follows from the log. So history is not stored again. */
export const requestChangeSchema = recordedRequestSchema.partial().extend({
  /** Each is a message, or a run of the unchanged ones from `start` up to `end`. */
  messages: z.array(z.union([z.object({ start: z.int(), end: z.int() }), modelMessageSchema])).optional(),
});

/** How a request differed from the one that follows from the log. */
export interface IRequestChange extends z.infer<typeof requestChangeSchema> {}

/** When each delta of a reply came: milliseconds since the request, and its length. */
export const streamTimingSchema = z.array(z.tuple([z.number(), z.int()]));

/** One try at a tick's reply. It has a reply, or the error for which it was retried, or neither if its turn ended. */
export const recordedTickSchema = z.object({
  turnId: z.string(),
  tick: z.int(),
  attempt: z.int(),
  /** Of the entry that recorded the request. */
  seq: z.int(),
  at: z.number(),
  modelId: z.string(),
  request: recordedRequestSchema,
  reply: assistantMessageSchema.optional(),
  error: errorDataSchema.optional(),
  /** With `full`: what `getState` gave when the request was made, apart from the messages. */
  state: jsonObjectSchema.optional(),
  /** With `full`: for each delta, the milliseconds since the request, and its length. */
  timing: streamTimingSchema.optional(),
});

/** One try at a tick's reply. */
export interface IRecordedTick extends z.infer<typeof recordedTickSchema> {}

/** What a session recorded. It is plain JSON. */
export interface IRecording {
  ticks: IRecordedTick[];
}
