import { crc32 } from 'node:zlib';

export const NEWLINE = 0x0a;

const OPENING = '{"sum":"';
const CLOSING_BRACE = 0x7d;

function prefixFor(json: string | Buffer): string {
  return `${OPENING}${crc32(json).toString(16).padStart(8, '0')}","data":`;
}

const PREFIX_LENGTH = prefixFor('').length;

/** Encodes a value as one line of JSON with a checksum, newline included. Every stored JSON value passes here. */
export function encodeLine(value: unknown): Buffer {
  const json = JSON.stringify(value);
  return Buffer.from(`${prefixFor(json)}${json}}\n`);
}

/** The value in a line that is given without its newline, or `undefined` if the line is damaged. */
export function decodeLine(line: Buffer): unknown {
  const json = line.subarray(PREFIX_LENGTH, -1);
  if (line.at(-1) !== CLOSING_BRACE || line.toString('latin1', 0, PREFIX_LENGTH) !== prefixFor(json)) return undefined;

  try {
    return JSON.parse(json.toString());
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A stretch of a damaged line. `value` is `undefined` where nothing can be read. */
export interface ILinePiece {
  start: number;
  length: number;
  value: unknown;
}

function openingsIn(line: Buffer): number[] {
  const openings: number[] = [];
  for (let at = line.indexOf(OPENING, 1); at >= 0; at = line.indexOf(OPENING, at + 1)) openings.push(at);
  return openings;
}

function firstReadable(line: Buffer, spans: [start: number, end: number][]): ILinePiece | undefined {
  for (const [start, end] of spans) {
    const value = decodeLine(line.subarray(start, end));
    if (value !== undefined) return { start, length: end - start, value };
  }

  return undefined;
}

/**
 * Finds the whole lines in one whose newlines were lost or overwritten. It works inwards from the two ends and never
 * searches the middle, where a user's own JSON could pass for a line.
 */
export function* splitDamagedLine(line: Buffer): Generator<ILinePiece> {
  let boundaries = [...openingsIn(line), line.length];
  let start = 0;

  while (start < line.length) {
    const ends = boundaries.flatMap((boundary) => [boundary, boundary - 1]);
    const piece = firstReadable(
      line,
      ends.map((end) => [start, end]),
    );
    if (!piece) break;

    yield piece;
    boundaries = boundaries.filter((boundary) => boundary >= piece.start + piece.length);
    start = boundaries.shift() ?? line.length;
  }

  if (start === line.length) return;

  const last = firstReadable(
    line,
    boundaries.map((boundary) => [boundary, line.length]),
  );
  yield { start, length: (last?.start ?? line.length) - start, value: undefined };
  if (last) yield last;
}
