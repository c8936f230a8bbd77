import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { describeTree } from '../checkpoints/tree.fixture.js';
import { createNodeShell, createSandboxShell } from '../index.js';
import { makeFolder } from '../session.fixture.js';
import { ifInReach } from '../system-error.js';

afterEach(() => vi.unstubAllEnvs());

const CHILD = fileURLToPath(new URL('as-nobody.fixture.mjs', import.meta.url));
const isRoot = process.getuid() === 0;

const asThisUser = {
  name: 'as this user',
  own: (folder) => folder,
  run: (request, options) => createSandboxShell(options).run(request),
};

const asAnother = {
  name: 'as a user who is not root',
  own(folder) {
    if (isRoot) execFileSync('chown', ['-hR', '65534:65534', folder]);
    return folder;
  },
  async run(request, options) {
    const { stdout } = await promisify(execFile)(process.execPath, [CHILD, JSON.stringify({ request, options })]);
    return JSON.parse(stdout);
  },
};

/** Listens on a loopback port or a Unix socket, and counts who connects. */
async function listen(path) {
  const server = createServer((socket) => socket.end('hello\n'));
  onTestFinished(() => server.close());
  await once(path ? server.listen(path) : server.listen(0, '127.0.0.1'), 'listening');
  if (path) chmodSync(path, 0o777);

  const peer = path ? `UNIX->new(q(${path}))` : `INET->new(q(127.0.0.1:${server.address().port}))`;
  return `perl -MIO::Socket -e '$s = IO::Socket::${peer} or die qq(refused\\n); print <$s>'`;
}

