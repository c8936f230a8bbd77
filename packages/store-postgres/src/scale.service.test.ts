import { expect, it } from 'vitest';
import { commitAt, headerOf, seed, sql, temporaryPool, temporaryStore } from './store.fixture.js';

it('holds thousands of open sessions on a pool of two, with one lease', { timeout: 180_000 }, async () => {
  const { store, schema, errors } = temporaryStore({ source: temporaryPool({ max: 2 }), leaseMs: 20_000 });
  const ids = Array.from({ length: 2000 }, (_, index) => `s${index}`);

  const writers = await Promise.all(ids.map((id) => store.create(headerOf(id))));
  await Promise.all(writers.map((writer) => writer.append({ commit: commitAt(1) })));

  const heads = await store.readHeads(ids);
  expect(ids.filter((id) => heads.get(id)?.lastCommit?.seq !== 1)).toEqual([]);
  expect(await sql(`SELECT FROM ${schema}.leases`)).toHaveLength(1);
  expect((await temporaryStore({ schema }).store.open('s0')).status).toBe('locked');
  expect(errors).toEqual([]);
});

it('lists 100,000 sessions by index', { timeout: 180_000 }, async () => {
  const pool = temporaryPool();
  const { store, schema } = temporaryStore({ source: pool });
  const header = headerOf('a', { owner: 'ann', cwd: '/work', parentSessionId: 'p', metadata: { team: 'red' } });
  await seed(store, header, [commitAt(1, { summary: { wakeAt: 0, status: 'waiting' } })]);

  await sql(`
    INSERT INTO ${schema}.sessions (
      log_id, session_id, header, checksum, updated_at, wake_at, parent_id,
      owner_digest, cwd_digest, metadata_digests, metadata_key_digests
    )
    SELECT gen_random_uuid(), 's' || n, header, checksum, n, CASE WHEN n % 100 = 0 THEN n END, 's' || n / 10,
      sha256(int4send(n % 1000)), sha256(int4send(n % 500)), ARRAY[sha256(int4send(n % 5000))], metadata_key_digests
    FROM ${schema}.sessions, generate_series(1, 100000) AS n;
    ANALYZE ${schema}.sessions`);

  const query = pool.query.bind(pool);
  let plan = '';
  pool.query = async ({ text, values }) => {
    plan = JSON.stringify((await query(`EXPLAIN (FORMAT JSON) ${text}`, values)).rows);
    return query(text, values);
  };

  for (const [filter, index] of [
    [{}, 'sessions_by_time'],
    [{ cursor: '50000:s50000' }, 'sessions_by_time'],
    [{ owner: 'ann' }, 'sessions_by_owner'],
    [{ cwd: '/work' }, 'sessions_by_cwd'],
    [{ metadata: { team: 'red' } }, 'sessions_by_metadata'],
    [{ reach: { owner: 'ann', metadata: { team: 'blue' } } }, 'sessions_by_owner'],
    [{ reach: { owner: 'bob', metadata: { team: 'red' } } }, 'sessions_by_metadata'],
    [{ parentSessionId: 'p' }, 'sessions_by_parent'],
    [{ status: 'waiting' }, 'sessions_by_status'],
    [{ wakeBy: 5000 }, 'sessions_by_wake'],
  ]) {
    expect((await store.list(filter)).sessions).not.toEqual([]);
    expect(plan).toContain(`"Index Name":"${index}"`);
  }
});
