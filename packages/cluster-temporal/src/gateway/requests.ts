import { randomUUID } from 'node:crypto';
import { createError, type IHoldfastError, messageOf } from '@holdfast/interface/session';
import { Chore } from '../chore.js';
import type { ICluster } from '../cluster.js';
import type { ISubscription } from '../relay/listener.js';
import { type IReply, replySchema, type TNews, type TRequest } from '../relay/messages.js';

const LONGEST_CHECK_INTERVAL_MS = 2000;

interface IPending {
  id: string;
  sessionId: string;
  body: string;
  stage: 'unposted' | 'posted' | 'taken';
  /** Its row may have been in the table, so a worker may have begun it. */
  wasPosted?: boolean;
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
  const message = `No worker took a request for session "${sessionId}" within ${timeoutMs} ms. If you repeat it, use the same id. ${advice}`;
  return createError('server_unavailable', message);
}

/**
 * Takes requests to the workers that have their sessions, in order, and brings back the replies. Notifications make
 * that quick, and a regular look at the table makes it certain.
 */
export class Requests {
  readonly #pending = new Map<string, IPending>();
  readonly #finished = new Set<string>();
  #beingPosted = new Set<string>();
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
      const posted = { id: randomUUID(), sessionId, body: JSON.stringify(request) };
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
    const unposted = this.#inStage('unposted');
    if (unposted.length === 0) return;
    await Promise.all(unposted.map(({ subscription }) => subscription.ready));

    // A session's earlier requests go along, so that this one cannot overtake any whose row a crash has just lost.
    const sessionIds = new Set(unposted.map(({ sessionId }) => sessionId));
    const batch = [...this.#pending.values()].filter(({ sessionId }) => sessionIds.has(sessionId));

    await this.#insert(batch);
    for (const pending of batch) if (pending.stage === 'unposted') pending.stage = 'posted';
    await this.#callWorkers(batch);
  }

  async #insert(batch: IPending[]): Promise<void> {
    const rows = batch.map(({ id, sessionId, body, wasPosted, stage, since }) => {
      const deadline = (stage === 'taken' ? Date.now() : since) + this.cluster.requestTimeoutMs;
      return { id, sessionId, body, deadline, takes: wasPosted ? 1 : 0 };
    });

    for (const pending of batch) pending.wasPosted = true;
    this.#beingPosted = new Set(rows.map(({ id }) => id));
    await this.cluster.inbox.post(rows).finally(() => this.#beingPosted.clear());
  }

  /** A placement that stays deaf for long may be one that Temporal has forgotten, so that is woken too. */
  async #callWorkers(posted: IPending[]): Promise<void> {
    if (posted.length === 0) return;

    const { placements, requestTimeoutMs } = this.cluster;
    const sessionIds = posted.map(({ sessionId }) => sessionId);
    const unplaced = new Set(await placements.nudge(sessionIds, 'requests'));

    for (const pending of posted) {
      const isIgnored = pending.stage === 'posted' && Date.now() - pending.since > requestTimeoutMs / 2;
      const needsWaking = isIgnored || unplaced.has(pending.sessionId);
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
    const ids = [...this.#finished].filter((id) => !this.#beingPosted.has(id));
    for (const id of ids) this.#finished.delete(id);
    if (ids.length > 0) await this.cluster.inbox.remove(ids);
  }

  async #readProgress(): Promise<void> {
    const asked = this.#inStage('posted', 'taken');
    if (asked.length === 0) return;

    const rows = new Map((await this.cluster.inbox.renew(asked.map(({ id }) => id))).map((row) => [row.id, row]));

    for (const pending of asked.filter(({ id }) => this.#pending.has(id))) {
      const row = rows.get(pending.id);

      if (!row) this.#waitAgain(pending, 'unposted');
      else if (row.reply !== null) this.#finish(pending).resolve(replySchema.parse(JSON.parse(row.reply)));
      else if (row.is_held) pending.stage = 'taken';
      else if (pending.stage === 'taken') this.#waitAgain(pending, 'posted');
    }
  }

  /** A crash of the database has lost its row, or the worker that took it has let go of the session. */
  #waitAgain(pending: IPending, stage: 'unposted' | 'posted'): void {
    pending.stage = stage;
    pending.since = Date.now();
    pending.isAnnounced = false;
    void this.#posting.run();
  }
}
