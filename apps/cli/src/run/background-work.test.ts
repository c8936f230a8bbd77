import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';
import { configured, put } from '../settings/settings.fixture.js';

it('waits for an agent in the background, and for the turn that its result starts', async () => {
  const start = { tool: 'agent', input: { agent: 'checker', task: 'Check', background: true } };
  // The parent and the agent ask in either order, so both get the same reply.
  const server = await serve([start, { text: 'Fine' }, { text: 'Fine' }, { text: 'All checked' }]);
  const { holdfast, project } = scratch();
  mkdirSync(join(project, '.holdfast/agents'), { recursive: true });
  writeFileSync(join(project, '.holdfast/agents/checker.md'), '---\ndescription: Checks\n---\nCheck it.\n');

  const { code, stdout } = await holdfast(['run', ...server.flags, 'Go']);

  expect({ code, stdout }).toEqual({ code: 0, stdout: 'Fine\nAll checked\n' });
});

it('stops a process that is left and keeps a schedule, and says so', async () => {
  const server = await serve([
    { tool: 'bash', input: { command: 'sleep 600', background: true } },
    { tool: 'schedule', input: { input: 'Look again', schedule: { type: 'after', delayMs: 3_600_000 } } },
    { text: 'Started' },
  ]);
  const { holdfast } = scratch();
  const flags = [...server.flags, '--session', 's', '--allow', 'bash', '--allow', 'schedule'];

  const first = await holdfast(['run', ...flags, 'Go']);
  const second = await holdfast(['run', ...flags]);

  expect(first).toMatchObject({ code: 0, stdout: 'Started\n', stderr: expect.stringContaining('Stopped "sleep 600"') });
  expect(second).toMatchObject({ code: 0, stderr: expect.stringContaining('"Look again" goes on only while') });
  expect(server.requests).toHaveLength(3);
});

it('does not wait for what a command leaves running, and stops it', async () => {
  const server = await serve([
    { tool: 'bash', input: { command: 'sleep 600 > /dev/null 2>&1 &' } },
    { text: 'Started' },
  ]);
  const result = await scratch().holdfast(['run', ...server.flags, '--mode', 'bypassPermissions', 'Go']);

  expect(result).toMatchObject({ code: 0, stdout: 'Started\n', stderr: expect.stringMatching(/Stopped ".*sleep 600/) });
});

it('starts no more agents than the settings allow', async () => {
  const server = await serve([{ tool: 'agent', input: { agent: 'checker', task: 'Check' } }, { text: 'Alone' }]);
  const { holdfast, project } = configured({ user: { limits: { maxAgents: 0 } } });
  put(join(project, '.holdfast/agents/checker.md'), '---\ndescription: Checks\n---\nCheck it.\n');

  const result = await holdfast(['run', ...server.flags, 'Go']);
  expect(result).toMatchObject({ code: 0, stdout: 'Alone\n', stderr: expect.stringContaining('maxAgents') });
});

const START = { tool: 'bash', input: { command: 'sleep 600', background: true } };
const endings = ({ ledger }) => ledger.tasks.map(({ status, isUnreported = false }) => [status, isUnreported]);

/** Sends a signal to a run once the model has had all of these requests. */
async function signalled(signal, replies, later = []) {
  const server = await serve([...replies, ...later]);
  const place = scratch();
  const run = ['run', ...server.flags, '--session', 's', '--mode', 'bypassPermissions'];
  const { child, done } = place.start([...run, 'Go']);
  child.stdin.end();

  while (server.requests.length < replies.length) await server.nextRequest();
  child.kill(signal);
  return { ...place, ...(await done), requests: server.requests, runAgain: () => place.holdfast(run) };
}

it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('stops a process on %s, so that it is not found lost', async (signal) => {
  const { stderr, stateOf } = await signalled(signal, [START, { isSilent: true }]);

  expect(endings(await stateOf('s'))).toEqual([['cancelled', false]]);
  expect(stderr).toContain('Stopped "sleep 600"');
});

/** The session and its agent each start an agent in the background, and then all three wait for the model. */
function handOn({ messages }) {
  const task = messages.some(({ content }) => content === 'Go') ? 'Outer' : 'Inner';
  const isInnermost = JSON.stringify(messages.find(({ role }) => role === 'user')).includes('Inner');
  if (isInnermost || messages.at(-1).role === 'tool') return { isSilent: true };
  return { tool: 'agent', input: { agent: 'general-purpose', task, background: true } };
}

it('ends agents at any depth on Ctrl-C, as it does the turn, so that the next run calls no model', async () => {
  const { store, requests, runAgain } = await signalled('SIGINT', Array(5).fill(handOn));

  expect((await store.list()).sessions.map(({ status }) => status)).toEqual(['idle', 'idle', 'idle']);
  expect(await runAgain()).toMatchObject({ code: 0, stderr: expect.stringContaining('no unfinished work') });
  expect(requests).toHaveLength(5);
});

it('suspends agents on SIGTERM, as it does the turn, and names both when it takes them up', async () => {
  const later = Array(8).fill({ text: 'Done' });
  const { stderr, runAgain } = await signalled('SIGTERM', Array(5).fill(handOn), later);

  expect(stderr).toMatch(/"Outer" goes on only while.*"Inner" goes on only while/s);
  expect(await runAgain()).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Taking up 1 unfinished turn\.\nTaking up "Outer"/),
  });
});
