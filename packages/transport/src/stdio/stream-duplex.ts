import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { decodeMessage, sizeError } from '../protocol/limits.js';
import type { IDuplex, IDuplexListener } from '../rpc/duplex.js';

const LINE_FEED = 0x0a;
const FLUSH_TIMEOUT_MS = 30_000;

/** How to read lines from a stream. */
export interface IStreamDuplexOptions {
  /** A longer line is skipped without being kept. There is no limit unless given, so a server gives its gateway's. */
  messageBytes?: number;
}

/** Cuts bytes into lines at LF and nowhere else, and decodes only whole lines. */
function createLineReader(listener: IDuplexListener, maxBytes: number): { push(chunk: Buffer): void; endLine(): void } {
  let parts: Buffer[] = [];
  let size = 0;

  function add(part: Buffer): void {
    const wasWithinLimit = size <= maxBytes;
    size += part.length;

    if (size <= maxBytes) parts.push(part);
    else parts = [];
    if (wasWithinLimit && size > maxBytes) listener.skipped(sizeError(maxBytes));
  }

  function takeLine(): string {
    const bytes = Buffer.concat(parts);
    parts = [];
    size = 0;

    try {
      return decodeMessage(bytes);
    } catch (error) {
      listener.skipped(error);
      return '';
    }
  }

  function endLine(): void {
    const line = takeLine();
    if (line.trim() !== '') listener.message(line);
  }

  function push(chunk: Buffer): void {
    let start = 0;

    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }

    add(chunk.subarray(start));
  }

  return { push, endLine };
}

/** Some readers take these two for line ends. Escaped, they mean the same in JSON. */
function escapeSeparators(json: string): string {
  return json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

/** A duplex of JSON lines over two streams, or over one socket given twice. Closing it ends the output. */
export function streamDuplex(input: Readable, output: Writable, options: IStreamDuplexOptions = {}): IDuplex {
  const { messageBytes = Number.POSITIVE_INFINITY } = options;
  let listener: IDuplexListener | undefined;
  let closing: Promise<void> | undefined;

  for (const stream of [input, output]) stream.on('error', (error) => listener?.closed(error));
  output.on('close', () => listener?.closed());

  async function close(): Promise<void> {
    output.end();
    // A failure to flush has already reached the listener, as the stream's error.
    await Promise.allSettled([finished(output, { readable: false, signal: AbortSignal.timeout(FLUSH_TIMEOUT_MS) })]);
    input.destroy();
  }

  return {
    listen(given): void {
      const { push, endLine } = createLineReader(given, messageBytes);
      listener = given;

      input.on('data', (chunk: Buffer | string) => push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk));
      input.on('close', () => input.readableEnded || given.closed());
      input.on('end', () => {
        endLine();
        given.finished();
      });
      if (input.destroyed) given.closed();
    },

    send(text): void {
      if (output.writable && !closing) output.write(Buffer.from(`${escapeSeparators(text)}\n`));
    },

    backlog: () => output.writableLength,
    close: () => (closing ??= close()),
  };
}
