import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const script = fileURLToPath(new URL('unanswered.fixture.mjs', import.meta.url));
const run = (...args) => spawnSync(process.execPath, [script, ...args], { encoding: 'utf8', timeout: 60_000 });

it('ends a script whose prompt nobody answers with a sentence that says so', () => {
  expect(run()).toMatchObject({
    status: 13,
    stderr: expect.stringContaining('session "order" waits for approval of refund'),
  });
});

it('lets a script that watches the store end, and says nothing once the prompt is answered', () => {
  expect(run('answer')).toMatchObject({ status: 0, stderr: '' });
});
