import { describe, expect, it, onTestFinished } from 'vitest';
import { controlPostgres, eventually, temporaryCluster } from './cluster.fixture.js';
import { gate, HEALTHY, hanging, hasEnded, strand, toolCallingModel } from './scripts.fixture.js';

describe('work that was stored outside the cluster', () => {
  it("is run once by two replicas, apart from a closed chat's turn", async () => {
    const cluster = temporaryCluster();
    await strand(cluster, 'chat', { attended: true });
    await strand(cluster, 'a');
    const model = toolCallingModel();
    const [{ host }] = await Promise.all([1, 2].map(() => cluster.worker({ model })));

    await eventually(() => hasEnded(cluster, 'a')).toBe(true);
    await eventually(() => host.getHealth()).toEqual(HEALTHY);
    expect(model.requests).toHaveLength(1);

    expect(await host.recover()).toEqual(['chat']);
    await eventually(() => hasEnded(cluster, 'chat')).toBe(true);
  });
});

it('is not ready while PostgreSQL refuses writes, and is again with no further request', async () => {
  const { gateway, sql } = temporaryCluster();
  const host = await gateway({ requestTimeoutMs: 1000 });
  await sql('CREATE FUNCTION SCHEMA.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$');
  for (const { tablename } of await sql("SELECT tablename FROM pg_tables WHERE schemaname = 'SCHEMA'"))
    await sql(`CREATE TRIGGER refuse BEFORE INSERT ON SCHEMA.${tablename} EXECUTE FUNCTION SCHEMA.refuse()`);

  await expect(host.session()).rejects.toMatchObject({ code: 'server_unavailable' });
  expect((await host.getHealth()).isReady).toBe(false);

  await sql('DROP FUNCTION SCHEMA.refuse CASCADE');
  expect(await host.getHealth()).toEqual(HEALTHY);
});

describe('work that cannot run', () => {
  it('is tried once and then left for a while, and a repeated failure is reported once', async () => {
    const cluster = temporaryCluster();
    await strand(cluster, 'needs-code', {}, { model: hanging() });
    for (const sessionId of ['broken-1', 'broken-2']) await strand(cluster, sessionId);

    const configure = ({ sessionId }) => {
      if (sessionId.startsWith('broken')) throw new Error('No such tenant');
      return {};
    };
    const { app } = await cluster.worker({ model: toolCallingModel(), configure });
    const failure = { attempts: 1, error: { message: expect.stringContaining('No such tenant') } };
    await eventually(() => app.getHealth()).toMatchObject({ isReady: true, dueCount: 2, failures: [failure, failure] });

    // A later sweep finds this one.
    await strand(cluster, 'a');
    await eventually(() => hasEnded(cluster, 'a')).toBe(true);

    expect(await cluster.sql('SELECT attempts FROM SCHEMA.cluster_backoffs WHERE attempts > 0')).toEqual(
      Array(3).fill({ attempts: 1 }),
    );
    expect(cluster.errors).toHaveLength(1);
  });
});

describe('health', () => {
  it('counts work as due until a worker runs it', async () => {
    const cluster = temporaryCluster();
    const host = await cluster.gateway();
    await strand(cluster, 'a');

    const { lateMs, ...rest } = await host.getHealth();
    expect(rest).toEqual({ isReady: true, dueCount: 1, failures: [] });
    expect(lateMs).toBeGreaterThanOrEqual(60_000);

    const model = toolCallingModel(gate().opened);
    const { app } = await cluster.worker({ model });
    await host.recover();
    await eventually(() => model.requests).toHaveLength(1);
    expect([await host.getHealth(), await app.getHealth()]).toEqual([HEALTHY, HEALTHY]);

    await Promise.all([host.close(), app.close()]);
    expect([(await host.getHealth()).isReady, (await app.getHealth()).isReady]).toEqual([false, false]);
  });

  it('is not ready while PostgreSQL is away', async () => {
    const { gateway, worker } = temporaryCluster();
    const hosts = [await gateway(), (await worker({})).app];
    const read = () => Promise.all(hosts.map((host) => host.getHealth()));
    const away = { isReady: false, failures: [{ error: { code: 'store_failed' } }] };

    onTestFinished(() => controlPostgres('start'));
    await controlPostgres('stop');
    expect(await read()).toMatchObject([away, away]);

    await controlPostgres('start');
    await eventually(read).toEqual([HEALTHY, HEALTHY]);
  });
});
