import type { IClock } from '@holdfast/interface/session';

/** Calls back at an interval, until the returned function is called. */
export function startInterval(clock: IClock, intervalMs: number, callback: () => void): () => void {
  function fire(): void {
    cancel = clock.setTimer(fire, intervalMs);
    callback();
  }

  let cancel = clock.setTimer(fire, intervalMs);
  return () => cancel();
}

const MISSED_HEARTBEATS = 3;

/** Notices a peer that has gone silent. */
export interface IWatchdog {
  /** Call it at each sign of life. */
  feed(): void;
  stop(): void;
}

/** Calls back once three heartbeats in a row have passed with no sign of life. */
export function startWatchdog(clock: IClock, heartbeatMs: number, onSilence: () => void): IWatchdog {
  let missed = 0;

  // Beats are counted rather than time, so that a process which was itself paused does not blame its peer.
  const stop = startInterval(clock, heartbeatMs, () => {
    if (++missed < MISSED_HEARTBEATS) return;

    stop();
    onSilence();
  });

  return {
    stop,
    feed(): void {
      missed = 0;
    },
  };
}
