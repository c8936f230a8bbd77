import type { ISnapshot } from '@holdfast/interface/session';
import { snapshotSchema } from '@holdfast/interface/store';
import { z } from 'zod';
import type { Database } from '../database/database.js';
import { bytesSchema, unseal } from './encoding.js';
import type { ISessionRow } from './session-row.js';

/** A session's snapshot, unless it has none or that is damaged. */
export async function readSnapshot(database: Database, session: ISessionRow): Promise<ISnapshot | undefined> {
  const [row] = await database.select(
    z.object({ body: z.string(), checksum: bytesSchema }),
    `SELECT body, checksum FROM ${database.table('snapshots')} WHERE log_id = $1`,
    [session.log_id],
  );

  return row && snapshotSchema.safeParse(unseal(session.session_id, row)).data;
}
