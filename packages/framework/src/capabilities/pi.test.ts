import { THINKING_LEVELS } from '@holdfast/interface/model';
import { createSessionBinder } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { expect, it } from 'vitest';
import { calls, nextEvent, resultsIn, startApp, startSession, tool } from '../testing/harness.fixture.js';

async function talkAtLength(session) {
  for (const word of ['one ', 'two ', 'three ']) await session.send(word.repeat(500));
}

it('prompt is send: it takes attachments, and gives messages, an abort or an error', async () => {
  const { session, model } = await startSession(['A cat', { hang: true }, new Error('Down')], {
    info: { mediaTypes: ['image/*'] },
  });
  const attachments = [{ mediaType: 'image/png', data: new Uint8Array([1, 2, 3]) }];

  expect((await session.send('Look', { attachments })).messages).toMatchObject([
    { role: 'user' },
    { role: 'assistant' },
  ]);
  expect(model.requests[0].messages[0].content[1]).toMatchObject({ type: 'file', size: 3 });

  const aborted = session.send('Again');
  await model.waitForRequest(2);
  await session.abort();
  expect((await aborted).stopReason).toBe('aborted');
  await expect(session.send('Once more')).rejects.toMatchObject({ code: 'model_failed' });
});

it('send takes autoCompact', async () => {
  const { session } = await startSession(() => 'Short', { info: { contextWindow: 10_000 }, compactAt: 0.2 });

  for (const word of ['one ', 'two ', 'six ', 'ten ']) await session.send(word.repeat(800), { autoCompact: false });
  expect(session.getStats().compactionCount).toBe(0);

  await session.send('More');
  expect(session.getStats().compactionCount).toBe(1);
});

it('subscribe hears turns, tools and compactions start and end', async () => {
  const { session, events } = await startSession((_request, index) => (index === 2 ? calls('look') : 'Short'), {
    tools: [tool('look', 'inspect')],
  });
  await talkAtLength(session);
  await session.compact();

  const types = events
    .map(({ type }) => type)
    .filter((type) => /^((turn|tool)_(start|end)|compact(_start)?)$/.test(type));
  expect(types.slice(-6)).toEqual(['turn_start', 'tool_start', 'tool_end', 'turn_end', 'compact_start', 'compact']);
});

it('executeBash adds its output to the conversation, and starts no turn', async () => {
  const shell = { run: async ({ command }) => ({ output: `ran ${command}`, exitCode: 0, timedOut: false }) };
  const { session, model } = await startSession(['Seen'], { extensions: [{ name: 'shell', shell }] });

  expect(await session.executeBash('ls', 'List the files')).toMatchObject({ output: 'ran ls', exitCode: 0 });
  expect([session.isRunning(), model.requests]).toEqual([false, []]);

  await session.send('Well?');
  expect(JSON.stringify(model.requests[0].messages)).toContain('ran ls');
});

it('compact takes targetTokens, and gives the summary and the tokens before and after', async () => {
  const { session } = await startSession(() => 'Short');
  await talkAtLength(session);
  const { summary, tokensBefore, tokensAfter } = await session.compact({ targetTokens: 200 });

  expect(summary).toBe('Short');
  expect(tokensBefore).toBeGreaterThan(1000);
  expect(tokensAfter).toBeLessThanOrEqual(200);
});

it('switchSession is on a binding', async () => {
  const { app } = await startSession([]);
  await app.session({ sessionId: 'other' });
  const binding = await createSessionBinder(app).bind('s');

  await binding.switchSession('other');
  expect(binding.session.getSessionId()).toBe('other');
});

it('getState has the messages, the model, the thinking level and whether it is streaming', async () => {
  const { session } = await startSession([{ text: 'So', hang: true }], { thinkingLevel: 'low' });
  await Promise.all([nextEvent(session, 'text_delta'), session.submit('Hi')]);

  expect(session.getState()).toMatchObject({
    messages: [{ role: 'user' }],
    model: { id: 'scripted' },
    thinkingLevel: 'low',
    isStreaming: true,
  });
});

it('getStats counts messages, tokens and compactions', async () => {
  const { session } = await startSession([{ text: 'A', usage: { inputTokens: 10, outputTokens: 2 } }]);
  await session.send('Hi');

  expect(session.getStats()).toMatchObject({ messageCount: 2, tokenCount: 12, compactionCount: 0 });
});

it('cycles through its models, and sends each thinking level', async () => {
  const models = ['big', 'small'].map((id) => createScriptedModel(() => id, { id }));
  const { session } = await startSession([], { models });

  expect((await session.cycleModel()).id).toBe('small');
  for (const level of THINKING_LEVELS) {
    await session.setThinkingLevel(level);
    await session.send('Hi');
  }

  expect(models[1].requests.map(({ thinkingLevel }) => thinkingLevel).join(' ')).toBe(
    'off minimal low medium high xhigh',
  );
  expect((await session.cycleModel()).id).toBe('big');
});

it('takes cwd, tools and activeTools, and setActiveTools changes what is offered', async () => {
  const { app, model } = startApp([calls('where'), 'A', 'B']);
  const tools = [tool('where', 'inspect', (_input, { cwd }) => cwd), tool('spare', 'inspect')];
  const session = await app.session({ cwd: '/project', tools, activeTools: ['where'] });

  expect(resultsIn(await session.send('One'))).toEqual([['ok', '/project']]);
  await session.setActiveTools(['spare']);
  await session.send('Two');

  expect(model.requests.map((request) => request.tools.map(({ name }) => name))).toEqual([
    ['where'],
    ['where'],
    ['spare'],
  ]);
});

it('sessionManager is the store', async () => {
  const { app, session, store } = await startSession(['A']);
  await session.send('One');
  await app.close();

  const reopened = await startApp([], { store }).app.session({ sessionId: 's' });
  expect(reopened.getMessages()).toHaveLength(2);
});
