import type { KeyObject } from 'node:crypto';
import { z } from 'zod';
import type { ICipher } from './cipher.js';
import { nodeCrypto } from './node-crypto.js';

const ALGORITHM = 'aes-256-gcm';
const KEY_BYTES = 32;
const KEY_ID_BYTES = 8;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** An encrypted JSON value. Each names its key, so that a wrong key is never taken for damage, whatever is lost. */
export const envelopeSchema = z.object({ keyId: z.string(), sealed: z.string() });

function derive(storeKey: KeyObject, purpose: string, length: number): Buffer {
  return Buffer.from(nodeCrypto().hkdfSync('sha256', storeKey, '', `holdfast 1 ${purpose}`, length));
}

/** Encrypts under keys that belong to one session, so that nothing of it fits in another or can be matched with it. */
export class SessionCipher implements ICipher {
  readonly keyId: string;
  readonly #dataKey: Buffer;
  readonly #nameKey: Buffer;

  constructor(storeKey: KeyObject, sessionId: string) {
    const keys = derive(storeKey, `session ${sessionId}`, 2 * KEY_BYTES);

    this.keyId = derive(storeKey, 'key id', KEY_ID_BYTES).toString('hex');
    this.#dataKey = keys.subarray(0, KEY_BYTES);
    this.#nameKey = keys.subarray(KEY_BYTES);
  }

  seal(value: unknown, place: string): z.infer<typeof envelopeSchema> {
    return { keyId: this.keyId, sealed: this.sealBytes(Buffer.from(JSON.stringify(value)), place).toString('base64') };
  }

  open(stored: unknown, place: string): unknown {
    const envelope = envelopeSchema.safeParse(stored).data;
    const json = envelope && this.openBytes(Buffer.from(envelope.sealed, 'base64'), place);
    return json && JSON.parse(json.toString());
  }

  sealBytes(bytes: Uint8Array, place: string): Buffer {
    const nonce = nodeCrypto().randomBytes(NONCE_BYTES);
    const cipher = nodeCrypto().createCipheriv(ALGORITHM, this.#dataKey, nonce).setAAD(Buffer.from(place));
    return Buffer.concat([nonce, cipher.update(bytes), cipher.final(), cipher.getAuthTag()]);
  }

  openBytes(stored: Uint8Array, place: string): Buffer | undefined {
    if (stored.length < NONCE_BYTES + TAG_BYTES) return undefined;

    const decipher = nodeCrypto().createDecipheriv(ALGORITHM, this.#dataKey, stored.subarray(0, NONCE_BYTES));
    decipher.setAAD(Buffer.from(place)).setAuthTag(stored.subarray(-TAG_BYTES));
    const bytes = decipher.update(stored.subarray(NONCE_BYTES, -TAG_BYTES));

    try {
      decipher.final();
      return bytes;
    } catch {
      // This is how Node says that the tag does not match, and its error has no code to check.
      return undefined;
    }
  }

  nameBlob(hash: string): string {
    return nodeCrypto().createHmac('sha256', this.#nameKey).update(`name ${hash}`).digest('hex');
  }

  digest(label: string, bytes: Uint8Array = new Uint8Array()): number {
    return nodeCrypto()
      .createHmac('sha256', this.#nameKey)
      .update(`index ${label}\0`)
      .update(bytes)
      .digest()
      .readUInt32LE();
  }
}
