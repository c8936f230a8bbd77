import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { expectRefusal, scratch } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';

const lines = (...texts) => ({ input: `${texts.join('\n')}\n` });

it('takes approvals, denials and answers, on the labelled demo model', async () => {
  const { holdfast, read, project } = scratch();
  const { code, stdout, stderr } = await holdfast(
    [],
    lines(
      ...['write a.txt one', 'a', 'write a.txt two'],
      ...['write b.txt three', 'a bit later', 'n not that file'],
      ...['ask Which? | tea | coffee', '2', '/exit', 'write a.txt too late'],
    ),
  );

  expect(code).toBe(0);
  expect(stderr).toContain('not an AI');
  expect(stderr).toContain('| +one');
  expect(read('a.txt')).toBe('two\n');
  expect(existsSync(join(project, 'b.txt'))).toBe(false);
  expect(stdout).toMatch(/not that file.*The user answered: coffee/s);
});

it('reads piped lines that PowerShell saved as UTF-16', async () => {
  const { holdfast, read } = scratch();
  await holdfast([], { input: Buffer.from('\uFEFFwrite a.txt café\r\ny\r\n', 'utf16le') });

  expect(read('a.txt')).toBe('café\n');
});

it('stops at piped lines in another encoding, and says so', async () => {
  const { holdfast, project } = scratch();
  const { code, stderr } = await holdfast([], { input: Buffer.from('write a.txt café\ny\n', 'latin1') });

  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('piped input is not UTF-8') });
  expect(existsSync(join(project, 'a.txt'))).toBe(false);
});

it('shows a prompt left by a killed process, which an empty chat does not hide', async () => {
  const { start, holdfast, read, store } = scratch();
  const first = start([]);
  first.child.stdin.write('run echo once >> out.txt\n');
  await first.until('needs your approval');
  first.child.kill('SIGKILL');
  await first.done;

  await holdfast([]);
  expect((await store.list()).sessions).toHaveLength(1);

  const { code, stderr } = await holdfast(['--continue'], lines('y'));
  expect(code).toBe(0);
  expect(stderr).toContain('| command: echo once >> out.txt');
  expect(read('out.txt')).toBe('once\n');
});

it('aborts the turn on Ctrl-C', async () => {
  const { start, stateOf } = scratch();
  const server = await serve([{ isSilent: true }]);
  const { child, done } = start([...server.flags, '--session', 's']);
  child.stdin.write('Go\n');

  await server.nextRequest();
  child.kill('SIGINT');

  expect((await done).code).toBe(130);
  expect((await stateOf('s')).ledger).toMatchObject({ counts: { turns: 1 }, queue: [] });
  expect((await stateOf('s')).ledger.turn).toBeUndefined();
});

it('goes on after a failed turn, and does not hand a real session to the demo model', async () => {
  const { holdfast } = scratch();
  const server = await serve([{ status: 400 }, { text: 'Half', ending: 'cut' }, { text: 'Half and whole.' }]);

  const result = await holdfast(server.flags, lines('One', 'Two'));
  expect(result).toMatchObject({ code: 1, stdout: 'Half and whole.\n', stderr: expect.stringContaining('HTTP 400') });

  expectRefusal(await holdfast(['--continue']), 2, /Pass --model openai-compatible\/local/);
});

it('runs slash commands, goes on after a refused one, and follows /fork to the new session', async () => {
  const { holdfast, read, store, stateOf } = scratch();
  const { code, stdout, stderr } = await holdfast(
    ['--session', 'origin'],
    lines('/help', '/nope', 'help', '/fork Other way', '/mode acceptEdits', 'write a.txt forked'),
  );
  const fork = (await store.list()).sessions.find(({ name }) => name === 'Other way');

  expect(code).toBe(0);
  expect(stdout).toContain('/rewind');
  expect(stderr).toContain('There is no command /nope');
  expect(stderr).toContain(`--session ${fork.sessionId}`);
  expect(read('a.txt')).toBe('forked\n');
  expect((await stateOf('origin')).branch.messages).toHaveLength(2);
  expect((await stateOf(fork.sessionId)).branch.messages).toHaveLength(6);
});
