import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION, type ISessionListing } from '@holdfast/interface/session';
import { sessionListingSchema } from '@holdfast/interface/store';
import { z } from 'zod';
import { cipherFor, type IStoreSettings, type SessionFolder } from '../disk/session-folder.js';
import { ifReadable, readCache, writeCache } from './cache-file.js';
import { readSavedListing } from './listing-cache.js';

/** Reading this many sessions' own caches costs about as much as saving a thousand rows. */
const ROWS_WORTH_SAVING = 50;

const FILE_NAME = 'listing.json';

/** No session can have this id, so the file has a key of its own. */
const CIPHER_ID = '.listing';

const rowSchema = z.object({ listing: sessionListingSchema, logSize: z.number(), logModifiedAt: z.number() });
const rowsSchema = z.array(z.unknown());

type TRow = z.infer<typeof rowSchema>;

function pathIn({ root }: IStoreSettings): string {
  return join(root, FILE_NAME);
}

/** The saved listings of all the sessions in one file, which spares a listing from reading a file for each. */
export class StoreListing {
  readonly #saved = new Map<string, TRow>();
  readonly #current: { row: TRow; log: string }[] = [];
  #newCount = 0;

  constructor(private readonly store: IStoreSettings) {
    for (const value of readCache({ cipher: cipherFor(store, CIPHER_ID) }, pathIn(store), rowsSchema) ?? []) {
      const row = rowSchema.safeParse(value).data;
      if (row && row.listing.formatVersion <= FORMAT_VERSION) this.#saved.set(row.listing.sessionId, row);
    }
  }

  /** A session's saved listing, if its log has been neither added to nor touched since. */
  findUnchanged(folder: SessionFolder): ISessionListing | undefined {
    const log = ifReadable(() => statSync(folder.log));
    if (!log) return undefined;

    const isCurrent = (row: TRow | undefined): row is TRow =>
      row?.logSize === log.size && row.logModifiedAt === log.mtimeMs;

    const saved = this.#saved.get(folder.sessionId);
    this.#saved.delete(folder.sessionId);

    const row = isCurrent(saved) ? saved : readSavedListing(folder);
    if (!isCurrent(row)) return undefined;

    if (row !== saved) this.#newCount++;
    this.#current.push({ row, log: folder.log });
    return row.listing;
  }

  /** Call it once every session has been asked for. A row that is left then is of a deleted session, and must go. */
  saveIfWorthIt(): void {
    if (this.#newCount < ROWS_WORTH_SAVING && this.#saved.size === 0) return;

    // A session may have been deleted since it was listed.
    const rows = this.#current.filter(({ log }) => existsSync(log)).map(({ row }) => row);
    writeCache({ cipher: cipherFor(this.store, CIPHER_ID) }, pathIn(this.store), rows);
  }
}

/** Leaves nothing of a session that is being deleted, not even in a file that a crash left unfinished. */
export function removeStoreListing({ root }: IStoreSettings): void {
  for (const name of readdirSync(root)) if (name.startsWith(FILE_NAME)) rmSync(join(root, name), { force: true });
}
