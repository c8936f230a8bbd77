import type { IModel } from '@holdfast/interface/model';
import { UsageError } from '../program/exit.js';
import type { IModelFlags } from '../program/flags.js';
import { note } from '../terminal/output.js';
import { DEMO_MODEL_ID, demoModel } from './demo-model.js';
import { watchFirstContact } from './first-contact.js';
import { type IProvider, PROVIDERS } from './providers.js';

/** How to name a model. */
export const MODEL_ADVICE = 'Pass --model PROVIDER/ID, such as anthropic/claude-sonnet-4-5, or set HOLDFAST_MODEL.';

function parseName(name: string): { provider: IProvider; modelId: string } {
  const [providerName = '', ...rest] = name.split('/');
  const provider = Object.hasOwn(PROVIDERS, providerName) ? PROVIDERS[providerName] : undefined;
  const modelId = rest.join('/');
  if (provider && modelId !== '') return { provider, modelId };

  const known = Object.keys(PROVIDERS).join(', ');
  throw new UsageError(`"${name}" is not a model. Write demo, or PROVIDER/ID with one of ${known}.`);
}

function findKey(name: string, { keyVariables, isKeyOptional }: IProvider): string | undefined {
  const key = keyVariables.map((variable) => process.env[variable]?.trim()).find(Boolean);
  if (key || isKeyOptional) return key;

  throw new UsageError(`There is no API key for ${name}. Set ${keyVariables[0]}, or try --model demo.`);
}

/** `fetch` refuses such a URL with an error that quotes it, and errors are stored. */
function assertNoPassword(baseUrl: string | undefined, { keyVariables }: IProvider): void {
  const url = baseUrl === undefined ? undefined : new URL(baseUrl);
  if (!url?.username && !url?.password) return;

  throw new UsageError(`--base-url must not hold a user name or password. Put the key in ${keyVariables[0]}.`);
}

/** The model that the flags name. It fails before any session is touched. */
export async function chooseModel(flags: IModelFlags): Promise<IModel> {
  const { model: name, baseUrl, contextWindow } = flags;
  if (!name) throw new UsageError(`No model is set. ${MODEL_ADVICE} "--model demo" needs no key.`);
  if (name === DEMO_MODEL_ID) return { ...demoModel, ...(contextWindow && { contextWindow }) };

  const { provider, modelId } = parseName(name);
  const apiKey = findKey(name, provider);
  assertNoPassword(baseUrl, provider);

  const { fromAiSdk, patientFetch } = await import('@holdfast/model-ai-sdk');
  const contact = watchFirstContact(patientFetch);
  const client = await provider.load(modelId, { apiKey, baseURL: baseUrl, fetch: contact.fetch });
  const model = fromAiSdk(client, { contextWindow, onWarning: note });

  return flags.maxRetries === undefined ? contact.failFast(model) : model;
}
