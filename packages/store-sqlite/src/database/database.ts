import { isHoldfastError } from '@holdfast/interface/session';
import type { ISqliteDriver } from './driver.js';
import { databaseError, isBusy, storeClosedError } from './failures.js';
import { lacksTables, migrate, pendingMigrations, readKnownVersion } from './schema.js';
import { Sql } from './sql.js';

const LONGEST_PAUSE_MS = 16;

/** Runs transactions on a driver. One that finds the database busy runs again, so its work must change nothing else. */
export class Database {
  readonly #sql: Sql;
  #isMigrated = false;
  #isClosed = false;
  #hasFailedToWrite = false;

  constructor(
    readonly driver: ISqliteDriver,
    private readonly busyMs: number,
  ) {
    this.#sql = new Sql(driver);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  read<TResult>(work: (sql: Sql) => TResult): Promise<TResult> {
    return this.whenFree(() => this.#transact('read', work));
  }

  /** Resolves when the change is durable. */
  async write<TResult>(work: (sql: Sql) => TResult): Promise<TResult> {
    try {
      const result = await this.whenFree(() => this.#transact('write', work));
      await this.driver.sync?.();
      return result;
    } catch (cause) {
      const error = databaseError(this.driver.name, cause);
      if (isHoldfastError(error, 'store_failed')) this.#hasFailedToWrite = true;
      throw error;
    }
  }

  /** Once a write has failed, rejects until a trial write works. Until then it does nothing. */
  async checkWritable(trial: (sql: Sql) => void): Promise<void> {
    if (!this.#hasFailedToWrite) return;

    await this.write(trial);
    this.#hasFailedToWrite = false;
  }

  /** Repeats a call to the driver while another connection is in its way. */
  async whenFree<TResult>(call: () => TResult): Promise<TResult> {
    // A call can itself take seconds, as when another process was paused while it recovered the write-ahead log.
    const deadline = performance.now() + this.busyMs;

    for (let longest = 1; ; longest = Math.min(longest * 2, LONGEST_PAUSE_MS)) {
      if (this.#isClosed) throw storeClosedError();

      try {
        return call();
      } catch (error) {
        if (!isBusy(error) || performance.now() >= deadline) throw databaseError(this.driver.name, error);
      }

      const pause = Math.ceil(Math.random() * longest);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  close(): void {
    if (this.#isClosed) return;

    this.#isClosed = true;
    try {
      this.driver.close();
    } catch (error) {
      throw databaseError(this.driver.name, error);
    }
  }

  #transact<TResult>(mode: 'read' | 'write', work: (sql: Sql) => TResult): TResult {
    const run = (): TResult =>
      this.driver.transaction(mode, () => {
        // A newer release may have migrated the tables since this one opened them.
        readKnownVersion(this.#sql, this.driver.name);
        return work(this.#sql);
      });

    try {
      if (this.#isMigrated) return run();
    } catch (error) {
      // A Durable Object goes on running after its `deleteAll` has dropped every table.
      if (!lacksTables(error)) throw error;
    }

    this.#migrate();
    return run();
  }

  #migrate(): void {
    const { driver } = this;

    const pending = driver.transaction('read', () => pendingMigrations(this.#sql, driver.name));
    if (pending.length > 0) driver.transaction('write', () => migrate(this.#sql, driver.name));
    this.#isMigrated = true;
  }
}
