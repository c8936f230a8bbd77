import { callSafely, liveEventSchema } from '@holdfast/interface/host';
import { FOLD_VERSION } from '@holdfast/interface/log';
import { fromErrorData, type TSessionUpdate, type TUpdateListener, toErrorData } from '@holdfast/interface/session';
import { z } from 'zod';
import { EndSignal } from '../protocol/end-signal.js';
import { asError, disconnectedError } from '../protocol/errors.js';
import { type IOpened, liveMessageSchema, type TWatchMessage, watchMessageSchema } from '../protocol/messages.js';
import { parseIfValid, parseReply } from '../protocol/replies.js';
import type { Connection, IAttempt } from './connection.js';

/** No server folds like this, so it asks for states. */
const NO_FOLD_VERSION = 0;

interface IWaiter {
  seq: number;
  /** The number of joins that had begun when it started to wait. */
  joins: number;
  resolve(): void;
}

/** One watch of a remote session. It rejoins from its cursor for as long as it takes, and its listener sees no break. */
export class RemoteWatch {
  readonly stopped = new EndSignal();

  readonly #waiters = new Set<IWaiter>();
  #foldVersion = FOLD_VERSION;
  #seq = -1;
  #joins = 0;
  #lastReadyJoin = 0;

  constructor(
    private readonly connection: Connection,
    private readonly target: IOpened,
    private readonly listener: TUpdateListener,
    private cursor: string | undefined,
  ) {
    this.stopped.wait(() => this.#wakeWaiters());
  }

  /** Resolves once the listener has caught up. A failure after that goes to `onFailure`. */
  async start(onFailure: (error: Error) => void): Promise<void> {
    const caughtUp = this.reach(Number.POSITIVE_INFINITY);

    this.connection
      .persist((attempt) => this.#join(attempt), this.stopped)
      .catch((error: unknown) => {
        if (this.#lastReadyJoin > 0 && !this.stopped.reason) onFailure(asError(error));
        this.stopped.end(error);
      });

    await caughtUp;
    if (this.#lastReadyJoin === 0) throw this.stopped.reason;
  }

  /** Resolves when the listener has had this entry, or has caught up afresh, since a power cut can lose a `seq`. */
  reach(seq: number): Promise<void> {
    return new Promise((resolve) => {
      this.#waiters.add({ seq, joins: this.#joins, resolve });
      this.#wakeWaiters();
    });
  }

  /** Tells the listener why nothing more will come. */
  end(error: Error): void {
    if (this.#lastReadyJoin > 0) this.#tell({ type: 'closed', error: toErrorData(error) });
    this.stopped.end(error);
  }

  /** Follows the session over one channel, and rejects with what ended that. */
  #join({ channel, markProgress }: IAttempt): Promise<never> {
    const stop = new EndSignal();
    const join = ++this.#joins;

    const receive = (raw: unknown): void => {
      try {
        const message = stop.reason ? undefined : this.#read(raw);
        if (message) this.#accept(message, join);
        if (message?.type === 'ready') markProgress();
      } catch (error) {
        stop.end(error);
      }
    };

    return new Promise((_resolve, reject) => {
      stop.wait(reject);
      stop.wait(this.stopped.wait((reason) => stop.end(reason)));
      if (stop.reason) return;

      channel.watch({ ...this.target, cursor: this.cursor, foldVersion: this.#foldVersion }, receive, stop);
    });
  }

  /** A newer server may know more kinds of update and live event, which are skipped, and of entry, which it must fold. */
  #read(raw: unknown): TWatchMessage | undefined {
    const type = z.util.isObject(raw) ? raw.type : undefined;
    const known = parseIfValid<TWatchMessage>(type === 'live' ? liveMessageSchema : watchMessageSchema, raw);
    if (known) return known;

    if (isNewKind(raw, watchMessageSchema)) return undefined;
    if (type === 'live' && z.util.isObject(raw) && isNewKind(raw.event, liveEventSchema)) return undefined;
    if (type !== 'commit' || this.#foldVersion === NO_FOLD_VERSION)
      return parseReply(watchMessageSchema, raw, 'update');

    this.#foldVersion = NO_FOLD_VERSION;
    throw disconnectedError('it sent an entry that this client does not know');
  }

  #accept(message: TWatchMessage, join: number): void {
    switch (message.type) {
      case 'closed':
        throw fromErrorData(message.error);
      case 'live':
        this.#tell(message);
        return;
      case 'ready':
        this.#lastReadyJoin = join;
        this.#seq = message.seq;
        break;
      default:
        this.cursor = message.cursor;
        this.#seq = message.type === 'state' ? message.state.seq : (message.entries.at(-1)?.seq ?? this.#seq);
        this.#tell(message);
    }

    this.#wakeWaiters();
  }

  #tell(update: TSessionUpdate): void {
    if (!this.stopped.reason) callSafely(this.connection.report, this.listener, update);
  }

  #wakeWaiters(): void {
    for (const waiter of this.#waiters) {
      if (!this.stopped.reason && this.#seq < waiter.seq && this.#lastReadyJoin <= waiter.joins) continue;

      this.#waiters.delete(waiter);
      waiter.resolve();
    }
  }
}

function isNewKind(value: unknown, { options }: typeof watchMessageSchema | typeof liveEventSchema): boolean {
  const type = z.util.isObject(value) ? value.type : undefined;
  return typeof type === 'string' && !options.some((option) => option.shape.type.value === type);
}
