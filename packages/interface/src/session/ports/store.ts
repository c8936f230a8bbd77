import { z } from 'zod';
import { createError, type IHoldfastError, isHoldfastError } from '../../base/errors.js';
import { jsonSchema } from '../../base/json.js';
import type { ISessionHeader } from '../log/header.js';
import type { ISessionListingPage, ISessionQuery } from './listing.js';
import { summaryChangeSchema } from './listing.js';
import type { ILogGap } from './maintenance.js';
import type { IWordQuery } from './search.js';

/** The envelope of a commit. A store need not look inside the entries. */
export const commitSchema = z.object({
  /** The `seq` of its first entry. The first commit has 1, and each next one `seq + entries.length`. */
  seq: z.int().positive(),
  /** Tells it from another commit that got the same `seq` after a repair or a power cut. */
  id: z.string(),
  /** Milliseconds since the epoch. The last commit's time is the listing's `updatedAt`. */
  at: z.number(),
  entries: z.array(z.unknown()).min(1),
  /** The keys that find this commit, each with the result that a retry gets. */
  keys: z.array(z.object({ key: z.string(), result: jsonSchema.optional() })).optional(),
  /** The hashes of the blobs that it refers to. */
  blobs: z.array(z.string()).optional(),
  /** What it changes in the listing. */
  summary: summaryChangeSchema.optional(),
});

/** Entries that are stored whole or not at all. It is plain JSON, and a store gives it back unchanged. */
export interface ICommit extends z.infer<typeof commitSchema> {}

/** A commit on its way to the store. Its blobs travel with it, so that no deletion can come between the two. */
export interface ICommitWrite {
  commit: ICommit;
  /** The bytes for each hash in `commit.blobs`. */
  blobs?: ReadonlyMap<string, Uint8Array>;
}

/** The envelope of a snapshot. A store need not look inside the state. */
export const snapshotSchema = z.object({
  /** The `seq` and `id` of the last commit that the state includes. */
  seq: z.int().positive(),
  commitId: z.string(),
  foldVersion: z.number(),
  /** A store keeps what `JSON.stringify` makes of it, and must not change it. */
  state: z.unknown(),
});

/** The state after some commit. It is a cache: a store may lose it, but must never give back a damaged or stale one. */
export interface ISnapshot extends z.infer<typeof snapshotSchema> {}

/** A stored session. */
export interface IInteractiveSessionRecord {
  header: ISessionHeader;
  snapshot?: ISnapshot;
  /** The commits after the snapshot, or all of them if there is none. It can be read once, and need not be. */
  commits: AsyncIterable<ICommit>;
}

/** The only writer of a session, until it is closed or its process ends. */
export interface ISessionWriter {
  /**
   * Resolves when the commit is durable. Calls do not overlap. A commit whose `seq` does not follow is refused.
   * After any other failure the commit may or may not be stored, and the writer is good only for closing.
   * A failure that may pass must be transient, such as `store_failed`: the session then opens again and retries.
   */
  append(write: ICommitWrite): Promise<void>;
  /** Replaces the snapshot with one of the last appended commit. It does not overlap an append. */
  saveSnapshot(snapshot: ISnapshot): Promise<void>;
  /**
   * Puts another header and log in the place of the session's, all or nothing, and goes on with those. Writes bring bytes only
   * for blobs that the session does not have, and may read its present log meanwhile. Once it resolves, the store holds nothing
   * else of the session: no snapshot, index, listing or leftover from before, and no blob that the new log does not name. What
   * a crash leaves of those is among the leftovers. After a failure the writer is good only for closing. Only for stores that can erase.
   */
  rewrite?(header: ISessionHeader, writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>): Promise<void>;
  /** Marks the session, durably, as having left this store, and then closes. Only for stores that can hand off. */
  handOff?(handOffId: string): Promise<void>;
  /** Lets go of the session. Closing twice is harmless. */
  close(): Promise<void>;
}

