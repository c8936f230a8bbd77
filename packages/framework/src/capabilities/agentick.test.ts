import { expect, it } from 'vitest';
import { z } from 'zod';
import { createSkillRegistry, knob } from '../index.js';
import { calls, resultsIn, startApp, tool } from '../testing/harness.fixture.js';

it("calls the app's callbacks and then the session's, with ticks from 1", async () => {
  const told = [];
  const callbacks = (who) => ({
    onEvent: ({ type }) => type === 'turn_start' && told.push(`${who} event`),
    onTickStart: (tick, turnId) => told.push(`${who} start ${tick} ${turnId}`),
    onTickEnd: (tick, usage) => told.push(`${who} end ${tick} ${usage.outputTokens}`),
    onComplete: ({ response }) => told.push(`${who} complete ${response}`),
    onError: ({ code }) => told.push(`${who} error ${code}`),
  });
  const { app } = startApp(
    [{ text: 'A', usage: { inputTokens: 9, outputTokens: 2 } }, new Error('Down')],
    callbacks('app'),
  );
  const session = await app.session(callbacks('session'));

  await session.send('One', { turnId: 't' });
  expect(told).toEqual(
    ['event', 'start 1 t', 'end 1 2', 'complete A'].flatMap((what) => [`app ${what}`, `session ${what}`]),
  );

  await expect(session.send('Two')).rejects.toThrow('Down');
  expect(told.slice(-2)).toEqual(['app error model_failed', 'session error model_failed']);
});

it("lets the session's sessionId, signal and maxTicks win over the app's", async () => {
  const [ofApp, ofSession] = [new AbortController(), new AbortController()];
  const { app } = startApp(() => calls('look'), {
    sessionId: 'default',
    signal: ofApp.signal,
    maxTicks: 1,
    tools: [tool('look', 'inspect')],
  });
  expect((await app.session()).getSessionId()).toBe('default');

  const session = await app.session({ sessionId: 'own', signal: ofSession.signal, maxTicks: 2 });
  ofApp.abort();
  await session.send('Go');
  expect([session.getSessionId(), session.getStats().tickCount]).toEqual(['own', 2]);

  ofSession.abort();
  await expect(session.send('Again')).rejects.toMatchObject({ code: 'session_closed' });
});

it("merges tools, and the session's wins a clash", async () => {
  const { app } = startApp([calls('kept', 'both'), 'Done'], {
    tools: [tool('kept', 'inspect'), tool('both', 'inspect')],
  });
  const session = await app.session({ tools: [tool('both', 'inspect', () => 'own')] });

  expect(resultsIn(await session.send('Go')).sort()).toEqual([
    ['ok', 'kept ran'],
    ['ok', 'own'],
  ]);
});

it('freezes metadata at creation, and lists by it', async () => {
  const { app } = startApp([]);
  await app.session({ sessionId: 'a', metadata: { team: 'red' } });
  await app.session({ sessionId: 'b', metadata: { team: 'blue' } });

  const { metadata } = (await app.session({ sessionId: 'a', metadata: { team: 'blue' } })).getInfo();
  expect([metadata, Object.isFrozen(metadata)]).toEqual([{ team: 'red' }, true]);
  expect((await app.listSessions({ metadata: { team: 'red' } })).sessions).toMatchObject([{ sessionId: 'a' }]);
});

it('stores the link to a parent', async () => {
  const { app } = startApp([]);
  await app.session({ sessionId: 'parent' });
  const child = await app.session({ sessionId: 'child', parentSessionId: 'parent' });

  expect(child.getInfo().parentSessionId).toBe('parent');
  expect((await app.listSessions({ parentSessionId: 'parent' })).sessions).toMatchObject([{ sessionId: 'child' }]);
});

it('notifyParent: gives the parent one turn, although it is not open', async () => {
  const { app, model } = startApp(['Noted']);
  await (await app.session({ sessionId: 'parent' })).release();
  const child = await app.session({ sessionId: 'child', parentSessionId: 'parent' });

  const { turnId } = await child.notifyParent('Done');
  await model.waitForRequest();

  const parent = await app.session({ sessionId: 'parent' });
  expect((await (await parent.getTurn(turnId)).completed).response).toBe('Noted');
  expect(parent.getStats().turnCount).toBe(1);
});

it('runs a skill from the registry, with arguments and an output schema', async () => {
  const { app, model } = startApp(['{"score":4}']);
  const skillRegistry = createSkillRegistry([
    { name: 'rate', description: 'Rate it', instructions: (args) => `Give ${args} a score` },
  ]);
  const session = await app.session({ skillRegistry });

  const { output } = await session.skill('rate', { args: 'the soup', outputSchema: z.object({ score: z.number() }) });
  expect(output).toEqual({ score: 4 });
  expect(JSON.stringify(model.requests[0].messages)).toContain('Give the soup a score');
  await expect(session.skill('unheard-of')).rejects.toMatchObject({ code: 'invalid_argument' });
});

it.each([
  [undefined, []],
  ['lightweight', ['request', 'reply']],
  ['full', ['request', 'reply', 'state', 'timing']],
])('with recording %s keeps %j', async (recording, kept) => {
  const session = await startApp(['A']).app.session({ recording });
  await session.send('Hi');
  const { ticks } = await session.getRecording();

  expect(ticks.flatMap((tick) => ['request', 'reply', 'state', 'timing'].filter((part) => tick[part]))).toEqual(kept);
});

it("sends turn, tick and state events to the app's emitter, only with devTools", async () => {
  const { app } = startApp(['A', 'B']);
  const seen = [];
  app.devTools.subscribe((event) => seen.push(event));

  await (await app.session()).send('Unwatched');
  expect(seen).toEqual([]);

  const session = await app.session({ devTools: true });
  await session.send('Watched');
  expect(seen.flatMap(({ event }) => event?.type ?? [])).toEqual([
    'turn_queued',
    'turn_start',
    'tick_start',
    'tick_end',
    'turn_end',
  ]);
  expect(seen.at(-1)).toEqual({ type: 'state', sessionId: session.getSessionId(), state: session.getState() });
});

it('lets the model see a knob and set it', async () => {
  const tone = knob('plain', { name: 'tone', description: 'How to write', options: ['plain', 'formal'] });
  const { app, model } = startApp([{ calls: [{ toolName: 'set_tone', input: { value: 'formal' } }] }, 'Indeed']);
  const session = await app.session({ extensions: [tone] });
  await session.send('Be formal');

  expect(model.requests[0].tools).toMatchObject([
    {
      description: expect.stringContaining('It is "plain"'),
      inputSchema: { properties: { value: { enum: ['plain', 'formal'] } } },
    },
  ]);
  expect(session.getValue(tone)).toBe('formal');
});
