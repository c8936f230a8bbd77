import { textOf } from '@holdfast/interface/model';
import { expect, it } from 'vitest';
import { calls, deferred, lastText, resultsIn, startSession, tool } from '../testing/harness.fixture.js';

it('has on and off, and extensions emit events of their own', async () => {
  const ring = tool('ring', 'inspect', (_input, { emit }) => emit('rang', { times: 1 }));
  const { session } = await startSession([calls('ring'), 'Rung', 'Unheard'], {
    extensions: [{ name: 'bell', tools: [ring] }],
  });
  const heard = [];
  const onMessage = ({ text }) => heard.push(text);
  session.on('tool_start', ({ toolName }) => heard.push(toolName));
  session.on('extension_event', ({ extension, name, data }) => heard.push([extension, name, data]));
  session.on('agent_message', onMessage);

  await session.send('One');
  session.off('agent_message', onMessage);
  await session.send('Two');

  expect(heard).toEqual(['', 'ring', ['bell', 'rang', { times: 1 }], 'Rung']);
});

it('queues a send when busy, and has inject, abort and shutdown', async () => {
  const gate = deferred();
  const { session, model } = await startSession([{ text: 'A', until: gate.promise }, { hang: true }, 'Next']);
  const [first, second] = [session.send('One'), session.send('Two')];

  await model.waitForRequest();
  await session.inject('Also this');
  gate.resolve();
  expect(lastText(await model.waitForRequest(2))).toContain('Also this');

  await session.abort();
  expect([(await first).stopReason, (await second).response]).toEqual(['aborted', 'Next']);

  await session.shutdown();
  await expect(session.send('Three')).rejects.toMatchObject({ code: 'session_closed' });
});

it('has maxTicks, a context for tools, and a hook that blocks a turn', async () => {
  const hooks = { beforeTurn: ({ input }) => (input === 'Secret' ? { block: 'not allowed' } : {}) };
  const { session } = await startSession(() => calls('who'), {
    maxTicks: 1,
    context: { tenant: 'acme' },
    tools: [tool('who', 'inspect', (_input, { context }) => context.tenant)],
    extensions: [{ name: 'guard', hooks }],
  });

  const result = await session.send('Go');
  expect([result.stopReason, resultsIn(result)]).toEqual(['max_ticks', [['ok', 'acme']]]);
  await expect(session.send('Secret')).rejects.toMatchObject({
    code: 'turn_blocked',
    details: { reason: 'not allowed' },
  });
});

it('reads the state, the messages, the usage and the model', async () => {
  const { session } = await startSession([{ text: 'A', usage: { inputTokens: 10, outputTokens: 2 } }]);
  const { messages } = await session.send('Hi');

  expect(session.getState()).toMatchObject({ isRunning: false, messages });
  expect(session.getMessages()).toEqual(messages);
  expect(session.getUsage()).toMatchObject({ inputTokens: 10, outputTokens: 2 });
  expect(session.getActiveModel().id).toBe('scripted');
});

it('counts turns and ticks', async () => {
  const { session } = await startSession([calls('look'), 'Seen'], { tools: [tool('look', 'inspect')] });
  await session.send('Hi');

  expect(session.getStats()).toMatchObject({ turnCount: 1, tickCount: 2 });
});

it('loads the JSON of getMessages, provider data included, only when idle and empty', async () => {
  const { app, session, model } = await startSession([{ thinking: 'Hm', text: 'A' }, { hang: true }]);
  await session.send('One');
  const snapshot = JSON.parse(JSON.stringify(session.getMessages()));
  await expect(session.loadHistory(snapshot)).rejects.toMatchObject({ code: 'wrong_state' });

  const copy = await app.session({ sessionId: 'copy' });
  await copy.loadHistory(snapshot);
  await copy.submit('Two');

  expect((await model.waitForRequest(2)).messages[1].content[0].providerData).toEqual({
    signature: expect.any(String),
  });
  await expect(copy.loadHistory(snapshot)).rejects.toMatchObject({ code: 'session_busy' });
});

it('revises and approves a plan, each in a turn, and only in plan mode', async () => {
  const { session, model } = await startSession(['Plan B', 'Done'], { permissionMode: 'plan' });

  expect((await session.revisePlan('Cheaper')).response).toBe('Plan B');
  expect(session.getPermissionMode()).toBe('plan');
  expect((await session.approvePlan('Be quick')).response).toBe('Done');
  expect(model.requests.map(lastText).join()).toMatch(/Cheaper.*Be quick/s);

  await expect(session.approvePlan()).rejects.toMatchObject({ code: 'wrong_state' });
  await expect(session.revisePlan('Again')).rejects.toMatchObject({ code: 'wrong_state' });
});

it('forks at a checkpoint into a session that outlives its origin', async () => {
  const { app, session } = await startSession(['A', 'B', 'C']);
  await session.send('One');
  const { turnId } = await session.send('Two');

  const fork = await session.fork({ name: 'Other way', at: turnId });
  await app.deleteSession('s');
  await fork.send('Three');

  expect(fork.getInfo().name).toBe('Other way');
  expect(fork.getMessages().map(textOf)).toEqual(['One', 'A', 'Three', 'C']);
});

it('sends every event to the logger while it is verbose', async () => {
  const { session, events, logged } = await startSession(['A', 'B']);
  session.setVerbose(true);
  await session.send('One');
  expect([session.isVerbose(), logged.splice(0)]).toEqual([true, events]);

  session.setVerbose(false);
  await session.send('Two');
  expect([session.isVerbose(), logged]).toEqual([false, []]);
});
