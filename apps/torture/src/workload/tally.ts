/** Counts things by name. */
export class Tally {
  readonly #counts = new Map<string, number>();

  readonly add = (what: string, count = 1): void => {
    this.#counts.set(what, (this.#counts.get(what) ?? 0) + count);
  };

  /** One line for each name, the most frequent first. */
  toString(): string {
    return [...this.#counts]
      .sort(([, first], [, second]) => second - first)
      .map(([what, count]) => `${String(count).padStart(8)}  ${what}`)
      .join('\n');
  }
}
