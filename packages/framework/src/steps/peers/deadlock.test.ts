import { suspend } from '@holdfast/interface/tool';
import { expect, it } from 'vitest';
import { backgroundWork } from '../../index.js';
import { deferred, entriesIn, lastText, startApp, tool } from '../../testing/harness.fixture.js';

/** "Ask b" waits for a turn of session b. Anything else is answered at once. */
function start(gate = Promise.resolve()) {
  const ask = tool(
    'ask',
    'inspect',
    ({ to }) => gate.then(() => suspend({ type: 'turn', sessionId: to, input: 'Hello' })),
    {
      resume: (_input, { outcome }) => outcome.response,
    },
  );
  const script = (request) => {
    const [verb, to] = lastText(request).split(/\s/);
    if (verb === 'Delegate') return { calls: [{ toolName: 'agent', input: { agent: 'worker', task: `Ask ${to}` } }] };
    if (verb === 'Race') {
      const start = { toolName: 'agent', input: { agent: 'worker', task: `Ask ${to}`, background: true } };
      return { calls: [start, start] };
    }
    if (verb === 'Task') return { calls: [{ toolName: 'wait_tasks', input: { mode: 'any' } }] };
    return verb === 'Ask' ? { calls: [{ toolName: 'ask', input: { to } }] } : `Saw ${lastText(request)}`;
  };
  const agents = [{ name: 'worker', description: 'Works', instructions: 'Work.' }];
  return startApp(script, { tools: [ask], extensions: [backgroundWork({ agents })] });
}

async function askInTurn(pairs) {
  const gate = deferred();
  const { app, store } = start(gate.promise);
  const sessions = {};
  for (const sessionId of new Set(pairs.flat())) sessions[sessionId] = await app.session({ sessionId });

  const turns = await Promise.all(pairs.map(([from, to]) => sessions[from].submit(`Ask ${to}`)));
  gate.resolve();
  const results = await Promise.all(turns.map((turn) => turn.completed));
  return { store, warnings: results.flatMap((result) => result.warnings ?? []) };
}

it.each([
  ['two', ['ab', 'ba']],
  ['three', ['ab', 'bc', 'ca']],
])('ends the wait of %s sessions for each other, and says so', async (_count, pairs) => {
  const { warnings } = await askInTurn(pairs.map((pair) => [...pair]));
  expect(warnings[0]).toEqual({
    code: 'deadlock',
    message: expect.stringMatching(/wait for each other.*: (\w) → .* → \1\./),
  });
});

it('leaves a chain of waits alone', async () => {
  expect((await askInTurn(['ab', 'bc', 'dc'].map((pair) => [...pair]))).warnings).toEqual([]);
});

it('ends the wait of a subagent for the parent that waits for it', async () => {
  const { app, store } = start();
  const result = await (await app.session({ sessionId: 's' })).send('Delegate s');

  expect(result.response).toContain('wait for each other');
  expect((await entriesIn(store)).some((entry) => entry.type === 'task_end')).toBe(true);
});

it('ends a wait for any of two subagents, when both wait for their parent', async () => {
  const { app } = start();
  const result = await (await app.session({ sessionId: 's' })).send('Race s');

  expect(result.response).toContain('wait for each other');
});
