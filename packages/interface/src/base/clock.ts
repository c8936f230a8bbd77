/** How a timer waits. */
export interface ITimerOptions {
  /** A background timer keeps no process alive. */
  isBackground?: boolean;
}

/** Time and timers. Tests pass a manual clock, so that they need no sleeps. */
export interface IClock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls back once after the delay, and returns a function that cancels the timer. */
  setTimer(callback: () => void, delayMs: number, options?: ITimerOptions): () => void;
}

/** A longer delay makes `setTimeout` fire at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The real clock. */
export const systemClock: IClock = {
  now: () => Date.now(),

  setTimer(callback, delayMs, options): () => void {
    let timeout: ReturnType<typeof setTimeout>;

    const arm = (remainingMs: number): void => {
      const next = remainingMs > LONGEST_TIMEOUT_MS ? (): void => arm(remainingMs - LONGEST_TIMEOUT_MS) : callback;
      timeout = setTimeout(next, Math.max(0, Math.min(remainingMs, LONGEST_TIMEOUT_MS)));
      // In a browser it is a number.
      if (options?.isBackground) Object(timeout).unref?.();
    };

    arm(delayMs);
    return () => clearTimeout(timeout);
  },
};
