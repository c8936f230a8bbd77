import { useCallback, useSyncExternalStore } from 'react';

/** What reports on a connection, as a remote host does. */
export interface IConnectionSource<TState> {
  /** Gives the same object until the state changes. */
  getConnectionState(): TState;
  /** Calls back at each change, until the returned function is called. */
  onConnectionChange(listener: () => void): () => void;
}

/** Whether a remote host is connected, reconnecting or closed. */
export function useConnectionState<TState>(host: IConnectionSource<TState>): TState {
  const subscribe = useCallback((onChange: () => void) => host.onConnectionChange(onChange), [host]);
  const getState = (): TState => host.getConnectionState();

  return useSyncExternalStore(subscribe, getState, getState);
}
