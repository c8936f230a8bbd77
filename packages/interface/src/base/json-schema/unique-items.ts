import type { Schema } from '@cfworker/json-schema';
import { isRecord } from '../json.js';

/** The validator compares each item with every other, so it gets no longer list than this. */
const SHORT_LIST = 1000;

/** The address that the validator looks up when a longer list must have unique items. */
export const LONG_LIST = 'holdfast:long-list';

/** Leaves `uniqueItems` to the validator only for short lists. */
export function boundUniqueItems(schema: Schema): void {
  if (!schema.uniqueItems) return;

  // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
  const bounded = { if: { maxItems: SHORT_LIST }, then: { uniqueItems: true }, else: { $ref: LONG_LIST } };
  schema.allOf = [...(schema.allOf ?? []), bounded];
  schema.uniqueItems = undefined;
}

/** Gives the schema at {@link LONG_LIST}, which allows all if no long list in the value repeats an item. Otherwise it throws. */
export function checkLongLists(root: unknown): true {
  const numbers = new Map<string, number>();

  function describe(value: unknown): string {
    if (Array.isArray(value)) {
      const items = value.map(numberOf);
      if (items.length <= SHORT_LIST || new Set(items).size === items.length) return `[${items}]`;
      throw new Error(`a list of over ${SHORT_LIST} items has one of them twice`);
    }
    if (!isRecord(value)) return JSON.stringify(value);

    const names = Object.keys(value).sort();
    return `{${names.map((name) => `${numberOf(name)}:${numberOf(value[name])}`)}}`;
  }

  /** Equal values get the same number. */
  function numberOf(value: unknown): number {
    const description = describe(value);
    const number = numbers.get(description) ?? numbers.size;
    numbers.set(description, number);
    return number;
  }

  describe(root);
  return true;
}
