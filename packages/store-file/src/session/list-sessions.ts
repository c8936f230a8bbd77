import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type ISessionListing, initialListing, sessionIdSchema } from '@holdfast/interface/session';
import { asOutcome, blankHeader } from '@holdfast/interface/store';
import { readIndexProgress, refuseLostEnd } from '../caches/known-end.js';
import { ListingCache, readSpareHeader } from '../caches/listing-cache.js';
import { StoreListing } from '../caches/store-listing.js';
import { ifPresent, isSystemError, warn } from '../disk/failures.js';
import { type IStoreSettings, SessionFolder } from '../disk/session-folder.js';
import { type LogFile, withLog } from '../log/log-file.js';
import { commitsAfter, readHead } from '../log/log-reader.js';
import { hasHandOff } from './hand-off-mark.js';

/** After reading this much of a log, listing saves what it learnt. */
const WORTH_SAVING_BYTES = 16 * 1024;
const SESSIONS_BETWEEN_PAUSES = 200;

/** It needs no lock: whichever process saves last, the file says how much of each log it includes. */
function saveForNextTime(what: string, save: () => void): void {
  try {
    save();
  } catch (error) {
    if (!isSystemError(error, 'ENOENT', 'EEXIST', 'EROFS')) warn(`update the index of ${what}`, error);
  }
}

/** The cache is only where reading starts, so a commit that it lacks is never missed. */
async function currentListing(folder: SessionFolder, log: LogFile): Promise<ISessionListing> {
  const cache = new ListingCache(folder, log, readHead(log, folder.sessionId));
  const savedEnd = cache.mark.end;

  try {
    await refuseLostEnd(log, readIndexProgress(folder));
    for await (const logged of commitsAfter(log, cache.mark)) cache.add(logged);
    return cache.listing;
  } catch (error) {
    asOutcome(error);
    return { ...cache.listing, problem: 'corrupt' };
  } finally {
    if (cache.mark.end - savedEnd >= WORTH_SAVING_BYTES)
      saveForNextTime(`session "${folder.sessionId}"`, () => cache.save('reader'));
  }
}

/** One session that cannot be read must not hide the others. */
function listingOfUnreadable(folder: SessionFolder, error: unknown): ISessionListing | undefined {
  if (isSystemError(error, 'ENOTDIR')) return undefined;

  const failure = isSystemError(error, 'EACCES', 'EISDIR', 'EIO', 'ELOOP') ? undefined : asOutcome(error);
  if (failure?.status === 'missing') return undefined;

  const listing = initialListing(readSpareHeader(folder) ?? blankHeader(folder.sessionId));
  if (failure?.status === 'locked') return { ...listing, problem: 'locked' };
  if (failure?.status !== 'unsupported') return { ...listing, problem: 'corrupt' };
  return { ...listing, formatVersion: failure.formatVersion, problem: 'unsupported' };
}

function listingFromLog(folder: SessionFolder): Promise<ISessionListing | undefined> {
  return withLog(folder, (log) => currentListing(folder, log)).catch((error) => listingOfUnreadable(folder, error));
}

export async function listSessions(store: IStoreSettings): Promise<ISessionListing[]> {
  const names = ifPresent(() => readdirSync(join(store.root, 'sessions'))) ?? [];
  const saved = new StoreListing(store);
  const listings: ISessionListing[] = [];

  for (const [index, name] of names.entries()) {
    if (index > 0 && index % SESSIONS_BETWEEN_PAUSES === 0) await letOthersRun();
    if (!sessionIdSchema.safeParse(name).success) continue;

    const folder = new SessionFolder(store, name);
    const listing = saved.findUnchanged(folder) ?? (await listingFromLog(folder));
    if (listing) listings.push(listing.wakeAt !== null && hasHandOff(folder) ? { ...listing, wakeAt: null } : listing);
  }

  saveForNextTime('the store', () => saved.saveIfWorthIt());
  return listings;
}
