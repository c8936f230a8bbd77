import type { TImportSource } from '@holdfast/interface/session-mobility';
import { JSONParser } from '@streamparser/json';
import { z } from 'zod';
import { JsonMeter, type TLayout } from './json-meter.js';
import { assertWithin } from './limits.js';
import { MessageMeter } from './message-meter.js';
import { encodingError, PIECE_BYTES, readText } from './read-text.js';

/** One line of a transcript, or one item of an array. */
export interface IRecord {
  /** Its line, or its place in the array. */
  at: number;
  /** Left out if it is not a JSON object. */
  value?: Record<string, unknown>;
}

/** Refuses a file that has too large a record, message or conversation, or too many records. It parses nothing. */
export async function measureFile(source: TImportSource, layout: TLayout, isBundle: boolean): Promise<void> {
  const messages = new MessageMeter(typeof layout === 'object' ? layout.itemDepth : undefined);
  const meter = new JsonMeter(layout, 1, messages);

  for await (const text of readText(source)) {
    meter.add(text);

    // A bundle may have any number of records, but only its first and last are bare.
    if (isBundle) assertWithin('unreadable', messages.bareLines - 2);
    else assertWithin('records', meter.at - 1);
  }

  messages.endRecord(meter.at);
}

/** Only a line feed ends a line: JSON strings may hold other separators as they are. It gives them a few at a time. */
async function* splitLines(texts: AsyncIterable<string>): AsyncGenerator<string[]> {
  let unfinished = '';

  for await (const text of texts) {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield lines;
  }

  yield [unfinished];
}

function parseObject(line: string): IRecord['value'] {
  try {
    const value: unknown = JSON.parse(line.trim());
    return z.util.isObject(value) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

async function* recordsIn(texts: AsyncIterable<string>, checkRecord?: (line: string) => void): AsyncGenerator<IRecord> {
  let at = 0;
  let unreadable = 0;

  for await (const lines of splitLines(texts)) {
    for (const line of lines) {
      at++;
      if (line.trim() === '') continue;

      const value = parseObject(line);
      if (value) checkRecord?.(line);
      if (typeof value?.type !== 'string') assertWithin('unreadable', ++unreadable, at);
      yield { at, value };
    }
  }
}

/** The lines that are not blank, of a file that has been measured. */
export function readLines(source: TImportSource): AsyncIterable<IRecord> {
  let lostIn: string | undefined;
  const texts = readText(source, (encoding) => {
    lostIn = encoding;
  });

  // A line that was cut off inside a character is only skipped. A whole record must not lose any of its text.
  return recordsIn(texts, (line) => {
    if (lostIn && line.includes('\uFFFD')) throw encodingError(lostIn);
  });
}

/** Like `readLines`, for the start of a file that has not been measured. */
export function readFirstLines(source: TImportSource): AsyncIterable<IRecord> {
  const meter = new JsonMeter('lines');

  async function* measured(): AsyncGenerator<string> {
    for await (const text of readText(source)) {
      meter.add(text);
      assertWithin('records', meter.at - 1);
      yield text;
    }
  }

  return recordsIn(measured());
}

/** The id by which other records name this one. It is kept until the import ends. */
export function idOf(id: unknown, at: number): string | number | undefined {
  if (typeof id === 'string') assertWithin('idLength', id.length, at);
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}

/** The items that a path finds in one JSON document. If that breaks off, the last record has no value. */
export async function* readItems(source: TImportSource, path: string): AsyncGenerator<IRecord> {
  // Without buffers, each escape in a text and each digit of a number is held as a string of its own.
  const buffers = { stringBufferSize: PIECE_BYTES, numberBufferSize: PIECE_BYTES };
  const parser = new JSONParser({ paths: [path], keepStack: false, ...buffers });
  const ready: IRecord[] = [];
  let at = 0;
  let isBroken = false;

  parser.onValue = ({ value }) => ready.push({ at: ++at, value: z.util.isObject(value) ? value : undefined });
  parser.onError = () => {
    isBroken = true;
  };

  const refuse = (encoding: string): never => {
    throw encodingError(encoding);
  };

  for await (const text of readText(source, refuse)) {
    parser.write(text);
    yield* ready.splice(0);
    if (isBroken) break;
  }

  if (isBroken || !parser.isEnded) yield { at: at + 1 };
}
