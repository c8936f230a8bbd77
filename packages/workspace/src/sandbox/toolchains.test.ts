import { chmodSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { checkSandbox, createSandboxShell } from '../index.js';
import { makeFolder } from '../session.fixture.js';

const REPOSITORY = { '.git/HEAD': '' };

function shellWith(folder, options = {}) {
  const shell = createSandboxShell({ env: { PATH: `${folder}:/usr/bin:/bin` }, ...options });
  return async (cwd, command) => (await shell.run({ command, cwd })).output;
}

/** A folder with the program `hello` in it, which prints the library beside it. */
function withProgram(route, files = {}) {
  const script = '#!/bin/sh\ncat "$(dirname "$0")/../lib/text"';
  const folder = makeFolder({ ...files, [`${route}/hello`]: script, [join(route, '../lib/text')]: 'hunter2' });
  chmodSync(join(folder, route, 'hello'), 0o755);
  return folder;
}

describe.each([
  ['bin', REPOSITORY],
  ['tools/bin', REPOSITORY],
  ['node_modules/.bin', {}],
  ['.venv/bin', {}],
  ['.direnv/python/bin', {}],
  ['scripts', {}],
])("a project's %s on the PATH", (route, files) => {
  it("is for that project's commands, and for others only if readable names it", async () => {
    const project = withProgram(route, files);
    const folder = join(project, route);

    expect(await shellWith(folder)(project, 'hello')).toBe('hunter2');
    expect(await shellWith(folder)(makeFolder(), `hello; ls ${project}`)).toMatch(/not found.*No such file/s);
    expect(await shellWith(folder, { readable: [project] })(makeFolder(), 'hello')).toBe('hunter2');
  });

  it("is the project's through a symlink to the whole project", async () => {
    const project = withProgram(route, files);
    const link = join(makeFolder(), basename(project));
    symlinkSync(project, link);

    expect(await shellWith(join(link, route))(project, 'hello')).toBe('hunter2');
    expect(await shellWith(join(link, route))(makeFolder(), 'hello')).toContain('not found');
  });

  it.each([
    ["a folder of the user's", (secret) => secret],
    ["the other session's own folder", (_secret, other) => other],
  ])('gives another session nothing once it is a symlink to %s', async (_what, choose) => {
    const [project, secret, other] = [makeFolder(files), withProgram('bin'), withProgram('bin')];
    const folder = join(project, route);
    mkdirSync(dirname(folder), { recursive: true });
    symlinkSync(join(choose(secret, other), 'bin'), folder);

    expect(await shellWith(folder)(other, `hello; ls ${secret}`)).toMatch(/not found.*No such file/s);
  });

  it.each([
    ['what readable names', (shown) => shown],
    ["the system's files", () => '/usr/lib'],
  ])("leaves another session's PATH once it is a symlink into %s", async (_what, choose) => {
    const [project, shown] = [makeFolder(files), makeFolder()];
    const folder = join(project, route);
    mkdirSync(dirname(folder), { recursive: true });
    symlinkSync(choose(shown), folder);

    expect(await shellWith(folder, { readable: [shown] })(makeFolder(), 'echo $PATH')).not.toContain(choose(shown));
  });
});

describe('a toolchain on the PATH', () => {
  it.each([
    ['bin', {}],
    ['.bin', {}],
    ['conda/envs/venv/bin', {}],
    ['.nvm/versions/20/bin', { '.nvm/.git/HEAD': '' }],
  ])('is shown from %s, also through a symlink', async (route, files) => {
    const folder = join(withProgram(route, files), route);
    const link = join(makeFolder(), 'current');
    symlinkSync(dirname(folder), link);

    symlinkSync('current/lib', `${link}-lib`);
    const name = basename(folder);

    for (const named of [folder, `${folder}/.`, join(link, name), `${link}-lib/../${name}`])
      expect(await shellWith(named)(makeFolder(), 'hello')).toBe('hunter2');
  });

  it.each(['.', 'tools', 'tools/bin', 'tools/lib'])('lets no command work in %s', async (place) => {
    const root = withProgram('tools/bin');
    const [folder, cwd] = [join(root, 'tools/bin'), join(root, place)];
    vi.stubEnv('PATH', `${folder}:/usr/bin:/bin`);

    await expect(shellWith(folder)(cwd, ':')).rejects.toThrow(`other sessions run from ${folder}`);
    await expect(checkSandbox(cwd)).rejects.toThrow('off every PATH');
  });

  it('lets no command work where it could make the folder, or change a symlink on the way', async () => {
    const [cwd, link] = [makeFolder(), join(makeFolder(), 'bin')];
    symlinkSync(withProgram('bin'), join(cwd, 'current'));
    symlinkSync(join(cwd, 'current/bin'), link);

    await expect(shellWith(link)(cwd, ':')).rejects.toThrow(`By changing ${cwd}/current`);
    rmSync(join(cwd, 'current'));
    await expect(shellWith(join(cwd, 'bin'))(cwd, ':')).rejects.toThrow(`By changing ${cwd}/bin`);
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("lets no command work where it could turn a symlink to a project's programs into one to a toolchain", async () => {
    const cwd = makeFolder();
    symlinkSync(withProgram('bin', REPOSITORY), join(cwd, 'current'));
    await expect(shellWith(join(cwd, 'current/bin'))(cwd, ':')).rejects.toThrow(`By changing ${cwd}/current`);
  });

  it.each(['/usr/bin', '/usr/lib'])("lets no command work in the system's %s", async (cwd) => {
    vi.stubEnv('PATH', '/usr/bin:/bin');
    await expect(checkSandbox(cwd)).rejects.toThrow(`By changing ${cwd}`);
  });

  it('takes no folder for a repository by a .git that a command could remove', async () => {
    const cwd = withProgram('bin', { 'store/HEAD': '' });
    symlinkSync('store', join(cwd, '.git'));
    await expect(shellWith(join(cwd, 'bin'))(cwd, ':')).rejects.toThrow('off every PATH');
  });
});

it('gives a hidden repository its own programs through a symlink from outside, and nobody else', async () => {
  const dotfiles = join(withProgram('.dotfiles/bin', { '.dotfiles/.git/HEAD': '' }), '.dotfiles');
  const link = join(makeFolder(), 'bin');
  symlinkSync(join(dotfiles, 'bin'), link);

  expect(await shellWith(link)(dotfiles, 'hello')).toBe('hunter2');
  expect(await shellWith(link)(makeFolder(), 'hello')).toContain('not found');
});

it('works in a folder of the PATH that no other session gets, and beside one that is a loop', async () => {
  const [scripts, loop] = [withProgram('scripts'), join(makeFolder(), 'bin')];
  symlinkSync(loop, loop);

  expect(await shellWith(`${loop}:${scripts}/scripts`)(scripts, 'hello')).toBe('hunter2');
});

it('covers /usr/src, where containers keep their apps', async () => {
  const [run, cwd] = [shellWith('/usr/bin'), makeFolder()];
  expect(await run(cwd, 'stat -f -c %T /usr/src; ls -A /usr/src')).toBe('tmpfs\n');

  await run(cwd, 'ln -s /usr/src source; ln -s /usr/bin programs');
  expect(readdirSync(cwd)).toEqual(['programs', 'source.set-aside']);
});
