import { expect, it } from 'vitest';
import { DEMO, expectRefusal, scratch } from '../cli.fixture.js';

it('forks a session that another process holds, into one that goes on by itself', async () => {
  const { start, holdfast, stateOf } = scratch();
  const chat = start(['--session', 'busy']);
  chat.child.stdin.write('run echo hello\n');
  await chat.until('needs your approval');

  const { code, stdout } = await holdfast(['sessions', 'fork', 'busy', '--name', 'Second try']);
  const forkId = stdout.trim();
  const [origin, fork] = [await stateOf('busy'), await stateOf(forkId)];

  expect(code).toBe(0);
  expect(fork.info.name).toBe('Second try');
  expect(fork.branch.messages[0]).toEqual(origin.branch.messages[0]);
  expect(fork.ledger).toMatchObject({ prompts: [], setup: origin.ledger.setup });
  expect(await holdfast(['run', ...DEMO, '--session', forkId, 'help'])).toMatchObject({ code: 0 });

  expectRefusal(await holdfast(['sessions', 'fork', 'nobody']), 1, /does not exist/);
});
