import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SESSION_STATUSES } from '@holdfast/interface/session';
import { expect, it } from 'vitest';
import { DEMO, expectRefusal, scratch } from '../cli.fixture.js';

it('lists and shows a session that is in use, and changes it only once it is free', async () => {
  const { start, holdfast, project } = scratch();
  const chat = start(['--session', 'busy']);
  chat.child.stdin.write('run echo hello\n');
  await chat.until('needs your approval');

  const [idle, unknown, table, json, shown, run, deletion] = await Promise.all([
    holdfast(['sessions', 'list', '--status', 'idle']),
    holdfast(['sessions', 'list', '--status', 'busy']),
    holdfast(['sessions', 'list']),
    holdfast(['sessions', 'list', '--status', 'waiting', '--output', 'json']),
    holdfast(['sessions', 'show', 'busy']),
    holdfast(['run', ...DEMO, '--session', 'busy', 'Go']),
    holdfast(['sessions', 'delete', 'busy']),
  ]);

  expect(table.stdout).toMatch(/^ID +STATUS .*\nbusy +waiting .* run echo hello\n$/);
  expectRefusal(idle, 0, /no idle sessions/);
  expectRefusal(unknown, 2, new RegExp(`are ${SESSION_STATUSES.join(', ')}\\.`));
  expect(JSON.parse(json.stdout)).toMatchObject([{ sessionId: 'busy', status: 'waiting', cwd: project }]);
  expect(shown.stdout).toMatch(/Waits for: +approval of bash echo hello/);
  for (const refused of [run, deletion]) expectRefusal(refused, 1, `another process \\(pid ${chat.child.pid}\\)`);

  chat.child.kill('SIGTERM');
  expect((await chat.done).code).toBe(143);

  expect(await holdfast(['sessions', 'delete', 'busy'])).toMatchObject({ code: 0 });
  expectRefusal(await holdfast(['sessions', 'show', 'busy']), 1, /does not exist/);
});

it('reports damage without touching it, and goes on after a repair', async () => {
  const { holdfast, home, store } = scratch();
  const log = join(home, 'sessions', 'hurt', 'log.jsonl');
  const run = ['run', ...DEMO, '--session', 'hurt', 'help'];

  await holdfast(run);
  const damaged = readFileSync(log, 'utf8').replace('"help"', '"kelp"');
  writeFileSync(log, damaged);

  expectRefusal(await holdfast(run), 1, /is damaged at .*sessions repair hurt/);
  expect(await holdfast(['sessions', 'verify', 'hurt'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/is damaged.*log\.jsonl.*sessions repair hurt/s),
  });
  expect(readFileSync(log, 'utf8')).toBe(damaged);

  const repair = await holdfast(['sessions', 'repair', 'hurt', '--output', 'json']);
  expect(repair.code).toBe(0);
  expect(readFileSync(JSON.parse(repair.stdout).keptAt, 'utf8')).toBe(damaged);

  expect(await holdfast(run)).toMatchObject({ code: 0 });
  expect((await store.verify('hurt')).problems).toEqual([]);
});
