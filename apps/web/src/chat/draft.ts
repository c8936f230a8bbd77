import { useSyncExternalStore } from 'react';
import { type IStoredText, storedText } from '../ui/stored-text.js';

/** What has been typed and attached but not sent. The text outlives a reload, and the files last as long as the page. */
export class Draft {
  readonly text: IStoredText;
  #files: readonly File[] = [];
  readonly #listeners = new Set<() => void>();

  constructor(name: string) {
    this.text = storedText('sessionStorage', `draft:${name}`);
  }

  readonly getFiles = (): readonly File[] => this.#files;

  readonly onFilesChange = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Adds files. */
  attach(files: Iterable<File>): void {
    this.#setFiles([...this.#files, ...files]);
  }

  /** Adds text that would otherwise be lost, after what has been typed. */
  keep(text: string): void {
    this.text.set([this.text.get(), text].filter(Boolean).join('\n'));
  }

  /** Takes out what was sent, and leaves what has been added since. */
  remove(text: string, files: readonly File[]): void {
    if (this.text.get().startsWith(text)) this.text.set(this.text.get().slice(text.length));
    this.#setFiles(this.#files.filter((file) => !files.includes(file)));
  }

  #setFiles(files: readonly File[]): void {
    this.#files = files;
    for (const listener of this.#listeners) listener();
  }
}

const drafts = new Map<string, Draft>();

/** The draft for a session, or for the start page. */
export function draftFor(sessionId = ''): Draft {
  const draft = drafts.get(sessionId) ?? new Draft(sessionId);
  drafts.set(sessionId, draft);
  return draft;
}

/** A draft's files as they are now. */
export function useDraftFiles(draft: Draft): readonly File[] {
  return useSyncExternalStore(draft.onFilesChange, draft.getFiles);
}
