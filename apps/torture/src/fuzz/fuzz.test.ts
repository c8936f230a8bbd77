import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createError } from '@holdfast/interface/session';
import { expect, it, onTestFinished } from 'vitest';
import { TARGET_NAMES } from './protocol.js';
import { Supervisor } from './supervisor.js';
import { Trial } from './trial.js';

const PROGRAM = fileURLToPath(new URL('../../dist/torture.js', import.meta.url));
const RUNS = 15;

it('gets a result or a coded error from every parser', { timeout: 300_000 }, () => {
  const { stdout, status } = spawnSync(process.execPath, [PROGRAM, 'fuzz', '--runs', `${RUNS}`], { encoding: 'utf8' });

  expect(stdout).toContain(`${RUNS * TARGET_NAMES.length} inputs, 0 failed.`);
  expect(stdout).not.toContain(' 0% past');
  expect(status).toBe(0);
});

it.each([
  ['backtrack', 'Hang: it was still computing'],
  ['wait', 'Hang: it was still waiting'],
  ['reject', 'Unhandled: Error: Nobody listens'],
])('catches a trial that does "%s", and goes on', async (target, failure) => {
  const program = new URL('./misbehaving-worker.fixture.mjs', import.meta.url);
  const supervisor = new Supervisor(program, { busyMs: 1000, idleMs: 1000 });
  onTestFinished(() => supervisor.close());

  expect(await supervisor.run({ target })).toMatchObject({
    input: target,
    failures: [expect.stringContaining(failure)],
  });
  expect(await supervisor.run({ target: 'behave' })).toMatchObject({ isPast: true, failures: [] });
});

it('takes neither an exception nor one that was wrapped for a refusal', async () => {
  const trial = new Trial(1, '', () => undefined);

  await trial.attempt(() => Promise.reject(createError('invalid_argument', 'Refused')));
  await trial.attempt(() => Promise.reject(createError('internal', 'Wrapped')));
  await trial.attempt(() => JSON.parse('{'));

  expect(trial.failures).toEqual([expect.stringContaining('Wrapped'), expect.stringContaining('SyntaxError')]);
});
