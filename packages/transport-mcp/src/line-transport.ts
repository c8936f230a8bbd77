import type { Readable, Writable } from 'node:stream';
import { messageOf } from '@holdfast/interface/session';
import type { IDuplex, ITransportLimits } from '@holdfast/transport';
import { listenForLibrary, withShortError } from '@holdfast/transport/adapter';
import { EndSignal, transportError, transportReasonOf } from '@holdfast/transport/carrier';
import { streamDuplex } from '@holdfast/transport/stdio';
import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';

function toMessage(value: unknown): JSONRPCMessage {
  try {
    return parseJSONRPCMessage(value);
  } catch (cause) {
    throw transportError('malformed_request', 'Each line must be one JSON-RPC message.', cause);
  }
}

/** JSON lines within limits. The SDK's own transport parses a line before anything can look at it. */
export class LineTransport implements Transport {
  onclose?: () => void;
  onmessage?: Transport['onmessage'];

  /** The SDK's entry takes `onclose` for itself, so the end of a connection is seen here. */
  readonly ending = new EndSignal();

  readonly #duplex: IDuplex;
  #isClosed = false;

  constructor(
    input: Readable,
    output: Writable,
    private readonly limits: ITransportLimits,
  ) {
    this.#duplex = streamDuplex(input, output, limits);
  }

  async start(): Promise<void> {
    listenForLibrary(this.#duplex, this.limits, {
      message: (message) => this.#isClosed || this.onmessage?.(toMessage(message)),
      refuse: (error, id) => {
        const code = transportReasonOf(error) === 'malformed_json' ? PARSE_ERROR : INVALID_REQUEST;
        void this.send({ jsonrpc: '2.0', id, error: { code, message: messageOf(error) } });
      },
      ended: () => void this.close(),
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#isBehind()) this.ending.end(new Error('The client reads too slowly.'));
    else this.#duplex.send(JSON.stringify(withShortError(message)));
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;

    this.#isClosed = true;
    this.onclose?.();
    this.ending.end(new Error('The connection has closed.'));

    // A client that is cut off is not waited for.
    const flushed = this.#duplex.close();
    if (!this.#isBehind()) await flushed;
  }

  #isBehind(): boolean {
    return (this.#duplex.backlog?.() ?? 0) > this.limits.backlogBytes;
  }
}
