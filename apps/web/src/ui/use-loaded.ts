import { useEffect, useState } from 'react';

/** The result of a read. It has neither field while it loads. */
export interface ILoaded<TValue> {
  value?: TValue;
  error?: unknown;
}

/** Calls `load`, and again whenever it is another function. Make it with `useCallback`. */
export function useLoaded<TValue>(load: () => Promise<TValue>): ILoaded<TValue> {
  const [result, setResult] = useState<ILoaded<TValue> & { load?: unknown }>({});

  useEffect(() => {
    let isWanted = true;

    load().then(
      (value) => isWanted && setResult({ load, value }),
      (error: unknown) => isWanted && setResult({ load, error }),
    );

    return () => {
      isWanted = false;
    };
  }, [load]);

  return result.load === load ? result : {};
}
