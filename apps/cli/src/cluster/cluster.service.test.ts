import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectHttp } from '@holdfast/transport-http/client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { closedPort, DEMO, expectRefusal } from '../cli.fixture.js';
import { scratchWithDatabase, until } from '../database.fixture.js';

const TEMPORAL = ['--temporal', process.env.HOLDFAST_TEST_TEMPORAL];

async function startWorker(place, ...args) {
  const worker = place.start(['worker', ...TEMPORAL, ...DEMO, ...args], { cwd: place.root });
  await worker.until('Ready');
  return worker;
}

async function connectToGateway(place, ...args) {
  const gateway = await place.startServer([...TEMPORAL, ...args], { cwd: place.temporary });
  const client = await connectHttp(gateway.url, { token: 'sesame' });
  onTestFinished(() => client.close());
  return { gateway, client };
}

async function stop({ child, done }) {
  child.kill('SIGTERM');
  const result = await done;
  expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining('Stopping on SIGTERM') });
  expect(result.stderr).not.toContain('! ');
}

describe('a cluster', { timeout: 180_000 }, () => {
  it('finishes a turn on the second worker when the first stops at its approval', async () => {
    const place = scratchWithDatabase();
    const flags = ['--cwd', place.project, '--task-queue', `${place.schema}-queue`];
    const [first, { gateway, client }] = await Promise.all([
      startWorker(place, ...flags),
      connectToGateway(place, ...flags.slice(2)),
    ]);

    const session = await client.session({ sessionId: 'a' });
    const turn = await session.submit('run echo once >> log');
    const { promptId } = await until(() => session.getOpenPrompts()[0]);
    expect(session.getCwd()).toBe(place.project);

    const second = await startWorker(place, ...flags, '--max-sessions', '5');
    await stop(first);
    await session.resolvePermission(promptId, 'allow');

    expect(await turn.completed).toMatchObject({ stopReason: 'completed' });
    expect(place.read('log')).toBe('once\n');

    await client.close();
    await Promise.all([stop(second), stop(gateway)]);
    expect(await place.sql('SELECT FROM SCHEMA.leases')).toEqual([]);
  });

  it("puts new sessions in the gateway's --cwd, which only the workers need have", async () => {
    const place = scratchWithDatabase();
    const folder = join(place.root, 'later');
    const { client } = await connectToGateway(place, '--cwd', folder);

    mkdirSync(folder);
    await startWorker(place, '--allow', 'write');
    await (await client.session()).send('write a.txt here');
    expect(readFileSync(join(folder, 'a.txt'), 'utf8')).toBe('here\n');
    await expect(client.session({ cwd: 'later' })).rejects.toThrow('is a relative path');
  });

  it('takes up a session that was moved in, with --recover', async () => {
    const place = scratchWithDatabase();
    const files = ['--store', place.home];
    const input = 'run touch begun; sleep 30';
    const run = place.start(['run', ...DEMO, ...files, '--session', 'a', '--mode', 'bypassPermissions', input]);
    run.child.stdin.end();
    await run.until('touch begun');
    run.child.kill('SIGKILL');
    await run.done;

    await place.output(['sessions', 'move', 'a', ...files, '--to', place.url]);
    expect((await place.stateOf('a')).ledger.turn).toBeDefined();

    const worker = await startWorker(place, '--recover', '--deny', 'bash');
    await worker.until('Told Temporal of 1 unfinished session');
    await until(async () => !(await place.stateOf('a')).ledger.turn);
  });

  it.each([[['worker', ...DEMO]], [['serve', '--port', '0']]])(
    '%j says in one line what it cannot use',
    async (args) => {
      const { holdfast, sql } = scratchWithDatabase();
      const away = `127.0.0.1:${await closedPort()}`;

      const unreachable = await holdfast([...args, '--temporal', away], { env: { TEMPORAL_API_KEY: 'hunter2' } });
      expectRefusal(unreachable, 1, /^Temporal at 127.0.0.1:\d+ cannot be used/);
      expect(unreachable.stderr).not.toContain('hunter2');

      expectRefusal(await holdfast([...args, ...TEMPORAL, '--namespace', 'absent']), 1, /namespace "absent"/);
      expectRefusal(await holdfast([...args, '--temporal', `http://${away}`]), 2, /a host and a port/);

      // By name, since Node warns of TLS to an IP address.
      const plain = TEMPORAL[1].replace('127.0.0.1', 'localhost');
      expectRefusal(await holdfast([...args, '--temporal', plain, '--temporal-tls']), 1, /cannot be used/);

      await sql(`UPDATE SCHEMA.migrations SET version = 999 WHERE component <> 'store'`);
      expectRefusal(await holdfast([...args, ...TEMPORAL]), 1, /version 999/);
    },
  );
});
