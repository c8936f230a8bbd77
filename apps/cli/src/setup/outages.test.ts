import { describe, expect, it } from 'vitest';
import { DEMO, scratch } from '../cli.fixture.js';
import { canFillDisk, fillDisk } from '../full-disk.fixture.js';

const WAITING = 'Trying again for a minute';

describe.runIf(canFillDisk)('while the disk is full for a moment', () => {
  async function startRun(place, input) {
    const args = ['run', ...DEMO, '--session', 'a', '--allow', 'bash'];
    await place.holdfast([...args, 'help']);
    const run = place.start(args);
    const mend = fillDisk(place, run.child.pid, 'a');

    run.child.stdin.end(input);
    await run.until(WAITING);
    return { ...run, mend };
  }

  it('run says so, and then runs its turn once', async () => {
    const place = scratch();
    const { mend, done } = await startRun(place, 'run echo once >> log');
    mend();

    const { code, stderr } = await done;
    expect([code, place.read('log')]).toEqual([0, 'once\n']);
    expect(stderr).toContain('EFBIG');
    expect((await place.stateOf('a')).ledger.counts.turns).toBe(2);
  });

  it('run can still be stopped', async () => {
    const { child, done } = await startRun(scratch(), 'help');
    child.kill('SIGINT');

    expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining('the stop may not be stored') });
  });

  it.each([
    ['a message', '', 'Ctrl-D', 'run echo once >> log\ny\n'],
    ['an answer', 'run echo once >> log\n', 'needs your approval', 'y\n'],
  ])('the chat takes %s once, and the lines after it', async (_what, before, shown, during) => {
    const place = scratch();
    const { child, until, done } = place.start(['--session', 'a']);
    child.stdin.write(before);
    await until(shown);

    const mend = fillDisk(place, child.pid, 'a');
    child.stdin.end(`${during}read log\n`);
    await until(WAITING);
    mend();

    expect(await done).toMatchObject({ code: 0, stdout: expect.stringContaining('once') });
    expect([place.read('log'), (await place.stateOf('a')).ledger.counts.turns]).toEqual(['once\n', 2]);
  });
});

it('a chat that leaves a prompt open, and a run that answers it, do not say that the process ends unanswered', async () => {
  const { holdfast, stateOf } = scratch();

  const chat = await holdfast(['--session', 'a'], { input: 'run true\n' });
  expect((await stateOf('a')).ledger.prompts).toHaveLength(1);
  const run = await holdfast(['run', ...DEMO, '--session', 'a']);

  expect(run.stderr).toContain('Denied');
  expect(chat.stderr + run.stderr).not.toContain('process is ending');
});
