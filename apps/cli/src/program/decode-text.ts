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
  const again = encodeLike(bytes, text);
  if (!text.includes('\0') && again.equals(bytes)) return { text };

  const firstLost = bytes.findIndex((byte, place) => byte !== again[place]);
  const [sound = ''] = legacyHookDecode(firstLost === -1 ? bytes : bytes.subarray(0, firstLost)).split('\0', 1);
  return { invalidLine: sound.split('\n').length };
}

/** Decodes a stream as it arrives, and fails at bytes that are not valid in its encoding. */
export function createDecodingStream(): Transform {
  let decoder: InstanceType<typeof TextDecoder> | undefined;

  function decode(bytes: Uint8Array, stream: boolean, done: TransformCallback): void {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    let text: string;

    try {
      text = decoder.decode(bytes, { stream });
      if (text.includes('\0')) throw new Error('It has a NUL character.');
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
