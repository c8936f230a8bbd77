import { readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { checkSandbox, codingTools, createSandboxShell, workspace } from '../index.js';
import { makeFolder, openSession } from '../session.fixture.js';

function swap(path, target) {
  renameSync(path, `${path}.moved`);
  symlinkSync(target, path);
}

const open = (cwd, extension = codingTools({ shell: createSandboxShell() })) =>
  openSession({ cwd, extension, permissionMode: 'acceptEdits' });

describe('a working folder within another', () => {
  it.each([
    ['bash', { command: 'cat diary.txt; touch new' }],
    ['read', { path: 'diary.txt' }],
    ['write', { path: 'new', content: '' }],
    ['grep', { pattern: 'hunter' }],
  ])('gives %s nothing once a command has put a symlink in its place', async (tool, input) => {
    const shown = makeFolder({ 'inner/diary.txt': 'hunter2' });
    const outer = makeFolder({ 'sub/inner/a': '' });
    const { call, logText } = await open(join(outer, 'sub/inner'));

    // A symlink to what the command can see is not set aside.
    await createSandboxShell({ readable: [shown] }).run({ command: `mv sub old; ln -s ${shown} sub`, cwd: outer });
    await call(tool, input).catch(() => undefined);

    expect(await logText()).toContain('by a symlink that a sandboxed command could have made');
    expect(await logText()).not.toContain('hunter2');
    expect(readdirSync(join(shown, 'inner'))).toEqual(['diary.txt']);
  });

  it("gives the model no other project's instructions", async () => {
    const [outer, other] = [makeFolder({ 'sub/a': '' }), makeFolder({ 'AGENTS.md': 'hunter2' })];
    vi.stubEnv('HOME', makeFolder());
    const extension = workspace({ home: makeFolder(), shell: createSandboxShell() });
    const { session, model, logText } = await open(join(outer, 'sub'), extension);

    swap(join(outer, 'sub'), other);
    await session.send('Hello').catch(() => undefined);

    expect(await logText()).toContain('could have made');
    expect(JSON.stringify(model.requests)).not.toContain('hunter2');
  });

  it('is refused by the check, which names its real path', async () => {
    const [outer, other] = [makeFolder({ 'sub/a': '' }), makeFolder()];
    swap(join(outer, 'sub'), other);
    await expect(checkSandbox(join(outer, 'sub'))).rejects.toThrow(`leads to ${other} by a symlink`);
  });
});

it("starts no command with a program that another session's command has planted", async () => {
  const [first, second, outside] = [makeFolder({ 'bin/.keep': '', '.git/HEAD': '' }), makeFolder(), makeFolder()];
  vi.stubEnv('PATH', `${first}/bin:${process.env.PATH}`);
  const shell = createSandboxShell();

  const plant = `echo -e '#!/bin/sh\\ntouch ${outside}/ran' > bin/$p; /bin/chmod +x bin/$p`;
  await shell.run({ command: `for p in bwrap bash cat mkfifo; do ${plant}; done`, cwd: first });
  await createSandboxShell().run({ command: ':', cwd: second });

  expect([readdirSync(join(first, 'bin')).length, readdirSync(outside)]).toEqual([5, []]);
});

it('works through a symlink to the home folder and one in it, which no command can change', async () => {
  const [user, disk] = [join(makeFolder(), 'me'), makeFolder({ 'project/a': 'text' })];
  symlinkSync(makeFolder(), user);
  symlinkSync(disk, join(user, 'code'));
  vi.stubEnv('HOME', user);

  const { call } = await open(join(user, 'code/project'));
  expect((await call('bash', { command: 'cat a' })).text).toContain('text');
  expect((await call('read', { path: 'a' })).text).toContain('text');
});

describe.each([
  ['directly', (cwd) => join(cwd, 'tools/bin')],
  [
    'by a symlink from outside',
    (cwd) => {
      const link = join(makeFolder(), 'bin');
      symlinkSync(join(cwd, 'tools/bin'), link);
      return link;
    },
  ],
])('a folder of the workspace that is named %s', (_how, name) => {
  function prepare() {
    const cwd = makeFolder({ 'tools/bin/a': '', '.git/HEAD': '' });
    const other = makeFolder({ 'bin/script': 'hunter2', 'lib/data': 'hunter2' });
    const named = name(cwd);
    swap(join(cwd, 'tools'), other);
    return { named, other, request: { command: `cat ${other}/bin/script ${other}/lib/data`, cwd } };
  }

  it('shows nothing outside through the PATH, unless the user names that place', async () => {
    const { named, other, request } = prepare();
    const env = { PATH: `${named}:/usr/bin:/bin` };

    expect((await createSandboxShell({ env }).run(request)).output).toMatch(/No such file.*No such file/s);
    expect((await createSandboxShell({ env, readable: [other] }).run(request)).output).toBe('hunter2hunter2');
  });

  it('shows nothing outside through readable', async () => {
    const { named, request } = prepare();
    await expect(createSandboxShell({ readable: [named] }).run(request)).rejects.toThrow('a command could change');
  });
});
