import type { IDatabase } from '@holdfast/store-postgres';
import { z } from 'zod';
import type { IPlacement } from './placements.js';

/** A gateway renews the requests that it waits for, so those of a dead one are not carried out long afterwards. */
const EXPIRY = "now() + interval '30 seconds'";
const IS_OPEN = 'reply IS NULL AND expires_at > now()';

/** A request as it lies in the table. */
export interface IPostedRequest {
  id: string;
  body: string;
  /** How many attempts at running the session may have begun it. */
  takes: number;
}

const takenSchema = z.array(z.object({ id: z.string(), body: z.string(), takes: z.int() }));
const progressSchema = z.array(z.object({ id: z.string(), takes: z.int(), reply: z.string().nullable() }));

/** The requests that wait for a worker, and their replies. Every statement here is safe to repeat. */
export class Inbox {
  readonly #table: string;
  readonly #placements: string;

  constructor(private readonly database: IDatabase) {
    this.#table = database.table('cluster_requests');
    this.#placements = database.table('cluster_placements');
  }

  async post(requests: readonly (IPostedRequest & { sessionId: string })[]): Promise<void> {
    const columns = (['id', 'sessionId', 'body', 'takes'] as const).map((name) => requests.map((each) => each[name]));

    await this.database.query(
      `INSERT INTO ${this.#table} (id, session_id, body, takes, expires_at)
       SELECT id, session_id, body, takes, ${EXPIRY}
       FROM unnest($1::uuid[], $2::text[], $3::text[], $4::integer[])
         WITH ORDINALITY AS given (id, session_id, body, takes, place)
       ORDER BY place
       ON CONFLICT (id) DO NOTHING`,
      columns,
    );
  }

  /** Keeps requests from expiring, and says how far each has got. One that is left out has been lost. */
  async renew(ids: readonly string[]): Promise<z.infer<typeof progressSchema>> {
    const text = `UPDATE ${this.#table} SET expires_at = ${EXPIRY} WHERE id = ANY($1) RETURNING id, takes, reply`;
    return progressSchema.parse(await this.database.query(text, [ids]));
  }

  async remove(ids: readonly string[]): Promise<void> {
    await this.database.query(`DELETE FROM ${this.#table} WHERE id = ANY($1)`, [ids]);
  }

  /** Gives a session's open requests in order, apart from some, and none once a later attempt has the session. */
  async take({ sessionId, token }: IPlacement, except: readonly string[]): Promise<IPostedRequest[]> {
    const rows = await this.database.query(
      `WITH taken AS (
         UPDATE ${this.#table} SET takes = takes + (taken_by IS DISTINCT FROM $2)::integer, taken_by = $2
         WHERE session_id = $1 AND ${IS_OPEN} AND id <> ALL($3)
           AND EXISTS (SELECT FROM ${this.#placements} WHERE session_id = $1 AND token = $2)
         RETURNING id, body, takes, position
       )
       SELECT id, body, takes FROM taken ORDER BY position`,
      [sessionId, token, except],
    );
    return takenSchema.parse(rows);
  }

  async answer(id: string, reply: string): Promise<void> {
    const text = `UPDATE ${this.#table} SET reply = $2, body = '' WHERE id = $1 AND reply IS NULL`;
    await this.database.query(text, [id, reply]);
  }

  async hasOpenRequests(sessionId: string): Promise<boolean> {
    const text = `SELECT FROM ${this.#table} WHERE session_id = $1 AND ${IS_OPEN} LIMIT 1`;
    return (await this.database.query(text, [sessionId])).length > 0;
  }

  async sweep(): Promise<void> {
    await this.database.query(`DELETE FROM ${this.#table} WHERE expires_at < now()`);
  }
}
