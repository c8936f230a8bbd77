import { EXIT } from './exit.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const ECHO_MS = 500;

/** A signal that asks the process to stop. */
export type TStopSignal = (typeof STOP_SIGNALS)[number];

/** Resolves at the first of these signals, so that the caller can stop in good order. A later one exits at once. */
export function whenSignalled(signals: readonly TStopSignal[] = STOP_SIGNALS): Promise<TStopSignal> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;

    for (const signal of signals) {
      process.on(signal, () => {
        // One Ctrl-C can arrive twice: from the terminal, and passed on by npm.
        firstAt ??= performance.now();
        if (performance.now() - firstAt > ECHO_MS) process.exit(EXIT[signal]);
        resolve(signal);
      });
    }
  });
}
