import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createNodeShell } from '../index.js';
import { makeFolder } from '../session.fixture.js';

const run = (command, request = {}, options = {}) =>
  createNodeShell(options).run({ command, cwd: makeFolder(), ...request });

/** A process that has ended may stay listed, as a zombie, until something reaps it. */
function isAlive(pid) {
  if (process.platform !== 'linux') return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout);
  return /\) [^Z]/.test(spawnSync('cat', [`/proc/${pid}/stat`]).stdout);
}

describe('a command', () => {
  it('has both outputs in order, however it reaches them', async () => {
    const result = await run('echo 1; echo 2 >&2; echo 3 > /dev/stdout; echo 4 > /dev/stderr; exit 7');
    expect(result).toEqual({ output: '1\n2\n3\n4\n', exitCode: 7, timedOut: false });
  });

  it('finds its input empty, and has nothing of ours to wait for', async () => {
    expect((await run('cat; read -r line || echo none; wait')).output).toBe('none\n');
  });

  it('is not ended by an exported TMOUT', async () => {
    vi.stubEnv('TMOUT', '0.01');
    onTestFinished(() => vi.unstubAllEnvs());

    // Each of these reads times out, so the command outlasts any other read that does.
    const result = await run('mkfifo never; for _ in {1..20}; do read -r <> never; done; echo "$TMOUT"');
    expect(result).toEqual({ output: '0.01\n', exitCode: 0, timedOut: false });
  });

  it('keeps characters whole that are split between writes', async () => {
    expect((await run("printf '\\xe2\\x82'; /bin/echo -n; printf '\\xac'")).output).toBe('€');
  });

  it('sees no provider keys, but does see what it is given', async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    const names = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'GOOGLE_GENERATIVE_AI_API_KEY', 'HOLDFAST_TOKEN'];
    for (const name of [...names, 'REMOVED', 'KEPT']) vi.stubEnv(name, 'marker');

    const env = { OPENAI_API_KEY: 'marker', REMOVED: undefined };
    expect((await run('env | grep =marker | sort', {}, { env })).output).toBe('KEPT=marker\nOPENAI_API_KEY=marker\n');
  });

  it('is not started in a folder that is missing, or once it is aborted', async () => {
    const cwd = makeFolder();

    await expect(run('true', { cwd: join(cwd, 'gone') })).rejects.toThrow(/gone does not exist/);
    await run('touch made', { cwd, signal: AbortSignal.abort() });
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe('stopping a command', () => {
  function runUntilItPrints(command) {
    const controller = new AbortController();
    return run(command, { signal: controller.signal, onOutput: () => controller.abort() });
  }

  it('ends its whole group on an abort, even what ignores SIGTERM', async () => {
    const result = await runUntilItPrints("trap '' TERM; sleep 300 & echo $$ $!; wait");

    expect(result).toMatchObject({ exitCode: null, timedOut: false });
    for (const pid of result.output.trim().split(' ')) await expect.poll(() => isAlive(pid)).toBe(false);
  });

  it('ends its whole group when the process that ran it is killed', async () => {
    const program = fileURLToPath(new URL('./run-command.fixture.mjs', import.meta.url));
    const owner = spawn(process.execPath, [program, "trap '' TERM; sleep 300 & echo $$ $!; wait"]);
    const pids = String(await once(owner.stdout, 'data'))
      .trim()
      .split(' ');
    expect(pids.map(isAlive)).toEqual([true, true]);

    owner.kill('SIGKILL');
    await expect.poll(() => pids.map(isAlive), { timeout: 20_000 }).toEqual([false, false]);
  });

  it('lets it clean up first', async () => {
    const { output } = await runUntilItPrints("trap 'echo tidy; exit' TERM; echo ready; while :; do :; done");
    expect(output).toBe('ready\ntidy\n');
  });

  it('ends it at the time limit', async () => {
    expect(await run('sleep 300', {}, { timeoutMs: 20 })).toMatchObject({ exitCode: null, timedOut: true });
  });
});

describe('what a command leaves in its group', () => {
  async function runLeaving(command, cwd = makeFolder()) {
    let leftover;
    const result = await run(command, { cwd, onLeftover: (processes) => (leftover = processes) });
    return { ...result, leftover };
  }

  it.each(['sleep 300 &', 'nohup sleep 300 >/dev/null 2>&1 &', "trap '' TERM; sleep 300 >&- 2>&- &"])(
    'is ended if nobody takes it over: %s',
    async (start) => {
      const { output, exitCode } = await run(`${start} echo $!`);
      expect([exitCode, isAlive(output.trim())]).toEqual([0, false]);
    },
  );

  it('lives on if it is taken over, until the signal fires', async () => {
    const { output, leftover } = await runLeaving("trap '' TERM; sleep 300 >/dev/null 2>&1 & echo $!");
    const controller = new AbortController();
    const following = leftover.follow({ signal: controller.signal, onOutput: vi.fn() });
    expect(isAlive(output.trim())).toBe(true);

    controller.abort();
    expect((await following).exitCode).toBeNull();
    expect(isAlive(output.trim())).toBe(false);
  });

  it('gives its further output, masked, and is followed to its end', async () => {
    vi.stubEnv('MY_TOKEN', 'Zq81xK4mVt07');
    onTestFinished(() => vi.unstubAllEnvs());
    const cwd = makeFolder();
    const { output, leftover } = await runLeaving('mkfifo go; printf "is Zq81x"; { read < go; echo K4mVt07; } &', cwd);

    let live = '';
    await writeFile(join(cwd, 'go'), '\n');
    const rest = await leftover.follow({ signal: new AbortController().signal, onOutput: (text) => (live += text) });

    expect([output, live]).toEqual(['is ', '[masked secret: MY_TOKEN]\n']);
    expect(rest).toEqual({ output: live, exitCode: 0, timedOut: false });
  });

  it.each(['true', 'echo a | cat', 'sleep 300 & kill $!', 'true & wait'])('is nothing after: %s', async (command) => {
    expect((await runLeaving(command)).leftover).toBeUndefined();
  });

  it('is ended when the process that took it over is killed', async () => {
    const program = fileURLToPath(new URL('./run-command.fixture.mjs', import.meta.url));
    const owner = spawn(process.execPath, [program, "trap '' TERM; sleep 300 & echo $!"]);
    const [[pid]] = await Promise.all([once(owner.stdout, 'data'), once(owner.stderr, 'data')]);
    expect(isAlive(String(pid).trim())).toBe(true);

    owner.kill('SIGKILL');
    await expect.poll(() => isAlive(String(pid).trim()), { timeout: 20_000 }).toBe(false);
  });
});

describe('long output', () => {
  it('keeps its start and its end, and is saved whole in a private file', async () => {
    const { output } = await run('seq 1000', {}, { maxOutputLength: 18, spillFolder: makeFolder() });
    const [, path] = /^1\n2\n3\n4\n5\n\[3875 characters left out. The whole output is in (.*)\]\n999\n1000\n$/.exec(
      output,
    );

    expect(readFileSync(path, 'utf8')).toBe(execFileSync('seq', ['1000']).toString());
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  it('takes flat memory and a capped file for 600 MB', async () => {
    const spillFolder = makeFolder();
    const before = process.memoryUsage.rss();
    let peak = before;
    const onOutput = () => {
      peak = Math.max(peak, process.memoryUsage.rss());
    };

    const command = 'echo start; yes 0123456789 | head -c 600000000; echo end';
    const { output } = await run(command, { onOutput }, { spillFolder, maxSpillBytes: 1_000_000 });

    expect(output).toMatch(/^start\n.*The first 1000000 bytes are in.*end\n$/s);
    expect(output.length).toBeLessThan(31_000);
    expect(readdirSync(spillFolder).map((name) => statSync(join(spillFolder, name)).size)).toEqual([1_000_000]);
    expect(peak - before).toBeLessThan(200_000_000);
  });

  it('keeps only the latest twenty files', async () => {
    const spillFolder = makeFolder();
    const shell = createNodeShell({ spillFolder, maxOutputLength: 2 });

    for (let count = 0; count < 22; count += 1) await shell.run({ command: 'echo long', cwd: spillFolder });
    expect(readdirSync(spillFolder)).toHaveLength(20);
  });

  it('removes files from over a day ago that any process left, and nothing else', async () => {
    const [old, recent] = ['0', '1'].map((digit) => `holdfast-output-${digit.repeat(36)}.log`);
    const spillFolder = makeFolder({ [old]: '', [recent]: '', 'other.log': '' });
    for (const name of [old, 'other.log']) utimesSync(join(spillFolder, name), 0, 0);

    await run('seq 1000', {}, { maxOutputLength: 20, spillFolder });
    expect([old, recent, 'other.log'].map((name) => readdirSync(spillFolder).includes(name))).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('says so when it cannot be saved', async () => {
    const spillFolder = join(makeFolder({ file: '' }), 'file');
    const result = await run('seq 1000', {}, { maxOutputLength: 20, spillFolder });

    expect(result).toMatchObject({ exitCode: 0, output: expect.stringContaining('could not be saved') });
  });
});

it('ends a command that is aborted before its shell has reported its helpers', async () => {
  const script = `echo() { if [[ $1 = *' '* ]]; then builtin echo held >&2; sleep 600; else builtin echo "$@"; fi; }`;
  const shell = createNodeShell({ env: { BASH_ENV: join(makeFolder({ script }), 'script') } });
  const controller = new AbortController();

  const result = await shell.run({ command: 'true', signal: controller.signal, onOutput: () => controller.abort() });
  expect(result).toMatchObject({ output: expect.stringContaining('held'), exitCode: null });
});
