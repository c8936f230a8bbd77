import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createNodeFileSystem } from '../index.js';
import { makeFolder, openSession, openTrustingSession } from '../session.fixture.js';

describe('a symlink that leads out of the project', () => {
  it.each([
    ['read', 'folder/file', 'file'],
    ['write', 'folder/new/deep', 'new/deep'],
    ['write', 'dangling', 'missing'],
    ['write', 'nowhere/../folder/new', 'new'],
  ])('makes %s of %s ask, and shows the real path', async (tool, path, real) => {
    const outside = makeFolder({ file: 'far' });
    const { call, cwd } = await openSession({ permissionMode: 'acceptEdits', permissions: { allow: ['write(**)'] } });
    symlinkSync(outside, join(cwd, 'folder'));
    symlinkSync(join(outside, 'missing'), join(cwd, 'dangling'));

    const { prompt } = await call(tool, tool === 'read' ? { path } : { path, content: '' });
    expect(prompt.subjects).toMatchObject([{ value: join(outside, real), caution: 'outside the working directory' }]);
  });

  it('does not take a write elsewhere by changing while the request is open', async () => {
    const [approved, other] = [makeFolder(), makeFolder()];
    const { call, cwd } = await openSession();
    symlinkSync(approved, join(cwd, 'link'));

    const answers = ['allow', 'deny'];
    const { status } = await call('write', { path: 'link/new', content: '' }, () => {
      rmSync(join(cwd, 'link'));
      symlinkSync(other, join(cwd, 'link'));
      return answers.shift();
    });

    expect(status).not.toBe('ok');
    expect(existsSync(join(other, 'new'))).toBe(false);
  });
});

it('explains a loop of symlinks', async () => {
  const { call, cwd } = await openSession();
  symlinkSync('loop', join(cwd, 'loop'));

  expect((await call('read', { path: 'loop' })).text).toContain('form a loop');
});

it('explains a name that is too long, in a file tool and in a redirection', async () => {
  const { call } = await openSession();
  const path = 'a'.repeat(1000);

  expect((await call('read', { path })).text).toContain('too long for the file system');
  expect((await call('bash', { command: `echo > ${path}` })).text).toContain('too long for the file system');
});

it('takes a name that starts with two dots as inside, and a neighbour with a longer name as outside', async () => {
  const folder = makeFolder({ 'app/..notes': '', 'app-two/file': '' });
  const { decide } = await openSession({ cwd: join(folder, 'app') });

  expect(await decide('read', { path: '..notes' })).toBe('allow');
  expect(await decide('read', { path: '../app-two/file' })).toBe('ask');
});

describe('a deny rule', () => {
  it('holds for a link to the file, and for a file by the name of its link', async () => {
    const permissions = { deny: ['read(secret)', 'read(.env)'] };
    const { decide, cwd } = await openSession({ files: { secret: '', plain: '' }, permissions });
    symlinkSync('secret', join(cwd, 'innocent'));
    symlinkSync('plain', join(cwd, '.env'));

    expect(await decide('read', { path: 'innocent' })).toBe('deny');
    expect(await decide('read', { path: '.env' })).toBe('deny');
  });

  it('holds when the working directory is reached through a symlink', async () => {
    const real = join(makeFolder({ 'app/secret': 'needle', 'app/open': 'needle', beside: '' }), 'app');
    const cwd = join(makeFolder(), 'link');
    symlinkSync(real, cwd);
    const { call, decide } = await openSession({ cwd, permissions: { deny: ['read(secret)', 'read(../beside)'] } });

    for (const path of ['secret', join(real, 'secret'), join(cwd, 'secret'), join(real, '../beside')]) {
      expect(await decide('read', { path })).toBe('deny');
    }
    expect(await decide('read', { path: 'open' })).toBe('allow');
    expect((await call('grep', { pattern: 'needle' })).text).toBe('open:1:needle');
  });

  it("starts at the process's folder in a session that has none", async () => {
    const path = join(makeFolder({ secret: '' }), 'secret');
    const deny = [`read(${relative('.', path)})`, 'read(./absent)'];
    const { decide } = await openTrustingSession({ cwd: undefined, permissions: { deny } });

    expect(await decide('read', { path })).toBe('deny');
    expect(await decide('read', { path: 'absent' })).toBe('deny');
  });

  it('may start at the home folder', async () => {
    const home = makeFolder({ 'keys/one': '', notes: 'mine' });
    const tools = { files: { ...createNodeFileSystem(), userFolder: home } };
    const { call, decide } = await openTrustingSession({ tools, permissions: { deny: ['read(~/keys/)'] } });

    expect(await decide('read', { path: join(home, 'keys/one') })).toBe('deny');
    expect((await call('read', { path: '~/notes' })).text).toBe('1\tmine');
  });

  it('for read keeps the content out of edits and diffs', async () => {
    const { call, session } = await openSession({ files: { file: 'hunter2' }, permissions: { deny: ['read(file)'] } });

    expect((await call('edit', { path: 'file', oldText: 'h', newText: 'H' }, 'allow')).text).toContain('forbids');
    const written = await call('write', { path: 'file', content: 'new' }, 'allow');

    expect(written.status).toBe('ok');
    expect(JSON.stringify([written, session.getMessages()])).not.toContain('unter2');
  });
});

it.each([
  ['.holdfast/settings.json', 'ask'],
  ['sub/.Holdfast/settings.json', 'ask'],
  ['linked-settings/settings.json', 'ask'],
  ['.git/hooks/pre-commit', 'ask'],
  ['.github/ci.yml', 'allow'],
])('with protected folders, acceptEdits answers a write to %s with %s', async (path, expected) => {
  const { decide, cwd } = await openSession({ permissionMode: 'acceptEdits', tools: { protectedFolders: ['.git'] } });
  symlinkSync('linked-settings', join(cwd, '.holdfast'));

  expect(await decide('write', { path, content: '' })).toBe(expected);
});
