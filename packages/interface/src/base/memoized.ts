/** Remembers a function's result for as long as its argument lives. */
export function memoized<TInput extends object, TOutput>(
  compute: (input: TInput) => TOutput,
): (input: TInput) => TOutput {
  const results = new WeakMap<TInput, TOutput>();

  return (input) => {
    const known = results.get(input);
    if (known !== undefined) return known;

    const result = compute(input);
    results.set(input, result);
    return result;
  };
}
