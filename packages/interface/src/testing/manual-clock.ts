import type { IClock } from '../base/clock.js';
import { createError } from '../base/errors.js';
import { createWaiters } from './waiters.js';

/** A timer that has neither fired nor been cancelled. */
export interface IPendingTimer {
  /** When it is due, in milliseconds since the epoch. */
  readonly at: number;
  /** The delay that it was set with. */
  readonly delayMs: number;
}

/** A clock that moves only when a test moves it. */
export interface IManualClock extends IClock {
  /**
   * Moves time on. Due timers fire in order, each at its own time, and promises settle before and after each. Background
   * timers, such as the one with which an app watches its store, fire last and once, however far time has moved.
   */
  advance(ms: number): Promise<void>;
  /** The timers that are waiting, the soonest first. Background timers are left out. */
  pendingTimers(): IPendingTimer[];
  /** Resolves with the soonest pending timer, or the soonest that matches, as soon as there is one. */
  waitForTimer(matches?: (timer: IPendingTimer) => boolean): Promise<IPendingTimer>;
}

const DEFAULT_START = Date.UTC(2026, 0, 1);

/** A task runs only when every promise that can settle has settled, however long their chain. */
function settlePromises(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 0));
}

/** Makes a clock that stands at `start`, which is the first moment of 2026 unless given. */
export function createManualClock(start: number = DEFAULT_START): IManualClock {
  const callbacks = new Map<IPendingTimer, () => void>();
  const background = new Map<IPendingTimer, () => void>();
  const waiters = createWaiters();
  let now = start;

  const pendingTimers = (): IPendingTimer[] => [...callbacks.keys()].sort((first, second) => first.at - second.at);

  async function nextDueBy(time: number): Promise<IPendingTimer | undefined> {
    await settlePromises();
    return pendingTimers().find((timer) => timer.at <= time);
  }

  function fire(timer: IPendingTimer, timers = callbacks): void {
    const callback = timers.get(timer);
    timers.delete(timer);
    now = Math.max(now, timer.at);
    callback?.();
  }

  return {
    now: () => now,
    pendingTimers,
    waitForTimer: (matches = () => true) => waiters.until(() => pendingTimers().find(matches)),

    setTimer(callback, delayMs, options): () => void {
      const timer = { at: now + Math.max(0, delayMs), delayMs };
      const timers = options?.isBackground ? background : callbacks;
      timers.set(timer, callback);
      waiters.notify();
      return () => void timers.delete(timer);
    },

    async advance(ms): Promise<void> {
      if (!Number.isFinite(ms) || ms < 0) {
        throw createError('invalid_argument', `A clock cannot advance by ${ms} ms. Give a finite number, 0 or more.`);
      }

      const target = now + ms;
      for (let timer = await nextDueBy(target); timer; timer = await nextDueBy(target)) fire(timer);
      now = Math.max(now, target);

      const due = [...background.keys()].filter((timer) => timer.at <= now);
      for (const timer of due) fire(timer, background);
      if (due.length > 0) await settlePromises();
    },
  };
}
