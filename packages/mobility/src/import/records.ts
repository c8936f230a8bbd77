import { isBlank, isRecord } from '@holdfast/interface/session';
import type { TImportSource } from '@holdfast/interface/session-mobility';
import { JSONParser } from '@streamparser/json';

/** One line of a transcript, or one item of an array. */
export interface IRecord {
  /** Its line, or its place in the array. */
  at: number;
  /** Left out if it is not a JSON object. */
  value?: Record<string, unknown>;
}

/** Windows PowerShell saves redirected output as UTF-16, and says so in the first byte. */
function decoderFor([first]: Uint8Array): InstanceType<typeof TextDecoder> {
  if (first === 0xff) return new TextDecoder('utf-16le');
  return new TextDecoder(first === 0xfe ? 'utf-16be' : 'utf-8');
}

/** A file's text, without any byte order mark. */
export async function* readText(source: TImportSource): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;

  for await (const chunk of source()) {
    if (chunk.length === 0) continue;

    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    decoder ??= decoderFor(bytes);
    yield decoder.decode(bytes, { stream: true });
  }
}

/** Only a line feed ends a line: JSON strings may hold other separators as they are. */
async function* splitLines(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let line = '';

  for await (const text of texts) {
    const [first, ...others] = text.split('\n');
    line += first;

    for (const next of others) {
      yield line;
      line = next;
    }
  }

  yield line;
}

function parseObject(line: string): IRecord['value'] {
  try {
    const value: unknown = JSON.parse(line.trim());
    return isRecord(value) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The lines of a file that are not blank. */
export async function* readLines(source: TImportSource): AsyncGenerator<IRecord> {
  let at = 0;

  for await (const line of splitLines(readText(source))) {
    at++;
    if (!isBlank(line)) yield { at, value: parseObject(line) };
  }
}

/** The items that a path finds in one JSON document. If that breaks off, the last record has no value. */
export async function* readItems(source: TImportSource, path: string): AsyncGenerator<IRecord> {
  const parser = new JSONParser({ paths: [path], keepStack: false });
  const ready: IRecord[] = [];
  let at = 0;
  let isBroken = false;

  parser.onValue = ({ value }) => ready.push({ at: ++at, value: isRecord(value) ? value : undefined });
  parser.onError = () => {
    isBroken = true;
  };

  for await (const text of readText(source)) {
    parser.write(text);
    yield* ready.splice(0);
    if (isBroken) break;
  }

  if (isBroken || !parser.isEnded) yield { at: at + 1 };
}
