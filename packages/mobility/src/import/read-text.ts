import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { createError } from '@holdfast/interface/session';
import type { TImportSource } from '@holdfast/interface/session-mobility';

/** A source may give a whole file at once, and a limit is checked between one piece and the next. */
export const PIECE_BYTES = 64 * 1024;

const UTF16_MARK_BYTES = 2;

type TDecoder = InstanceType<typeof TextDecoder>;

/** A file in pieces of a bounded size. The first is long enough to hold a UTF-16 byte order mark. */
async function* readPieces(source: TImportSource): AsyncGenerator<Uint8Array> {
  let held: Uint8Array = new Uint8Array();
  let size = 0;

  for await (const chunk of source()) {
    const given = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    const bytes = held.length > 0 ? Buffer.concat([held, given]) : given;
    size += given.length;

    held = size < UTF16_MARK_BYTES ? Uint8Array.from(bytes) : new Uint8Array();
    for (let start = held.length; start < bytes.length; start += PIECE_BYTES) {
      yield bytes.subarray(start, start + PIECE_BYTES);
    }
  }

  yield held;
}

/** The error for a file with bytes that its encoding does not have. */
export function encodingError(encoding: string): Error {
  const problem = `The file is not valid ${encoding.toUpperCase()}, so nothing was imported`;
  return createError('invalid_argument', `${problem}. It is binary, damaged or in another encoding. Save it as UTF-8.`);
}

/**
 * A file's text, without any byte order mark. Bytes that cannot be decoded become U+FFFD, and `onLoss` hears of the
 * first before its text is given. A last character that is cut off is left out, like its record.
 */
export async function* readText(source: TImportSource, onLoss?: (encoding: string) => void): AsyncGenerator<string> {
  let decoder: TDecoder | undefined;
  let checker: TDecoder | undefined;

  for await (const piece of readPieces(source)) {
    if (!decoder) {
      decoder = new TextDecoder(getBOMEncoding(piece) ?? 'utf-8');
      checker = onLoss && new TextDecoder(decoder.encoding, { fatal: true });
    }

    try {
      checker?.decode(piece, { stream: true });
    } catch {
      checker = undefined;
      onLoss?.(decoder.encoding);
    }
    yield decoder.decode(piece, { stream: true });
  }
}
