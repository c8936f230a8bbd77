import { createFeed, type IFeed } from '@holdfast/interface/host';
import {
  entriesOf,
  fold,
  type IRestoredSession,
  type ISessionState,
  restoreSession,
  type TEntry,
} from '@holdfast/interface/log';
import {
  createError,
  fromErrorData,
  type IHoldfastError,
  isHoldfastError,
  isTransientError,
  loadFailureError,
  type TLiveEvent,
} from '@holdfast/interface/session';
import { asError, Ending } from '@holdfast/transport/internal';
import { Chore } from '../chore.js';
import type { ICluster } from '../cluster.js';
import type { TNews } from '../relay/messages.js';

/** A worker that has not sent the reply in progress by then is taken for dead, and its reply will start afresh. */
const REPLAY_TIMEOUT_MS = 3000;

async function load({ store }: ICluster, sessionId: string): Promise<IRestoredSession> {
  const outcome = await store.load(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);
  return restoreSession(store, outcome.record);
}

function deletedError(sessionId: string): IHoldfastError {
  return createError('session_not_found', `Session "${sessionId}" was deleted.`);
}

/** Whether a delta starts beyond the end of what a state has of its reply. */
function leavesGap({ live }: ISessionState, delta: Extract<TLiveEvent, { offset: number }>): boolean {
  const isSameReply = live?.messageId === delta.messageId && live.attempt === delta.attempt;
  const seen = isSameReply ? live[delta.type === 'text_delta' ? 'text' : 'thinking'] : '';
  return delta.offset > seen.length;
}

/** A gateway's copy of one session. The log is the truth, and news only saves reading it. It needs no worker. */
export class Follower {
  /** Comes when the session is deleted, shut down or unreadable, or when nobody wants it any more. */
  readonly ending = new Ending();
  /** Resolves once the copy has the log and the reply in progress. */
  readonly feed: Promise<IFeed>;

  /** When the last news came. */
  heardAt = Date.now();

  readonly #loaded: Promise<IFeed>;
  readonly #replay: Chore;
  #queue: Promise<unknown>;
  #onReplayed: (() => void) | undefined;

  constructor(
    private readonly cluster: ICluster,
    readonly sessionId: string,
  ) {
    const subscription = cluster.newsroom.subscribe(sessionId, (news) => this.#hear(news));
    this.ending.wait(subscription.stop);
    this.ending.wait(() => this.#onReplayed?.());
    this.#replay = new Chore(() => this.#askForReplay(), cluster.report);

    this.#loaded = subscription.ready.then(async () =>
      createFeed(cluster.store, await load(cluster, sessionId), cluster.report),
    );
    this.#queue = this.#loaded.catch((error: unknown) => this.ending.end(asError(error)));
    this.feed = this.#loaded.then((feed) => this.rejoinReply().then(() => feed));
  }

  /** Resolves when the news so far has been passed on, and the log up to this entry. */
  reach(seq: number): Promise<void> {
    return this.#inTurn((feed) => (feed.state.seq < seq ? this.#readLog(feed, seq) : undefined));
  }

  /** Reads the log, unless the copy already has this commit as its last. */
  catchUp(lastCommitId?: string): Promise<void> {
    return this.#inTurn((feed) =>
      lastCommitId && lastCommitId === feed.lastCommit?.id ? undefined : this.#readLog(feed),
    );
  }

  /** Has the worker send the reply in progress again, if the model is being asked for one. */
  async rejoinReply(): Promise<void> {
    if ((await this.#loaded).state.ledger.turn?.phase === 'model') await this.#replay.run();
  }

  #inTurn(work: (feed: IFeed) => void | Promise<void>): Promise<void> {
    const done = this.#queue.then(async () => {
      try {
        if (!this.ending.reason) await work(await this.#loaded);
      } catch (error) {
        if (isTransientError(error)) throw error;
        this.ending.end(isHoldfastError(error, 'session_not_found') ? deletedError(this.sessionId) : asError(error));
      }
    });

    this.#queue = Promise.allSettled([done]);
    return done;
  }

  #hear(news: TNews): void {
    this.heardAt = Date.now();
    if (news.type !== 'answered') this.#inTurn((feed) => this.#takeIn(feed, news)).catch(this.cluster.report);
  }

  async #takeIn(feed: IFeed, news: Exclude<TNews, { type: 'answered' }>): Promise<void> {
    switch (news.type) {
      case 'commit': {
        const seq = news.entries.at(-1)?.seq ?? 0;
        if (news.after === feed.lastCommit?.id) return this.#apply(feed, news.id, news.entries);
        return feed.state.seq < seq ? this.#readLog(feed, seq) : undefined;
      }
      case 'changed':
        return this.#readLog(feed, news.seq === undefined ? undefined : Math.max(news.seq, feed.state.seq));
      case 'live':
        if (feed.state.seq < news.seq) await this.#readLog(feed, news.seq);
        return this.#showLive(feed, news);
      case 'replayed':
        return this.#onReplayed?.();
      case 'closed':
        await this.#readLog(feed);
        return this.ending.end(fromErrorData(news.error));
    }
  }

  /** An event that follows another commit may be of a reply that has ended, a replaced worker, or a later session. */
  #showLive(feed: IFeed, { after, event }: TNews & { type: 'live' }): void {
    const isOutOfStep = after !== feed.lastCommit?.id || ('offset' in event && leavesGap(feed.state, event));

    if (isOutOfStep) void this.rejoinReply();
    else feed.publishLive(event);
  }

  #apply(feed: IFeed, id: string, entries: TEntry[]): void {
    feed.publishCommit(entries, fold(feed.state, entries), { seq: feed.state.seq + 1, id });
  }

  /** It starts at the last commit that it has, to see that the log is still the same one. */
  async #readLog(feed: IFeed, to?: number): Promise<void> {
    const known = feed.lastCommit;
    let isSameLog = false;

    for await (const commit of known ? this.cluster.store.readCommits(this.sessionId, { from: known.seq, to }) : []) {
      if (isSameLog) this.#apply(feed, commit.id, entriesOf(this.sessionId, commit));
      else if (commit.id === known?.id) isSameLog = true;
      else break;
    }

    if (!isSameLog) await this.#reload(feed);
  }

  /** Those who watched a deleted session may not see a new one that has its id. */
  async #reload(feed: IFeed): Promise<void> {
    const restored = await load(this.cluster, this.sessionId);
    const { owner, createdAt } = feed.state.header;

    if (restored.state.header.owner !== owner || restored.state.header.createdAt !== createdAt) {
      throw deletedError(this.sessionId);
    }
    feed.reset(restored);
  }

  async #askForReplay(): Promise<void> {
    if (this.ending.reason) return;

    let timer: NodeJS.Timeout | undefined;
    const replayed = new Promise<void>((resolve) => {
      this.#onReplayed = resolve;
      timer = setTimeout(resolve, REPLAY_TIMEOUT_MS);
    });

    try {
      const unplaced = await this.cluster.placements.nudge([this.sessionId], 'replay');
      if (unplaced.length === 0) await replayed;
    } finally {
      clearTimeout(timer);
    }
  }
}
