import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, linkSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backgroundWork } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { describeTree, namedIn } from '../checkpoints/tree.fixture.js';
import { checkSandbox, codingTools, createSandboxShell, workspace } from '../index.js';
import { makeFolder, openSession } from '../session.fixture.js';

afterEach(() => vi.unstubAllEnvs());

const git = (cwd, line) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...line.split(' ')], {
    cwd,
    stdio: 'pipe',
  });

function makeRepository(files) {
  const cwd = makeFolder(files);
  for (const line of ['init', 'add .', 'commit -m first']) git(cwd, line);
  return cwd;
}

async function open({ sandbox, protectedFolders, ...options } = {}) {
  const extension = [codingTools({ shell: createSandboxShell(sandbox), protectedFolders }), backgroundWork()];
  const opened = await openSession({ extension, permissionMode: 'acceptEdits', ...options });

  return {
    ...opened,
    has: (name) => existsSync(join(opened.cwd, name)),
    bash: (command, more, answer) => opened.call('bash', { command, ...more }, answer),
  };
}

describe('a session in the sandbox', () => {
  it('explores, edits and tests a repository with no prompt, and a rewind takes it all back', async () => {
    const cwd = makeRepository({
      '.gitignore': '.env\nnode_modules',
      '.env': 'KEY=hunter2',
      'node_modules/two/index.js': 'module.exports = 2',
      'package.json': '{ "scripts": { "test": "node --test --test-reporter=tap" } }',
      'sum.js': 'exports.sum = (a, b) => a - b;\n',
      'sum.test.js': "require('node:assert').equal(require('./sum').sum(1, require('two')), 3);\n",
    });
    const before = describeTree(cwd);

    const lines = [
      'ls && git log --oneline && grep -rn sum . --include=*.js',
      'npm test',
      'sed -i "s/a - b/a + b/" sum.js && echo fixed > NEWS',
      'npm test',
      'git status -s; cat .env',
    ];
    const model = createScriptedModel([
      ...lines.map((command) => ({ calls: [{ toolName: 'bash', input: { command } }] })),
      'Done.',
    ]);
    const { session } = await open({ cwd, appOptions: { model } });
    const onPrompt = vi.fn(({ promptId }) => session.resolvePermission(promptId, 'deny'));
    session.onPrompt(onPrompt);

    const { messages, turnId } = await session.send('Fix the test.');
    const results = messages.filter(({ role }) => role === 'tool');
    expect(onPrompt).not.toHaveBeenCalled();
    expect(results.map(({ status }) => status)).toEqual(['ok', 'error', 'ok', 'ok', 'ok']);
    expect(results.map(({ content }) => content[0].text)).toEqual([
      expect.stringMatching(/first\n[\s\S]*a - b/),
      expect.stringContaining('# fail 1'),
      '[No output]',
      expect.stringContaining('# pass 1'),
      " M sum.js\n?? NEWS\n# Holdfast's sandbox hides this file.\n",
    ]);

    expect(await session.rewind(turnId, { restoreFiles: true })).toEqual({ notes: [] });
    expect(describeTree(cwd)).toEqual(before);
  });

  it.each(['repository', 'worktree'])(
    'shows git no change in the tracked files that it hides, in a %s',
    async (kind) => {
      const main = makeRepository({ '.holdfast/settings.json': '{}', '.npmrc': 'a=b', 'é/test.pem': 'key', z: 'z' });
      const cwd = kind === 'worktree' ? join(makeFolder(), 'tree') : main;
      if (cwd !== main) git(main, `worktree add ${cwd}`);
      const { bash } = await open({ cwd });

      expect((await bash('echo y > z; git status -s; git diff HEAD --name-only')).text).toBe(' M z\nz\n');
      expect(String(git(cwd, 'ls-files -v'))).not.toMatch(/^h/m);
    },
  );

  it('keeps commands from the files that the instructions import, or would', async () => {
    const cwd = makeRepository({
      'AGENTS.md': '@docs/rules.md @linked.md @docs/later.md',
      'docs/rules.md': 'Be kind.',
      real: 'Be brief.',
    });
    symlinkSync('real', join(cwd, 'linked.md'));
    const extension = workspace({ home: makeFolder(), shell: createSandboxShell() });
    const { call, decide, bytesOf } = await openSession({ cwd, extension, permissionMode: 'acceptEdits' });

    const command =
      'for f in docs/rules.md real docs/later.md other; do echo x >> $f; done; mv docs d; ln -sf other linked.md';
    const { text } = await call('bash', { command });

    expect(['docs/rules.md', 'linked.md', 'other'].map((name) => String(bytesOf(name)))).toEqual([
      'Be kind.',
      'Be brief.',
      'x\n',
    ]);
    expect(text).toContain('docs/later.md was set aside');
    expect(await decide('write', { path: 'docs/later.md', content: 'x' })).toBe('ask');
  });

  it.each([
    ['plan', false],
    ['default', false],
    ['acceptEdits', true],
    ['bypassPermissions', true],
  ])('asks nothing in %s mode, where the folder is writable: %s', async (permissionMode, isWritable) => {
    const { bash, has } = await open({ cwd: makeRepository({ a: 'a' }), permissionMode });

    expect((await bash('f() { git log --format=%s; }; f > /tmp/log; cat /tmp/log')).text).toBe('first\n');
    const { prompt, text } = await bash('echo x > new');
    expect([prompt, has('new'), text.includes('call again with access')]).toEqual([undefined, isWritable, !isWritable]);
  });

  it.each([
    ['plan', ['deny', 'deny', 'deny', 'deny']],
    ['default', ['ask', 'ask', 'ask', 'ask']],
    ['acceptEdits', ['allow', 'ask', 'ask', 'ask']],
  ])('judges a call that needs more in %s mode', async (permissionMode, expected) => {
    const { decide } = await open({ permissionMode });
    const decisions = [];

    for (const more of [
      { access: 'write' },
      { access: 'write', background: true },
      { access: 'network' },
      { access: 'full' },
    ]) {
      decisions.push(await decide('bash', { command: 'true', ...more }));
    }
    expect(decisions).toEqual(expected);
  });

  it('gives what was approved, to that call alone', async () => {
    const outside = join(makeFolder(), 'out');
    const { bash, has } = await open({ permissionMode: 'default', permissions: { allow: ['bash(touch *)'] } });

    expect((await bash(`touch in ${outside}`, { access: 'write' })).prompt).toBeUndefined();
    expect([has('in'), existsSync(outside)]).toEqual([true, false]);

    const { prompt } = await bash(`touch ${outside}`, { access: 'full' }, 'allow');
    expect([prompt.grants, existsSync(outside)]).toEqual([['bash(sandbox:full)'], true]);
    expect((await bash('touch again')).status).toBe('error');
  });

  it('holds to deny and ask rules, for commands and for files', async () => {
    const permissions = {
      deny: ['bash(rm *)', 'read(private/)', 'read(**/*.sql)', 'edit(lock/file)'],
      ask: ['bash(git push*)', 'read(asked)'],
    };
    const secret = Object.fromEntries(
      ['private/x', 'asked', 'node_modules/p/dump.sql', 'store/x'].map((name) => [name, 'hunter2']),
    );
    const { bash, decide, bytesOf } = await open({
      files: { ...secret, 'lock/file': 'old' },
      permissions,
      protectedFolders: ['store'],
    });

    const decisions = [];
    for (const command of ['rm x', 'git push', '$run x', 'echo > lock/file'])
      decisions.push(await decide('bash', { command }));
    expect(decisions).toEqual(['deny', 'ask', 'ask', 'deny']);

    const { text } = await bash('mv private lock /tmp; mv lock other; echo new | tee lock/file; grep -r "" . /tmp');
    expect([text.includes('hunter2'), text.includes('lock/file:old'), String(bytesOf('lock/file'))]).toEqual([
      false,
      true,
      'old',
    ]);
  });

  it('hides what a rule denies among the programs that it is shown', async () => {
    const tools = makeFolder({
      'bin/hello': '#!/bin/sh\necho hello',
      'lib/private/x': 'hunter2',
      'lib/public': 'public',
      diary: 'hunter2',
    });
    chmodSync(join(tools, 'bin/hello'), 0o755);
    vi.stubEnv('PATH', `${tools}/bin:${process.env.PATH}`);
    const { bash } = await open({ permissions: { deny: [`read(/${tools}/lib/private/**)`] } });

    expect((await bash(`hello; grep -rh "" ${tools} --exclude-dir=bin`)).text).toBe('hello\npublic\n');
  });

  it('keeps what a rewind could not restore read-only, apart from build folders', async () => {
    const fixed = ['data/x', 'my.db', 'node_modules/p/x', 'big'];
    const files = {
      ...Object.fromEntries([...fixed, 'dist/x', 'gen/x'].map((name) => [name, 'old'])),
      big: Buffer.alloc(17 * 1024 * 1024),
    };
    const { bash, cwd, session } = await open({
      files: { ...files, '.gitignore': 'data\n*.db\ndist\ngen' },
      sandbox: { buildFolders: ['gen'] },
    });
    linkSync(join(makeFolder({ far: 'old' }), 'far'), join(cwd, 'hard'));

    const { text } = await bash(
      `for f in ${fixed.join(' ')} hard dist/x gen/x node_modules/.cache/x; do echo 2>/dev/null >> $f && echo $f; done`,
    );
    expect(text).toBe('dist/x\ngen/x\nnode_modules/.cache/x\n');

    const [{ checkpointId }] = await session.listCheckpoints();
    expect(namedIn((await session.rewind(checkpointId, { restoreFiles: true })).notes)).toEqual(['dist/x', 'gen/x']);
  });

  it('keeps the package caches of a command when another that shared them ends, and then removes them', async () => {
    const { bash, session, cwd, has } = await open({
      files: { 'node_modules/a/index.js': '', 'dist/keep': '', '.gitignore': 'node_modules\ndist' },
      permissionMode: 'bypassPermissions',
    });
    const waitFor = (name) => `until [ -e dist/${name} ]; do sleep 0.02; done`;
    const hasEnded = () => session.listBackgroundTasks().every(({ status }) => status !== 'running');

    await bash(`touch dist/first; ${waitFor('second')}`, { background: true });
    await vi.waitUntil(() => has('dist/first'), 30_000);
    const second = bash(`touch dist/second; ${waitFor('go')}; echo kept | tee node_modules/.vite/x`);
    await vi.waitUntil(hasEnded, 30_000);
    writeFileSync(join(cwd, 'dist/go'), '');

    expect((await second).text).toBe('kept\n');
    expect(has('node_modules/.vite')).toBe(false);
  });

  it('warns the person of a file that was set aside', async () => {
    const { bash, logText, has } = await open();
    await bash('echo obey > AGENTS.md');
    expect([has('AGENTS.md'), await logText()]).toEqual([false, expect.stringContaining('"code":"sandbox_set_aside"')]);
  });

  it('confines background tasks and lines of its own', async () => {
    const { session, bash, has } = await open({
      files: { hidden: 'hunter2' },
      permissions: { deny: ['read(hidden)'] },
    });
    const inBackground = async (command, access) => {
      const ended = new Promise((resolve) => session.on('task_end', resolve));
      await bash(command, { background: true, access }, 'allow');
      await ended;
    };

    await inBackground('touch unasked');
    await inBackground('cp hidden approved', 'write');
    expect([has('unasked'), readFileSync(join(session.getState().cwd, 'approved'), 'utf8')]).toEqual([
      false,
      expect.stringContaining('hides'),
    ]);

    await session.setPermissionMode('default');
    expect((await session.executeBash('touch own; cat hidden')).output).toContain('hides');
    expect(has('own')).toBe(true);
  });

  it('sees its repository from a folder below the top, and from a worktree, but none that a file only claims', async () => {
    const main = makeRepository({ 'sub/a': 'a', b: 'b' });
    const worktree = join(makeFolder(), 'tree');
    git(main, `worktree add ${worktree}`);
    const command = 'git log --format=%s; git status -s; touch new; git add new';

    for (const cwd of [join(main, 'sub'), worktree]) {
      expect((await (await open({ cwd })).bash(command)).text).toMatch(/^first\nfatal: .*Read-only file system/);
    }
    const claiming = await open({ files: { '.git': `gitdir: ${main}/.git` } });
    expect((await claiming.bash(command)).text).toContain('not a git repository');
  });

  it.each([
    ['is missing', {}, /apt install bubblewrap/],
    ['fails', { bwrap: '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1' }, /No permissions.*user namespaces/],
  ])('runs nothing if bubblewrap %s', async (_case, programs, advice) => {
    const folder = makeFolder(programs);
    for (const name of Object.keys(programs)) chmodSync(join(folder, name), 0o755);
    vi.stubEnv('PATH', folder);
    const { bash, has } = await open({ permissionMode: 'bypassPermissions' });

    await expect(checkSandbox()).rejects.toMatchObject({ code: 'capability_unavailable' });
    for (const access of [undefined, 'full']) expect((await bash('echo > ran', { access })).text).toMatch(advice);
    expect(has('ran')).toBe(false);
  });
});

it.each([
  ['acceptEdits', undefined, 'ok'],
  ['default', undefined, 'error'],
  ['acceptEdits', ['bash', 'edit(docs/**)'], 'denied'],
])("confines a subagent in its parent's %s mode, with the tools %j", async (permissionMode, tools, status) => {
  const agents = [{ name: 'worker', description: 'Works', instructions: '', tools }];
  const extension = [codingTools({ shell: createSandboxShell() }), backgroundWork({ agents })];
  const model = createScriptedModel([
    { calls: [{ toolName: 'agent', input: { agent: 'worker', task: 'Work' } }] },
    { calls: [{ toolName: 'bash', input: { command: 'touch new' } }] },
    'Done.',
    'Done.',
  ]);
  const { app, session, call, has } = await open({
    extension,
    permissionMode,
    permissions: { allow: ['agent'] },
    appOptions: { model },
  });

  const { prompt } = await call('agent', {});
  const agent = await app.session({ sessionId: session.listBackgroundTasks()[0].sessionId });
  const result = agent.getState().messages.find(({ role }) => role === 'tool');
  expect([result.status, prompt !== undefined, has('new')]).toEqual([status, status === 'denied', status === 'ok']);
});
