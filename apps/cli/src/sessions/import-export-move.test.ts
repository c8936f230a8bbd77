import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEMO, expectRefusal, scratch } from '../cli.fixture.js';

const KEY = Buffer.alloc(32, 1).toString('base64');
const MESSAGES = [
  { role: 'system', content: 'Be brief' },
  { role: 'user', content: 'Hello \u001b[2J\u009b\u202e' },
];

it('imports, exports and imports again, and prints only the id', async () => {
  const { holdfast, project, read, stateOf } = scratch();
  writeFileSync(join(project, 'chat.json'), JSON.stringify(MESSAGES));

  expect(await holdfast(['sessions', 'import', 'chat.json', '--session', 'a'])).toEqual({
    code: 0,
    stdout: 'a\n',
    stderr: expect.stringContaining('1 x unused message "system", from item 1'),
  });

  const { stdout: bundle } = await holdfast(['sessions', 'export', 'a']);
  expect(bundle).not.toMatch(/[\u009b\u202e]/);
  writeFileSync(join(project, 'a.jsonl'), bundle);

  const copy = await stateOf((await holdfast(['sessions', 'import', 'a.jsonl'])).stdout.trim());
  expect(copy.branch.messages).toEqual((await stateOf('a')).branch.messages);
  expect(copy.info.cwd).toBe(project);

  await holdfast(['sessions', 'export', 'a', '--file', 'a.html']);
  expect(read('a.html')).toMatch(/^<!doctype html>/);
  expectRefusal(await holdfast(['sessions', 'export', 'a', '--file', 'a.html']), 2, /Could not create "a.html"/);
});

it('names a missing file or session, and leaves no file behind', async () => {
  const { holdfast, project } = scratch();

  expectRefusal(await holdfast(['sessions', 'import', 'none.jsonl']), 2, /Could not read "none.jsonl"/);
  expectRefusal(await holdfast(['sessions', 'export', 'none', '--file', 'a.md']), 1, /does not exist/);
  expect(existsSync(join(project, 'a.md'))).toBe(false);
});

it('encrypts a session by moving it, after which it needs the key', async () => {
  const { holdfast, project } = scratch();
  writeFileSync(join(project, 'chat.json'), JSON.stringify(MESSAGES));
  await holdfast(['sessions', 'import', 'chat.json', '--session', 'a']);

  const move = await holdfast(['sessions', 'move', 'a', '--to', 'safe'], { env: { HOLDFAST_DESTINATION_KEY: KEY } });
  expect(move).toMatchObject({ code: 0, stdout: expect.stringContaining('Moved session "a"') });

  const show = (env) => holdfast(['sessions', 'show', 'a', '--store', 'safe'], { env });
  expect((await show({ HOLDFAST_STORE_KEY: KEY })).stdout).toContain('Hello');
  expectRefusal(await show({}), 1, /is encrypted, and no key fits/);
  expectRefusal(await show({ HOLDFAST_STORE_KEY: '' }), 2, /HOLDFAST_STORE_KEY is empty/);
});

it('makes no store inside another, or in a file', async () => {
  const { holdfast, project, home } = scratch();
  writeFileSync(join(project, 'chat.json'), JSON.stringify(MESSAGES));
  await holdfast(['sessions', 'import', 'chat.json', '--session', 'a']);
  await holdfast(['sessions', 'import', 'chat.json', '--session', 'b', '--store', 'outer/sessions']);
  symlinkSync(join(home, 'sessions'), join(project, 'link'));
  const listHome = () => readdirSync(home, { recursive: true }).filter((name) => !name.startsWith('compile-cache'));
  const before = listHome();

  for (const to of [join(home, 'archive/old'), 'link/a', 'outer']) {
    expectRefusal(await holdfast(['sessions', 'move', 'a', '--to', to]), 2, /would lie inside the store in/);
  }
  expectRefusal(await holdfast(['run', ...DEMO, '--store', join(home, 'sessions'), 'list']), 2, /would lie inside/);
  expectRefusal(await holdfast(['sessions', 'list', '--store', 'chat.json']), 2, /chat.json is a file/);
  expect(listHome()).toEqual(before);
});

it("keeps the store's key from the model's commands", async () => {
  const { holdfast, read } = scratch();
  const env = { HOLDFAST_STORE_KEY: KEY, VISIBLE: 'yes' };
  await holdfast(['run', ...DEMO, '--mode', 'bypassPermissions', 'run env > seen.txt'], { env });

  expect(read('seen.txt')).toContain('VISIBLE=yes');
  expect(read('seen.txt')).not.toContain(KEY);
});
