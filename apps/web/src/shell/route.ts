import { useSyncExternalStore } from 'react';

/** What the page shows. It is kept in the fragment, so links, reloads and the Back button all work. */
export interface IRoute {
  sessionId?: string;
  view?: 'chat' | 'inspector';
}

/** The link to a route. */
export function hrefOf({ sessionId, view = 'chat' }: IRoute): string {
  if (sessionId === undefined) return '#';
  return `#${new URLSearchParams({ session: sessionId, ...(view !== 'chat' && { view }) })}`;
}

/** Goes to a route. */
export function navigate(route: IRoute): void {
  location.hash = hrefOf(route);
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The route that the address names. */
export function useRoute(): IRoute {
  const fragment = new URLSearchParams(useSyncExternalStore(subscribe, () => location.hash.slice(1)));
  const view = fragment.get('view') === 'inspector' ? 'inspector' : 'chat';

  return { sessionId: fragment.get('session') ?? undefined, view };
}
