import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';

/**
 * Windows-1252 stands in for every encoding that is not Unicode. It has one character for each byte, so an edit can
 * keep the other bytes of any file.
 */
export type TEncoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** How a text file is stored. */
export interface ITextFormat {
  encoding: TEncoding;
  /** The bytes of its byte order mark, if it has one. */
  mark: Buffer;
}

type TPieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** How much of a file's start tells whether it is binary. */
export const SNIFFED_BYTES = 8192;

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);

/** Turns bytes into text. A byte order mark among them stays in it. */
export function decode(bytes: Uint8Array, encoding: TEncoding): string {
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/** Turns a file's pieces into text, without its byte order mark. */
export async function* decodeStream(pieces: TPieces, { encoding, mark }: ITextFormat): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  let toSkip = mark.length;

  for await (const piece of pieces) {
    yield decoder.decode(piece.subarray(toSkip), { stream: true });
    toSkip = Math.max(0, toSkip - piece.length);
  }
  yield decoder.decode();
}

/** Turns text into bytes, with no byte order mark. Check it with {@link findUnstorable} first. */
export function encode(text: string, encoding: TEncoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'windows-1252') return Buffer.from(windows1252fromString(text));

  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** The first character of a text that an encoding has no bytes for. */
export function findUnstorable(text: string, encoding: TEncoding): string | undefined {
  if (encoding !== 'windows-1252') return undefined;

  const storable = new Set(decode(EVERY_BYTE, encoding));
  return [...text].find((character) => !storable.has(character));
}

/** Whether a file's pieces are valid UTF-8. If they are only its start, the last character may be cut short. */
export async function isUtf8(pieces: TPieces, isWhole = true): Promise<boolean> {
  const decoder = new TextDecoder('utf-8', { fatal: true });

  try {
    for await (const piece of pieces) decoder.decode(piece, { stream: true });
    if (isWhole) decoder.decode();
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

/** Whether a file that starts with these bytes is not text. */
export function isBinary(start: Buffer): boolean {
  const sniffed = start.subarray(0, SNIFFED_BYTES);
  return sniffed.includes(0) && decode(sniffed, getBOMEncoding(start) ?? 'utf-8').includes('\0');
}

/** How a file is stored, from all of its bytes or from their start, or `undefined` if it is not text. */
export async function detectFormat(bytes: Buffer, isWhole: boolean): Promise<ITextFormat | undefined> {
  if (isBinary(bytes)) return undefined;

  const marked = getBOMEncoding(bytes);
  const encoding = marked ?? 'utf-8';
  const isLegacy = encoding === 'utf-8' && !(await isUtf8([bytes], isWhole));
  return { encoding: isLegacy ? 'windows-1252' : encoding, mark: encode(marked ? '\uFEFF' : '', encoding) };
}
