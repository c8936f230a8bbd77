import type { IFeed } from '@holdfast/interface/host';
import type { IHoldfastError } from '@holdfast/interface/session';
import { Chore } from '../chore.js';
import type { ICluster } from '../cluster.js';
import { Follower } from './follower.js';

const CHECK_INTERVAL_MS = 5000;

/** Reading the log ahead of news that is still on its way would skip the deltas in that news. */
const QUIET_MS = 1000;

/** The use of a follower, until `release` is called. */
export interface IFollowing {
  follower: Follower;
  feed: IFeed;
  release(): void;
}

interface IShare {
  follower: Follower;
  users: number;
}

/**
 * The sessions that a gateway follows, each once. A regular look at their last commits finds what no news told of,
 * and lets go of those that nobody uses.
 */
export class Followers {
  readonly #shares = new Map<string, IShare>();
  readonly #checking: Chore;
  readonly #timer = setInterval(() => void this.#checking.run(), CHECK_INTERVAL_MS);

  constructor(private readonly cluster: ICluster) {
    this.#checking = new Chore(() => this.#check(), cluster.report);
    cluster.listener.onReconnect(() => void this.#rejoin().catch(cluster.report));
  }

  has(sessionId: string): boolean {
    return this.#shares.has(sessionId);
  }

  /** Follows a session, which then has at least all that was stored before this call. */
  async follow(sessionId: string): Promise<IFollowing> {
    await this.refresh(sessionId);

    const share = this.#shares.get(sessionId) ?? this.#start(sessionId);
    const { follower } = share;
    share.users++;

    return { follower, feed: await follower.feed, release: () => void share.users-- };
  }

  /** Brings a session's follower up to date, if it has one. */
  refresh(sessionId: string): Promise<void> {
    const share = this.#shares.get(sessionId);
    return this.#catchUp(share ? [share.follower] : []);
  }

  close(error: IHoldfastError): void {
    clearInterval(this.#timer);
    for (const follower of this.#all()) follower.ending.end(error);
  }

  #start(sessionId: string): IShare {
    const share = { follower: new Follower(this.cluster, sessionId), users: 0 };

    this.#shares.set(sessionId, share);
    share.follower.ending.wait(() => this.#shares.delete(sessionId));
    return share;
  }

  #all(): Follower[] {
    return [...this.#shares.values()].map(({ follower }) => follower);
  }

  async #catchUp(followers: Follower[], isDue: (follower: Follower) => boolean = () => true): Promise<void> {
    if (followers.length === 0) return;

    const heads = await this.cluster.store.readHeads(followers.map(({ sessionId }) => sessionId));
    await Promise.all(
      followers.filter(isDue).map((follower) => follower.catchUp(heads.get(follower.sessionId)?.lastCommit?.id)),
    );
  }

  async #check(): Promise<void> {
    for (const { follower, users } of this.#shares.values()) {
      if (users === 0) follower.ending.end(new Error('Nobody follows the session any more.'));
    }

    await this.#catchUp(this.#all(), ({ heardAt }) => Date.now() - heardAt >= QUIET_MS);
  }

  async #rejoin(): Promise<void> {
    await this.#catchUp(this.#all());
    await Promise.all(this.#all().map((follower) => follower.rejoinReply()));
  }
}
