import { describeIssues, isHoldfastError, parseArgument } from '@holdfast/interface/session';
import type { z } from 'zod';
import { transportError } from './errors.js';

type TPath = readonly PropertyKey[];

function valueAt(root: unknown, path: TPath): unknown {
  return path.reduce<unknown>((value, key) => Reflect.get(Object(value), key), root);
}

/** A word that is not among those known for a field, such as a stop reason or a permission mode. */
function isNewWord(issue: z.core.$ZodIssue, root: unknown): boolean {
  return issue.code === 'invalid_value' && issue.values.length > 1 && typeof valueAt(root, issue.path) === 'string';
}

/** The place of a list's item whose kind is not known, such as an entry or a part of a message. */
function placeOfNewKind(issue: z.core.$ZodIssue, root: unknown): TPath | undefined {
  const isNewKind = issue.code === 'invalid_union' && issue.discriminator !== undefined;
  const place = issue.path.slice(0, -1);

  return isNewKind && typeof valueAt(root, issue.path) === 'string' && typeof place.at(-1) === 'number'
    ? place
    : undefined;
}

function withoutItems(root: unknown, places: readonly TPath[]): unknown {
  const unwanted = new Set(places.map((place) => valueAt(root, place)));
  const leaveOut = (_key: string, value: unknown): unknown =>
    Array.isArray(value) ? value.filter((item) => !unwanted.has(item)) : value;

  return JSON.parse(JSON.stringify(root, leaveOut));
}

/** The parsed value, or `undefined` if it does not fit. It is quick for a schema that is used all the time. */
export function parseIfValid<TValue>(schema: z.ZodType<TValue>, value: unknown): TValue | undefined {
  try {
    return parseArgument(schema, value, 'reply');
  } catch (error) {
    if (isHoldfastError(error, 'invalid_argument', 'too_large')) return undefined;
    throw error;
  }
}

/**
 * Validates what a server sent, and allows for one that is newer: a list's items of unknown kinds are left out, and a
 * field's unknown word is passed on as it came.
 */
export function parseReply<TValue>(schema: z.ZodType<TValue>, value: unknown, what: string): TValue {
  const known = parseIfValid(schema, value);
  if (known !== undefined) return known;

  // That stopped at the first problem, and what is only new must not hide what is wrong after it.
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;

  const { issues } = parsed.error;
  if (issues.every((issue) => isNewWord(issue, value))) return value as TValue;

  const places = issues.map((issue) => placeOfNewKind(issue, value)).filter((place) => place !== undefined);
  if (places.length > 0) return parseReply(schema, withoutItems(value, places), what);

  const message = `The server's ${what} cannot be read (${describeIssues(parsed.error)}). Check its address and version.`;
  throw transportError('unreadable_reply', message);
}
