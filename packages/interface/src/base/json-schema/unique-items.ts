import type { Schema } from '@cfworker/json-schema';

/** The validator compares each item with every other, so it gets no longer list than this. */
const SHORT_LIST = 1000;

/** V8 hashes a string of over 16,383 characters by its length alone, so a longer key makes a map slow. */
const LONGEST_KEY = 8000;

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

/**
 * Judges the long lists of one value in linear time. The validator does not say for which list it looks up {@link LONG_LIST},
 * but it has just read that list's length for `maxItems`. So the lists are watched, and the one that was read last is meant.
 */
export class LongLists {
  #current: unknown[] = [];
  readonly #verdicts = new Map<unknown, Schema | true>();
  readonly #numbersByObject = new Map<object, number>();
  readonly #numbersByDescription = new Map<string, number>();

  /** A reviver for `JSON.parse`. */
  readonly watch = (_key: string, value: unknown): unknown => {
    if (!Array.isArray(value) || value.length <= SHORT_LIST) return value;

    return new Proxy(value, {
      get: (list, key): unknown => {
        this.#current = list;
        return Reflect.get(list, key);
      },
    });
  };

  /** The schema at {@link LONG_LIST}: one that the current list fits only if its items are unique. */
  verdict(): Schema | true {
    const list = this.#current;
    const verdict = this.#verdicts.get(list) ?? this.#judge(list);
    this.#verdicts.set(list, verdict);
    return verdict;
  }

  #judge(list: readonly unknown[]): Schema | true {
    const indexes = new Map<number, number>();

    for (const [index, item] of list.entries()) {
      const number = this.#numberOf(item);
      if (indexes.has(number))
        return { const: `a list with unique items: ${indexes.get(number)} and ${index} are equal` };
      indexes.set(number, index);
    }
    return true;
  }

  /** Equal values get the same number. */
  #numberOf(value: unknown): number {
    if (typeof value !== 'object' || value === null) return this.#numberFor(JSON.stringify(value));

    const number = this.#numbersByObject.get(value) ?? this.#numberFor(this.#describe(value));
    this.#numbersByObject.set(value, number);
    return number;
  }

  #numberFor(description: string): number {
    let number = -1;

    // Each piece is numbered together with the number of all before it.
    for (let start = 0; start < description.length; start += LONGEST_KEY) {
      const key = `${number} ${description.slice(start, start + LONGEST_KEY)}`;
      number = this.#numbersByDescription.get(key) ?? this.#numbersByDescription.size;
      this.#numbersByDescription.set(key, number);
    }
    return number;
  }

  #describe(value: object): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.#numberOf(item))}]`;

    const fields = Object.entries(value).map(([name, inner]) => `${this.#numberOf(name)}:${this.#numberOf(inner)}`);
    return `{${fields.sort()}}`;
  }
}
