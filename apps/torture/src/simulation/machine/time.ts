import { install } from '@sinonjs/fake-timers';

const START = Date.UTC(2030, 0, 1);

/** Far more than any run needs, so only work that never ends gets here. */
const MOST_TIMERS = 200_000;

const realSetImmediate = setImmediate;

/** Waits in simulated time. */
export function sleep(delayMs: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, delayMs));
}

/** Resolves once every promise that can go on without a timer has done so. */
export function drain(): Promise<void> {
  return new Promise((resolve) => realSetImmediate(resolve));
}

/** Takes over the thread's clock and timers, until it is stopped. */
export class Time {
  readonly #clock = install({ now: START, toFake: ['Date', 'setTimeout', 'clearTimeout', 'performance'] });

  /** Fires one timer at a time until the work is done. It gives `false` if that never happens. */
  async run(work: Promise<void>): Promise<boolean> {
    let isDone = false;
    void Promise.allSettled([work]).then(() => {
      isDone = true;
    });

    for (let fired = 0; fired < MOST_TIMERS; fired++) {
      await drain();
      if (isDone) return work.then(() => true);
      this.#clock.next();
    }

    return false;
  }

  /** Changes the date and leaves the timers alone, as setting a computer's clock does. */
  shiftDate(byMs: number): void {
    this.#clock.setSystemTime(Date.now() + byMs);
  }

  /** Makes every timer late, as a machine that was paused finds them. */
  stall(forMs: number): void {
    this.#clock.jump(forMs);
  }

  stop(): void {
    this.#clock.uninstall();
  }
}
