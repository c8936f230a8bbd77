import { createError } from '@holdfast/interface/session';
import pg from 'pg';
import { z } from 'zod';
import type { Connections } from './connections.js';

const { escapeIdentifier, escapeLiteral } = pg;

const versionRowsSchema = z.array(z.object({ version: z.number() }));

async function readVersion(connections: Connections, schema: string, component: string): Promise<number> {
  const tables = await connections.send({
    text: `SELECT FROM pg_catalog.pg_tables WHERE schemaname = $1 AND tablename = 'migrations'`,
    values: [schema],
  });
  if (tables.length === 0) return 0;

  const rows = await connections.send({
    text: `SELECT version FROM ${escapeIdentifier(schema)}.migrations WHERE component = $1`,
    values: [component],
  });
  return versionRowsSchema.parse(rows)[0]?.version ?? 0;
}

/** The whole migration is one message, so a client that stops half-way cannot keep the lock. */
function migrationScript(schema: string, component: string, steps: readonly string[]): string {
  const migrations = `${escapeIdentifier(schema)}.migrations`;
  const name = escapeLiteral(component);

  const guardedSteps = steps.map(
    (step, index) => `
      IF (SELECT version FROM ${migrations} WHERE component = ${name}) = ${index} THEN
        EXECUTE ${escapeLiteral(step)};
        UPDATE ${migrations} SET version = ${index + 1} WHERE component = ${name};
      END IF;`,
  );

  const body = `
    BEGIN
      PERFORM pg_advisory_xact_lock(hashtextextended(${escapeLiteral(`holdfast migrations ${schema}`)}, 0));

      -- IF NOT EXISTS would need the right to create schemas, even when this one is there.
      IF NOT EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = ${escapeLiteral(schema)}) THEN
        CREATE SCHEMA ${escapeIdentifier(schema)};
      END IF;

      CREATE TABLE IF NOT EXISTS ${migrations} (component text PRIMARY KEY, version integer NOT NULL);
      INSERT INTO ${migrations} VALUES (${name}, 0) ON CONFLICT DO NOTHING;
      ${guardedSteps.join('')}
    END`;

  return `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; DO ${escapeLiteral(body)}`;
}

/** Runs the steps that a component's tables have not had yet, all or none. With none to run, it only reads. */
export async function migrate(
  connections: Connections,
  schema: string,
  component: string,
  steps: readonly string[],
): Promise<void> {
  let version = await readVersion(connections, schema, component);

  if (version < steps.length) {
    await connections.send({ text: migrationScript(schema, component, steps), timeoutMs: 0 });
    version = await readVersion(connections, schema, component);
  }
  if (version <= steps.length) return;

  const found = `The "${component}" tables in the PostgreSQL schema "${schema}" are at version ${version}`;
  const message = `${found}, which is newer than this code's ${steps.length}. Upgrade Holdfast to use them.`;
  throw createError('session_unsupported', message, { details: { schema, component, version } });
}
