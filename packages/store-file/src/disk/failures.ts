import { createError, messageOf } from '@holdfast/interface/session';
import { z } from 'zod';

/** Whether an error is from the operating system and, if codes are given, has one of them. */
export function isSystemError(error: unknown, ...codes: string[]): boolean {
  if (!z.util.isObject(error) || typeof error.syscall !== 'string') return false;
  return codes.length === 0 || codes.some((code) => code === error.code);
}

/** The result of a file operation, or `undefined` if the file is not there. */
export function ifPresent<TResult>(action: () => TResult): TResult | undefined {
  try {
    return action();
  } catch (error) {
    if (isSystemError(error, 'ENOENT')) return undefined;
    throw error;
  }
}

/** The error for a device that failed. `what` completes "Could not". */
export function deviceError(what: string, cause: unknown): Error {
  const advice = 'Check the free space and the permissions of the store, then try again.';
  return createError('store_failed', `Could not ${what} (${messageOf(cause)}). ${advice}`, { cause });
}

/** What a caller gets in place of an error from inside the store. */
export function publicError(error: unknown, verb: string, sessionId: string): unknown {
  return isSystemError(error) ? deviceError(`${verb} session "${sessionId}"`, error) : error;
}

/** Reports a failure that loses nothing, and so must not fail the operation that met it. */
export function warn(what: string, cause: unknown): void {
  process.emitWarning(`Could not ${what} (${messageOf(cause)}). Nothing is lost.`, 'HoldfastWarning');
}
