import { setTimeout as delay } from 'node:timers/promises';
import type { IHoldfastError } from '@holdfast/interface/session';
import pLimit, { type LimitFunction } from 'p-limit';
import pg from 'pg';
import { databaseError, isOutage, isUnwritable, mayPass, storeClosedError } from './failures.js';
import { type ISource, sidePoolOf } from './source.js';

/** A connection that stays silent for this long is taken for cut off. */
const STATEMENT_TIMEOUT_MS = 30_000;
/** During a shutdown, statements are repeated only until an outage has lasted this long. */
const SHUTDOWN_RETRY_MS = 2000;
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;

export interface IStatement {
  text: string;
  values?: unknown[];
  /** 0 for no limit. */
  timeoutMs?: number;
}

/** Sends statements through a pool, and sends them again while the server is away. */
export class Connections {
  /** Set when the server refuses a write, for whoever checks on it to clear. */
  hasFailedToWrite = false;

  readonly #turns: LimitFunction;
  readonly #unfinished = new Set<Promise<unknown>>();
  #sidePool?: pg.Pool;
  #hasConnected = false;
  #isClosing = false;
  #shutdowns = 0;
  #lastShutdownAt = Number.NEGATIVE_INFINITY;
  #outage?: { since: number; error: unknown };

  constructor(
    private readonly source: ISource,
    private readonly retryMs: number,
    private readonly onError: (error: IHoldfastError) => void,
  ) {
    this.#turns = pLimit(source.pool.options.max);
    source.pool.on('error', this.#noteOutage);
  }

  /** Statements wait here and not in the pool, whose timeout for connecting would also count the wait. */
  async send(statement: IStatement): Promise<unknown[]> {
    if (this.#isClosing) throw storeClosedError();

    const sending = this.#persist(statement);
    this.#unfinished.add(sending);
    return sending.finally(() => this.#unfinished.delete(sending));
  }

  /** One try, on the next free connection. */
  sendNow(statement: IStatement): Promise<unknown[]> {
    return this.#try(statement).catch((error: unknown) => {
      throw this.#describe(error);
    });
  }

  /** One try, on a connection of its own, which a busy pool cannot delay and which keeps no process alive. */
  async sendAside(statement: IStatement): Promise<unknown[]> {
    if (this.source.pool.ending) throw storeClosedError();

    this.#sidePool ??= sidePoolOf(this.source).on('error', this.#noteOutage);
    return this.#try(statement, this.#sidePool).catch((error: unknown) => {
      throw this.#describe(error);
    });
  }

  async connect(): Promise<pg.Client> {
    if (this.#isClosing) throw storeClosedError();

    try {
      const client = new pg.Client(this.source.pool.options).on('error', this.#noteOutage);
      await client.connect();
      return client;
    } catch (error) {
      throw this.#describe(error);
    }
  }

  async duringShutdown(work: () => Promise<void>): Promise<void> {
    this.#shutdowns += 1;

    try {
      await work();
    } finally {
      this.#shutdowns -= 1;
      this.#lastShutdownAt = performance.now();
    }
  }

  /** Takes no more statements through `send`, stops repeating, and waits for those under way. */
  async drain(): Promise<void> {
    this.#isClosing = true;
    await Promise.allSettled(this.#unfinished);
  }

  async end(): Promise<void> {
    const { pool, isOwnPool } = this.source;

    await this.#sidePool?.end();
    if (isOwnPool) await pool.end();
    else pool.off('error', this.#noteOutage);
  }

  async #persist(statement: IStatement): Promise<unknown[]> {
    const askedAt = performance.now();
    let failedAt: number | undefined;

    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      try {
        return await this.#turns(() => this.#tryUnlessHopeless(statement, askedAt));
      } catch (error) {
        failedAt ??= Math.max(askedAt, this.#outage?.since ?? performance.now());
        if (!mayPass(error) || !this.#mayWait(failedAt) || this.#delaysShutdown(askedAt, failedAt))
          throw this.#describe(error);
      }

      await delay(pause * (0.5 + Math.random() / 2));
    }
  }

  #mayWait(since: number): boolean {
    if (!this.#hasConnected || this.#isClosing || this.source.pool.ending) return false;
    return performance.now() - since < this.retryMs;
  }

  #delaysShutdown(askedAt: number, failedAt: number): boolean {
    if (this.#shutdowns === 0 && askedAt > this.#lastShutdownAt) return false;
    return performance.now() - (this.#outage?.since ?? failedAt) > SHUTDOWN_RETRY_MS;
  }

  /** A long queue must not wait out one connection timeout after another. */
  #tryUnlessHopeless(statement: IStatement, askedAt: number): Promise<unknown[]> {
    const outage = this.#outage;
    const hasWaitedLong = performance.now() - askedAt > Math.max(this.retryMs, STATEMENT_TIMEOUT_MS);

    return outage && hasWaitedLong && !this.#mayWait(outage.since)
      ? Promise.reject(outage.error)
      : this.#try(statement);
  }

  async #try(
    { text, values, timeoutMs = STATEMENT_TIMEOUT_MS }: IStatement,
    pool = this.source.pool,
  ): Promise<unknown[]> {
    const config = { text, values, query_timeout: timeoutMs };

    try {
      // A text with several statements gives a result for each.
      const results = [await pool.query(config)].flat();
      this.#hasConnected = true;
      this.#outage = undefined;
      return results.at(-1)?.rows ?? [];
    } catch (error) {
      if (isOutage(error) && !this.source.pool.ending) this.#noteOutage(error);
      if (isUnwritable(error)) this.hasFailedToWrite = true;
      throw error;
    }
  }

  /** Reports an outage once, however many connections and statements it hits. */
  readonly #noteOutage = (error: unknown): void => {
    if (this.#outage || !this.#hasConnected || this.#isClosing) return;

    this.#outage = { since: performance.now(), error };
    this.onError(this.#describe(error));
  };

  #describe(error: unknown): IHoldfastError {
    return this.source.pool.ending ? storeClosedError() : databaseError(this.source.address, error);
  }
}
