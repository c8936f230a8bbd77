import { createError, type IHoldfastError } from '@holdfast/interface/session';
import type { PostgresSessionStore } from '@holdfast/store-postgres';
import { z } from 'zod';
import { isLive } from './liveness.js';

const rivalsSchema = z.array(z.object({ scheduler: z.string(), process: z.string(), lease_ms: z.number() }));

/** A worker's row in `cluster_workers`, which counts for as long as its store's lease is live. */
export interface IMembership {
  leave(): Promise<void>;
}

function rivalError(schema: string, own: string, rival: z.infer<typeof rivalsSchema>[number]): IHoldfastError {
  const message =
    `The sessions in the PostgreSQL schema "${schema}" are run by ${rival.scheduler} (${rival.process}), so they cannot ` +
    `also be run by ${own}: the two would take them from one another. Stop those first, or use another schema. ` +
    `A process that was killed counts for another ${rival.lease_ms / 1000} s.`;
  return createError('wrong_state', message);
}

/**
 * Records a worker, and refuses it if a live one has another scheduler. It writes before it reads, so of two that start at
 * once, at least one sees the other.
 */
export async function joinWorkers(store: PostgresSessionStore, id: string, scheduler: string): Promise<IMembership> {
  const { database } = store;
  const workers = database.table('cluster_workers');
  const leases = database.table('leases');
  const lease = await store.keepLease(() => undefined);

  async function leave(): Promise<void> {
    lease.release();
    await database.query(`DELETE FROM ${workers} WHERE id = $1`, [id]);
  }

  try {
    await database.query(`DELETE FROM ${workers} WHERE holder NOT IN (SELECT holder FROM ${leases})`);
    await database.query(`INSERT INTO ${workers} VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, [
      id,
      lease.holder,
      scheduler,
    ]);

    const rows = await database.query(
      `SELECT scheduler, description AS process, extract(epoch FROM duration)::float8 * 1000 AS lease_ms
       FROM ${workers} AS worker JOIN ${leases} USING (holder)
       WHERE scheduler <> $1 AND ${isLive(database, 'worker.holder')} LIMIT 1`,
      [scheduler],
    );
    const [rival] = rivalsSchema.parse(rows);
    if (!rival) return { leave };

    await leave();
    throw rivalError(database.schema, scheduler, rival);
  } catch (error) {
    lease.release();
    throw error;
  }
}
