import type { ICaller } from '@holdfast/interface/session';
import { z } from 'zod';

function inKeyOrder(_name: string, value: unknown): unknown {
  if (!z.util.isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

/** A key for what is kept for a caller. Two callers share it only if they have the same name, access, metadata and scope. */
export function callerKey(caller: ICaller | undefined, ...parts: readonly (string | undefined)[]): string {
  return JSON.stringify([caller?.principal, caller?.access, caller?.metadata, caller?.scope, ...parts], inKeyOrder);
}
