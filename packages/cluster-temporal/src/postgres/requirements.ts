import type { IDatabase } from '@holdfast/store-postgres';

/**
 * Records that the workers' app has a `can`, for the gateways to read. The record stays when the workers stop, since
 * gateways serve reads without them.
 */
export class Requirements {
  readonly #table: string;

  constructor(private readonly database: IDatabase) {
    this.#table = database.table('cluster_requirements');
  }

  async requireCan(): Promise<void> {
    await this.database.query(`INSERT INTO ${this.#table} VALUES ('can') ON CONFLICT DO NOTHING`, []);
  }

  async isCanRequired(): Promise<boolean> {
    return (await this.database.query(`SELECT FROM ${this.#table} WHERE name = 'can'`, [])).length > 0;
  }
}