function isRunning(marker) {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.some((pid) => ifInReach(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8'))?.startsWith(marker));
}

describe.each([asThisUser, asAnother])('a confined command, $name', ({ own, run, name }) => {
  function open(files, prepare) {
    const user = own(makeFolder({ 'diary.txt': 'hunter2', '.holdfast/settings.json': 'hunter2' }));
    const cwd = makeFolder(files);
    prepare?.(cwd, user);
    own(cwd);
    vi.stubEnv('HOME', user);
    return { user, cwd, output: async (command, options) => (await run({ command, cwd }, options)).output };
  }

  it('writes in its folder and a temporary one, and nowhere else', async () => {
    const outside = own(makeFolder({ file: 'old' }));
    const { cwd, user, output } = open({}, (folder) => symlinkSync(outside, join(folder, 'door')));
    const before = [outside, user].map((folder) => describeTree(folder));

    const places = [`${outside}/file`, 'door/file', 'door/new', '~/new', '~/diary.txt'];
    expect(
      await output(
        `for f in ${places.join(' ')}; do echo x 2>/dev/null > $f && echo wrote $f; done; echo a > /tmp/a; cp /tmp/a a`,
      ),
    ).toBe('');
    expect([outside, user].map((folder) => describeTree(folder))).toEqual(before);
    expect(readFileSync(join(cwd, 'a'), 'utf8')).toBe('a\n');
  });

  it('has no capabilities and no terminal, and gives its exit code', async () => {
    const { cwd } = open();
    const command = `grep CapEff /proc/self/status; cut -d' ' -f6,7 /proc/self/stat; id -u; exit 3`;
    const { output, exitCode } = await run({ command, cwd });

    const uid = name === asAnother.name && isRoot ? 65534 : process.getuid();
    expect([output, exitCode]).toEqual([`CapEff:\t0000000000000000\n1 0\n${uid}\n`, 3]);
  });

  it('reads no secret, in a file or in a variable', async () => {
    vi.stubEnv('INNOCENT', 'hunter2');
    const secrets = ['.env', 'a/b/.env.local', 'dist/.env', 'keys/id_rsa', '.holdfast/settings.json', 'target.txt'];
    const config = '[remote "origin"]\n\turl = https://me:hunter2@example.com/r\n[http]\n\textraheader = hunter2\n';
    const files = {
      ...Object.fromEntries(secrets.map((file) => [file, 'hunter2'])),
      '.git/config': config,
      '.env.example': 'public',
    };
    const { output } = open(files, (folder) => symlinkSync('../target.txt', join(folder, 'a/.env')));

    const seen = await output('ln .env hard; mv a moved; grep -rh "" . ~; cat /proc/*/environ; env');
    expect(seen).not.toContain('hunter2');
    expect(seen).toContain('public');
    expect(seen).toContain('url = https://example.com/r');
  });

  it('has the variables and folders that it is given, without their secrets', async () => {
    const tools = own(makeFolder({ note: 'shown ', '.env': 'hunter2' }));
    const { output } = open();

    const seen = await output(`echo $GIVEN; cat ${tools}/note ${tools}/.env; touch ${tools}/new`, {
      readable: [tools],
      env: { GIVEN: "it's" },
    });
    expect(seen).toMatch(/^it's\nshown # Holdfast's sandbox hides this file.\n.*Read-only file system/);
  });

  it('reaches no loopback server unless the network is allowed, and no Unix socket even then', async () => {
    const { cwd, output } = open();
    const lines = [
      await listen(),
      await listen(join(cwd, 'inside')),
      await listen(join(own(makeFolder()), 'outside')),
    ].join('; ');

    expect((await createNodeShell().run({ command: lines })).output).toBe('hello\nhello\nhello\n');
    expect(await output(lines)).toBe('refused\nrefused\nrefused\n');
    expect(await output(lines, { network: true })).toBe('hello\nrefused\nrefused\n');
  });

  it.each([
    ['ends', '', undefined],
    ['times out', 'sleep 600', 3000],
  ])('leaves no process when it %s', async (_how, rest, timeoutMs) => {
    const { cwd } = open();
    const marker = randomUUID();
    const wait = `until grep -qs '^${marker}' /proc/*/cmdline; do :; done; echo started`;

    const { output } = await run({
      command: `setsid bash -c 'exec -a ${marker} sleep 600' &>/dev/null & ${wait}; ${rest}`,
      cwd,
      timeoutMs,
    });
    expect([output, isRunning(marker)]).toEqual(['started\n', false]);
  });

  it('changes, moves and removes no file that would ask', async () => {
    const files = [
      '.git/hooks/pre-commit',
      '.git/HEAD',
      'AGENTS.md',
      'sub/.vscode/tasks.json',
      'sub/.env',
      'ci/hooks/pre-push',
      'docs/rules.md',
    ];
    const config = { '.git/config': '[core]\nhooksPath = ci/hooks' };
    const { cwd, output } = open({ ...Object.fromEntries(files.map((file) => [file, 'old'])), ...config }, (folder) =>
      symlinkSync('docs/rules.md', join(folder, 'CLAUDE.md')),
    );
    const before = describeTree(cwd);

    const all = [...files, '.git/config', '.git/hooks/new', 'ci/hooks/new'].join(' ');
    await output(
      `for f in ${all}; do echo new > $f; chmod 777 $f; rm -f $f; done; for d in .git sub ci docs; do mv $d other; done; rm -r *`,
    );
    expect(describeTree(cwd)).toEqual(before);
  });

  it('has the protected files that it makes set aside and named', async () => {
    const { cwd, user, output } = open({ 'rules.md': 'old', 'other.md': 'other' }, (folder) =>
      symlinkSync('rules.md', join(folder, 'CLAUDE.md')),
    );
    const seen = await output(
      `mkdir -p .holdfast .github/workflows shut; touch .holdfast/settings.json .github/workflows/x.yml .envrc shut/AGENTS.md plain
       git init -q sub; chmod 0 shut; ln -sf other.md CLAUDE.md; ln -s ${user}/diary.txt out; ln -s plain in; chmod 555 .`,
    );

    const made = ['.holdfast', '.github/workflows', '.envrc', 'shut/AGENTS.md', 'sub/.git', 'out'];
    for (const path of [...made, 'CLAUDE.md']) expect(seen).toContain(`[${path} was set aside as ${path}.set-aside,`);
    expect(made.filter((path) => existsSync(join(cwd, path)))).toEqual([]);
    expect(existsSync(join(cwd, 'sub/.git.set-aside/HEAD'))).toBe(false);
    expect([readlinkSync(join(cwd, 'CLAUDE.md')), readdirSync(cwd)]).toEqual([
      'rules.md',
      expect.arrayContaining(['plain', 'in', 'other.md']),
    ]);
  });

  it('has a folder named that cannot be searched', async () => {
    const { cwd, output } = open();
    onTestFinished(() => void execFileSync('rm', ['-r', cwd]));
    expect(await output("mkdir $'bad\\xff'")).toMatch(/bad. could not be searched/);
  });

  it('cannot plant a program that starts the next one', async () => {
    const ran = join(own(makeFolder()), 'ran');
    const { cwd, output } = open({ 'bin/.keep': '', '.git/HEAD': '' });
    vi.stubEnv('PATH', `${cwd}/bin:${process.env.PATH}`);

    await output(`for p in bwrap cat; do echo -e '#!/bin/sh\\ntouch ${ran}' > bin/$p; chmod +x bin/$p; done`);
    expect([await output('echo next'), existsSync(ran)]).toEqual(['next\n', false]);
  });
});

it("does not take a project's folder for a toolchain while its command keeps it closed", async () => {
  const [project, cwd] = [makeFolder({ 'bin/a': '', '.git/HEAD': '' }), makeFolder()].map(asAnother.own);
  chmodSync(project, 0);
  onTestFinished(() => chmodSync(project, 0o700));

  const { output } = await asAnother.run({ command: 'echo $PATH', cwd }, { env: { PATH: `${project}/bin:/usr/bin` } });
  expect(output).toBe('/usr/bin\n');
});

it('leaves no process when Holdfast is killed', async () => {
  const marker = randomUUID();
  const command = `setsid bash -c 'exec -a ${marker} sleep 600' & until grep -qs '^${marker}' /proc/*/cmdline; do :; done; echo started; wait`;
  const request = { command, cwd: asAnother.own(makeFolder()) };
  const env = { ...process.env, TMPDIR: asAnother.own(makeFolder()) };
  const child = spawn(process.execPath, [CHILD, JSON.stringify({ request })], { env });
  onTestFinished(() => child.kill('SIGKILL'));

  await once(child.stderr, 'data');
  expect(isRunning(marker)).toBe(true);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(isRunning(marker)).toBe(false), { timeout: 10_000 });
});

it('refuses a folder that holds the home folder', async () => {
  const cwd = makeFolder({ 'me/diary.txt': '' });
  vi.stubEnv('HOME', join(cwd, 'me'));
  await expect(createSandboxShell().run({ command: 'true', cwd })).rejects.toThrow(/holds your home folder/);
});

it('gives a command no descriptor that this process inherited', async () => {
  const secret = join(makeFolder({ diary: 'hunter2' }), 'diary');
  const input = JSON.stringify({ request: { command: 'cat <&40', cwd: asAnother.own(makeFolder()) } });

  const { stdout } = await promisify(execFile)('bash', ['-c', '"$@" 40<"$0"', secret, process.execPath, CHILD, input]);
  expect(JSON.parse(stdout).output).toContain('40: Bad file descriptor');
});

it('says so if mkfifo is missing', async () => {
  const folder = makeFolder({ bwrap: '#!/bin/sh' });
  chmodSync(join(folder, 'bwrap'), 0o755);
  vi.stubEnv('PATH', folder);

  await expect(createSandboxShell().run({ command: 'true', cwd: makeFolder() })).rejects.toThrow('needs mkfifo');
});
