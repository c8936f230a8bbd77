import { randomUUID } from 'node:crypto';
import { createClusterHost } from '@holdfast/cluster-temporal';
import { startClusterWorker } from '@holdfast/cluster-temporal/worker';
import { createApp } from '@holdfast/framework';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { castOf } from './cast.fixture.mjs';
import { factsIn, RELEASES, textIn } from './releases.fixture.js';
import { describeStore } from './store-suite.fixture.js';

const { HOLDFAST_TEST_POSTGRES: server, HOLDFAST_TEST_TEMPORAL: address } = process.env;
if (!server || !address) throw new Error('These tests need services. Run "npm run test:services".');

async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(text).finally(() => client.end());
}

/** A dump keeps its schema's name, so each copy gets a database of its own. */
async function restore(release, change = '') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const url = Object.assign(new URL(server), { pathname: name }).href;

  await sql(server, `CREATE DATABASE ${name}`);
  onTestFinished(() => sql(server, `DROP DATABASE ${name} WITH (FORCE)`));
  await sql(url, textIn(release, 'postgres', 'dump.sql') + change);

  const store = new PostgresSessionStore(url);
  onTestFinished(() => store.close());
  return store;
}

describe.each(RELEASES)('the dump of release %s', (release) => {
  const facts = factsIn(release, 'postgres');

  it('has a snapshot to be opened with', () => {
    expect(textIn(release, 'postgres', 'dump.sql')).toContain('INSERT INTO holdfast.snapshots');
  });

  describeStore(facts, (hasCaches) => restore(release, hasCaches ? '' : 'DELETE FROM holdfast.snapshots'));

  it('goes on in a cluster', async () => {
    const store = await restore(release);
    const temporal = { address, taskQueue: randomUUID() };
    const app = createApp({ ...castOf(), store });
    await using worker = await startClusterWorker({ app, store, temporal, heartbeatTimeoutMs: 30_000 });

    const session = await worker.host.session({ sessionId: 'tour' });
    await session.resolvePermission(facts.tour.state.prompts[0].promptId, 'allow');
    expect((await (await session.getTurn('queued')).completed).response).toBe('Echo: Waiting');
  });

  it.each(['store', 'cluster'])('is refused once a later release has migrated the %s tables', async (component) => {
    const store = await restore(
      release,
      `UPDATE holdfast.migrations SET version = 999 WHERE component = '${component}'`,
    );

    await expect(createClusterHost({ store, temporal: { address } })).rejects.toMatchObject({
      code: 'session_unsupported',
      details: { component, version: 999 },
    });
  });
});
