import { createHash } from 'node:crypto';
import { callSafely } from '@holdfast/interface/host';
import type { TReportError } from '@holdfast/interface/session';
import type { IDatabase } from '@holdfast/store-postgres';
import { z } from 'zod';
import { Chore } from '../chore.js';
import { readFrames, toFrames } from './frames.js';
import type { ISubscription, Listener } from './listener.js';
import { newsSchema, type TNews } from './messages.js';

/** A commit or a reply that is longer than this is read from its table, to spare the queue of notifications. */
const LONGEST_INLINE = 32_000;

/** News that this version cannot read, as from a newer worker, sends the gateway to the log. */
const batchSchema = z.array(newsSchema.catch({ type: 'changed' }));

type TReader = (news: TNews) => void;

function serialise(news: TNews): string {
  const text = JSON.stringify(news);
  if (text.length <= LONGEST_INLINE) return text;

  if (news.type === 'commit') return JSON.stringify({ type: 'changed', seq: news.entries.at(-1)?.seq });
  return news.type === 'answered' ? JSON.stringify({ type: 'answered', id: news.id }) : text;
}

/** Carries each session's news from its worker to the gateways, in order, as notifications. Any of it may be lost. */
export class Newsroom {
  readonly #channels = new Map<string, { readers: Set<TReader>; subscription: ISubscription }>();
  readonly #sending: Chore;
  #unsent = new Map<string, string[]>();

  constructor(
    private readonly database: IDatabase,
    private readonly listener: Listener,
    private readonly report: TReportError,
  ) {
    this.#sending = new Chore(() => this.#send(), report);
  }

  publish(sessionId: string, news: TNews): void {
    const batch = this.#unsent.get(sessionId) ?? [];
    batch.push(serialise(news));

    this.#unsent.set(sessionId, batch);
    void this.#sending.run();
  }

  /** Resolves when all that has been published has gone out, or has failed to. */
  flush(): Promise<void> {
    return this.#sending.run();
  }

  subscribe(sessionId: string, reader: TReader): ISubscription {
    const { readers, subscription } = this.#channels.get(sessionId) ?? this.#openChannel(sessionId);
    readers.add(reader);

    const stop = (): void => {
      if (!readers.delete(reader) || readers.size > 0) return;

      this.#channels.delete(sessionId);
      subscription.stop();
    };
    return { ready: subscription.ready, stop };
  }

  #openChannel(sessionId: string): { readers: Set<TReader>; subscription: ISubscription } {
    const readers = new Set<TReader>();

    const deliver = (text: string): void => {
      for (const news of batchSchema.parse(JSON.parse(text))) {
        for (const reader of readers) callSafely(this.report, reader, news);
      }
    };

    const channel = { readers, subscription: this.listener.listen(this.#channelOf(sessionId), readFrames(deliver)) };
    this.#channels.set(sessionId, channel);
    return channel;
  }

  /** A channel's name is shared by the whole database, and is cut off at 63 bytes. */
  #channelOf(sessionId: string): string {
    const hash = createHash('sha256').update(`${this.database.schema}/${sessionId}`).digest('hex');
    return `holdfast_${hash.slice(0, 40)}`;
  }

  async #send(): Promise<void> {
    const unsent = this.#unsent;
    if (unsent.size === 0) return;
    this.#unsent = new Map();

    const notifications = [...unsent].flatMap(([sessionId, batch]) => {
      const channel = this.#channelOf(sessionId);
      return toFrames(`[${batch.join()}]`).map((frame) => ({ channel, frame }));
    });

    await this.database.query(
      'SELECT count(pg_notify(channel, frame)) FROM unnest($1::text[], $2::text[]) AS given (channel, frame)',
      [notifications.map(({ channel }) => channel), notifications.map(({ frame }) => frame)],
    );
  }
}
