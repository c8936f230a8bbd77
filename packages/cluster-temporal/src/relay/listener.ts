import { callSafely } from '@holdfast/interface/host';
import { createError, messageOf, type TReportError } from '@holdfast/interface/session';
import type { IDatabase } from '@holdfast/store-postgres';
import { Chore } from '../chore.js';

const RECONNECT_DELAY_MS = 250;
const PING_INTERVAL_MS = 5000;
const ANSWER_TIMEOUT_MS = 10_000;

type TClient = Awaited<ReturnType<IDatabase['connect']>>;
type THear = (payload: string) => void;

/** One listener's place on a channel. */
export interface ISubscription {
  /** Resolves when notifications will arrive or, if the database is away, when it is known that they will not yet. */
  ready: Promise<void>;
  stop(): void;
}

/** Hears notifications on one connection, and replaces that when it is lost. Channel names must need no quoting. */
export class Listener {
  readonly #hearers = new Map<string, THear>();
  readonly #changed = new Set<string>();
  readonly #onReconnect = new Set<() => void>();
  readonly #sync = new Chore(
    () => this.#applyChanges(),
    (error) => this.#lose(error),
  );
  readonly #ping = setInterval(() => void this.#sync.run(), PING_INTERVAL_MS);
  #client: TClient | undefined;
  #retry: NodeJS.Timeout | undefined;
  #isDeaf = false;
  #isClosed = false;

  constructor(
    private readonly database: IDatabase,
    private readonly report: TReportError,
  ) {}

  /** A channel has one hearer at a time. */
  listen(channel: string, hear: THear): ISubscription {
    this.#hearers.set(channel, hear);

    const stop = (): void => {
      this.#hearers.delete(channel);
      void this.#update(channel);
    };
    return { ready: this.#update(channel), stop };
  }

  /** Calls back whenever notifications may have been missed, once they arrive again. */
  onReconnect(callback: () => void): void {
    this.#onReconnect.add(callback);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#ping);
    clearTimeout(this.#retry);

    await this.#sync.run();
    await this.#client?.end();
  }

  #update(channel: string): Promise<void> {
    this.#changed.add(channel);
    return this.#sync.run();
  }

  async #applyChanges(): Promise<void> {
    if (this.#isClosed || this.#retry) return;
    this.#client ??= await this.#connect();

    const statements = [...this.#changed].map((name) => `${this.#hearers.has(name) ? 'LISTEN' : 'UNLISTEN'} ${name}`);
    this.#changed.clear();

    // With nothing to change, the empty statement shows that the connection is alive.
    const query = { text: `${statements.join(';')};`, query_timeout: ANSWER_TIMEOUT_MS };
    await this.#client.query(query);

    if (!this.#isDeaf) return;
    this.#isDeaf = false;
    for (const callback of this.#onReconnect) callSafely(this.report, callback);
  }

  async #connect(): Promise<TClient> {
    const client = await this.database.connect();

    client.on('error', (error) => this.#client === client && this.#lose(error));
    client.on('notification', ({ channel, payload = '' }) => {
      if (this.#client === client) callSafely(this.report, this.#hearers.get(channel), payload);
    });

    for (const channel of this.#hearers.keys()) this.#changed.add(channel);
    return client;
  }

  #lose(cause: unknown): void {
    this.#client?.end().catch(this.report);
    this.#client = undefined;
    if (this.#isClosed) return;

    if (!this.#isDeaf) {
      const message = `Notifications from PostgreSQL have stopped (${messageOf(cause)}). They go on when it is back.`;
      this.report(createError('store_failed', message));
    }

    this.#isDeaf = true;
    this.#retry ??= setTimeout(() => {
      this.#retry = undefined;
      void this.#sync.run();
    }, RECONNECT_DELAY_MS);
  }
}
