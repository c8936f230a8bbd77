import { type ISessionList, useSessionList } from '@holdfast/react';
import { useEffect } from 'react';
import { useHost } from '../shell/contexts.js';

const REFRESH_MS = 10_000;
const CHANGED = 'holdfast:sessions-changed';

/** Tells the list of a change that this tab has seen. */
export function announceListChange(): void {
  dispatchEvent(new Event(CHANGED));
}

/** The sessions that match a search. A host does not announce changes, so it is also read again now and then. */
export function useLiveList(search: string): ISessionList {
  const list = useSessionList(useHost(), { search: search.trim() || undefined, limit: 50 });
  const { refresh, isLoading } = list;

  useEffect(() => {
    const timer = isLoading ? undefined : setInterval(() => document.hidden || refresh(), REFRESH_MS);
    addEventListener(CHANGED, refresh);
    addEventListener('focus', refresh);

    return () => {
      clearInterval(timer);
      removeEventListener(CHANGED, refresh);
      removeEventListener('focus', refresh);
    };
  }, [refresh, isLoading]);

  return list;
}
