import type { ISessionHost, ISessionListing, ISessionQuery } from '@holdfast/interface/session';
import { useCallback, useEffect, useMemo, useState } from 'react';

/** The sessions that match a query. While it loads, it keeps the rows that it had. */
export interface ISessionList {
  /** The rows of every page that has been read. */
  sessions: readonly ISessionListing[];
  /** Whether a read is under way. */
  isLoading: boolean;
  /** Why the last read failed, if it did. */
  error?: unknown;
  /** Whether there is another page. */
  hasMore: boolean;
  /** Adds the next page. */
  loadMore(): void;
  /** Reads the list again. A host does not announce changes to it. */
  refresh(): void;
}

type TRows = Pick<ISessionList, 'sessions' | 'hasMore' | 'error'>;

async function readPages(
  host: Pick<ISessionHost, 'listSessions'>,
  query: ISessionQuery,
  pageCount: number,
): Promise<TRows> {
  const sessions: ISessionListing[] = [];
  let cursor: string | undefined;

  for (let index = 0; index < pageCount; index++) {
    const page = await host.listSessions({ ...query, cursor });
    sessions.push(...page.sessions);

    cursor = page.nextCursor;
    if (cursor === undefined) break;
  }

  return { sessions, hasMore: cursor !== undefined };
}

/** Lists a host's sessions, the last changed first. The query may be a new object at each render. */
export function useSessionList(
  host: Pick<ISessionHost, 'listSessions'>,
  query: Omit<ISessionQuery, 'cursor'> = {},
): ISessionList {
  const queryText = JSON.stringify(query);
  const [extent, setExtent] = useState({ pageCount: 1 });
  const [answer, setAnswer] = useState<{ request?: object; rows: TRows }>({ rows: { sessions: [], hasMore: false } });
  const request = useMemo(() => ({ host, queryText, extent }), [host, queryText, extent]);

  useEffect(() => {
    let isWanted = true;

    readPages(request.host, JSON.parse(request.queryText), request.extent.pageCount).then(
      (rows) => isWanted && setAnswer({ request, rows }),
      (error: unknown) => isWanted && setAnswer(({ rows }) => ({ request, rows: { ...rows, error } })),
    );

    return () => {
      isWanted = false;
    };
  }, [request]);

  const loadMore = useCallback(() => setExtent(({ pageCount }) => ({ pageCount: pageCount + 1 })), []);
  const refresh = useCallback(() => setExtent((current) => ({ ...current })), []);

  return { ...answer.rows, isLoading: answer.request !== request, loadMore, refresh };
}
