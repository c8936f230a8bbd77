import { messageOf, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { transportError } from './errors.js';

const MEBIBYTE = 1024 * 1024;

const limit = (fallback: number): z.ZodDefault<z.ZodInt> => z.int().positive().default(fallback);

/** The sizes and counts past which a server refuses. */
export interface ITransportLimits {
  /** Bytes in one request body, frame or line. */
  messageBytes: number;
  /** How deeply a message's JSON may nest. */
  depth: number;
  /** Requests from one principal in a second, malformed ones included. */
  requestsPerSecond: number;
  /** Requests and watches that one principal has under way. */
  openRequests: number;
  /** Connections and event streams of one principal. */
  connections: number;
  /** Sessions that one principal is watching or calling. */
  sessions: number;
  /** Bytes that may wait for one client to read them. */
  backlogBytes: number;
}

const limitsSchema = z.strictObject({
  messageBytes: limit(64 * MEBIBYTE),
  depth: limit(128),
  requestsPerSecond: limit(2000),
  openRequests: limit(10_000),
  connections: limit(2000),
  sessions: limit(2000),
  backlogBytes: limit(64 * MEBIBYTE),
});

/** The limits on one message. */
export type TMessageLimits = Pick<ITransportLimits, 'messageBytes' | 'depth'>;

/** Fills in the limits that are not given. */
export function limitsOf(given: Partial<ITransportLimits> = {}): ITransportLimits {
  return parseArgument(limitsSchema, given, 'limits');
}

/** The error for a message that has more than `maxBytes`. */
export function sizeError(maxBytes: number): Error {
  return transportError('size_limit', `A message may have at most ${maxBytes} bytes. Send less at a time.`);
}

function isLargerThan(text: string, maxBytes: number): boolean {
  // A UTF-16 unit takes from one to three bytes, which settles most texts without encoding them.
  if (text.length * 3 <= maxBytes) return false;
  return text.length > maxBytes || new TextEncoder().encode(text).length > maxBytes;
}

function isDeeperThan(text: string, maxDepth: number): boolean {
  let depth = 0;
  let isInString = false;

  for (let index = 0; index < text.length && depth <= maxDepth; index++) {
    const character = text[index];

    if (character === '"') isInString = !isInString;
    else if (isInString) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }

  return depth > maxDepth;
}

/** Throws if a JSON text is too large or too deep, without parsing it. */
export function assertWithinLimits(text: string, { messageBytes, depth }: TMessageLimits): void {
  if (isLargerThan(text, messageBytes)) throw sizeError(messageBytes);
  if (isDeeperThan(text, depth)) {
    throw transportError('depth_limit', `A message's JSON may nest at most ${depth} deep. Flatten it.`);
  }
}

/** Parses a JSON text from a client, or throws a coded error. */
export function parseMessage(text: string, limits: TMessageLimits): unknown {
  assertWithinLimits(text, limits);

  try {
    return JSON.parse(text);
  } catch (error) {
    throw transportError('malformed_json', `The message is not JSON (${messageOf(error)}). Correct it and resend.`);
  }
}

/** Decodes a client's message, and refuses bytes that are not UTF-8 rather than changing them. */
export function decodeMessage(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw transportError('malformed_json', 'The message is not UTF-8. Encode it as that and resend.', error);
  }
}
