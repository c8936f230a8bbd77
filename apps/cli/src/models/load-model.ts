import type { IModel } from '@holdfast/interface/model';
import { UsageError } from '../program/exit.js';
import type { IModelFlags } from '../program/flags.js';
import { type ISettings, layerOf } from '../settings/load-settings.js';
import { expandVariables } from '../settings/variables.js';
import { note } from '../terminal/output.js';
import { DEMO_MODEL_ID, demoModel } from './demo-model.js';
import { watchFirstContact } from './first-contact.js';
import { type IProvider, isProviderType, PROVIDER_TYPES, PROVIDERS } from './providers.js';

/** How to reach a provider. */
interface IAccess {
  provider: IProvider;
  baseUrl?: string;
  apiKey?: string;
  headers?: Record<string, string>;
  /** Where its key belongs, for messages. */
  keyPlace: string;
}

/** The part of a model's name before the slash. */
export function providerOf(model: string): string {
  return model.split('/')[0] ?? '';
}

function findAccess(model: string, settings: ISettings): IAccess {
  const name = providerOf(model);
  const layer = layerOf(settings, 'providers', name);
  const where = layer?.locate(['providers', name]) ?? name;
  const { type = name, ...given } = expandVariables(layer?.values.providers?.[name] ?? { type: undefined }, where);

  if (!isProviderType(type) || !model.includes('/')) {
    const known = [...new Set([...PROVIDER_TYPES, ...Object.keys(settings.values.providers ?? {})])].join(', ');
    throw new UsageError(`"${model}" is not a model. Write demo, or PROVIDER/ID with one of ${known}.`);
  }

  // A provider of the user's own naming is another company's server, which must not get the vendor's key.
  const provider = PROVIDERS[type];
  const variables = type === name ? provider.keyVariables : [];
  const keys = [given.apiKey, ...variables.map((variable) => process.env[variable])];

  const apiKey = keys.map((key) => key?.trim()).find(Boolean);
  return { ...given, provider, apiKey, keyPlace: variables[0] ?? `providers.${name}.apiKey` };
}

/** `fetch` refuses a bad address with an error that quotes it, and errors are stored. */
function assertUsable(model: string, { provider, apiKey, baseUrl, keyPlace }: IAccess): void {
  if (!apiKey && !provider.isKeyOptional) {
    throw new UsageError(`There is no API key for ${model}. Set ${keyPlace}, or try --model demo.`);
  }
  if (baseUrl === undefined) return;

  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new UsageError(`providers.${providerOf(model)}.baseUrl must be a URL that starts with http:// or https://.`);
  }

  const { username, password } = new URL(baseUrl);
  if (username || password) {
    throw new UsageError(`The address of ${model} must not hold a user name or password. Put the key in ${keyPlace}.`);
  }
}

/** A provider repeats its warnings with every call. */
function noteEachOnce(model: string): (warning: string) => void {
  const noted = new Set<string>();

  return (warning) => {
    if (!noted.has(warning)) note(`! ${model}: ${warning}`);
    noted.add(warning);
  };
}

/** Sets a model up, or throws a usage error that says what it lacks. Its id is the name that it was asked for by. */
export async function loadModel(id: string, settings: ISettings, flags: IModelFlags): Promise<IModel> {
  const { modelOverrides, limits, fallbackModel } = settings.values;
  const facts = { ...modelOverrides?.[id], ...(flags.contextWindow && { contextWindow: flags.contextWindow }) };
  if (id === DEMO_MODEL_ID) return { ...demoModel, ...facts };

  const access = { ...findAccess(id, settings), ...(flags.baseUrl && { baseUrl: flags.baseUrl }) };
  assertUsable(id, access);

  const { provider, apiKey, baseUrl, headers } = access;
  const { fromAiSdk, patientFetch } = await import('@holdfast/model-ai-sdk');
  const contact = watchFirstContact(patientFetch);
  const client = await provider.load(id.slice(id.indexOf('/') + 1), { apiKey, baseURL: baseUrl, fetch: contact.fetch });
  const model = fromAiSdk(client, { ...facts, id, headers, onWarning: noteEachOnce(id) });

  // A fallback takes over only from a failure that could be retried.
  const isPatient = limits?.maxRetries !== undefined || fallbackModel !== undefined;
  return isPatient ? model : contact.failFast(model);
}
