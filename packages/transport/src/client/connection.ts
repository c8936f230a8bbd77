import { callSafely } from '@holdfast/interface/host';
import {
  createError,
  type IClock,
  isHoldfastError,
  parseArgument,
  systemClock,
  type TReportError,
} from '@holdfast/interface/session';
import { z } from 'zod';
import { EndSignal } from '../protocol/end-signal.js';
import { asError, disconnectedError, transportReasonOf } from '../protocol/errors.js';
import type { IClientChannel, TDial } from './channel.js';
import type { IClientOptions, TConnectionState } from './options.js';

const reconnectSchema = z.strictObject({
  initialDelayMs: z.number().nonnegative().default(100),
  maxDelayMs: z.number().nonnegative().default(5000),
  maxAttempts: z.int().nonnegative().optional(),
});

const timeoutSchema = z.number().positive().default(30_000);

/** One try at some work. */
export interface IAttempt {
  channel: IClientChannel;
  isRetry: boolean;
  /** Says that the try got somewhere, so that the back-off starts again from its shortest wait. */
  markProgress(): void;
  /** Names something whose coming cuts short the wait after this try. */
  retryAt(moment: EndSignal): void;
}

/** The server is there, did nothing with the request, and will take it shortly. */
function isPutOff(error: unknown): boolean {
  const reason = transportReasonOf(error);
  return reason === 'rate_limit' || reason === 'out_of_order';
}

function isWorthRetrying(error: unknown, isRetry: boolean): boolean {
  if (isHoldfastError(error, 'disconnected', 'server_unavailable', 'session_suspended')) return true;

  // After a break, the old server may still hold the lock, or the server may still count the old connection.
  const isHeld = isHoldfastError(error, 'session_locked') && error.details?.reason === 'writer';
  return isRetry && (isHeld || isHoldfastError(error, 'rate_limited'));
}

/** Keeps a channel to a server, replaces it when it is lost, and repeats the work that was cut off. */
export class Connection {
  readonly closing = new EndSignal();
  readonly report: TReportError;

  readonly #listeners = new Set<(state: TConnectionState) => void>();
  readonly #backOff: z.output<typeof reconnectSchema>;
  readonly #clock: IClock;
  readonly #timeoutMs: number;
  #state: TConnectionState = { status: 'connected' };
  #channel: Promise<IClientChannel>;

  constructor(
    private readonly dial: TDial,
    options: IClientOptions,
  ) {
    this.#backOff = parseArgument(reconnectSchema, options.reconnect ?? {}, 'reconnect options');
    this.#clock = options.clock ?? systemClock;
    this.#timeoutMs = parseArgument(timeoutSchema, options.connectTimeoutMs, 'connectTimeoutMs');
    this.report = options.onError ?? console.error;
    this.#channel = this.#dialOnce().then((channel) => this.#adopt(channel));
  }

  get state(): TConnectionState {
    return this.#state;
  }

  /** Rejects if the first connection fails, which is not tried again. */
  async established(): Promise<void> {
    await this.#channel;
  }

  onChange(listener: (state: TConnectionState) => void): () => void {
    const own = (state: TConnectionState): void => listener(state);
    this.#listeners.add(own);
    return () => void this.#listeners.delete(own);
  }

  /** Does the work, and does it again for as long as the server is away. */
  async persist<TResult>(work: (attempt: IAttempt) => Promise<TResult>, cancel = this.closing): Promise<TResult> {
    let isRetry = false;
    let failures = 0;
    let waits = 0;
    const markProgress = (): void => {
      failures = 0;
      waits = 0;
    };

    for (;;) {
      const channel = await cancel.race(this.#channel);
      const moments: EndSignal[] = [];

      try {
        return await work({ channel, isRetry, markProgress, retryAt: (moment) => void moments.push(moment) });
      } catch (error) {
        if (cancel.reason) throw cancel.reason;

        if (!isPutOff(error)) {
          if (!isWorthRetrying(error, isRetry) || failures++ === this.#backOff.maxAttempts) throw error;
          isRetry = true;
        }
      }

      // Reconnecting has a wait of its own.
      if (waits > 0 || !channel.lost.reason) await this.#pause(waits, cancel, moments);
      waits++;
    }
  }

  async close(): Promise<void> {
    this.#end(createError('session_closed', 'The connection to the host was closed. Connect again to go on.'));

    const [last] = await Promise.allSettled([this.#channel]);
    if (last.status === 'fulfilled') await last.value.close();
  }

  async #dialOnce(): Promise<IClientChannel> {
    const cancel = new EndSignal();
    const giveUp = (): void => cancel.end(disconnectedError(`no answer within ${this.#timeoutMs} ms`));
    const stopTimer = this.#clock.setTimer(giveUp, this.#timeoutMs);
    const forget = this.closing.wait((reason) => cancel.end(reason));

    try {
      return await cancel.race(this.dial(cancel));
    } finally {
      stopTimer();
      forget();
    }
  }

  #adopt(channel: IClientChannel): IClientChannel {
    channel.lost.wait((error) => {
      if (this.closing.reason) return;

      this.#channel = this.#redial(error);
      this.#channel.catch((failure: unknown) => this.#end(asError(failure)));
    });
    return channel;
  }

  async #redial(cause: Error): Promise<IClientChannel> {
    let error = cause;

    for (let failures = 0; failures !== this.#backOff.maxAttempts && isWorthRetrying(error, true); failures++) {
      this.#show({ status: 'reconnecting', attempt: failures + 1, error });
      await this.#pause(failures, this.closing);

      try {
        const channel = await this.#dialOnce();
        this.#show({ status: 'connected' });
        return this.#adopt(channel);
      } catch (failure) {
        error = asError(failure);
      }
    }

    throw error;
  }

  /** The wait is partly random, so that the clients of a restarted server do not all come back at once. */
  async #pause(failures: number, cancel: EndSignal, moments: EndSignal[] = []): Promise<void> {
    const { initialDelayMs, maxDelayMs } = this.#backOff;
    const longest = Math.min(maxDelayMs, initialDelayMs * 2 ** Math.min(failures, 30));
    const cleanUps: (() => void)[] = [];

    await new Promise<void>((resolve) => {
      cleanUps.push(this.#clock.setTimer(resolve, longest * (0.5 + Math.random() / 2)));
      for (const moment of [cancel, ...moments]) cleanUps.push(moment.wait(() => resolve()));
    });

    for (const cleanUp of cleanUps) cleanUp();
    if (cancel.reason) throw cancel.reason;
  }

  #end(error: Error): void {
    this.#show({ status: 'closed', error });
    this.closing.end(error);
  }

  #show(state: TConnectionState): void {
    if (this.#state.status === 'closed') return;

    this.#state = state;
    for (const listener of this.#listeners) callSafely(this.report, listener, state);
  }
}
