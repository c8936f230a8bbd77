import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createNodeShell } from '../index.js';
import { makeFolder, openTrustingSession } from '../session.fixture.js';

it("runs in the session's folder", async () => {
  const { call, cwd } = await openTrustingSession();
  expect(await call('bash', { command: 'pwd' })).toMatchObject({ status: 'ok', text: `${cwd}\n` });
});

it('gives a failure as an error, with the output and the exit code', async () => {
  const { call } = await openTrustingSession();

  expect(await call('bash', { command: 'echo no >&2; exit 3' })).toMatchObject({
    status: 'error',
    text: 'no\n[Exit code 3]',
    details: { exitCode: 3, timedOut: false },
  });
});

it('streams output while the command still runs', async () => {
  const { call, session, cwd } = await openTrustingSession();
  session.on('tool_update', ({ text }) => text === 'first\n' && writeFileSync(join(cwd, 'seen'), 'second\n'));

  const { text } = await call('bash', { command: 'echo first; until [ -s seen ]; do :; done; cat seen' });
  expect(text).toBe('first\nsecond\n');
});

it('stops streaming a flood, and still gives its end', async () => {
  const { call, session } = await openTrustingSession({
    tools: { shell: createNodeShell({ spillFolder: makeFolder() }) },
  });
  let streamed = '';
  session.on('tool_update', ({ text }) => {
    streamed += text;
  });

  expect((await call('bash', { command: 'seq 1000000' })).text).toMatch(/\n1000000\n$/);
  expect(streamed.length).toBeLessThan(1_000_100);
  expect(streamed).toMatch(/not shown live.]\n$/);
});

it('takes its time limit in seconds', async () => {
  const { call } = await openTrustingSession();

  expect((await call('bash', { command: 'sleep 300', timeout: 0.05 })).text).toContain('timed out');
  expect((await call('bash', { command: 'true', timeout: 60_000 })).text).toContain('is in seconds');
});
