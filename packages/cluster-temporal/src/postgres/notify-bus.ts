import { createHash } from 'node:crypto';
import { callSafely } from '@holdfast/interface/host';
import type { TReportError } from '@holdfast/interface/session';
import type { IDatabase } from '@holdfast/store-postgres';
import { z } from 'zod';
import { CoalescingTask } from '../coalescing-task.js';
import { readFrames, toFrames } from './frames.js';
import type { ISubscription, Listener } from './listener.js';
import { notificationSchema, type TNotification } from './messages.js';

/** A longer commit or reply is read from its table, to keep PostgreSQL's notification queue small. */
const MAX_INLINE_LENGTH = 32_000;

/** An unknown notification, such as one from a newer worker, makes the gateway read the log. */
const batchSchema = z.array(notificationSchema.catch({ type: 'changed' }));

type TSubscriber = (notification: TNotification) => void;

function serialise(notification: TNotification): string {
  const text = JSON.stringify(notification);
  if (text.length <= MAX_INLINE_LENGTH) return text;

  if (notification.type === 'commit') return JSON.stringify({ type: 'changed', seq: notification.entries.at(-1)?.seq });
  return notification.type === 'answered' ? JSON.stringify({ type: 'answered', id: notification.id }) : text;
}

/** Publish/subscribe for each session over LISTEN/NOTIFY. Delivery is in order and at most once. */
export class NotifyBus {
  readonly #channels = new Map<string, { subscribers: Set<TSubscriber>; subscription: ISubscription }>();
  readonly #sending: CoalescingTask;
  #unsent = new Map<string, string[]>();

  constructor(
    private readonly database: IDatabase,
    private readonly listener: Listener,
    private readonly report: TReportError,
  ) {
    this.#sending = new CoalescingTask(() => this.#send(), report);
  }

  publish(sessionId: string, notification: TNotification): void {
    const batch = this.#unsent.get(sessionId) ?? [];
    batch.push(serialise(notification));

    this.#unsent.set(sessionId, batch);
    void this.#sending.run();
  }

  /** Resolves when everything published so far has been sent, or has failed. */
  flush(): Promise<void> {
    return this.#sending.run();
  }

  subscribe(sessionId: string, subscriber: TSubscriber): ISubscription {
    const { subscribers, subscription } = this.#channels.get(sessionId) ?? this.#openChannel(sessionId);
    subscribers.add(subscriber);

    const stop = (): void => {
      if (!subscribers.delete(subscriber) || subscribers.size > 0) return;

      this.#channels.delete(sessionId);
      subscription.stop();
    };
    return { ready: subscription.ready, stop };
  }

  #openChannel(sessionId: string): { subscribers: Set<TSubscriber>; subscription: ISubscription } {
    const subscribers = new Set<TSubscriber>();

    const deliver = (text: string): void => {
      for (const notification of batchSchema.parse(JSON.parse(text))) {
        for (const subscriber of subscribers) callSafely(this.report, subscriber, notification);
      }
    };

    const channel = {
      subscribers,
      subscription: this.listener.listen(this.#channelOf(sessionId), readFrames(deliver)),
    };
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
