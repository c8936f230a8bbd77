import fc from 'fast-check';

/** Draws values from fast-check one at a time, so that each can depend on those before. */
export class Draw {
  readonly #generate: fc.GeneratorValue;

  constructor(seed: number) {
    const [generate] = fc.sample(fc.gen(), { seed, numRuns: 1, unbiased: true });
    if (!generate) throw new Error('fast-check gave no generator.');
    this.#generate = generate;
  }

  of<TValue>(arbitrary: fc.Arbitrary<TValue>): TValue {
    return this.#generate(() => arbitrary);
  }

  /** A whole number from 0 up to `limit`, which is left out. */
  below(limit: number): number {
    return this.of(fc.nat(Math.max(0, limit - 1)));
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<TItem>(items: readonly TItem[]): TItem {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }

  /** Does one of some things. */
  either<TResult>(...choices: (() => TResult)[]): TResult {
    return this.pick(choices)();
  }

  /** Changes a value once, and now and then several times. */
  repeatedly<TValue>(value: TValue, change: (value: TValue) => TValue): TValue {
    const changed = change(value);
    return this.oneIn(3) ? this.repeatedly(changed, change) : changed;
  }
}
