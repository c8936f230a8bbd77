import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** The one source of chance in a run. */
export class Dice {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.#generator = xoroshiro128plus(seed);
    // Neighbouring seeds start out alike.
    this.#generator.jump();
  }

  /** From 0 up to 1. */
  readonly fraction = (): number => uniformFloat64(this.#generator);

  readonly uuid = (): `${string}-${string}-${string}-${string}-${string}` =>
    `${this.#hex(8)}-${this.#hex(4)}-${this.#hex(4)}-${this.#hex(4)}-${this.#hex(12)}`;

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<TItem>(items: readonly [TItem, ...TItem[]]): TItem;
  pick<TItem>(items: readonly TItem[]): TItem | undefined;
  pick<TItem>(items: readonly TItem[]): TItem | undefined {
    return items[this.between(0, items.length - 1)];
  }

  /** One of the items, each as likely as its weight. */
  weighted<TItem extends { weight: number }>(items: readonly TItem[]): TItem | undefined {
    let rest = this.fraction() * items.reduce((total, item) => total + item.weight, 0);

    return items.find((item) => {
      rest -= item.weight;
      return rest < 0;
    });
  }

  /** Milliseconds: mostly few, so that things race, and now and then many, so that one overtakes another. */
  delay(longest: number): number {
    return Math.floor(longest * this.fraction() ** 4);
  }

  #hex(length: number): string {
    return this.between(0, 16 ** length - 1)
      .toString(16)
      .padStart(length, '0');
  }
}
