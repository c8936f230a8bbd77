import type { Readable, Writable } from 'node:stream';
import { type AnyMessage, RequestError, type Stream } from '@agentclientprotocol/sdk';
import { messageOf } from '@holdfast/interface/session';
import type { TMessageLimits } from '@holdfast/transport';
import { listenForLibrary, withShortError } from '@holdfast/transport/adapter';
import { transportError } from '@holdfast/transport/carrier';
import { streamDuplex } from '@holdfast/transport/stdio';
import { z } from 'zod';

/** The SDK checks the rest of a message's shape, and answers one that is wrong. */
function isMessage(value: unknown): value is AnyMessage {
  return z.util.isObject(value) && value.jsonrpc === '2.0';
}

/** JSON lines within limits. A line that cannot be read is answered, and the next is read. */
export function messageStream(
  input: Readable,
  output: Writable,
  limits: TMessageLimits,
): Stream & { close(): Promise<void> } {
  const duplex = streamDuplex(input, output, limits);
  const send = (message: AnyMessage): void => duplex.send(JSON.stringify(withShortError(message)));
  let isReading = true;

  function refuse(error: unknown, id?: string | number): void {
    const refusal = id === undefined ? RequestError.parseError : RequestError.invalidRequest;
    send({ jsonrpc: '2.0', id: id ?? null, error: refusal(undefined, messageOf(error)).toErrorResponse() });
  }

  function start(controller: ReadableStreamDefaultController<AnyMessage>): void {
    function receive(message: unknown): void {
      if (!isMessage(message)) throw transportError('malformed_request', 'Each line must be one JSON-RPC message.');
      if (isReading) controller.enqueue(message);
    }

    function ended(): void {
      if (isReading) controller.close();
      isReading = false;
    }

    listenForLibrary(duplex, limits, { message: receive, refuse, ended });
  }

  function cancel(): void {
    isReading = false;
  }

  return {
    readable: new ReadableStream({ start, cancel }),
    writable: new WritableStream({ write: send }),
    close: async () => duplex.close(),
  };
}
