// A whole store, kept as simple as it can be. A real one would also append in place of rewriting, keep indexes,
// hold its lock between processes, survive a power cut, and list the other sessions when one is damaged.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  assertSessionId,
  createError,
  type ICommit,
  type IInteractiveSessionStore,
  type ISessionListing,
  type ISessionListingPage,
  type ISessionWriter,
  initialListing,
  loadFailureError,
  messageOf,
  pageListings,
  sessionExistsError,
  type TSessionLoadFailure,
  type TSessionLoadOutcome,
  type TSessionOpenOutcome,
  updateListing,
} from '@holdfast/interface/session';
import {
  checkBlobs,
  checkHeader,
  foldStatus,
  type ICommitRange,
  lacksStatus,
  newerFormatOf,
  parseRange,
} from '@holdfast/interface/store';
import {
  blobOf,
  readSessionFile,
  type TSessionFile,
  withCommit,
  withSnapshot,
  writeSessionFile,
} from './session-file.js';

const LOCKED = { status: 'locked', reason: 'writer', holder: 'another app in this process' } as const;

async function* commitsBetween({ commits }: TSessionFile, range?: ICommitRange): AsyncGenerator<ICommit> {
  const { from, to } = parseRange(range);
  yield* commits.filter(({ seq }) => seq >= from && seq <= to);
}

async function listingOf(file: TSessionFile): Promise<ISessionListing> {
  const listing = file.commits.reduce(updateListing, initialListing(file.header));
  const status = lacksStatus(listing) && (await foldStatus(file.header, commitsBetween(file)));
  return status ? { ...listing, status } : listing;
}

/** Keeps each session as one JSON file in a folder that exists. */
export function createJsonStore(folder: string): IInteractiveSessionStore {
  const writers = new Map<string, ISessionWriter>();

  // Some file systems ignore letter case, and session ids do not.
  function pathOf(sessionId: string): string {
    assertSessionId(sessionId);
    return join(folder, `${createHash('sha256').update(sessionId).digest('hex')}.json`);
  }

  // Damage must never pass for `missing`, or the app would start afresh over it.
  function lookUp(sessionId: string): TSessionFile | TSessionLoadFailure {
    const path = pathOf(sessionId);
    if (!existsSync(path)) return { status: 'missing' };

    try {
      const file = readSessionFile(path);
      return newerFormatOf(file.header) ?? file;
    } catch (error) {
      return { status: 'corrupt', location: path, problem: messageOf(error) };
    }
  }

  function read(sessionId: string): TSessionFile {
    const file = lookUp(sessionId);
    if ('status' in file) throw loadFailureError(sessionId, file);
    return file;
  }

  function load(sessionId: string): TSessionLoadOutcome {
    const file = lookUp(sessionId);
    if ('status' in file) return file;

    const { header, snapshot } = file;
    return {
      status: 'valid',
      record: { header, snapshot, commits: commitsBetween(file, { from: (snapshot?.seq ?? 0) + 1 }) },
    };
  }

  function takeWriter(sessionId: string): ISessionWriter {
    const isOpen = (): boolean => writers.get(sessionId) === writer;

    function change(update: (file: TSessionFile) => TSessionFile): void {
      if (!isOpen()) throw createError('session_closed', `This writer is closed. Open session "${sessionId}" again.`);
      writeSessionFile(pathOf(sessionId), update(read(sessionId)));
    }

    const writer: ISessionWriter = {
      append: (write) => checkBlobs(sessionId, write).then(() => change((file) => withCommit(file, write))),
      saveSnapshot: async (snapshot) => change((file) => withSnapshot(file, snapshot)),
      close: async () => void (isOpen() && writers.delete(sessionId)),
    };

    writers.set(sessionId, writer);
    return writer;
  }

  return {
    async create(header, writes = []): Promise<ISessionWriter> {
      const { sessionId } = header;
      checkHeader(header);

      let file: TSessionFile = { header, commits: [], blobs: {} };
      for await (const write of writes) {
        await checkBlobs(sessionId, write);
        file = withCommit(file, write);
      }

      // Nothing is awaited from here on, so only one of two racing creations wins.
      if (existsSync(pathOf(sessionId))) throw sessionExistsError(sessionId);
      writeSessionFile(pathOf(sessionId), file);
      return takeWriter(sessionId);
    },

    async open(sessionId): Promise<TSessionOpenOutcome> {
      if (writers.has(sessionId)) return LOCKED;

      const outcome = load(sessionId);
      return outcome.status === 'valid' ? { ...outcome, writer: takeWriter(sessionId) } : outcome;
    },

    load: async (sessionId) => load(sessionId),

    async *readCommits(sessionId, range): AsyncGenerator<ICommit> {
      yield* commitsBetween(read(sessionId), range);
    },

    async findCommit(sessionId, key): Promise<ICommit | undefined> {
      return read(sessionId).commits.findLast(({ keys }) => keys?.some((candidate) => candidate.key === key));
    },

    async list(query): Promise<ISessionListingPage> {
      const files = readdirSync(folder)
        .filter((name) => name.endsWith('.json'))
        .map((name) => readSessionFile(join(folder, name)));

      return pageListings(await Promise.all(files.map(listingOf)), query);
    },

    async delete(sessionId): Promise<void> {
      if (writers.has(sessionId)) throw loadFailureError(sessionId, LOCKED);

      // A damaged session can be deleted, but not one from a newer version.
      const file = lookUp(sessionId);
      if ('status' in file && file.status !== 'corrupt') throw loadFailureError(sessionId, file);
      rmSync(pathOf(sessionId));
    },

    getBlob: async (sessionId, hash) => blobOf(read(sessionId), hash),
  };
}
