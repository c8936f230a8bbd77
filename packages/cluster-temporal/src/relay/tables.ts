import type { IDatabase } from '@holdfast/store-postgres';

/** Makes or updates the cluster's tables, beside the store's. */
export function migrateTables(database: IDatabase): Promise<void> {
  const placements = database.table('cluster_placements');
  const requests = database.table('cluster_requests');

  // Requests are unlogged, so that posting one waits for no disk. A gateway posts again what a crash has emptied out.
  return database.migrate('cluster', [
    `CREATE TABLE ${placements} (
       session_id text PRIMARY KEY,
       token bigint NOT NULL,
       worker text,
       was_held boolean NOT NULL DEFAULT false
     );
     CREATE UNLOGGED TABLE ${requests} (
       id uuid PRIMARY KEY,
       position bigint GENERATED ALWAYS AS IDENTITY,
       session_id text NOT NULL,
       body text NOT NULL,
       deadline timestamptz NOT NULL,
       expires_at timestamptz NOT NULL,
       takes integer NOT NULL,
       taken_by bigint,
       reply text
     );
     CREATE INDEX ON ${requests} (session_id, position)`,
  ]);
}
