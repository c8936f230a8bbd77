import { previewOf } from '@holdfast/interface/log';
import { isHoldfastError, parseArgument } from '@holdfast/interface/session';
import type { ISkipped } from '@holdfast/interface/session-mobility';
import { z } from 'zod';
import { assertWithin } from './limits.js';

/** Kinds are named by the file, which must not be able to make a report of any size. */
const MAX_KINDS = 100;

/** Whether a schema has no case for a value's type or role. The rest of the value, which may be huge, is not parsed. */
function isUnknownKind(schema: z.ZodType, value: unknown): boolean {
  if (!z.util.isObject(value)) return false;

  const issues = schema.safeParse({ type: value.type, role: value.role }).error?.issues ?? [];
  return issues.some(({ code, path }) => code === 'invalid_union' && /^(type|role)$/.test(path.join()));
}

/** Counts what an import leaves out. */
export class Skipped {
  /** The place of the record that is being read. */
  at = 0;
  readonly #kinds = new Map<string, ISkipped>();
  #unreadable = 0;

  /** Other programs record much that an import has no use for. A bundle has nothing of the kind. */
  constructor(private readonly expectsUnused: boolean) {}

  add(description: string): void {
    const named = previewOf(description, 100);
    const what = this.#kinds.has(named) || this.#kinds.size < MAX_KINDS ? named : 'something else';

    const kind = this.#kinds.get(what) ?? { what, count: 0, firstAt: this.at };
    this.#kinds.set(what, { ...kind, count: kind.count + 1 });
  }

  /** Counts what no program would have written. A file with very many of those is not read to its end. */
  addUnreadable(description: string): void {
    assertWithin('unreadable', ++this.#unreadable, this.at);
    this.add(description);
  }

  /** A value that fits a schema. One that does not is counted, as an invalid or unused `noun` of its type. */
  parse<TValue>(schema: z.ZodType<TValue>, value: unknown, noun: string): TValue | undefined {
    try {
      return parseArgument(schema, value, noun);
    } catch (error) {
      if (!isHoldfastError(error, 'invalid_argument', 'too_large')) throw error;

      this.#addRejected(schema, value, noun);
      return undefined;
    }
  }

  list(): ISkipped[] {
    return [...this.#kinds.values()];
  }

  #addRejected(schema: z.ZodType, value: unknown, noun: string): void {
    const { type, role } = Object(value);
    const kind = [type, role].find((name) => typeof name === 'string');
    const isUnused = isUnknownKind(schema, value);

    const description = `${isUnused ? 'unused' : 'invalid'} ${noun}${kind === undefined ? '' : ` "${kind}"`}`;
    if (isUnused && kind !== undefined && this.expectsUnused) this.add(description);
    else this.addUnreadable(description);
  }
}
