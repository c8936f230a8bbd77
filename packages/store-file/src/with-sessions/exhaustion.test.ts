import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { listAll } from '@holdfast/interface/host';
import { describe, expect, it } from 'vitest';
import { collect, filesUnder, temporaryStore } from '../store.fixture.js';

const HOST = fileURLToPath(new URL('host.fixture.mjs', import.meta.url));
const canLimit = spawnSync('prlimit', ['--version']).status === 0;
const timeout = 240_000;

async function run(scene, root) {
  const command = ['--nofile=1024', process.execPath, HOST, scene, root];
  const { stdout, stderr } = await promisify(execFile)('prlimit', command, { timeout });
  return { ...JSON.parse(stdout), stderr };
}

async function expectSound(store, root) {
  for (const { sessionId } of (await store.list()).sessions) {
    expect((await store.verify(sessionId)).problems).toEqual([]);
  }
  expect(filesUnder(root).filter((path) => /torn-|\.tmp$/.test(path))).toEqual([]);
}

describe.skipIf(!canLimit)('on a disk that is full for a while', { timeout }, () => {
  it('goes on with a loop that nobody holds', async () => {
    const { store, root } = temporaryStore();

    expect(await run('loop', root)).toMatchObject({ errors: ['outcome_unknown', 'store_failed'], ticksWhileFull: 1 });
    await expectSound(store, root);
  });

  it("finishes a parent whose subagent's append failed", async () => {
    const { store, root } = temporaryStore();
    const { errors, response } = await run('subagent', root);

    expect([errors[0], response]).toEqual(['outcome_unknown', 'Saw Found']);
    await expectSound(store, root);
  });

  it('finishes a turn that was reopened three times meanwhile', async () => {
    const { store, root } = temporaryStore();
    for (const scene of ['stopWhileFull', 'reopenWhileFull', 'reopenWhileFull', 'reopenWhileFull']) {
      expect((await run(scene, root)).errors).toContain('outcome_unknown');
    }

    expect(await run('finish', root)).toMatchObject({ errors: [], response: 'Done' });
    const entries = (await collect(store.readCommits('main'))).flatMap((commit) => commit.entries);
    expect(entries.filter(({ type }) => type === 'turn_resumed')).toHaveLength(1);
    await expectSound(store, root);
  });
});

describe.skipIf(!canLimit)('with 1,024 file descriptors', { timeout }, () => {
  it('runs 600 sessions that are due at one moment', async () => {
    const { store, root } = temporaryStore();

    expect(await run('allDue', root)).toEqual({ errors: [], replies: 600, stderr: '' });
    const listings = await listAll((query) => store.list(query));
    expect(listings.map(({ status, wakeAt }) => [status, wakeAt])).toEqual(Array(600).fill(['idle', null]));
  });

  it('serves 2,000 callers at once who each create, and then each open, a session', async () => {
    expect(await run('manyCallers', temporaryStore().root)).toEqual({ errors: [], failures: [], stderr: '' });
  });

  it('holds one for each open session', async () => {
    expect(await run('held', temporaryStore().root)).toMatchObject({ perSession: 1 });
  });

  it('says what to do when there are none left, and works once there are', async () => {
    expect(await run('exhausted', temporaryStore().root)).toMatchObject({
      code: 'store_failed',
      message: expect.stringMatching(/EMFILE.*ulimit -n/),
      isTransient: true,
      response: 'Hello',
    });
  });
});
