import { memoized } from '../../base/memoized.js';

/** Freezes a piece of JSON all the way down, so that a listener or a tool cannot change the state that shares it. */
export function deepFreeze<TValue>(value: TValue): TValue {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;

  for (const item of Object.values(value)) deepFreeze(item);
  return Object.freeze(value);
}

// The list itself is copied, because the fold appends to a frozen array much more slowly.
const copyOf = memoized((value: object): object => deepFreeze(Array.isArray(value) ? [...value] : { ...value }));

/** A part of the state that is safe to hand out. The same part always gives the same object. */
export function frozenCopy<TValue extends object>(value: TValue): TValue {
  return copyOf(value) as TValue;
}
