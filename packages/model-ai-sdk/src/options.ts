import { type IModelInfo, modelInfoSchema } from '@holdfast/interface/model';
import { jsonObjectSchema, parseArgument, type TJsonObject } from '@holdfast/interface/session';
import { z } from 'zod';

/** The API that a provider speaks, which decides how thinking, caching and files are sent. */
export type TProviderApi = 'anthropic' | 'openai-responses' | 'openai-chat' | 'google' | 'openai-compatible' | 'other';

/** The AI SDK's provider options, by provider name. */
export type TProviderOptions = Record<string, TJsonObject>;

/** A `LanguageModelV3` or `LanguageModelV4`. It is described by shape, so that any release of either fits. */
export interface IAiSdkModel {
  /** The version of the AI SDK's specification that it follows. */
  readonly specificationVersion: 'v3' | 'v4';
  /** Such as `anthropic.messages`. It tells which API the model speaks, and whose prices apply. */
  readonly provider: string;
  /** The provider's name for the model. */
  readonly modelId: string;
  /** Makes one call. Only the adapter calls it. */
  doStream(options: never): PromiseLike<unknown>;
}

/** Facts about the model, which win over the catalogue's, and settings for every request. */
export interface IAiSdkOptions extends Partial<IModelInfo> {
  /** Needed only when the provider was given a name that hides which API it speaks. */
  api?: TProviderApi;
  /** These win over the adapter's defaults. A thinking level in a request wins over thinking set here. */
  providerOptions?: TProviderOptions;
  /** Extra HTTP headers. */
  headers?: Record<string, string>;
  /** How random the sampling is. Its range depends on the provider. */
  temperature?: number;
  /** Samples only from the likeliest tokens whose chances add up to this. */
  topP?: number;
  /** Samples only from this many of the likeliest tokens. */
  topK?: number;
  /** How much a token is avoided once it has occurred. */
  presencePenalty?: number;
  /** How much a token is avoided for each time that it has occurred. */
  frequencyPenalty?: number;
  /** Texts that end a reply. */
  stopSequences?: string[];
  /** Makes sampling repeatable, where the provider can. */
  seed?: number;
  /** Set to false to send no cache markers and no prompt cache key. */
  cache?: boolean;
  /** Set to false for a server that refuses the model's own earlier thinking. */
  sendThinking?: boolean;
  /** Told when the provider ignores a setting, or sends something that a session cannot keep. */
  onWarning?: (message: string) => void;
}

const optionsSchema = z
  .strictObject({
    ...modelInfoSchema.shape,
    api: z.enum(['anthropic', 'openai-responses', 'openai-chat', 'google', 'openai-compatible', 'other']),
    providerOptions: z.record(z.string(), jsonObjectSchema),
    headers: z.record(z.string(), z.string()),
    temperature: z.number(),
    topP: z.number(),
    topK: z.number(),
    presencePenalty: z.number(),
    frequencyPenalty: z.number(),
    stopSequences: z.array(z.string()),
    seed: z.int(),
    cache: z.boolean(),
    sendThinking: z.boolean(),
    onWarning: z.custom<(message: string) => void>((value) => typeof value === 'function', 'must be a function'),
  })
  .partial();

/** Validates options, or throws `invalid_argument`. */
export function parseOptions(options: unknown): IAiSdkOptions {
  return parseArgument(optionsSchema, options, 'options for fromAiSdk');
}
