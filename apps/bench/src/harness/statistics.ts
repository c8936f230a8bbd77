/** The arithmetic mean. */
export function mean(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

/** The value that a share of the others lie below, interpolated between its two neighbours. */
export function percentile(values: readonly number[], percent: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  const position = ((sorted.length - 1) * percent) / 100;
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  if (below === undefined || above === undefined) throw new Error('A percentile needs at least one value.');

  return below + (above - below) * (position % 1);
}

/** The middle value. */
export function median(values: readonly number[]): number {
  return percentile(values, 50);
}
