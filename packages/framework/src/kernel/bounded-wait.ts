import type { ITimerOptions } from '@holdfast/interface/session';
import { type IClock, systemClock } from '@holdfast/interface/session';
import { deferred } from './deferred.js';

/** Settles as the work does, or rejects as soon as the signal fires, so that code which ignores it holds nothing up. */
export function untilAborted<TValue>(work: TValue | Promise<TValue>, signal: AbortSignal): Promise<TValue> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();

    signal.addEventListener('abort', abort, { once: true });
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Waits for the work, but no longer than the time given. */
export async function withinTime(
  work: Promise<unknown>,
  clock: IClock,
  limitMs: number,
  options?: ITimerOptions,
): Promise<void> {
  const late = deferred<void>();
  // With no time at all, only what is ready now is waited for, and no clock need move.
  const cancel = (limitMs > 0 ? clock : systemClock).setTimer(late.resolve, limitMs, options);
  await Promise.race([work, late.promise]).finally(cancel);
}
