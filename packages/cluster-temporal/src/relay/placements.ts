import type { IDatabase } from '@holdfast/store-postgres';
import { z } from 'zod';
import type { TNudge } from './messages.js';

/** A row outlives its placement by this long, to turn away an attempt that was paused before it could claim. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** One attempt at running a session. */
export interface IPlacement {
  sessionId: string;
  /** When Temporal scheduled the attempt, so a later one has a higher token. */
  token: number;
}

const claimsSchema = z.array(z.object({ was_held: z.boolean() }));
const sessionsSchema = z.array(z.object({ session_id: z.string() }));

/** Records which worker Temporal has given each session to. It decides nothing. */
export class Placements {
  readonly #table: string;

  constructor(private readonly database: IDatabase) {
    this.#table = database.table('cluster_placements');
  }

  /** Takes a session, unless a later attempt has had it. `taken_over` means that the one before did not let go. */
  async claim({ sessionId, token }: IPlacement, worker: string): Promise<'claimed' | 'taken_over' | 'outdated'> {
    const rows = await this.database.query(
      `INSERT INTO ${this.#table} AS placement (session_id, token, worker) VALUES ($1, $2, $3)
       ON CONFLICT (session_id) DO UPDATE SET token = $2, worker = $3, was_held = placement.worker IS NOT NULL
       WHERE placement.token <= $2
       RETURNING was_held`,
      [sessionId, token, worker],
    );

    const [claim] = claimsSchema.parse(rows);
    if (!claim) return 'outdated';
    return claim.was_held ? 'taken_over' : 'claimed';
  }

  async isCurrent({ sessionId, token }: IPlacement): Promise<boolean> {
    const text = `SELECT FROM ${this.#table} WHERE session_id = $1 AND token = $2`;
    return (await this.database.query(text, [sessionId, token])).length > 0;
  }

  async release({ sessionId, token }: IPlacement): Promise<void> {
    const text = `UPDATE ${this.#table} SET worker = NULL WHERE session_id = $1 AND token = $2`;
    await this.database.query(text, [sessionId, token]);
  }

  /** Notifies the workers that have these sessions, and gives the sessions that no worker has. */
  async nudge(sessionIds: readonly string[], nudge: TNudge): Promise<string[]> {
    const rows = await this.database.query(
      `SELECT session_id, pg_notify(worker, $2 || ' ' || session_id) FROM ${this.#table}
       WHERE session_id = ANY($1) AND worker IS NOT NULL`,
      [sessionIds, nudge],
    );

    const placed = new Set(sessionsSchema.parse(rows).map((row) => row.session_id));
    return [...new Set(sessionIds)].filter((sessionId) => !placed.has(sessionId));
  }

  async sweep(): Promise<void> {
    await this.database.query(`DELETE FROM ${this.#table} WHERE worker IS NULL AND token < $1`, [Date.now() - KEPT_MS]);
  }
}
