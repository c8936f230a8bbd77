import type { TEntry } from '@holdfast/interface/log';
import type { IInteractiveSession } from '@holdfast/interface/session';
import { useEffect, useState } from 'react';
import type { ILoaded } from '../ui/use-loaded.js';

const KEPT_ENTRIES = 2000;

/** The end of the log, back to where the latest turn started unless that is very far. */
async function readEnd(session: IInteractiveSession): Promise<TEntry[]> {
  let { entries, before } = await session.readHistory();

  while (before !== undefined && entries.length < KEPT_ENTRIES && !entries.some(({ type }) => type === 'turn_start')) {
    const page = await session.readHistory({ before });
    entries = [...page.entries, ...entries];
    before = page.before;
  }
  return entries;
}

/** The latest entries. They start from the end of the log, so a reload hides nothing of how the last turn went. */
export function useRecentEntries(session: IInteractiveSession): ILoaded<readonly TEntry[]> {
  const [recent, setRecent] = useState<ILoaded<readonly TEntry[]>>({});

  useEffect(() => {
    let isWanted = true;

    function addStored(stored: readonly TEntry[]): void {
      const end = stored.at(-1)?.seq ?? 0;
      if (isWanted) setRecent(({ value = [] }) => ({ value: [...stored, ...value.filter(({ seq }) => seq > end)] }));
    }

    function addLive(entry: TEntry): void {
      setRecent(({ value = [], error }) => {
        const isNew = entry.seq > (value.at(-1)?.seq ?? 0);
        return { value: isNew ? [...value.slice(-KEPT_ENTRIES), entry] : value, error };
      });
    }

    function read(): void {
      readEnd(session).then(addStored, (error: unknown) => isWanted && setRecent((last) => ({ ...last, error })));
    }

    const unsubscribe = session.subscribe((event) => {
      if (event.type === 'resync') read();
      if ('seq' in event) addLive(event);
    });
    read();

    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [session]);

  return recent;
}
