import type { z } from 'zod';
import { fromBase64, hashBlob } from '../../base/bytes.js';
import type { IClock } from '../../base/clock.js';
import { parseArgument } from '../../base/errors.js';
import { toJson } from '../../base/json.js';
import type { IFilePart } from '../../model/content.js';
import { liveEventSchema, type TLiveEvent } from '../../session/contract/events.js';
import type { attachmentSchema } from '../../session/contract/operation-schemas.js';
import { applyUpdate } from '../../session/link/apply-update.js';
import { createFeed, type IFeed } from '../../session/link/feed.js';
import { entrySchema, stampEntries, type TEntry, type TEntryDraft } from '../../session/log/entries.js';
import type { ISessionHeader } from '../../session/log/header.js';
import type { ICommit, ICommitRange } from '../../session/ports/store.js';
import { fold } from '../../session/state/fold.js';
import { type ISessionState, initialState } from '../../session/state/state.js';

/** One session's entries in memory, the state that they fold into, and the feed that links watch. */
export class SessionLog {
  state: ISessionState;
  readonly entries: TEntry[] = [];
  /** The attachments, as base64 by hash. */
  readonly blobs = new Map<string, string>();
  readonly feed: IFeed;

  readonly #commits: ICommit[] = [];
  readonly #unpublished: (() => void)[] = [];

  constructor(
    header: ISessionHeader,
    private readonly clock: IClock,
  ) {
    this.state = initialState(header);
    this.feed = createFeed(this, { state: this.state }, console.error);
  }

  async *readCommits(_sessionId: string, { from = 1, to = Infinity }: ICommitRange = {}): AsyncIterable<ICommit> {
    yield* this.#commits.filter(({ seq }) => seq >= from && seq <= to);
  }

  append(drafts: readonly TEntryDraft[]): TEntry[] {
    const at = this.clock.now();
    const stamped = stampEntries(drafts, this.state.seq, at);
    const entries = stamped.map((entry) => parseArgument(entrySchema, toJson(entry), `"${entry.type}" entry`));
    if (entries.length === 0) return entries;

    const commit = { seq: this.state.seq + 1, id: crypto.randomUUID(), at, entries };
    const state = fold(this.state, entries);
    this.state = state;
    this.entries.push(...entries);
    this.#commits.push(commit);

    this.#publish(() => this.feed.publishCommit(entries, state, commit));
    return entries;
  }

  emit(given: TLiveEvent): void {
    const event = parseArgument(liveEventSchema, given, 'live event');
    this.state = applyUpdate(this.state, { type: 'live', event });
    this.#publish(() => this.feed.publishLive(event));
  }

  async addFile({ data, ...file }: z.infer<typeof attachmentSchema>): Promise<IFilePart> {
    const bytes = fromBase64(data);
    const hash = await hashBlob(bytes);
    this.blobs.set(hash, data);
    return { type: 'file', ...file, hash, size: bytes.length };
  }

  /** What a watcher pushes while it is being told waits until every watcher has had the update before. */
  #publish(send: () => void): void {
    if (this.#unpublished.push(send) > 1) return;

    for (const next of this.#unpublished) next();
    this.#unpublished.length = 0;
  }
}
