import type { IBudgetTotals } from '@holdfast/interface/host';
import { type IBudgetSpending, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import type { IDatabase } from '../database/database.js';
import { digestOf } from '../log/encoding.js';

/** A charge is given again only by a process that has failed to hear that it was stored. */
const CHARGE_LIFETIME = '7 days';
const PERIOD_LIFETIME = '400 days';
const PRUNED_AT_A_TIME = 100;

/** The key of a total that starts afresh begins with its day or month. */
const PERIODIC_KEY = /^\d{4}-\d{2}/;

const spendingSchema = z.object({ tokens: z.number(), cost: z.number() });

function migrationsOf(database: IDatabase): string[] {
  const totals = database.table('budget_totals');
  const charges = database.table('budget_charges');

  return [
    `CREATE TABLE ${totals} (
       digest bytea PRIMARY KEY,
       key text NOT NULL,
       tokens numeric NOT NULL,
       cost numeric NOT NULL,
       expires_at timestamptz
     );
     CREATE INDEX ON ${totals} (expires_at) WHERE expires_at IS NOT NULL;

     CREATE TABLE ${charges} (digest bytea PRIMARY KEY, expires_at timestamptz NOT NULL);
     CREATE INDEX ON ${charges} (expires_at);

     CREATE TRIGGER commit_durably BEFORE INSERT ON ${charges}
       FOR EACH STATEMENT EXECUTE FUNCTION ${database.table('commit_durably')}()`,
  ];
}

/** A budget's totals, in tables beside the store's. */
export class PostgresTotals implements IBudgetTotals {
  readonly #totals: string;
  readonly #charges: string;
  #migrating?: Promise<void>;

  constructor(private readonly database: IDatabase) {
    this.#totals = database.table('budget_totals');
    this.#charges = database.table('budget_charges');
  }

  async read(key: string): Promise<IBudgetSpending> {
    const text = `SELECT tokens::float8, cost::float8 FROM ${this.#totals} WHERE digest = $1`;
    const [row = { tokens: 0, cost: 0 }] = await this.#query(text, [digestOf(key)]);
    return spendingSchema.parse(row);
  }

  /** One statement notes the charge and adds it, so repeating it adds nothing. */
  async add(key: string, chargeId: string, spending: IBudgetSpending): Promise<void> {
    const { tokens, cost } = parseArgument(spendingSchema, spending, 'charge');
    const lifetime = PERIODIC_KEY.test(key) ? PERIOD_LIFETIME : null;

    await this.#prune();
    await this.#query(
      `WITH new_charge AS (
         INSERT INTO ${this.#charges} VALUES ($1, now() + interval '${CHARGE_LIFETIME}')
         ON CONFLICT DO NOTHING RETURNING digest
       )
       INSERT INTO ${this.#totals} AS total SELECT $2, $3, $4, $5, now() + $6::interval FROM new_charge
       ON CONFLICT (digest) DO UPDATE SET tokens = total.tokens + excluded.tokens, cost = total.cost + excluded.cost`,
      [digestOf([key, chargeId]), digestOf(key), JSON.stringify(key), tokens, cost, lifetime],
    );
  }

  /** Each charge may remove more rows than it adds, so the tables need no timer to stay bounded. */
  async #prune(): Promise<void> {
    const deletionFrom = (table: string): string => `DELETE FROM ${table} WHERE digest = ANY (ARRAY (
      SELECT digest FROM ${table} WHERE expires_at < now()
      ORDER BY expires_at LIMIT ${PRUNED_AT_A_TIME} FOR UPDATE SKIP LOCKED
    ))`;

    await this.#query(`WITH charges AS (${deletionFrom(this.#charges)}) ${deletionFrom(this.#totals)}`, []);
  }

  async #query(text: string, values: unknown[]): Promise<unknown[]> {
    this.#migrating ??= this.database.migrate('budget', migrationsOf(this.database)).catch((error: unknown) => {
      this.#migrating = undefined;
      throw error;
    });

    await this.#migrating;
    return this.database.query(text, values);
  }
}
