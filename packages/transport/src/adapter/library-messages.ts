import { truncateMiddle } from '@holdfast/interface/log';
import { messageOf } from '@holdfast/interface/session';
import { z } from 'zod';
import { assertWithinLimits, parseJson, type TMessageLimits, valueError } from '../protocol/limits.js';
import type { IDuplex } from '../rpc/duplex.js';

/** The libraries of MCP and ACP describe every problem in a message, so they are given only small ones. */
const MAX_VALUES = 2500;
const MAX_ERROR_LENGTH = 2000;

/** The limits on a message that a protocol's library is to validate. */
export function libraryLimits(limits: TMessageLimits): TMessageLimits {
  return { ...limits, values: Math.min(limits.values ?? MAX_VALUES, MAX_VALUES) };
}

/** Cuts down the error of a JSON-RPC reply, which a library may have filled with all that was wrong in the request. */
export function withShortError<TMessage extends object>(message: TMessage): TMessage {
  if (!('error' in message) || !z.util.isObject(message.error)) return message;

  const { code, data } = message.error;
  const dataText = JSON.stringify(data) ?? '';
  const error = {
    code,
    message: truncateMiddle(messageOf(message.error), MAX_ERROR_LENGTH),
    data: dataText.length > 2 * MAX_ERROR_LENGTH ? truncateMiddle(dataText, MAX_ERROR_LENGTH) : data,
  };
  return { ...message, error };
}

/** What takes the messages of a duplex for a protocol's library. */
export interface ILibraryListener {
  /** What it throws is answered like any other message that cannot be read. */
  message(message: unknown): void;
  /** `id` is that of the request, if it could be read. */
  refuse(error: unknown, id?: string | number): void;
  ended(): void;
}

function requestIdOf(message: unknown): string | number | undefined {
  const id = z.util.isObject(message) && 'method' in message ? message.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}

/** Passes on the JSON messages that are within the limits. One that is not is refused, and the next is read. */
export function listenForLibrary(duplex: IDuplex, limits: TMessageLimits, listener: ILibraryListener): void {
  function receive(text: string): void {
    let message: unknown;

    try {
      // What is too full only for the library is still parsed, so that the refusal has the request's id.
      const values = assertWithinLimits(text, limits);
      message = parseJson(text);
      if (values > MAX_VALUES) throw valueError(MAX_VALUES);

      listener.message(message);
    } catch (error) {
      listener.refuse(error, requestIdOf(message));
    }
  }

  duplex.listen({ message: receive, skipped: listener.refuse, finished: listener.ended, closed: listener.ended });
}
