/** Whether a list starts with the very same items as another. */
export function startsWith(items: readonly unknown[], prefix: readonly unknown[]): boolean {
  // It runs over a whole conversation for each call. Unlike `===`, `Object.is` need not fetch the objects from memory.
  for (let index = prefix.length - 1; index >= 0; index--) {
    if (!Object.is(items[index], prefix[index])) return false;
  }
  return true;
}
