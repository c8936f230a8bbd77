import { type ICommit, isHoldfastError } from '@holdfast/interface/session';
import type { AppendFiles } from '../disk/append-files.js';
import { isSystemError, warn } from '../disk/failures.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { type LogFile, withLog } from '../log/log-file.js';
import { commitsAfter, type ILoggedCommit, type ILogHead } from '../log/log-reader.js';
import type { IMark } from '../log/marks.js';
import { findAsReader, firstMatch, KeyIndex, type TTerm } from './key-index.js';
import { saveEnd } from './known-end.js';
import { ListingCache } from './listing-cache.js';

/** How far the saved indexes may fall behind, and so how much of the log a reader may have to read. */
const MAX_LAG_BYTES = 128 * 1024;
/** Catching up has no readers to keep current, so it saves only to bound its memory. */
const CATCH_UP_RECORDS = 16_384;

/** The indexes of a session that is open for writing. Calls must not overlap. */
export class WriterIndexes {
  readonly #folder: SessionFolder;
  readonly #head: IMark;
  readonly #listing: ListingCache;
  #keys: KeyIndex;
  #savedEnd: number;
  #savedListingEnd: number;

  constructor(folder: SessionFolder, log: LogFile, head: ILogHead) {
    this.#folder = folder;
    this.#head = head.mark;
    this.#listing = new ListingCache(folder, log, head);
    this.#keys = KeyIndex.load(folder, log, head.mark);
    this.#savedEnd = this.mark.end;
    this.#savedListingEnd = this.mark.end;
  }

  /** The last line that every index includes. */
  get mark(): IMark {
    return this.#keys.mark.end < this.#listing.mark.end ? this.#keys.mark : this.#listing.mark;
  }

  /** Whether it is time to save. */
  get isLagging(): boolean {
    return this.#lag >= MAX_LAG_BYTES;
  }

  /** Takes in a commit that was already in the log. */
  async catchUp(logged: ILoggedCommit): Promise<void> {
    this.#add(logged);
    if (this.#keys.recentCount >= CATCH_UP_RECORDS && this.isLagging) await this.save();
  }

  /** Takes in a commit that has just been stored, as durably as the store asks. */
  record(logged: ILoggedCommit, files: AppendFiles): void {
    this.#add(logged);

    try {
      saveEnd(this.#folder, files.openEndIndex().descriptor, logged.mark);
    } catch (error) {
      this.#warnOf(error);
    }
  }

  /** For a new log. The listing has the spare header and vouches for the end, but a few keys can wait. */
  saveFirst(): Promise<void> {
    return this.isLagging ? this.save() : this.#withoutFailing(async () => this.#saveListing());
  }

  async save(): Promise<void> {
    if (this.#lag === 0) return;
    this.#savedEnd = this.mark.end;

    await this.#withoutFailing(async () => {
      this.#saveListing();
      if (!this.#keys.save()) await this.#rebuildKeys();
    });
  }

  async find(term: TTerm): Promise<ICommit | undefined> {
    const candidates = this.#keys.candidates(term);
    if (candidates?.length === 0) return undefined;
    if (candidates) return withLog(this.#folder, (log) => firstMatch(log, candidates, term));

    await this.#withoutFailing(() => this.#rebuildKeys());
    return withLog(this.#folder, (log) => findAsReader(this.#folder, log, this.#head, term));
  }

  get #lag(): number {
    return this.mark.end - this.#savedEnd;
  }

  #add(logged: ILoggedCommit): void {
    this.#listing.add(logged);
    this.#keys.add(logged);
  }

  #saveListing(): void {
    if (this.#savedListingEnd === this.mark.end) return;

    this.#listing.save('writer');
    this.#savedListingEnd = this.mark.end;
  }

  async #rebuildKeys(): Promise<void> {
    const keys = new KeyIndex(this.#folder, this.#head);

    await withLog(this.#folder, async (log) => {
      for await (const logged of commitsAfter(log, this.#head)) {
        keys.add(logged);
        if (keys.recentCount >= CATCH_UP_RECORDS) keys.save();
      }
    });

    this.#keys = keys;
    keys.save();
  }

  async #withoutFailing(update: () => Promise<void>): Promise<void> {
    try {
      await update();
    } catch (error) {
      this.#warnOf(error);
    }
  }

  #warnOf(error: unknown): void {
    if (!isSystemError(error) && !isHoldfastError(error)) throw error;
    warn(this.#folder.store, `update the index of session "${this.#folder.sessionId}"`, error);
  }
}
