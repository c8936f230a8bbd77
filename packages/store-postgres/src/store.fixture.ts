import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';
import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import { PostgresSessionStore } from './index.js';

export const url = process.env.HOLDFAST_TEST_POSTGRES;
if (!url) throw new Error('These tests need PostgreSQL. Run them with "npm run test:services".');

/** Runs a statement as an operator would, on a connection of its own. */
export async function sql(text, values?) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

export function temporarySchema() {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  onTestFinished(() => sql(`DROP SCHEMA IF EXISTS ${schema} CASCADE`));
  return schema;
}

/** Makes the server refuse every insert into a schema, as it does when its disk is full. Gives what undoes that. */
export async function fillDisk(schema) {
  await sql(`CREATE FUNCTION ${schema}.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$`);
  for (const { tablename } of await sql('SELECT tablename FROM pg_tables WHERE schemaname = $1', [schema]))
    await sql(`CREATE TRIGGER refuse BEFORE INSERT ON ${schema}.${tablename} EXECUTE FUNCTION ${schema}.refuse()`);

  return () => sql(`DROP FUNCTION ${schema}.refuse CASCADE`);
}

export function temporaryStore({ schema = temporarySchema(), source = url, ...options } = {}) {
  const errors = [];
  const store = new PostgresSessionStore(source, { schema, onError: (error) => errors.push(error), ...options });
  onTestFinished(() => store.close());
  return { store, schema, errors };
}

export function temporaryPool(options = {}) {
  const pool = new pg.Pool({ connectionString: url, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

export async function control(verb) {
  const [program, ...rest] = JSON.parse(process.env.HOLDFAST_TEST_POSTGRES_CONTROL);
  await promisify(execFile)(program, [...rest, verb]);
}

export const startServer = () => control('start');

export function stopServer() {
  onTestFinished(startServer);
  return control('stop');
}

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });

export function headerOf(sessionId, rest = {}) {
  return { formatVersion: FORMAT_VERSION, sessionId, createdAt: 1000, owner: 'owner', metadata: {}, ...rest };
}

export function commitAt(seq, rest = {}) {
  return { seq, id: `commit-${seq}`, at: 2000 + seq, entries: [{ note: seq }], ...rest };
}

export async function writeWithBlob(seq, bytes) {
  const hash = await hashBlob(bytes);
  return { commit: commitAt(seq, { blobs: [hash] }), blobs: new Map([[hash, bytes]]), hash };
}

export async function seed(store, header, commits = []) {
  const writes = commits.map((commit) => ({ commit }));
  await (await store.create(typeof header === 'string' ? headerOf(header) : header, writes)).close();
}

export async function collect(items) {
  const collected = [];
  for await (const item of items) collected.push(item);
  return collected;
}

/** The tables in which some row holds a text, in any letter case, as text or as bytes. */
export async function tablesWith(schema, text) {
  const tables = await sql('SELECT tablename FROM pg_tables WHERE schemaname = $1 ORDER BY 1', [schema]);
  const selects = tables.map(
    ({ tablename }) => `SELECT '${tablename}' AS name FROM ${schema}.${tablename} AS t
      WHERE strpos(lower(t::text), lower($1)) > 0 OR strpos(t::text, encode(convert_to($1, 'UTF8'), 'hex')) > 0`,
  );
  return (await sql(`${selects.join(' UNION ')} ORDER BY 1`, [text])).map(({ name }) => name);
}
