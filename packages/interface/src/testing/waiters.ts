/** Lets code wait for a condition without polling. */
export interface IWaiters {
  /** Resolves with the first thing that `find` gives, now or after a `notify`. Rejects if `find` throws. */
  until<TFound>(find: () => TFound | undefined): Promise<TFound>;
  /** Says that something has changed. */
  notify(): void;
}

/** Makes an empty set of waiters. */
export function createWaiters(): IWaiters {
  const checks = new Set<() => void>();

  function until<TFound>(find: () => TFound | undefined): Promise<TFound> {
    return new Promise((resolve, reject) => {
      function check(): void {
        try {
          const found = find();
          if (found === undefined) return;
          resolve(found);
        } catch (error) {
          reject(error);
        }
        checks.delete(check);
      }

      checks.add(check);
      check();
    });
  }

  return {
    until,
    notify(): void {
      for (const check of [...checks]) check();
    },
  };
}
