import type { IClock } from '@holdfast/interface/session';

/** What the code of a dead process gets from the machine. It goes on running in this thread, but reaches nothing. */
export const DEATH_NOTICE = 'The simulated process is dead';

/** Where the code of a dead process stops. */
export function forever(): Promise<never> {
  return new Promise(() => undefined);
}

/** A process of the simulated machine. */
export class SimulatedProcess {
  isAlive = true;

  readonly #deathWatchers: (() => void)[] = [];

  constructor(readonly name: string) {}

  readonly clock: IClock = {
    now: () => Date.now(),
    setTimer: (callback, delayMs) => {
      const timer = setTimeout(() => this.isAlive && callback(), Math.max(0, delayMs));
      return () => clearTimeout(timer);
    },
  };

  /** Never resolves if the process dies first. */
  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.clock.setTimer(resolve, delayMs));
  }

  onDeath(watcher: () => void): void {
    this.#deathWatchers.push(watcher);
  }

  kill(): void {
    this.isAlive = false;
    for (const watcher of this.#deathWatchers.splice(0)) watcher();
  }
}