/** A session that can be used. */
export interface IValidSession {
  status: 'valid';
  record: IInteractiveSessionRecord;
  /** An unfinished last commit that was set aside. It was never acknowledged. */
  tornTail?: { bytes: number; keptAt?: string };
}

/** Why a session cannot be used. Only `missing` lets a caller start afresh under that id. */
export type TSessionLoadFailure =
  | { status: 'missing' }
  /** `location` is where the damage is, such as a file and a line. */
  | { status: 'corrupt'; location: string; problem: string }
  | { status: 'unsupported'; formatVersion: number }
  /** `holder` describes the writer, such as "another process (pid 4180)". */
  | { status: 'locked'; reason: 'writer' | 'handed_off' | 'encrypted' | 'unencrypted'; holder?: string };

/** What reading a session gives. */
export type TSessionLoadOutcome = IValidSession | TSessionLoadFailure;

/** What opening a session for writing gives. */
export type TSessionOpenOutcome = (IValidSession & { writer: ISessionWriter }) | TSessionLoadFailure;

/** The commits whose `seq` lies between two numbers, both included. */
export interface ICommitRange {
  from?: number;
  to?: number;
}

/** Marks a copy of a session that has left a store (`out`), or has reached one and is not accepted yet (`in`). */
export const handOffSchema = z.object({ handOffId: z.string(), direction: z.enum(['in', 'out']) });

/** While a copy has this mark, it can be read and deleted, `open` gives `locked`, and its listing has no wake time. */
export interface IHandOff extends z.infer<typeof handOffSchema> {}

/** What a store needs for sessions to be moved to it and from it. Its writers then have `handOff`. */
export interface IHandOffMembers {
  /** The session's mark, if it has one. */
  getHandOff(sessionId: string): Promise<IHandOff | undefined>;
  /** Like `create`, but the session has an `in` mark from its first moment, and there is no writer. */
  receiveHandOff(
    header: ISessionHeader,
    writes: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>,
    handOffId: string,
  ): Promise<void>;
  /** Durably removes the `in` mark that has this id. With any other mark, or none, it does nothing. */
  acceptHandOff(sessionId: string, handOffId: string): Promise<void>;
}

/** Something that a store keeps of a session beside its log, such as a torn line, a damaged log or a blob that it no longer names. */
export interface ILeftover {
  location: string;
  /** Its content, decrypted. It is left out if some of it cannot be read. */
  text?: string;
}

/**
 * The store port. `open` and `load` give an outcome; the other members throw the matching error
 * (see {@link loadFailureError}). A bad session id is `invalid_argument`, and a failed device `store_failed`,
 * never `missing` or `corrupt`.
 */
export interface IInteractiveSessionStore extends Partial<IHandOffMembers> {
  /** Stores a session with its first commits, all or nothing, and gives its writer. Throws `session_exists`. */
  create(
    header: ISessionHeader,
    writes?: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>,
  ): Promise<ISessionWriter>;
  /**
   * Opens a session as its only writer. Every commit that the log then has is durable, so one whose append failed,
   * as in a failed sync, has been dropped or written anew.
   */
  open(sessionId: string): Promise<TSessionOpenOutcome>;
  /** Reads a session. It takes no lock, changes nothing, and works beside a writer. */
  load(sessionId: string): Promise<TSessionLoadOutcome>;
  /** Reads commits in order. The cost depends on the range, not on the length of the log. */
  readCommits(sessionId: string, range?: ICommitRange): AsyncIterable<ICommit>;
  /** Finds the last commit that carries a key. The cost does not depend on the length of the log. */
  findCommit(sessionId: string, key: string): Promise<ICommit | undefined>;
  /**
   * Lists sessions, the last changed first. It may lag, but never so that due work is missed, and it rejects if a
   * passing failure keeps it from reading a session. A host asks with `wakeBy` every few seconds.
   */
  list(query?: ISessionQuery): Promise<ISessionListingPage>;
  /** Deletes a session, and the blobs that no other refers to. Throws `session_locked` if it has a writer. */
  delete(sessionId: string): Promise<void>;
  /**
   * Like `list`, for the sessions that have all the words. It may give more, since a host checks each, and it gives those that
   * it cannot read. It finds every commit that has been acknowledged. Only for stores that can search.
   */
  search?(query: IWordQuery): Promise<ISessionListingPage>;
  /** Reads a session's leftovers, with no lock. Only for stores that can erase, whose writers then have `rewrite`. */
  readLeftovers?(sessionId: string): AsyncIterable<ILeftover>;
  /**
   * Takes the traces of all that was rewritten or deleted out of the store's files. An erasure calls it once, last, and is not
   * complete if it fails. Only for stores whose `rewrite` leaves such traces, because clearing them takes the whole store.
   */
  wipe?(): Promise<void>;
  /**
   * A host asks this for its health, since a full disk can still be read. Once a write has failed, it rejects with
   * `store_failed` until a trial write works. At other times it must cost nothing. Only for stores that can fill up.
   */
  checkWritable?(): Promise<void>;
  /** Reads a blob, if this session refers to it. */
  getBlob(sessionId: string, hash: string): Promise<Uint8Array | undefined>;
}

