import { UsageError } from '../program/exit.js';

/** The keys of the store, and of the store that a session is moved to. */
export interface IStoreKeys {
  store?: string;
  destination?: string;
}

let keys: IStoreKeys | undefined;

/** An unset shell variable gives an empty value, which must not quietly turn encryption off. */
function takeKey(variable: string): string | undefined {
  const key = process.env[variable];
  delete process.env[variable];

  if (key?.trim() === '') throw new UsageError(`${variable} is empty. Give it the key, or unset it.`);
  return key;
}

/** Takes the keys out of the environment, so that no command or server that this process starts inherits them. */
export function storeKeys(): IStoreKeys {
  if (keys) return keys;

  const store = takeKey('HOLDFAST_STORE_KEY');
  keys = { store, destination: takeKey('HOLDFAST_DESTINATION_KEY') ?? store };
  return keys;
}
