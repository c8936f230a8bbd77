function isPlain(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

/** Whether two values are the same, or are arrays or plain objects with the same members. */
export function isShallowEqual(first: unknown, second: unknown): boolean {
  if (Object.is(first, second)) return true;
  if (!isPlain(first) || !isPlain(second) || Array.isArray(first) !== Array.isArray(second)) return false;

  const keys = Object.keys(first);
  if (keys.length !== Object.keys(second).length) return false;

  return keys.every((key) => key in second && Object.is(Reflect.get(first, key), Reflect.get(second, key)));
}
