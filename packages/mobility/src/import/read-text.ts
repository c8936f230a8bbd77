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

function decodePiece(decoder: TDecoder, piece: Uint8Array): string {
  try {
    return decoder.decode(piece, { stream: true });
  } catch (cause) {
    const problem = `The file is not valid ${decoder.encoding.toUpperCase()}, so nothing was imported`;
    const advice = 'It is binary, damaged or in another encoding. Save it as UTF-8.';
    throw createError('invalid_argument', `${problem}. ${advice}`, { cause });
  }
}

/** A file's text, without any byte order mark. A last character that is cut off is left out, like its record. */
export async function* readText(source: TImportSource): AsyncGenerator<string> {
  let decoder: TDecoder | undefined;

  for await (const piece of readPieces(source)) {
    decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8', { fatal: true });
    yield decodePiece(decoder, piece);
  }
}
