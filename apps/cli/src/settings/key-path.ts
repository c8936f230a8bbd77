import { UsageError } from '../program/exit.js';

/** The way to a setting: names, and places in lists. */
export type TKeyPath = (string | number)[];

const PART = /"[^"]+"|[^."]+/g;

/** Joins the parts with dots. A part that holds a dot is put in double quotes. */
export function formatKey(key: TKeyPath): string {
  return key.map((part) => (String(part).includes('.') ? `"${part}"` : part)).join('.');
}

/** Reads a key as {@link formatKey} writes it. */
export function parseKey(text: string): string[] {
  const parts = text.match(PART) ?? [];
  if (parts.length > 0 && parts.join('.') === text) return parts.map((part) => part.replaceAll('"', ''));

  throw new UsageError(`"${text}" is not a key. Write one such as model or limits.maxTicks.`);
}
