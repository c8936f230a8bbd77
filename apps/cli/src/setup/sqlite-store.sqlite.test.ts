import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it } from 'vitest';
import { DEMO, expectRefusal, scratch } from '../cli.fixture.js';
import { canFillDisk, fillDiskAt } from '../full-disk.fixture.js';
import { storePaths } from './store.js';

it('runs, searches, erases, verifies and moves a session in a SQLite file', { timeout: 180_000 }, async () => {
  const { holdfast, root, home, project, stateOf } = scratch();
  const file = join(root, 'data', 'a.db');
  const run = (args, input?) => holdfast([...args, '--store', 'sqlite:~/data/a.db'], { input });

  expect(await run(['run', ...DEMO, '--session', 'a', 'my card is zq4111zq'])).toMatchObject({ code: 0 });
  expect([existsSync(join(home, 'sessions')), readdirSync(project)]).toEqual([false, []]);
  expect(await run(['sessions', 'search', 'card'])).toMatchObject({
    stdout: expect.stringContaining('zq4111zq'),
    stderr: '',
  });

  expect(await run(['sessions', 'redact', 'a'], 'zq4111zq\n')).toMatchObject({ code: 0 });
  expect(readFileSync(file, 'latin1')).not.toContain('4111zq');
  expect(await run(['sessions', 'verify', 'a'])).toMatchObject({ code: 0 });

  expectRefusal(
    await run(['sessions', 'move', 'a', '--to', 'SQLITE:../data/a.db']),
    2,
    /the store that the session is in/,
  );
  expect(await run(['sessions', 'move', 'a', '--to', home])).toMatchObject({ code: 0 });
  expect(JSON.stringify(await stateOf('a'))).toContain('my card is');
  expect(await holdfast(['sessions', 'move', 'a', '--to', 'sqlite:b.db'])).toMatchObject({ code: 0 });

  const listed = await holdfast(['sessions', 'list'], { env: { HOLDFAST_STORE: 'sqlite:b.db' } });
  expect(listed.stdout).toContain('my card is');
});

it('refuses a file that is no database, and leaves it as it is', async () => {
  const { holdfast, project, read } = scratch();
  writeFileSync(join(project, 'notes.txt'), 'Milk');

  expectRefusal(await holdfast(['sessions', 'list', '--store', 'sqlite:notes.txt']), 2, /not a SQLite database/);
  expect([read('notes.txt'), readdirSync(project)]).toEqual(['Milk', ['notes.txt']]);
});

it.each(['list', 'search a', 'show a', 'delete a', 'fork a', 'repair a', 'move a --to sqlite:other.db'])(
  'creates nothing for "sessions %s", and answers as for a folder that does not exist',
  { timeout: 60_000 },
  async (line) => {
    const { holdfast, project } = scratch();
    const run = (store) => holdfast(['sessions', ...line.split(' '), '--store', store]);

    const { code, stdout, stderr } = await run('sqlite:typo.db');
    expect(readdirSync(project)).toEqual([]);
    expect(await run('typo.db')).toMatchObject({
      code,
      stdout: stdout.replace('sqlite:', ''),
      stderr: stderr.replace('sqlite:', ''),
    });
  },
);

it('protects every file of the store from tools', () => {
  expect(storePaths({ store: 'sqlite:/a.db' })).toEqual([
    '/a.db',
    '/a.db-wal',
    '/a.db-shm',
    '/a.db-journal',
    '/a.db-locks',
  ]);
});

it('protects the files that lie beside the target of a symlink', { timeout: 60_000 }, async () => {
  const { holdfast, project } = scratch();
  symlinkSync('real.db', join(project, 'link.db'));

  const args = ['run', ...DEMO, '--store', 'sqlite:link.db', '--mode', 'acceptEdits', 'write real.db-locks/a b'];
  expect(await holdfast(args)).toMatchObject({ stderr: expect.stringContaining('Denied') });
  expect(readdirSync(join(project, 'real.db-locks'))).toEqual([]);
});

it.each(['read a.db', 'read a.db-shm', 'write a.db text', 'edit a.db-wal a => b'])(
  'opens no file of the store for "%s", even if all is allowed, since that would drop its locks',
  { timeout: 60_000 },
  async (message) => {
    const { holdfast } = scratch();
    const run = (args) => holdfast([...args, '--store', 'sqlite:a.db']);

    const { stdout } = await run(['run', ...DEMO, '--session', 'a', '--mode', 'bypassPermissions', message]);
    expect(stdout).toContain('is part of the session store');
    expect(await run(['sessions', 'verify', 'a'])).toMatchObject({ code: 0 });
  },
);

it.runIf(canFillDisk)('serve is not ready while the disk is full, and is again with no further request', async () => {
  const { start, project } = scratch();
  const server = start(['serve', ...DEMO, '--store', 'sqlite:a.db', '--port', '0', '--token', 'sesame']);
  const [url] = await once(createInterface({ input: server.child.stdout }), 'line');
  const readiness = () => expect.poll(async () => (await fetch(`${url}/readyz`)).status, { timeout: 20_000 });
  const create = () =>
    fetch(`${url}/v1/sessions`, { method: 'POST', headers: { authorization: 'Bearer sesame' }, body: '{}' });
  await readiness().toBe(200);

  const mend = fillDiskAt(join(project, 'a.db-wal'), server.child.pid);
  expect((await create()).status).toBe(503);
  await readiness().toBe(503);

  mend();
  await readiness().toBe(200);
  expect((await create()).ok).toBe(true);
});
