import type { IDatabase } from '@holdfast/store-postgres';

/** Creates or migrates the cluster's tables, in the store's schema. A step that was released is never changed. */
export function migrateTables(database: IDatabase): Promise<void> {
  const placements = database.table('cluster_placements');
  const requests = database.table('cluster_requests');
  const keys = database.table('cluster_keys');
  const sweeps = database.table('cluster_sweeps');

  // The requests table is unlogged, so an insert does not wait for the disk. Gateways re-insert the rows that a crash
  // loses.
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

    `ALTER TABLE ${requests} ADD COLUMN is_stop boolean NOT NULL DEFAULT false;
     CREATE INDEX ON ${requests} (session_id) WHERE is_stop;

     -- wakes counts the sweeps that have signalled a session, and attempts the tries at which it could not run.
     CREATE TABLE ${database.table('cluster_backoffs')} (
       session_id text COLLATE "C" PRIMARY KEY,
       commit_id text,
       not_before timestamptz NOT NULL,
       wakes integer NOT NULL,
       attempts integer NOT NULL,
       since double precision,
       error text
     );
     CREATE TABLE ${sweeps} (next_at timestamptz PRIMARY KEY);
     INSERT INTO ${sweeps} VALUES (now());

     CREATE TABLE ${database.table('cluster_requirements')} (name text PRIMARY KEY);
     CREATE TABLE ${database.table('cluster_workers')} (id text PRIMARY KEY, holder uuid NOT NULL, scheduler text NOT NULL);

     -- holder is the lease of a replica. It is null for a worker that another scheduler watches.
     ALTER TABLE ${placements} ADD COLUMN paused_until timestamptz NOT NULL DEFAULT '-infinity', ADD COLUMN holder uuid;
     CREATE INDEX ON ${placements} (worker) WHERE worker IS NOT NULL;

     -- The server makes the key, so that no log of statements has it. Each UUID has 122 bits from its strong source.
     CREATE TABLE ${keys} (key bytea PRIMARY KEY);
     INSERT INTO ${keys}
     VALUES (sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())))`,
  ]);
}
