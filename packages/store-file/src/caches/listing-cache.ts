import {
  type ISessionHeader,
  type ISessionListing,
  initialListing,
  summaryChangeSchema,
  updateListing,
} from '@holdfast/interface/session';
import { z } from 'zod';
import type { SessionFolder } from '../disk/session-folder.js';
import type { LogFile } from '../log/log-file.js';
import { type ILoggedCommit, type ILogHead, isHeader } from '../log/log-reader.js';
import { hasMark, type IMark, markSchema } from '../log/marks.js';
import { readCache, writeCache } from './cache-file.js';

const savedListingSchema = z.object({
  mark: markSchema,
  at: z.number(),
  summary: summaryChangeSchema,
  /** A spare, which only a repair reads. */
  header: z.unknown(),
});

function pathIn(folder: SessionFolder): string {
  return folder.file('index', 'listing.json');
}

/** A session's row in the list, as of `mark`. */
export class ListingCache {
  listing: ISessionListing;
  mark: IMark;

  readonly #folder: SessionFolder;
  readonly #header: ISessionHeader;

  constructor(folder: SessionFolder, log: LogFile, { header, mark }: ILogHead) {
    const saved = readCache(pathIn(folder), savedListingSchema);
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

  save(): void {
    const { name, preview, cwd, wakeAt, updatedAt } = this.listing;
    const summary = { name, preview, cwd, wakeAt };
    writeCache(pathIn(this.#folder), { mark: this.mark, at: updatedAt, summary, header: this.#header });
  }
}

/** The copy of the header that was saved with the listing. */
export function readSpareHeader(folder: SessionFolder): ISessionHeader | undefined {
  const header = readCache(pathIn(folder), savedListingSchema)?.header;
  return isHeader(header) && header.sessionId === folder.sessionId ? header : undefined;
}
