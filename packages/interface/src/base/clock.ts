/** Time and timers. Tests pass a manual clock, so that they need no sleeps. */
export interface IClock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls back once after the delay, and returns a function that cancels the timer. */
  setTimer(callback: () => void, delayMs: number): () => void;
}

/** A longer delay makes `setTimeout` fire at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The real clock. */
export const systemClock: IClock = {
  now: () => Date.now(),

  setTimer(callback, delayMs): () => void {
    let timeout: ReturnType<typeof setTimeout>;

    const arm = (remainingMs: number): void => {
      const next = remainingMs > LONGEST_TIMEOUT_MS ? (): void => arm(remainingMs - LONGEST_TIMEOUT_MS) : callback;
      timeout = setTimeout(next, Math.max(0, Math.min(remainingMs, LONGEST_TIMEOUT_MS)));
    };

    arm(delayMs);
    return () => clearTimeout(timeout);
  },
};
