import type { KeyObject } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { type ICipher, NO_CIPHER } from '../encryption/cipher.js';
import { SessionCipher } from '../encryption/session-cipher.js';
import { ifPresent } from './failures.js';
import type { TDurability } from './files.js';

/** Where a store is, and how durably it writes. */
export interface IStoreSettings {
  /** An absolute path. */
  root: string;
  durability: TDurability;
  key?: KeyObject;
}

/** The cipher for one session's data. */
export function cipherFor({ key }: IStoreSettings, sessionId: string): ICipher {
  return key ? new SessionCipher(key, sessionId) : NO_CIPHER;
}

/** The names of one session's files, and the cipher for what is in them. */
export class SessionFolder {
  readonly path: string;
  #cipher?: ICipher;

  constructor(
    readonly store: IStoreSettings,
    readonly sessionId: string,
  ) {
    this.path = `${store.root}${sep}sessions${sep}${sessionId}`;
  }

  get cipher(): ICipher {
    this.#cipher ??= cipherFor(this.store, this.sessionId);
    return this.#cipher;
  }

  get log(): string {
    return `${this.path}${sep}log.jsonl`;
  }

  get snapshot(): string {
    return this.file('snapshot.json');
  }

  get index(): string {
    return this.file('index');
  }

  get endIndex(): string {
    return `${this.path}${sep}index${sep}end.json`;
  }

  get listingIndex(): string {
    return this.file('index', 'listing.json');
  }

  get statusIndex(): string {
    return this.file('index', 'status.json');
  }

  get keyIndex(): string {
    return this.file('index', 'keys.json');
  }

  get claimList(): string {
    return this.file('index', 'blobs.jsonl');
  }

  file(...names: string[]): string {
    return [this.path, ...names].join(sep);
  }

  /** A fresh name for bytes that are kept for a person to look at. */
  keptFile(kind: string): string {
    return this.file(`${kind}-${new Date().toISOString().replaceAll(':', '-')}-${crypto.randomUUID().slice(0, 8)}`);
  }

  /** On a file system that ignores case: the other id, differing only in case, that this folder belongs to. */
  twin(): string | undefined {
    const name = basename(ifPresent(() => realpathSync.native(this.path)) ?? this.path);
    return name !== this.sessionId && name.toLowerCase() === this.sessionId.toLowerCase() ? name : undefined;
  }
}
