import { isHoldfastError, messageOf, type TErrorCode } from '../../base/errors.js';
import { isSameJson } from '../../base/json.js';
import { truncateMiddle } from '../../base/text.js';

/** One check of a conformance suite. Any test runner can run it: `it(check.name, check.run)`. */
export interface IConformanceCase {
  name: string;
  /** Rejects with what was wrong. */
  run(): Promise<void>;
}

function show(value: unknown): string {
  return truncateMiddle(JSON.stringify(value) ?? 'undefined', 600);
}

/** Fails the case unless the condition holds. `expectation` says what should have been so. */
export function assert(condition: unknown, expectation: string): asserts condition {
  if (!condition) throw new Error(`Expected ${expectation}.`);
}

/** Fails the case unless two values are equal as JSON. `what` names the value. */
export function assertEqual(actual: unknown, expected: unknown, what: string): void {
  if (!isSameJson(actual, expected)) throw new Error(`Expected ${what} to be ${show(expected)}, not ${show(actual)}.`);
}

/** Fails the case unless the action throws or rejects with this code. `what` names the action. */
export async function assertRejects(
  action: Promise<unknown> | (() => unknown),
  code: TErrorCode,
  what: string,
): Promise<void> {
  try {
    await (typeof action === 'function' ? action() : action);
  } catch (error) {
    if (isHoldfastError(error, code)) return;

    const actual = isHoldfastError(error) ? error.code : 'an error that has no code';
    throw new Error(`Expected ${what} to fail with ${code}, not ${actual}: ${messageOf(error)}`, { cause: error });
  }

  throw new Error(`Expected ${what} to fail with ${code}, but it succeeded.`);
}

/** Reads an asynchronous sequence to its end. */
export async function collect<TItem>(items: AsyncIterable<TItem>): Promise<TItem[]> {
  const all: TItem[] = [];
  for await (const item of items) all.push(item);
  return all;
}
