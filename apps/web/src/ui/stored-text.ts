import { useSyncExternalStore } from 'react';

/** Text that outlives a reload. If the browser refuses storage, it lasts as long as the page. */
export interface IStoredText {
  get(): string;
  set(text: string): void;
  subscribe(listener: () => void): () => void;
}

function tryStorage<TResult>(access: () => TResult): TResult | undefined {
  try {
    return access();
  } catch (error) {
    console.warn('The browser refused storage, so a reload will forget this.', error);
    return undefined;
  }
}

/** Keeps text for one tab (`sessionStorage`), or for every tab on this server (`localStorage`). */
export function storedText(area: 'localStorage' | 'sessionStorage', name: string): IStoredText {
  const key = `holdfast:${name}`;
  const listeners = new Set<() => void>();
  const read = (): string => tryStorage(() => window[area].getItem(key)) ?? '';
  let current = read();

  function show(text: string): void {
    current = text;
    for (const listener of listeners) listener();
  }

  return {
    get: () => current,

    set(text): void {
      tryStorage(() => (text ? window[area].setItem(key, text) : window[area].removeItem(key)));
      show(text);
    },

    subscribe(listener): () => void {
      const followOtherTab = (event: StorageEvent): unknown => event.key === key && show(read());

      listeners.add(listener);
      addEventListener('storage', followOtherTab);
      return () => {
        listeners.delete(listener);
        removeEventListener('storage', followOtherTab);
      };
    },
  };
}

/** The text as it is now. */
export function useStoredText(text: IStoredText): string {
  return useSyncExternalStore(text.subscribe, text.get);
}
