import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let waitingCount = 0;

/** Notes that a session's requests have begun to wait for the server's store, or have stopped waiting. */
export function noteWait(error: Error | undefined): void {
  waitingCount += error ? 1 : -1;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Whether something that this page asked for is waiting for the server's store. */
export function useIsWaitingForStore(): boolean {
  return useSyncExternalStore(subscribe, () => waitingCount > 0);
}
