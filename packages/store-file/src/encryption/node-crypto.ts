import type * as crypto from 'node:crypto';

/** Loads `node:crypto` when it is first needed. It is slow to import, and a store with no key has no use for it. */
export function nodeCrypto(): typeof crypto {
  return process.getBuiltinModule('node:crypto');
}
