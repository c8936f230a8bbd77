import type { TEntry } from '@holdfast/interface/log';
import type { IInteractiveSession } from '@holdfast/interface/session';
import { useEffect, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import type { ILoaded } from '../ui/use-loaded.js';

const PAGE_SIZE = 2000;

async function readWholeLog(session: IInteractiveSession): Promise<TEntry[]> {
  const pages: TEntry[][] = [];
  let before: number | undefined;

  do {
    const page = await session.readHistory({ before, limit: PAGE_SIZE });
    pages.unshift(page.entries);
    before = page.before;
  } while (before !== undefined);

  return pages.flat();
}

/** Every entry of the session, kept up to date. */
export function useLog(): ILoaded<readonly TEntry[]> {
  const session = useCurrentSession();
  const [log, setLog] = useState<ILoaded<readonly TEntry[]>>({});

  useEffect(() => {
    let isWanted = true;
    let stored: TEntry[] | undefined;
    const heard: TEntry[] = [];

    function show(): void {
      if (!isWanted || !stored) return;

      const lastSeq = stored.at(-1)?.seq ?? 0;
      setLog({ value: stored.concat(heard.filter(({ seq }) => seq > lastSeq)) });
    }

    function read(): void {
      readWholeLog(session).then(
        (entries) => {
          stored = entries;
          show();
        },
        (error: unknown) => isWanted && setLog({ error }),
      );
    }

    const unsubscribe = session.subscribe((event) => {
      if (event.type === 'resync') {
        // What is heard from now on would not join up with it.
        stored = undefined;
        read();
      }
      if (!('seq' in event)) return;

      heard.push(event);
      show();
    });

    read();

    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [session]);

  return log;
}
