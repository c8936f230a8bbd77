import { randomUUID } from 'node:crypto';
import { createError, type IHoldfastError, messageOf } from '@holdfast/interface/session';
import { Chore } from '../chore.js';
import type { ICluster } from '../cluster.js';
import type { IPostedRequest } from '../relay/inbox.js';
import type { ISubscription } from '../relay/listener.js';
import { type IReply, replySchema, type TNews, type TRequest } from '../relay/messages.js';

const LONGEST_CHECK_INTERVAL_MS = 2000;

interface IPending extends IPostedRequest {
  sessionId: string;
  stage: 'unposted' | 'posted' | 'taken';
  /** When it began to wait for a worker. */
  since: number;
  /** Temporal has been told of it, or is being told. Telling it again would only add to the load of a busy server. */
  isAnnounced?: boolean;
  /** What last stood in its way. */
  obstacle?: unknown;
  subscription: ISubscription;
  resolve(reply: IReply): void;
  reject(error: Error): void;
}

function notTakenError({ sessionId, obstacle }: IPending, timeoutMs: number): IHoldfastError {
  const advice = obstacle ? messageOf(obstacle) : 'Check that PostgreSQL is up, and that a worker runs and has room.';
  const message = `No worker took a request for session "${sessionId}" within ${timeoutMs} ms. It is safe to retry with the same id. ${advice}`;
  return createError('server_unavailable', message);
}

/**
 * Takes requests to the workers that have their sessions, in order, and brings back the replies. Notifications make
 * that quick, and a regular look at the table makes it certain.
 */
export class Requests {
  readonly #pending = new Map<string, IPending>();
  readonly #finished = new Set<string>();
  readonly #posting: Chore;
  readonly #checking: Chore;
  readonly #intervalMs: number;
  readonly #timer: NodeJS.Timeout;

  constructor(private readonly cluster: ICluster) {
    this.#posting = new Chore(() => this.#post(), cluster.report);
    this.#checking = new Chore(() => this.#check(), cluster.report);
    this.#intervalMs = Math.min(LONGEST_CHECK_INTERVAL_MS, cluster.requestTimeoutMs / 4);
    this.#timer = setInterval(() => this.#tick(), this.#intervalMs);

    cluster.listener.onReconnect(() => void this.#checking.run());
  }

  send(sessionId: string, request: TRequest): Promise<IReply> {
    return new Promise((resolve, reject) => {
      const posted = { id: randomUUID(), sessionId, body: JSON.stringify(request), takes: 0 };
      const subscription = this.cluster.newsroom.subscribe(sessionId, (news) => this.#hear(posted.id, news));

      this.#pending.set(posted.id, { ...posted, stage: 'unposted', since: Date.now(), subscription, resolve, reject });
      void this.#posting.run();
    });
  }

  /** Rejects the requests that wait, and withdraws those that no worker has taken. */
  async close(error: IHoldfastError): Promise<void> {
    clearInterval(this.#timer);
    for (const pending of this.#pending.values()) this.#finish(pending).reject(error);

    await this.#posting.run();
    await this.#checking.run();
  }

  #hear(id: string, news: TNews): void {
    const pending = this.#pending.get(id);
    if (!pending || news.type !== 'answered' || news.id !== id) return;

    if (news.reply) this.#finish(pending).resolve(news.reply);
    else void this.#checking.run();
  }

  #finish(pending: IPending): IPending {
    this.#pending.delete(pending.id);
    this.#finished.add(pending.id);
    pending.subscription.stop();
    return pending;
  }

  #inStage(...stages: IPending['stage'][]): IPending[] {
    return [...this.#pending.values()].filter(({ stage }) => stages.includes(stage));
  }

  #tick(): void {
    const { requestTimeoutMs } = this.cluster;

    for (const pending of this.#inStage('unposted', 'posted')) {
      if (Date.now() - pending.since < requestTimeoutMs) continue;
      this.#finish(pending).reject(notTakenError(pending, requestTimeoutMs));
    }

    void this.#posting.run();
    void this.#checking.run();
  }

  /** The placement is read after the row is stored, and a worker that leaves does the reverse, so one sees the other. */
  async #post(): Promise<void> {
    const batch = this.#inStage('unposted');
    if (batch.length === 0) return;

    await Promise.all(batch.map(({ subscription }) => subscription.ready));
    await this.cluster.inbox.post(batch).finally(() => {
      // One that was given up meanwhile may have been removed before it was there.
      for (const { id } of batch) if (!this.#pending.has(id)) this.#finished.add(id);
    });
    for (const pending of batch) pending.stage = 'posted';

    await this.#callWorkers(batch);
  }

  /** A placement that stays deaf for long may be one that Temporal has forgotten, so that is woken too. */
  async #callWorkers(posted: IPending[]): Promise<void> {
    if (posted.length === 0) return;

    const { placements, requestTimeoutMs } = this.cluster;
    const sessionIds = posted.map(({ sessionId }) => sessionId);
    const unplaced = new Set(await placements.nudge(sessionIds, 'requests'));

    for (const pending of posted) {
      const needsWaking = unplaced.has(pending.sessionId) || Date.now() - pending.since > requestTimeoutMs / 2;
      if (needsWaking && !pending.isAnnounced && this.#pending.has(pending.id)) this.#announce(pending);
    }
  }

  #announce(pending: IPending): void {
    pending.isAnnounced = true;

    this.cluster.wake(pending.sessionId).catch((error: unknown) => {
      if (!pending.obstacle && this.#pending.has(pending.id)) this.cluster.report(error);
      pending.obstacle = error;
      pending.isAnnounced = false;
    });
  }

  async #check(): Promise<void> {
    await this.#removeFinished();
    await this.#readProgress();
    await this.#callWorkers(this.#inStage('posted').filter(({ since }) => Date.now() - since >= this.#intervalMs));
  }

  async #removeFinished(): Promise<void> {
    const ids = [...this.#finished];
    this.#finished.clear();
    if (ids.length > 0) await this.cluster.inbox.remove(ids);
  }

  async #readProgress(): Promise<void> {
    const asked = this.#inStage('posted', 'taken');
    if (asked.length === 0) return;

    const rows = new Map((await this.cluster.inbox.renew(asked.map(({ id }) => id))).map((row) => [row.id, row]));

    for (const pending of asked.filter(({ id }) => this.#pending.has(id))) {
      const row = rows.get(pending.id);

      if (!row) this.#postAgain(pending);
      else if (row.reply !== null) this.#finish(pending).resolve(replySchema.parse(JSON.parse(row.reply)));
      else if (row.takes > pending.takes) pending.stage = 'taken';
    }
  }

  /** Its row was lost in a crash of the database, perhaps after a worker had begun it. */
  #postAgain(pending: IPending): void {
    pending.stage = 'unposted';
    pending.since = Date.now();
    pending.isAnnounced = false;
    pending.takes++;
    void this.#posting.run();
  }
}
