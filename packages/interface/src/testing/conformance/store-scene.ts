import { hashBlob } from '../../base/bytes.js';
import { FORMAT_VERSION, type ISessionHeader } from '../../session/log/header.js';
import type { ISessionQuery } from '../../session/ports/listing.js';
import type {
  ICommit,
  ICommitRange,
  ICommitWrite,
  IInteractiveSessionStore,
  ISessionWriter,
  ISnapshot,
  IValidSession,
  TSessionOpenOutcome,
} from '../../session/ports/store.js';
import { assert, assertEqual, collect } from './suite.js';

/** Checks by name. Each gets a scene of its own. */
export type TStoreChecks = Record<string, (scene: StoreScene) => Promise<void>>;

/** Strings that databases, file formats and encoders are known to refuse or change. */
export const AWKWARD_STRINGS = [
  '\0',
  'a\0b',
  '\uD83D',
  '\uDE00',
  '\uFFFD',
  '\u2028\u2029',
  '\r\n',
  '\\u0000"\'%_',
  '😀',
  '',
];

export function headerOf(sessionId: string, rest: Partial<ISessionHeader> = {}): ISessionHeader {
  return { formatVersion: FORMAT_VERSION, sessionId, createdAt: 1000, owner: 'owner', metadata: {}, ...rest };
}

/** A commit whose entries mean nothing, since a store must not look inside them. */
export function commitAt(seq: number, rest: Partial<ICommit> = {}): ICommit {
  return { seq, id: `commit-${seq}`, at: 2000 + seq, entries: [{ note: seq }], ...rest };
}

export function snapshotAt(seq: number, state: ISnapshot['state'] = { seq }): ISnapshot {
  return { seq, commitId: `commit-${seq}`, foldVersion: 1, state };
}

export function everyByte(): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => byte);
}

export async function writeWithBlob(seq: number, bytes = everyByte()): Promise<ICommitWrite & { hash: string }> {
  const hash = await hashBlob(bytes);
  return { commit: commitAt(seq, { blobs: [hash] }), blobs: new Map([[hash, bytes]]), hash };
}

/** A store under test, with short ways to use it. It remembers writers, to close them however a check ends. */
export class StoreScene {
  readonly #writers: ISessionWriter[] = [];

  constructor(readonly store: IInteractiveSessionStore) {}

  async create(header: ISessionHeader | string, commits: (ICommit | ICommitWrite)[] = []): Promise<ISessionWriter> {
    const writes = commits.map((commit) => ('commit' in commit ? commit : { commit }));
    return this.track(await this.store.create(typeof header === 'string' ? headerOf(header) : header, writes));
  }

  /** Creates a session and lets go of it. */
  async seed(header: ISessionHeader | string, commits: (ICommit | ICommitWrite)[] = []): Promise<void> {
    await (await this.create(header, commits)).close();
  }

  async open(sessionId: string): Promise<IValidSession & { writer: ISessionWriter }> {
    const outcome = await this.tryOpen(sessionId);
    assert(outcome.status === 'valid', `session "${sessionId}" to open, but it is ${outcome.status}`);
    return outcome;
  }

  async tryOpen(sessionId: string): Promise<TSessionOpenOutcome> {
    const outcome = await this.store.open(sessionId);
    if (outcome.status === 'valid') this.track(outcome.writer);
    return outcome;
  }

  async assertStatus(sessionId: string, expected: TSessionOpenOutcome['status']): Promise<void> {
    assertEqual((await this.tryOpen(sessionId)).status, expected, `the status of "${sessionId}" on opening`);
  }

  async load(sessionId: string): Promise<IValidSession> {
    const outcome = await this.store.load(sessionId);
    assert(outcome.status === 'valid', `session "${sessionId}" to load, but it is ${outcome.status}`);
    return outcome;
  }

  read(sessionId: string, range?: ICommitRange): Promise<ICommit[]> {
    return collect(this.store.readCommits(sessionId, range));
  }

  find(sessionId: string, keys: string[]): Promise<(ICommit | undefined)[]> {
    return Promise.all(keys.map((key) => this.store.findCommit(sessionId, key)));
  }

  async listIds(query?: ISessionQuery): Promise<string[]> {
    return (await this.store.list(query)).sessions.map(({ sessionId }) => sessionId);
  }

  async assertCommits(sessionId: string, expected: ICommit[]): Promise<void> {
    assertEqual(await this.read(sessionId), expected, `the commits of "${sessionId}"`);
  }

  track(writer: ISessionWriter): ISessionWriter {
    this.#writers.push(writer);
    return writer;
  }

  async closeWriters(): Promise<void> {
    await Promise.all(this.#writers.map((writer) => writer.close()));
  }
}