/** A store that sessions can be moved to and from. */
export type TStoreWithHandOff = IInteractiveSessionStore & IHandOffMembers;

/** Whether sessions can be moved to and from a store. */
export function canHandOff(store: IInteractiveSessionStore): store is TStoreWithHandOff {
  return Boolean(store.getHandOff && store.receiveHandOff && store.acceptHandOff);
}

function describeLock({ reason, holder = 'another process' }: TSessionLoadFailure & { status: 'locked' }): string {
  if (reason === 'handed_off') return 'was handed off between stores. Open it in the other, or run the move again.';
  if (reason === 'unencrypted') return 'is not encrypted, and this store has a key. Open it without the key.';
  if (reason === 'encrypted') return 'is encrypted, and no key fits. Give the store the right key.';
  return `is open in ${holder}. Close it there, or fork it.`;
}

/** The error for damage, with advice on what to do about it. */
export function damageError(sessionId: string, { location, problem }: ILogGap, advice: string): IHoldfastError {
  const message = `Session "${sessionId}" is damaged at ${location}: ${problem}. ${advice}`;
  return createError('session_corrupt', message, { details: { status: 'corrupt', location, problem, sessionId } });
}

/** The error for a session that cannot be used, worded the same for every store. */
export function loadFailureError(sessionId: string, failure: TSessionLoadFailure): IHoldfastError {
  const session = `Session "${sessionId}"`;
  const options = { details: { ...failure, sessionId } };

  switch (failure.status) {
    case 'missing':
      return createError('session_not_found', `${session} does not exist. List the sessions to find its id.`, options);
    case 'corrupt':
      return damageError(
        sessionId,
        failure,
        `Run "holdfast sessions repair ${sessionId}" to keep all that can be read.`,
      );
    case 'unsupported': {
      const message = `${session} is in the newer format ${failure.formatVersion}. Upgrade Holdfast to open it.`;
      return createError('session_unsupported', message, options);
    }
    case 'locked':
      return createError('session_locked', `${session} ${describeLock(failure)}`, options);
  }
}

/** Turns an error from {@link loadFailureError} back into the outcome for `open` or `load`, and throws any other on. */
export function asOutcome(error: unknown): TSessionLoadFailure {
  if (!isHoldfastError(error) || error.details?.status === undefined) throw error;

  const { sessionId: _sessionId, ...failure } = error.details;
  return failure as TSessionLoadFailure;
}

/** The error for creating a session under an id that is taken. */
export function sessionExistsError(sessionId: string): IHoldfastError {
  return createError('session_exists', `Session "${sessionId}" already exists. Open it, or choose another id.`);
}

/** Reads a session without its lock, or throws why it cannot be used. */
export async function loadRecord(
  store: Pick<IInteractiveSessionStore, 'load'>,
  sessionId: string,
): Promise<IInteractiveSessionRecord> {
  const outcome = await store.load(sessionId);
  if (outcome.status === 'valid') return outcome.record;
  throw loadFailureError(sessionId, outcome);
}
