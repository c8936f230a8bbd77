import { statSync } from 'node:fs';
import {
  FORMAT_VERSION,
  type ISessionHeader,
  type ISessionListing,
  initialListing,
  sessionHeaderSchema,
  updateListing,
} from '@holdfast/interface/session';
import { summaryChangeSchema } from '@holdfast/interface/store';
import { z } from 'zod';
import type { SessionFolder } from '../disk/session-folder.js';
import type { LogFile } from '../log/log-file.js';
import type { ILoggedCommit, ILogHead } from '../log/log-reader.js';
import { hasMark, type IMark, markSchema } from '../log/marks.js';
import { readCache, writeCache } from './cache-file.js';
import { progressAt } from './known-end.js';
import type { IListingRow } from './store-listing.js';

const savedListingSchema = z.object({
  mark: markSchema,
  at: z.number(),
  summary: summaryChangeSchema,
  header: sessionHeaderSchema,
  logModifiedAt: z.number(),
});

function readOwnCache(folder: SessionFolder): z.infer<typeof savedListingSchema> | undefined {
  const saved = readCache(folder, folder.listingIndex, savedListingSchema);
  return saved?.header.sessionId === folder.sessionId && saved.header.formatVersion <= FORMAT_VERSION
    ? saved
    : undefined;
}

/** A session's row in the list, as of `mark`. */
export class ListingCache {
  listing: ISessionListing;
  mark: IMark;

  readonly #folder: SessionFolder;
  readonly #header: ISessionHeader;

  constructor(folder: SessionFolder, log: LogFile, { header, mark }: ILogHead) {
    const saved = readOwnCache(folder);
    const isUsable = saved !== undefined && hasMark(log, saved.mark);

    this.#folder = folder;
    this.#header = header;
    this.listing = isUsable ? updateListing(initialListing(header), saved) : initialListing(header);
    this.mark = isUsable ? saved.mark : mark;
  }

  /** Takes in the next commit. One that is already included changes nothing. */
  add({ commit, mark }: ILoggedCommit): void {
    if (mark.end <= this.mark.end) return;

    this.listing = updateListing(this.listing, commit);
    this.mark = mark;
  }

  save(by: 'writer' | 'reader'): void {
    const { name, preview, cwd, wakeAt, status, updatedAt } = this.listing;
    const summary = { name, preview, cwd, wakeAt, status };
    const logModifiedAt = statSync(this.#folder.log).mtimeMs;

    writeCache(this.#folder, this.#folder.listingIndex, {
      ...progressAt(this.#folder, this.mark),
      ...(by === 'reader' && { isFromReader: true }),
      at: updatedAt,
      summary,
      header: this.#header,
      logModifiedAt,
    });
  }
}

/** The saved listing, with the size and time that the log had then. */
export function readSavedListing(folder: SessionFolder): IListingRow | undefined {
  const saved = readOwnCache(folder);
  if (!saved) return undefined;

  const listing = updateListing(initialListing(saved.header), saved);
  return { listing, logSize: saved.mark.end, logModifiedAt: saved.logModifiedAt };
}

/** The copy of the header that was saved with the listing. */
export function readSpareHeader(folder: SessionFolder): ISessionHeader | undefined {
  return readOwnCache(folder)?.header;
}
