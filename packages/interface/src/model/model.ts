import { z } from 'zod';
import { jsonObjectSchema, type TJsonObject } from '../base/json.js';
import {
  contentPartSchema,
  type IGeneratedFilePart,
  type IOpaquePart,
  type IProviderCallPart,
  type IProviderResultPart,
  type ISourcePart,
  type ITextPart,
  MAKERS_PARTS,
  type TContentPart,
  type TMakersPart,
  textPartSchema,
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
export const modelToolSchema = z.object({
  name: z.string(),
  description: z.string(),
  inputSchema: jsonObjectSchema,
  /** Set for a tool that a provider defines: its id there, such as `anthropic.web_search_20250305`, and its settings. */
  provider: z.object({ id: z.string().min(1), args: jsonObjectSchema }).optional(),
  /** Settings of the tool for each provider, by that provider's name. */
  providerOptions: z.record(z.string(), jsonObjectSchema).optional(),
  /** Whether a provider that can should hold the model's arguments to the schema. */
  strict: z.boolean().optional(),
});

/** A tool as the model sees it. */
export interface IModelTool extends z.infer<typeof modelToolSchema> {}

/** A call in a request. Its id is unique in the request, and legal for the provider. */
export interface IModelToolCall {
  type: 'tool_call';
  id: string;
  toolName: string;
  input: TJsonObject;
  /** Set if the provider runs it. The id is then the provider's own. */
  approvalId?: string;
  providerData?: TJsonObject;
}

/** The result of the call with the same id. */
export interface IModelToolResult {
  id: string;
  toolName: string;
  content: TContentPart[];
  isError: boolean;
  /** The decision on a call that the provider runs. */
  approval?: { approvalId: string; isApproved: boolean };
}

/** A message in a request. One `tool` message follows each reply with calls, and answers them all in order. */
export type TModelMessage =
  | { role: 'user'; content: TContentPart[] }
  | { role: 'assistant'; content: (ITextPart | IModelToolCall | TMakersPart)[] }
  | { role: 'tool'; results: IModelToolResult[] };

const modelToolCallSchema = z.object({
  type: z.literal('tool_call'),
  id: z.string(),
  toolName: z.string(),
  input: jsonObjectSchema,
  approvalId: z.string().optional(),
  providerData: jsonObjectSchema.optional(),
});

const modelToolResultSchema = z.object({
  id: z.string(),
  toolName: z.string(),
  content: z.array(contentPartSchema),
  isError: z.boolean(),
  approval: z.object({ approvalId: z.string(), isApproved: z.boolean() }).optional(),
});

/** A message in a request. */
export const modelMessageSchema: z.ZodType<TModelMessage> = z.discriminatedUnion('role', [
  z.object({ role: z.literal('user'), content: z.array(contentPartSchema) }),
  z.object({
    role: z.literal('assistant'),
    content: z.array(z.discriminatedUnion('type', [textPartSchema, modelToolCallSchema, ...MAKERS_PARTS])),
  }),
  z.object({ role: z.literal('tool'), results: z.array(modelToolResultSchema) }),
]);

/** One request. A session's messages are frozen, since later requests share them. To change one, make a copy. */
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
  citations?: TJsonObject[];
  providerData?: TJsonObject;
}

/** Why a reply ended. Whether tools run depends on the calls in it, not on this. After `paused` the model is called again. */
export type TFinishReason = 'stop' | 'length' | 'refusal' | 'paused';

/** A piece of a reply. A stream that ends without `finish` has failed. */
export type TModelStreamPart =
  | IModelDelta
  /** A whole call. `arguments` is the JSON text that the model wrote, and is empty if it wrote none. */
  | {
      type: 'tool_call';
      id?: string;
      toolName: string;
      arguments: string;
      approvalId?: string;
      providerData?: TJsonObject;
    }
  /** A piece of a call's arguments, to show. The whole call follows, with the same id. */
  | { type: 'tool_input_delta'; id: string; toolName: string; text: string }
  | IProviderCallPart
  | IProviderResultPart
  | ISourcePart
  | IOpaquePart
  | (Pick<IGeneratedFilePart, 'type' | 'mediaType' | 'name' | 'isThinking' | 'providerData'> & { data: Uint8Array })
  /** Something that the turn's sender should know, such as a tool that was left out. It is no sign of life. */
  | { type: 'warning'; message: string }
  /** A sign of life with nothing to show. */
  | { type: 'keep_alive' }
  | { type: 'finish'; reason: TFinishReason; usage?: IUsage };

/** The model port. The session does all the retrying, so a model tries once and throws an `IModelError`. */
export interface IModel extends IModelInfo {
  stream(request: IModelRequest, signal: AbortSignal): AsyncIterable<TModelStreamPart>;
}
