import { z } from 'zod';
import { jsonObjectSchema, type TJsonObject } from '../base/json.js';
import {
  contentPartSchema,
  type ITextPart,
  type IThinkingPart,
  type TContentPart,
  textPartSchema,
  thinkingPartSchema,
} from './content.js';
import { type IUsage, priceSchema } from './usage.js';

/** How hard a model may think, from least to most. */
export const THINKING_LEVELS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh'] as const;

/** How hard a model may think. */
export type TThinkingLevel = (typeof THINKING_LEVELS)[number];

const limit = z.int().positive().optional();

/** What is known of a model. A limit that is left out is unknown. */
export const modelInfoSchema = z.object({
  /** Such as `anthropic/claude-sonnet-4-5`. Opaque reasoning goes back only to a model with the same id. */
  id: z.string().min(1),
  /** Tokens of input and output together. */
  contextWindow: limit,
  maxOutputTokens: limit,
  /** The files that it reads, such as `image/png` or `image/*`. It gets a note in place of any other. */
  mediaTypes: z.array(z.string()).optional(),
  maxFileBytes: limit,
  /** Files in one request. Past this, the oldest become notes. */
  maxFiles: limit,
  /** Bytes of all the files in one request. Past this, the oldest become notes. */
  maxTotalFileBytes: limit,
  /** Whether it takes a thinking level. */
  canThink: z.boolean().optional(),
  price: priceSchema.optional(),
});

/** What is known of a model. A limit that is left out is unknown. */
export interface IModelInfo extends z.infer<typeof modelInfoSchema> {}

/** A tool as the model sees it. */
export const modelToolSchema = z.object({ name: z.string(), description: z.string(), inputSchema: jsonObjectSchema });

/** A tool as the model sees it. */
export interface IModelTool extends z.infer<typeof modelToolSchema> {}

/** A call in a request. Its id is unique in the request, and legal for the provider. */
export interface IModelToolCall {
  type: 'tool_call';
  id: string;
  toolName: string;
  input: TJsonObject;
  providerData?: TJsonObject;
}

/** The result of the call with the same id. */
export interface IModelToolResult {
  id: string;
  toolName: string;
  content: TContentPart[];
  isError: boolean;
}

/** A message in a request. One `tool` message follows each reply with calls, and answers them all in order. */
export type TModelMessage =
  | { role: 'user'; content: TContentPart[] }
  | { role: 'assistant'; content: (ITextPart | IThinkingPart | IModelToolCall)[] }
  | { role: 'tool'; results: IModelToolResult[] };

const modelToolCallSchema = z.object({
  type: z.literal('tool_call'),
  id: z.string(),
  toolName: z.string(),
  input: jsonObjectSchema,
  providerData: jsonObjectSchema.optional(),
});

const modelToolResultSchema = z.object({
  id: z.string(),
  toolName: z.string(),
  content: z.array(contentPartSchema),
  isError: z.boolean(),
});

/** A message in a request. */
export const modelMessageSchema: z.ZodType<TModelMessage> = z.discriminatedUnion('role', [
  z.object({ role: z.literal('user'), content: z.array(contentPartSchema) }),
  z.object({
    role: z.literal('assistant'),
    content: z.array(z.discriminatedUnion('type', [textPartSchema, thinkingPartSchema, modelToolCallSchema])),
  }),
  z.object({ role: z.literal('tool'), results: z.array(modelToolResultSchema) }),
]);

/** One request. Its messages are shared with later requests, so a model must not change them. */
export interface IModelRequest {
  /** A key for providers that route or cache by conversation. */
  sessionId: string;
  /** Empty when there are none. */
  instructions: string;
  tools: readonly IModelTool[];
  messages: readonly TModelMessage[];
  /** Left out to take the provider's default. */
  thinkingLevel?: TThinkingLevel;
  /** A lower limit than the model's own, for this request. */
  maxOutputTokens?: number;
  /** Gives the bytes of a file in the messages. */
  readBlob(hash: string): Promise<Uint8Array>;
}

/**
 * More text or reasoning. Deltas with the same `blockId` make one block; without an id, a delta extends the last
 * block if that is of the same kind. The last `providerData` given for a block is kept, and the text may be empty.
 */
export interface IModelDelta {
  type: 'text_delta' | 'thinking_delta';
  text: string;
  blockId?: string;
  providerData?: TJsonObject;
}

/** Why a reply ended. Whether tools run depends on the calls in it, not on this. */
export type TFinishReason = 'stop' | 'length' | 'refusal';

/** A piece of a reply. A stream that ends without `finish` has failed. */
export type TModelStreamPart =
  | IModelDelta
  /** A whole call. `arguments` is the JSON text that the model wrote, and is empty if it wrote none. */
  | { type: 'tool_call'; id?: string; toolName: string; arguments: string; providerData?: TJsonObject }
  /** A sign of life with nothing to show, such as a piece of a call's arguments. */
  | { type: 'keep_alive' }
  | { type: 'finish'; reason: TFinishReason; usage?: IUsage };

/** The model port. The session does all the retrying, so a model tries once and throws an `IModelError`. */
export interface IModel extends IModelInfo {
  stream(request: IModelRequest, signal: AbortSignal): AsyncIterable<TModelStreamPart>;
}
