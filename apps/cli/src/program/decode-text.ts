import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The encodings that {@link decodeText} reads, for error messages. */
export const READABLE_ENCODINGS = 'UTF-8 or UTF-16 with a byte order mark';

/** A text without its byte order mark, or the first line that is binary or wrongly encoded. */
export type TDecodedText = { text: string } | { invalidLine: number };

/** Encodes a text with the same encoding and byte order mark as `original`. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (encoding === null) return Buffer.from(text);

  const bytes = Buffer.from(`\uFEFF${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Decodes bytes with the WHATWG "decode" algorithm, and refuses a result that has lost any of them. */
export function decodeText(bytes: Uint8Array): TDecodedText {
  const text = legacyHookDecode(bytes);
  if (!text.includes('\0') && encodeLike(bytes, text).equals(bytes)) return { text };

  const lines = text.split('\n');
  return { invalidLine: lines.findIndex((line) => line.includes('\uFFFD') || line.includes('\0')) + 1 };
}
