import { previewOf } from '@holdfast/interface/session';
import type { ISkipped } from '@holdfast/interface/session-mobility';
import type { z } from 'zod';

/** Kinds are named by the file, which must not be able to make a report of any size. */
const MAX_KINDS = 100;

/** Counts what an import leaves out. */
export class Skipped {
  /** The place of the record that is being read. */
  at = 0;
  readonly #kinds = new Map<string, ISkipped>();

  add(description: string): void {
    const named = previewOf(description, 100);
    const what = this.#kinds.has(named) || this.#kinds.size < MAX_KINDS ? named : 'something else';

    const kind = this.#kinds.get(what) ?? { what, count: 0, firstAt: this.at };
    this.#kinds.set(what, { ...kind, count: kind.count + 1 });
  }

  /** A value that fits a schema. One that does not is counted, as an invalid or unused `noun` of its type. */
  parse<TValue>(schema: z.ZodType<TValue>, value: unknown, noun: string): TValue | undefined {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;

    const { type, role } = Object(value);
    const kind = [type, role].find((name) => typeof name === 'string');
    const isUnused = parsed.error.issues.some(
      ({ code, path }) => code === 'invalid_union' && /^(type|role)$/.test(path.join()),
    );

    this.add(`${isUnused ? 'unused' : 'invalid'} ${noun}${kind === undefined ? '' : ` "${kind}"`}`);
    return undefined;
  }

  list(): ISkipped[] {
    return [...this.#kinds.values()];
  }
}
