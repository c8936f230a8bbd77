import { Transform, type TransformCallback } from 'node:stream';
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';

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

/** Decodes a stream as it arrives, and fails at bytes that are not valid in its encoding. */
export function createDecodingStream(): Transform {
  let decoder: InstanceType<typeof TextDecoder> | undefined;

  function decode(bytes: Uint8Array, stream: boolean, done: TransformCallback): void {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    let text: string;

    try {
      text = decoder.decode(bytes, { stream });
    } catch (cause) {
      done(new Error(`The piped input is not ${READABLE_ENCODINGS}. Convert it to UTF-8.`, { cause }));
      return;
    }
    done(null, text);
  }

  return new Transform({
    transform: (bytes: Buffer, _encoding, done) => decode(bytes, true, done),
    flush: (done) => decode(new Uint8Array(), false, done),
  });
}
