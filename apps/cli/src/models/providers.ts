import type { IAiSdkModel } from '@holdfast/model-ai-sdk';
import { UsageError } from '../program/exit.js';

/** What a provider's client is made with. */
export interface IClientSettings {
  apiKey?: string;
  baseURL?: string;
  fetch: typeof fetch;
}

/** A provider that `--model` can name. */
export interface IProvider {
  /** The environment variables that may hold its key. The first that is set wins. */
  keyVariables: readonly string[];
  isKeyOptional?: boolean;
  /** Imports the provider's package, which takes long enough to do for one provider only. */
  load(modelId: string, settings: IClientSettings): Promise<IAiSdkModel>;
}

async function loadCompatible(
  name: string,
  modelId: string,
  settings: IClientSettings & { baseURL: string },
): Promise<IAiSdkModel> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...settings, name, includeUsage: true })(modelId);
}

/** The built-in providers, whose names are also the types that a provider in the settings can have. */
export const PROVIDER_TYPES = ['anthropic', 'openai', 'google', 'ollama', 'openai-compatible'] as const;

type TProviderType = (typeof PROVIDER_TYPES)[number];

/** Whether this is the name of a built-in provider. */
export function isProviderType(name: string): name is TProviderType {
  return PROVIDER_TYPES.some((type) => type === name);
}

/** The providers, by name. */
export const PROVIDERS: Record<TProviderType, IProvider> = {
  anthropic: {
    keyVariables: ['ANTHROPIC_API_KEY'],
    load: async (modelId, settings) => (await import('@ai-sdk/anthropic')).createAnthropic(settings)(modelId),
  },

  openai: {
    keyVariables: ['OPENAI_API_KEY'],
    load: async (modelId, settings) => (await import('@ai-sdk/openai')).createOpenAI(settings)(modelId),
  },

  google: {
    keyVariables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    load: async (modelId, settings) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(modelId),
  },

  ollama: {
    keyVariables: ['OLLAMA_API_KEY'],
    isKeyOptional: true,
    load(modelId, { baseURL = 'http://127.0.0.1:11434', ...settings }): Promise<IAiSdkModel> {
      const url = new URL(baseURL);
      if (url.pathname === '/') url.pathname = '/v1';
      return loadCompatible('ollama', modelId, { ...settings, baseURL: url.href });
    },
  },

  'openai-compatible': {
    // Not OPENAI_API_KEY, which must not go to another company's server.
    keyVariables: ['OPENAI_COMPATIBLE_API_KEY'],
    isKeyOptional: true,
    load(modelId, { baseURL, ...settings }): Promise<IAiSdkModel> {
      if (baseURL === undefined) {
        throw new UsageError('An openai-compatible model needs its address. Add --base-url, or set its baseUrl.');
      }
      return loadCompatible('openai-compatible', modelId, { ...settings, baseURL });
    },
  },
};
