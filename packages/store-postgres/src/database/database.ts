import { createError } from '@holdfast/interface/session';
import pg from 'pg';
import { z } from 'zod';
import type { Connections } from './connections.js';
import { migrate } from './migrate.js';
import { storeMigrations } from './schema.js';

/** The store's database, for packages that keep tables beside the store's. */
export interface IDatabase {
  /** The schema's name, unquoted. */
  readonly schema: string;
  /** The name of a table or function in the schema, quoted and qualified. */
  table(name: string): string;
  /** Gives a statement's rows. It is repeated while the server is away, so it must be safe to repeat. */
  query(text: string, values?: unknown[]): Promise<unknown[]>;
  /** Runs the steps that this component has not had yet. It is safe from several processes, and refuses a newer version. */
  migrate(component: string, steps: readonly string[]): Promise<void>;
  /** Connects a client outside the pool, for `LISTEN`. It tries once, and the caller ends the client. */
  connect(): Promise<pg.Client>;
  /** Runs a shutdown. The statements sent before it ends give up once the server has been away for two seconds. */
  duringShutdown(work: () => Promise<void>): Promise<void>;
}

const encodingRowsSchema = z.tuple([z.object({ server_encoding: z.string() })]);

export class Database implements IDatabase {
  readonly #connections: Connections;
  #preparing?: Promise<void>;

  constructor(
    connections: Connections,
    readonly schema: string,
  ) {
    this.#connections = connections;
  }

  ready(): Promise<void> {
    this.#preparing ??= this.#prepare().catch((error: unknown) => {
      this.#preparing = undefined;
      throw error;
    });
    return this.#preparing;
  }

  table(name: string): string {
    return `${pg.escapeIdentifier(this.schema)}.${pg.escapeIdentifier(name)}`;
  }

  async query(text: string, values?: unknown[]): Promise<unknown[]> {
    await this.ready();
    return this.#connections.send({ text, values });
  }

  /** Like `query`, with each row checked. */
  async select<TRow>(rowSchema: z.ZodType<TRow>, text: string, values: unknown[]): Promise<TRow[]> {
    return (await this.query(text, values)).map((row) => rowSchema.parse(row));
  }

  /** Once a write has been refused, rejects until a megabyte that does not compress can be stored and deleted again. */
  async checkWritable(): Promise<void> {
    if (!this.#connections.hasFailedToWrite) return;

    const blobs = this.table('blobs');
    await this.query(`DO $$ BEGIN
      INSERT INTO ${blobs} SELECT 'trial', string_agg(sha256(int4send(n)), '') FROM generate_series(1, 32768) AS n;
      DELETE FROM ${blobs} WHERE hash = 'trial';
    END $$`);
    this.#connections.hasFailedToWrite = false;
  }

  async migrate(component: string, steps: readonly string[]): Promise<void> {
    await this.ready();
    await migrate(this.#connections, this.schema, component, steps);
  }

  async connect(): Promise<pg.Client> {
    await this.ready();
    return this.#connections.connect();
  }

  duringShutdown(work: () => Promise<void>): Promise<void> {
    return this.#connections.duringShutdown(work);
  }

  async #prepare(): Promise<void> {
    const rows = await this.#connections.send({ text: 'SHOW server_encoding' });
    const [{ server_encoding: encoding }] = encodingRowsSchema.parse(rows);

    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
      const problem = `The PostgreSQL database has the encoding ${encoding}, which cannot hold every text.`;
      throw createError('invalid_argument', `${problem} Use one that was created with ENCODING 'UTF8'.`);
    }

    await migrate(this.#connections, this.schema, 'store', storeMigrations(pg.escapeIdentifier(this.schema)));
  }
}
