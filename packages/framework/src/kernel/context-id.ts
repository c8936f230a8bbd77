import type { TCreateId } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';
import type { ISessionCode } from './options.js';

const MAX_DEPTH = 10;

/** A value as text, with its keys in order. There is none if it holds a function or an instance, which hide what they are. */
function plainText(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'function' || depth > MAX_DEPTH) return undefined;
  if (typeof value !== 'object' || value === null) return JSON.stringify([typeof value, String(value)]);
  if (![Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value))) return undefined;

  const fields = Object.entries(value).map(([key, item]) => [key, plainText(item, depth + 1)]);
  return fields.every(([, text]) => text !== undefined)
    ? `{${fields.map(([key, text]) => JSON.stringify(key) + text).sort()}}`
    : undefined;
}

/**
 * What the log knows a sender by, since a `context` may hold credentials and is never stored. The same `senderId` gives
 * the same id after a restart, and so does an equal context of plain data. Any other gets an id that matches nothing.
 */
export async function contextIdOf(
  sessionId: string,
  { senderId, context }: ISessionCode,
  createId: TCreateId,
): Promise<string | undefined> {
  if (senderId === undefined && context === undefined) return undefined;

  const text = senderId === undefined ? plainText(context) : `sender ${senderId}`;
  if (text === undefined) return createId();

  return (await hashBlob(new TextEncoder().encode(`${sessionId}\n${text}`))).slice(0, 16);
}
