/** Far longer than any of the work takes, even on a busy machine. */
export const PATIENCE_MS = 120_000;

/** Rejects if some work never ends. */
export function inTime<TValue>(work: Promise<TValue>, what: string): Promise<TValue> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${what} took over ${PATIENCE_MS} ms.`)), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
