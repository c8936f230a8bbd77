import { createError } from './errors.js';

/** `String.fromCharCode` takes its input as arguments, and the number of those is limited. */
const CHUNK_BYTES = 8192;

/** Encodes bytes as base64, in any runtime. */
export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    // Spreading the bytes would take several times as long.
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK_BYTES));
  }
  return btoa(binary);
}

function toBinary(base64: string): string {
  try {
    return atob(base64);
  } catch (cause) {
    throw createError('invalid_argument', "A file's data is not base64. Check what sent it.", { cause });
  }
}

/** Decodes base64, in any runtime. Throws `invalid_argument` for anything else. */
export function fromBase64(text: string): Uint8Array {
  const binary = toBinary(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The name of a blob: the SHA-256 of its bytes, in lower-case hexadecimal. */
export async function hashBlob(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new Uint8Array(bytes));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
