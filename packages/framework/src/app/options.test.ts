import { describe, expect, it } from 'vitest';
import { createApp } from '../index.js';
import { afterCrash, calls, nextPrompt, resultsIn, startApp, startSession, tool } from '../testing/harness.fixture.js';

describe('options', () => {
  it('that are misspelt or of the wrong kind are refused by name', async () => {
    expect(() => createApp({ maxTick: 3 })).toThrow(/maxTick/);
    expect(() => createApp({ model: 'claude' })).toThrow(/model: must be an IModel/);
    expect(() => createApp({ permissions: { deny: ['bash(rm'] } })).toThrow(/"bash\(rm" is not a rule/);
    expect(() => tool('has space', 'inspect')).toThrow(/tool "has space"/);
    await expect(createApp().session({ sessionId: '../up' })).rejects.toMatchObject({ code: 'invalid_argument' });
  });

  it("of the session win over the app's, and those that are JSON are stored", async () => {
    const options = { tools: [tool('a', 'inspect', () => 'app'), tool('b', 'inspect')], maxTicks: 9, sessionId: 'd' };
    const first = startApp(() => calls('a', 'b'), { ...options, instructions: 'App.' });
    const tools = [tool('a', 'inspect', (_input, { context }) => context.user)];
    const session = await first.app.session({
      sessionId: 's',
      tools,
      context: { user: 'kim' },
      maxTicks: 1,
      instructions: 'Own.',
    });

    expect(resultsIn(await session.send('Go')).map(([, text]) => text)).toEqual(['kim', 'b ran']);
    expect(first.model.requests[0].instructions).toBe('App.\n\nOwn.');
    expect((await first.app.session()).getSessionId()).toBe('d');

    const second = await startSession(() => calls('a'), { ...options, store: await afterCrash(first.store) });
    expect(resultsIn(await second.session.send('Go'))).toEqual([['ok', 'app']]);
  });

  it('that are code come from configure at every open', async () => {
    const configure = ({ metadata }) => ({ tools: [tool('who', 'execute', () => metadata.tenant)] });
    const first = startApp([calls('who')], { configure });
    const created = await first.app.session({ sessionId: 's', metadata: { tenant: 'acme' } });
    const { turnId } = await created.submit('Go');
    const { promptId } = await nextPrompt(created);

    const { session } = await startSession(['Done'], { configure, store: await afterCrash(first.store) });
    await session.resolvePermission(promptId, 'allow');

    expect(resultsIn(await (await session.getTurn(turnId)).completed)).toEqual([['ok', 'acme']]);
    expect(() => Object.assign(session.getInfo().metadata, { tenant: 'other' })).toThrow(TypeError);
  });

  it("shut a session down on its own signal, and on the app's only if it has none", async () => {
    const [ofApp, own] = [new AbortController(), new AbortController()];
    const { app } = startApp(() => ({ hang: true }), { signal: ofApp.signal });
    const [plain, special] = [await app.session(), await app.session({ signal: own.signal })];
    const turns = [await plain.submit('Go'), await special.submit('Go')];

    ofApp.abort();
    expect((await turns[0].completed).stopReason).toBe('aborted');
    expect(special.isRunning()).toBe(true);

    own.abort();
    expect((await turns[1].completed).stopReason).toBe('aborted');
  });
});

describe('callbacks', () => {
  it('run for the app and then for the session, with ticks from 1', async () => {
    const told = [];
    const callbacks = (who) => ({
      onTickStart: (tick, turnId) => told.push(`${who} start ${tick} ${turnId}`),
      onTickEnd: (tick, usage) => told.push(`${who} end ${tick} ${usage.modelCalls}`),
      onComplete: (result) => told.push(`${who} ${result.response} ${result.messages.length}`),
      onError: (error) => told.push(`${who} ${error.code}`),
      onEvent: (event) => event.type === 'text_delta' && told.push(`${who} delta`),
    });
    const script = [calls('look'), 'Done', new Error('broken')];
    const { app } = startApp(script, { tools: [tool('look', 'inspect')], ...callbacks('app') });
    const session = await app.session(callbacks('own'));

    await session.send('One', { turnId: 'a' });
    await expect(session.send('Two', { turnId: 'b' })).rejects.toThrow('broken');

    const steps = [
      'start 1 a',
      'end 1 1',
      'start 2 a',
      'delta',
      'end 2 1',
      'Done 4',
      'start 1 b',
      'end 1 undefined',
      'model_failed',
    ];
    expect(told).toEqual(steps.flatMap((step) => [`app ${step}`, `own ${step}`]));
  });

  it('and listeners that throw are reported, and harm nothing', async () => {
    const fail = (message) => () => Promise.reject(new Error(message));
    const { session, logged } = await startSession(['Done'], { onComplete: fail('callback') });
    const heard = [];
    session.on('text_delta', () => JSON.parse('listener'));
    session.on('text_delta', (event) => heard.push(event.text));

    expect((await session.send('Go')).response).toBe('Done');
    expect(heard).toEqual(['Done']);
    expect(logged.splice(0).map((error) => error.message)).toEqual([expect.stringContaining('listener'), 'callback']);
  });
});

it('refuses a misspelt mode, which would otherwise drive', async () => {
  const { app } = startApp([]);
  await app.session({ sessionId: 's' });

  await expect(app.openSession('s', { mode: 'observer' })).rejects.toMatchObject({ code: 'invalid_argument' });
});
