import { createHash } from 'node:crypto';
import type { TJson } from '@holdfast/interface/session';
import { z } from 'zod';

const PRIVATE_PLANE = 0xf0000;

/** JSON text and its checksum. JSON escapes what PostgreSQL's text cannot hold: U+0000 and lone surrogates. */
export interface ISealed {
  body: string;
  checksum: Buffer;
}

export const bytesSchema = z.instanceof(Buffer);

/** The driver gives a `bigint` column as text, unless the user's pool says otherwise. */
export const integerSchema = z.coerce.number();

export function sha256(data: string | Uint8Array): Buffer {
  return createHash('sha256').update(data).digest();
}

/** It covers the session's id, so a row that strays into another session is found out. */
function checksumOf(sessionId: string, body: string): Buffer {
  return createHash('sha256').update(`${sessionId}\n`).update(body).digest();
}

export function seal(sessionId: string, value: object): ISealed {
  const body = JSON.stringify(value);
  return { body, checksum: checksumOf(sessionId, body) };
}

/** The value, or `undefined` if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value, or `undefined` if the row is damaged. */
export function unseal(sessionId: string, { body, checksum }: ISealed): unknown {
  return checksumOf(sessionId, body).equals(checksum) ? parseJson(body) : undefined;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (!z.util.isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

/** Stands for a value of any length in an index. Equal values have equal digests, whatever the order of their keys. */
export function digestOf(value: TJson): Buffer {
  return sha256(JSON.stringify(value, sortKeys));
}

/** Lower-case text with one storable character for each UTF-16 unit, so that `strpos` agrees with `includes`. */
export function searchable(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\0\ud800-\udfff]/g, (unit) => String.fromCodePoint(PRIVATE_PLANE + unit.charCodeAt(0)));
}

/** The column for a text that may be left out. */
export function optional<TColumn>(text: string | undefined, encode: (text: string) => TColumn): TColumn | null {
  return text === undefined ? null : encode(text);
}
