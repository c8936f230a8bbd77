import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { sessionListingSchema } from '@holdfast/interface/store';
import { z } from 'zod';
import { cipherFor, type IStoreSettings } from '../disk/session-folder.js';
import { readCache, writeCache } from './cache-file.js';

// The listings of all the sessions in one file, which spares a new process from reading a file for each.
const FILE_NAME = 'listing.json';

/** No session can have this id, so the file has a key of its own. */
const CIPHER_ID = '.listing';

const rowSchema = z.object({ listing: sessionListingSchema, logSize: z.number(), logModifiedAt: z.number() });
const rowsSchema = z.array(z.unknown());

/** A session's listing, with the size and time that its log had then. */
export interface IListingRow extends z.infer<typeof rowSchema> {}

function pathIn({ root }: IStoreSettings): string {
  return join(root, FILE_NAME);
}

export function readStoreListing(store: IStoreSettings): IListingRow[] {
  const values = readCache({ cipher: cipherFor(store, CIPHER_ID) }, pathIn(store), rowsSchema) ?? [];
  const rows = values.flatMap((value) => rowSchema.safeParse(value).data ?? []);
  return rows.filter(({ listing }) => listing.formatVersion <= FORMAT_VERSION);
}

export function saveStoreListing(store: IStoreSettings, rows: IListingRow[]): void {
  writeCache({ cipher: cipherFor(store, CIPHER_ID) }, pathIn(store), rows);
}

/** Leaves nothing of a session that is being deleted, not even in a file that a crash left unfinished. */
export function removeStoreListing({ root }: IStoreSettings): void {
  for (const name of readdirSync(root)) if (name.startsWith(FILE_NAME)) rmSync(join(root, name), { force: true });
}
