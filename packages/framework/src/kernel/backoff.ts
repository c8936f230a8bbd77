const FIRST_DELAY_MS = 250;

/** How long to wait after so many failures in a row. It doubles with each, up to a limit. */
export function backoffMs(failures: number, longestMs: number): number {
  return Math.min(longestMs, FIRST_DELAY_MS * 2 ** (failures - 1));
}
