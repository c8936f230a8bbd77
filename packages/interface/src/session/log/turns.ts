import { z } from 'zod';
import { createError, errorDataSchema, type IHoldfastError, isHoldfastError } from '../../base/errors.js';
import { idSchema, sessionIdSchema } from '../../base/ids.js';
import { jsonObjectSchema, jsonSchema } from '../../base/json.js';
import { filePartSchema } from '../../model/content.js';
import { type IUsage, usageSchema } from '../../model/usage.js';
import { type TMessage, turnSourceSchema } from './messages.js';
import { originSchema } from './origin.js';

/** What a turn knows of the session that sent it. */
export const peerTurnContextSchema = z.object({
  sessionId: sessionIdSchema,
  /** The suspended call in that session which waits for this turn's outcome. */
  callId: idSchema.optional(),
  /** The task in that session whose work this turn is. */
  taskId: idSchema.optional(),
  /** How many messages between sessions led to this one since a person last spoke. */
  hops: z.int().positive().optional(),
});

/** What a turn knows of the session that sent it. */
export interface IPeerTurnContext extends z.infer<typeof peerTurnContextSchema> {}

/** The settings that one turn can have of its own. */
export const turnSettingsSchema = z.object({
  /** Ticks in one turn. */
  maxTicks: z.int().positive(),
  /** Input and output tokens in one turn and all that it sets off. No tick starts once it is reached. */
  maxTokens: z.int().positive().optional(),
  /** US dollars in one turn and all that it sets off. No tick starts once it is reached. It needs a model with a price. */
  maxCost: z.number().positive().optional(),
  /** Whether to compact before the window fills, and after an overflow. */
  autoCompact: z.boolean(),
});

/** A submission, as it is stored. */
export const turnSchema = z.object({
  turnId: idSchema,
  input: z.string(),
  attachments: z.array(filePartSchema).optional(),
  /** More for the model to read with the input, such as a skill's instructions. Screens leave it out. */
  context: z.string().optional(),
  source: turnSourceSchema,
  driverId: idSchema,
  coalesceKey: idSchema.optional(),
  ...turnSettingsSchema.partial().shape,
  /** The JSON Schema that the last reply must fit. */
  outputSchema: jsonObjectSchema.optional(),
  peer: peerTurnContextSchema.optional(),
  /** The caller who submitted it. */
  by: z.string().optional(),
  /** Left out of a message from the app's own code, unless it came with a `context`. */
  origin: originSchema.optional(),
  /** Set by `invokeRuntimeTool`: the turn is this one call, with no model. */
  directCall: z.object({ callId: idSchema, toolName: z.string(), input: jsonObjectSchema }).optional(),
});

/** A submission, as it is stored. */
export interface ITurn extends z.infer<typeof turnSchema> {}

/**
 * Why a turn that ran came to an end. `interrupted` is an abort by `onRestart: 'interrupt'`, `empty_reply` a last reply
 * with neither text nor a call, and `repeated_failure` a model that kept making a call that fails.
 */
export const stopReasonSchema = z.enum([
  'completed',
  'aborted',
  'interrupted',
  'refusal',
  'max_output',
  'max_ticks',
  'max_tokens',
  'max_cost',
  'budget_spent',
  'empty_reply',
  'repeated_failure',
]);

/** Why a turn that ran came to an end. */
export type TStopReason = z.infer<typeof stopReasonSchema>;

const notRunReasonSchema = z.enum(['coalesced', 'dropped', 'cancelled']);

/** Why a turn never ran. */
export type TTurnNotRunReason = z.infer<typeof notRunReasonSchema>;

/** Something that a turn's sender should be shown, such as an attachment that the model was not sent. */
export const turnWarningSchema = z.object({ code: z.string(), message: z.string() });

/** Something that a turn's sender should be shown. */
export interface ITurnWarning extends z.infer<typeof turnWarningSchema> {}

/** The one outcome of a turn. */
export const turnOutcomeSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('finished'),
    stopReason: stopReasonSchema,
    response: z.string(),
    output: jsonSchema.optional(),
    usage: usageSchema,
    warnings: z.array(turnWarningSchema).optional(),
  }),
  z.object({ status: z.literal('failed'), error: errorDataSchema, usage: usageSchema }),
  z.object({ status: z.literal('not_run'), reason: notRunReasonSchema }),
]);

/** The one outcome of a turn. */
export type TTurnOutcome = z.infer<typeof turnOutcomeSchema>;

/** What a turn that ran gives back. */
export interface IExecutionResult<TOutput = unknown> {
  turnId: string;
  /** The text of the last reply that had any. After an abort, as much of it as had arrived. */
  response: string;
  /** The value that fits `outputSchema`. It is left out if there was none, or if the turn was cut short. */
  output?: TOutput;
  /** The turn's own messages, from the user's onwards. */
  messages: TMessage[];
  usage: IUsage;
  stopReason: TStopReason;
  /** The turn's `warning` events. It is left out if there were none. */
  warnings?: ITurnWarning[];
}

/** The error of a turn that never ran. */
export interface ITurnNotRunError extends IHoldfastError {
  readonly code: 'turn_not_run';
  readonly turnId: string;
  readonly reason: TTurnNotRunReason;
}

const NOT_RUN_EXPLANATIONS: Record<TTurnNotRunReason, string> = {
  coalesced: 'a later turn with the same coalesceKey took its place.',
  dropped: 'the queue is full. Submit it again later.',
  cancelled: 'it was cancelled while it waited.',
};

/** Makes the error of a turn that never ran. */
export function createTurnNotRunError(turnId: string, reason: TTurnNotRunReason): ITurnNotRunError {
  const message = `Turn "${turnId}" did not run: ${NOT_RUN_EXPLANATIONS[reason]}`;
  const error = createError('turn_not_run', message, { details: { turnId, reason } });
  return Object.assign(error, { code: 'turn_not_run' as const, turnId, reason });
}

/** Whether an error says that a turn never ran. */
export function isTurnNotRunError(error: unknown): error is ITurnNotRunError {
  return isHoldfastError(error, 'turn_not_run') && 'reason' in error;
}
