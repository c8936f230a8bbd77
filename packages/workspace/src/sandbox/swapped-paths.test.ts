import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { describeTree } from '../checkpoints/tree.fixture.js';
import { createSandboxShell } from '../index.js';
import { makeFolder } from '../session.fixture.js';
import { planMounts } from './mounts.js';
import { withPackageCaches } from './package-caches.js';
import { Aftermath } from './set-aside.js';

afterEach(() => vi.unstubAllEnvs());

const BWRAP = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim();

/** Puts a script in bubblewrap's place. The system's programs would come first, so they are on the PATH under another name. */
function wrapBubblewrap(script) {
  const folder = makeFolder({ bwrap: script });
  chmodSync(join(folder, 'bwrap'), 0o755);
  symlinkSync('/usr/bin', join(folder, 'bin'));
  vi.stubEnv('PATH', `${folder}:${folder}/bin`);
}

function swap(path, target) {
  renameSync(path, `${path}.moved`);
  symlinkSync(target, path);
}

/**
 * Runs lines in a folder as a command in the background could: one before bubblewrap resolves its sources, and one before
 * it mounts them. It copies a pipe between the two, and the second line waits behind more bytes than a pipe holds.
 */
function whileStarting(cwd, beforeResolving, beforeMounting = ':') {
  const script = `#!/bin/bash
    [ "$1" = --args ] || exec ${BWRAP} "$@"
    (cd ${cwd}; ${beforeResolving})
    exec ${BWRAP} --file 5 /pause "$@" 5< <(head -c 2M /dev/zero; cd ${cwd}; ${beforeMounting})`;
  wrapBubblewrap(script);
}

describe('a path that changes between the scan and the mounts', () => {
  it.each([
    [
      'a folder that is kept in place led outside',
      'sub/AGENTS.md',
      'mv sub old; ln -s OUTSIDE sub',
      'rm sub; mv old sub',
    ],
    ['a read-only folder led outside', '.git/a', 'mv .git old; ln -s OUTSIDE .git', 'rm .git; mv old .git'],
    ["a secret's folder leads to another", 'sub/.env', 'mv sub old; mkdir decoy; ln -s decoy sub', undefined],
  ])('stops the command if %s', async (_how, file, first, second) => {
    const outside = makeFolder({ 'diary.txt': 'hunter2', 'AGENTS.md': '' });
    const cwd = makeFolder({ [file]: file.endsWith('.env') ? 'hunter2' : '' });
    const before = describeTree(outside);
    whileStarting(cwd, first.replace('OUTSIDE', outside), second);

    const command = 'touch ran sub/new; cat {sub,.git}/diary.txt old/.env';
    const outcome = await createSandboxShell()
      .run({ command, cwd })
      .then(({ output }) => output, String);

    expect(outcome).not.toContain('hunter2');
    expect(outcome).toMatch(/changed while the sandbox was starting|^bwrap: /);
    expect([existsSync(join(cwd, 'ran')), describeTree(outside)]).toEqual([false, before]);
  });

  it('stops no command if it is not mounted, whatever the names of those that are', async () => {
    const cwd = makeFolder({ 'a b\\040\t\né/.env': 'hunter2', 'A/AGENTS.md': '', 'a/AGENTS.md': '', 'plain/file': '' });
    whileStarting(cwd, 'mv plain other');

    const { output } = await createSandboxShell().run({
      command: 'cat */.env; ls other; ls /proc/self/fd | grep -x [6-9]',
      cwd,
    });
    expect(output).toBe("# Holdfast's sandbox hides this file.\nfile\n");
  });
});

it('ends a sandbox that bubblewrap was too late to take with it', async () => {
  const script = `#!/bin/bash
    [ "$1" = --args ] || exec ${BWRAP} "$@"
    exec ${BWRAP} "$@" 9< <(grep -zvxe --die-with-parent <&9)`;
  const cwd = makeFolder();
  wrapBubblewrap(script);

  const controller = new AbortController();
  const command = "flock lock -c 'echo locked; sleep 30'";
  const { output } = await createSandboxShell().run({
    command,
    cwd,
    signal: controller.signal,
    onOutput: () => controller.abort(),
  });

  expect(output).toBe('locked\n');
  expect(() => execFileSync('sh', ['-c', 'flock --nonblock lock true'], { cwd })).not.toThrow();
});

it('refuses to show what a symlink in the repository leads to, since a command could have made it', async () => {
  const cwd = makeFolder();
  symlinkSync(makeFolder({ 'inner/diary.txt': '' }), join(cwd, 'data'));

  const running = createSandboxShell({ readable: ['data/inner'] }).run({ command: 'true', cwd });
  await expect(running).rejects.toThrow(/data\/inner.*Name the place that it leads to/);
});

describe('a folder that has become a symlink since the scan', () => {
  const noGuards = { paths: new Map(), links: new Map(), closed: [], indexes: new Map() };

  function open(files) {
    const [cwd, outside] = [makeFolder({ 'sub/file': '' }), makeFolder(files)];
    swap(join(cwd, 'sub'), outside);
    return { cwd, outside, sub: join(cwd, 'sub') };
  }

  it("gives no file from outside as git's configuration", () => {
    const { cwd, sub } = open({ config: 'hunter2' });
    const guards = new Map([[join(sub, 'config'), 'gitConfig']]);
    const scratch = makeFolder();

    planMounts({ cwd, isWritable: false, readable: [], guards, indexes: new Map(), links: [], caches: [] }, scratch);
    expect(readdirSync(scratch).map((name) => readFileSync(join(scratch, name), 'utf8'))).toEqual(['']);
  });

  it('has nothing outside set aside, opened or linked', async () => {
    const { cwd, outside, sub } = open({ 'AGENTS.md': 'mine', 'shut/file': '' });
    chmodSync(join(outside, 'shut'), 0o500);
    const tree = describeTree(outside);

    const before = { ...noGuards, links: new Map([[join(sub, 'CLAUDE.md'), { target: 'x', isGuarded: true }]]) };
    const now = { ...noGuards, paths: new Map([[join(sub, 'AGENTS.md'), 'readOnly']]), closed: [join(sub, 'shut')] };
    const notes = await new Aftermath(cwd, before).settle(async () => now);

    expect(describeTree(outside)).toEqual(tree);
    expect(notes.join('\n')).toMatch(/sub\/AGENTS.md is protected.*could not be undone/);
    chmodSync(join(outside, 'shut'), 0o700);
  });

  it('has no cache made outside', async () => {
    const { outside, sub } = open({ 'node_modules/file': '' });
    const packages = join(outside, 'node_modules');
    const { ctimeMs } = statSync(packages);

    const seen = await withPackageCaches([join(sub, 'node_modules')], async () => readdirSync(packages));
    expect([seen, statSync(packages).ctimeMs]).toEqual([['file'], ctimeMs]);
  });
});
