import type { IDatabase } from '@holdfast/store-postgres';
import { z } from 'zod';
import type { TWorkerCommand } from './messages.js';

/** How long a released row is kept, to reject a stale attempt that was paused before its claim. */
const RETENTION_MS = 7 * 24 * 60 * 60 * 1000;

/** Identifies one attempt at running a session. */
export interface IPlacement {
  sessionId: string;
  /** The fencing token: the time when Temporal scheduled the attempt, so a later attempt has a higher one. */
  token: number;
}

const claimsSchema = z.array(z.object({ was_held: z.boolean() }));
const sessionsSchema = z.array(z.object({ session_id: z.string() }));

/** Records which worker Temporal has assigned each session to. */
export class Placements {
  readonly #table: string;

  constructor(private readonly database: IDatabase) {
    this.#table = database.table('cluster_placements');
  }

  /** Claims a session, unless a later attempt already has. `taken_over` means the previous one did not release it. */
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

  /** Sends a command to the workers that run these sessions, and returns the sessions that have no worker. */
  async notifyWorkers(sessionIds: readonly string[], command: TWorkerCommand): Promise<string[]> {
    const rows = await this.database.query(
      `SELECT session_id, pg_notify(worker, $2 || ' ' || session_id) FROM ${this.#table}
       WHERE session_id = ANY($1) AND worker IS NOT NULL`,
      [sessionIds, command],
    );

    const placed = new Set(sessionsSchema.parse(rows).map((row) => row.session_id));
    return [...new Set(sessionIds)].filter((sessionId) => !placed.has(sessionId));
  }

  async deleteExpired(): Promise<void> {
    await this.database.query(`DELETE FROM ${this.#table} WHERE worker IS NULL AND token < $1`, [
      Date.now() - RETENTION_MS,
    ]);
  }
}
