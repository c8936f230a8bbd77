import { randomHex } from '../protocol/random-hex.js';

const ID_BYTES = 16;

/** Makes an id under which a request can be repeated. */
export function createRequestId(): string {
  return randomHex(ID_BYTES);
}
