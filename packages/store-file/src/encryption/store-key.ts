import { z } from 'zod';
import { nodeCrypto } from './node-crypto.js';

const RULE = 'must be 32 random bytes, as bytes, hexadecimal or base64 ("openssl rand -base64 32" makes one)';

/** A passphrase is refused: nothing here stretches it, so it could be guessed from a copy of the store. */
function toBytes(key: unknown): Uint8Array | undefined {
  if (typeof key !== 'string') return key instanceof Uint8Array ? key : undefined;

  const text = key.trim();
  if (/^[0-9a-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  return /^[\w+/-]{43}=?$/.test(text) ? Buffer.from(text, 'base64') : undefined;
}

/** A store's key, in a form that is neither printed nor changed by what the caller does with its own copy. */
export const storeKeySchema = z
  .unknown()
  .transform(toBytes)
  .pipe(z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array && bytes.length === 32, RULE))
  .transform((bytes) => nodeCrypto().createSecretKey(bytes));
