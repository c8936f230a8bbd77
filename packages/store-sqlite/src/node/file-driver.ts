import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { createError, messageOf, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import type { ISqliteDriver, TSqlValue } from '../database/driver.js';
import { HolderLocks } from './holder-locks.js';
import { type IConnection, LIBRARIES, loadLibrary, type TConnect, type TSqliteLibrary } from './libraries.js';
import { openFile } from './open-file.js';

/** How a SQLite file is opened. */
export interface IFileDriverOptions {
  /** Unless it is given, this is `node:sqlite` where the runtime has that, and else better-sqlite3. */
  library?: TSqliteLibrary;
}

const pathSchema = z
  .string()
  .min(1)
  .refine((path) => path !== ':memory:', 'must name a file. To keep sessions in memory, give the app no store');

const optionsSchema = z.strictObject({
  library: z.enum(LIBRARIES).optional(),
});

const checkpointSchema = z.tuple([z.object({ busy: z.number() })]);

interface IOpenFile {
  connection: IConnection;
  locks: HolderLocks;
  /** Whether the paths still lead to the database and the write-ahead log that the connection has open. */
  isInPlace(): boolean;
}

function identityOf(path: string): string {
  return [path, `${path}-wal`].map((each) => statSync(each, { bigint: true, throwIfNoEntry: false })?.ino).join();
}

class FileDriver implements ISqliteDriver {
  #opened?: IOpenFile;

  constructor(
    readonly name: string,
    private readonly connect: TConnect,
  ) {}

  query(text: string, values: TSqlValue[] = []): unknown[] {
    return this.#open().connection.query(text, values);
  }

  transaction<TResult>(mode: 'read' | 'write', work: () => TResult): TResult {
    this.query(mode === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');

    try {
      const result = work();
      if (mode === 'write') this.#assertInPlace();

      this.query('COMMIT');
      return result;
    } catch (error) {
      this.#rollBack();
      throw error;
    }
  }

  holderId(): string {
    return this.#open().locks.ownId();
  }

  describeHolder(holderId: string): string | undefined {
    return this.#open().locks.describe(holderId);
  }

  vacuum(): void {
    this.query('VACUUM');
  }

  checkpoint(): void {
    const [{ busy }] = checkpointSchema.parse(this.query('PRAGMA wal_checkpoint(TRUNCATE)'));
    if (busy) throw new Error('database is locked, so its write-ahead log could not be emptied');
  }

  close(): void {
    try {
      this.#opened?.locks.release();
    } finally {
      this.#opened?.connection.close();
    }
  }

  #open(): IOpenFile {
    if (this.#opened) return this.#opened;

    const connection = openFile(this.connect, this.name);
    const path = realpathSync(this.name);
    const identity = identityOf(path);

    this.#opened = {
      connection,
      locks: new HolderLocks(this.connect, `${path}-locks`),
      isInPlace: () => identityOf(path) === identity,
    };
    return this.#opened;
  }

  /** SQLite would go on committing to a file that has been deleted, where nobody can find the commits again. */
  #assertInPlace(): void {
    if (this.#open().isInPlace()) return;

    const problem = `${this.name} or its write-ahead log was deleted or replaced while it was open`;
    throw createError('store_failed', `${problem}, so nothing was stored. Restart this process.`);
  }

  #rollBack(): void {
    try {
      this.query('ROLLBACK');
    } catch (error) {
      // After some failures, such as a full disk, SQLite has rolled back by itself.
      if (!messageOf(error).includes('no transaction is active')) throw error;
    }
  }
}

/**
 * A driver for a SQLite file, which any number of processes on one machine can share. The file is made at its first use,
 * and only its owner can read it. Throws `capability_unavailable` if there is no SQLite library that is safe to use.
 */
export function fileDriver(path: string, options: IFileDriverOptions = {}): ISqliteDriver {
  const file = resolve(parseArgument(pathSchema, path, 'SQLite file'));
  const { library } = parseArgument(optionsSchema, options, 'driver options');

  return new FileDriver(file, loadLibrary(library ? [library] : LIBRARIES));
}
