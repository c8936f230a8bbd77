import type { IErrorData, IOngoingFailure } from '@holdfast/interface/session';

const FIRST_DELAY_MS = 250;

/** How long to wait after so many failures in a row. It doubles with each, up to a limit. */
export function backoffMs(failures: number, longestMs: number): number {
  return Math.min(longestMs, FIRST_DELAY_MS * 2 ** (failures - 1));
}

/** A failure after one more try. */
export function failedAgain(earlier: IOngoingFailure | undefined, error: IErrorData, now: number): IOngoingFailure {
  return { error, attempts: (earlier?.attempts ?? 0) + 1, since: earlier?.since ?? now };
}
