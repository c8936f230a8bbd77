import { type IModelInfo, modelInfoSchema } from '@holdfast/interface/model';
import { jsonObjectSchema, parseArgument, type TJsonObject } from '@holdfast/interface/session';
import { z } from 'zod';

const PROVIDER_APIS = ['anthropic', 'openai-responses', 'openai-chat', 'google', 'openai-compatible', 'other'] as const;

/** The API that a provider speaks, which decides how thinking, caching and files are sent. */
export type TProviderApi = (typeof PROVIDER_APIS)[number];

/** The AI SDK's provider options, by provider name. */
export type TProviderOptions = Record<string, TJsonObject>;

/** A `LanguageModelV3` or `LanguageModelV4`. It is described by shape, so that any release of either fits. */
export interface IAiSdkModel {
  readonly specificationVersion: 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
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
  temperature?: number;
  topP?: number;
  topK?: number;
  presencePenalty?: number;
  frequencyPenalty?: number;
  stopSequences?: string[];
  seed?: number;
  /** Set to false to send no cache markers and no prompt cache key. */
  cache?: boolean;
  /** Set to false for a server that refuses its own earlier reasoning. */
  sendReasoning?: boolean;
  /** Told when the provider ignores a setting, or sends something that a session cannot keep. */
  onWarning?: (message: string) => void;
}

const optionsSchema = z
  .strictObject({
    ...modelInfoSchema.shape,
    api: z.enum(PROVIDER_APIS),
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
    sendReasoning: z.boolean(),
    onWarning: z.custom<(message: string) => void>((value) => typeof value === 'function', 'must be a function'),
  })
  .partial();

/** Validates options, or throws `invalid_argument`. */
export function parseOptions(options: unknown): IAiSdkOptions {
  return parseArgument(optionsSchema, options, 'options for fromAiSdk');
}
