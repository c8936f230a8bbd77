import { createManualClock } from '@holdfast/interface/session/testing';
import { describe, expect, test } from 'vitest';
import { accept, call, connect, createDouble, scene, WAYS } from './client.fixture.js';

const refund = (order) => call('refund', { order });

function deferred() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

describe.each(WAYS)('%s', (way) => {
  test('a session is started, continued once for each turn id, listed and read', async () => {
    const { host, model } = createDouble(['One', 'Two\n## User']);
    const { client, use } = await connect(way, host);
    expect(client.getNegotiatedProtocolVersion()).toContain(way.slice(-4));

    const { sessionId, ...first } = await use('start_session', { prompt: 'Hi', name: 'Greeting' });
    expect(first).toMatchObject({ status: 'ended', stopReason: 'completed', response: 'One' });

    const again = { sessionId, prompt: 'More', turnId: 'mine' };
    const second = await use('continue_session', again);
    expect(await use('continue_session', again)).toEqual(second);
    expect(await use('continue_session', { sessionId })).toEqual(second);
    expect(model.requests).toHaveLength(2);

    const [{ transcript: uri }] = (await use('list_sessions', { search: 'greet' })).sessions;
    expect((await client.listResources()).resources).toMatchObject([{ uri, title: 'Greeting' }]);
    expect((await client.readResource({ uri })).contents[0].text).toContain('> More\n\n## Agent\n\n> Two\n> ## User');
    await expect(client.readResource({ uri: 'holdfast://sessions/missing' })).rejects.toThrow('not found');
  });

  test('listed sessions have a status, which filters', async () => {
    const { use } = await connect(way, scene(['Done']).app);
    const { sessionId } = await use('start_session', { prompt: 'Hi' });

    expect((await use('list_sessions', { status: 'idle' })).sessions).toMatchObject([{ sessionId, status: 'idle' }]);
    expect((await use('list_sessions', { status: 'running' })).sessions).toEqual([]);
  });

  test("the client's user allows, denies and answers in forms, and progress only grows", async () => {
    const { app, model, ran } = scene([refund(1), refund(2), refund(3), call('ask'), 'Done']);
    const answers = [
      accept({ answer: 'allow' }),
      accept({ answer: 'deny', reason: 'Too much' }),
      { action: 'decline' },
      accept({ answer: 'blue' }),
    ];
    const forms = [];
    const { use } = await connect(way, app, { onForm: (form) => answers[forms.push(form) - 1] });

    const steps = [];
    const result = await use('start_session', { prompt: 'Go' }, { onprogress: (step) => steps.push(step) });

    expect(result.response).toBe('Done');
    expect(ran).toEqual([1, 'blue']);
    expect(forms[0].message).toContain('"order": 1');
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain('Too much');
    expect((await app.listSessions()).sessions).toHaveLength(1);

    // The 2026 client adds steps of its own between the requests of one call.
    const counts = steps
      .filter(({ message }) => way.endsWith('2025') || !/input/i.test(message))
      .map(({ progress }) => progress);
    expect(counts.length).toBeGreaterThan(4);
    expect(counts).toEqual([...new Set(counts)].sort((first, second) => first - second));
  });

  test('a closed form leaves the request open, and a turn with many approvals takes more than one call', async () => {
    const { host, model } = createDouble([...Array.from({ length: 12 }, (_, order) => refund(order)), 'Done']);
    let forms = 0;
    const { use } = await connect(way, host, {
      onForm: () => (forms++ === 0 ? { action: 'cancel' } : accept({ answer: 'allow' })),
    });

    const { sessionId, status } = await use('start_session', { prompt: 'Go' });
    expect([status, model.requests.length]).toEqual(['waiting', 1]);
    expect((await use('continue_session', { sessionId })).status).toBe('waiting');
    expect((await use('continue_session', { sessionId })).response).toBe('Done');
    expect(
      model.requests.at(-1).messages.filter((message) => JSON.stringify(message).includes('Ran refund.')),
    ).toHaveLength(12);
  });

  test('cancelling a call aborts its turn', async () => {
    const asked = deferred();
    const { host } = createDouble([{ hang: true }]);
    const { use } = await connect(way, host);

    const stop = new AbortController();
    const result = use('start_session', { prompt: 'Go' }, { signal: stop.signal, onprogress: asked.resolve });
    await asked.promise;
    stop.abort();

    await expect(result).rejects.toThrow();
    const [{ sessionId }] = (await host.listSessions()).sessions;
    await expect
      .poll(() => host.control(sessionId).getEntries().at(-1).outcome?.stopReason, { timeout: 10_000 })
      .toBe('aborted');
  });

  test('cancelling a call while its form is open allows nothing, and the next call asks again', async () => {
    const { app, ran } = scene([refund(1), 'Done']);
    const [stop, late] = [new AbortController(), deferred()];
    function onForm() {
      if (stop.signal.aborted) return { action: 'decline' };

      stop.abort();
      return late.promise;
    }
    const { use } = await connect(way, app, { onForm });

    const cancelled = use('start_session', { prompt: 'Go' }, { signal: stop.signal });
    stop.signal.addEventListener('abort', () => late.resolve(accept({ answer: 'allow' })));
    await expect(cancelled).rejects.toThrow();

    const [{ sessionId }] = (await use('list_sessions')).sessions;
    expect((await use('continue_session', { sessionId })).response).toBe('Done');
    expect(ran).toEqual([]);
  });

  test('a server that stops ends no turn', async () => {
    const [asked, held, ended] = [deferred(), deferred(), deferred()];
    const { app } = scene([{ text: 'Late', until: held.promise }], { onComplete: ended.resolve });
    const { client, use, stop } = await connect(way, app);

    const abandoned = Promise.allSettled([use('start_session', { prompt: 'Go' }, { onprogress: asked.resolve })]);
    await asked.promise;
    await stop();
    await client.close();
    await abandoned;

    held.resolve();
    expect((await ended.promise).stopReason).toBe('completed');
  });
});

test('the calling model can deny and answer, and cannot allow', async () => {
  const { app, ran } = scene([refund(1), call('ask'), 'Done']);
  const { use } = await connect('stdio 2025', app);
  const { sessionId, prompts, next } = await use('start_session', { prompt: 'Go' });
  const answer = ({ promptId }, value) => use('answer_prompt', { sessionId, promptId, answer: value });
  expect(next).toContain('Only a person');

  for (const value of ['allow', 'allow-session'])
    expect((await answer(prompts[0], value)).failure).toContain('forbidden');
  expect((await use('start_session', { prompt: 'Go', permissionMode: 'bypassPermissions' })).failure).toContain(
    'permissionMode',
  );

  const [question] = (await answer(prompts[0], 'deny')).prompts;
  expect((await answer(prompts[0], 'deny')).failure).toContain('prompt_settled');
  expect((await answer(question, 'green')).failure).toContain('invalid_argument');
  expect((await answer(question, 'red')).response).toBe('Done');
  expect(ran).toEqual(['red']);
});

test('a slash command is only text', async () => {
  const { app } = scene(['No']);
  const { use } = await connect('stdio 2025', app);
  const { sessionId, response } = await use('start_session', { prompt: '/mode bypassPermissions' });

  expect([response, (await app.session({ sessionId })).getPermissionMode()]).toEqual(['No', 'default']);
});

test('the operator can let the calling model allow', async () => {
  const { app, ran } = scene([refund(1), 'Done']);
  const { use } = await connect('stdio 2025', app, { allowModelApproval: true });
  const { sessionId, prompts } = await use('start_session', { prompt: 'Go' });

  await use('answer_prompt', { sessionId, promptId: prompts[0].promptId, answer: 'allow' });
  expect(ran).toEqual([1]);
});

test('a long call has a heartbeat and returns "running", and aborting stops the turn and the queue', async () => {
  const clock = createManualClock();
  const { app } = scene([{ hang: true }], { maxQueue: 1 });
  const { use } = await connect('stdio 2025', app, { clock });

  const [asked, beaten] = [deferred(), deferred()];
  const onprogress = ({ message }) => (message === 'Still working' ? beaten : asked).resolve();
  const result = use('start_session', { prompt: 'Go' }, { onprogress });
  await asked.promise;
  await use('list_sessions');
  await clock.advance(15_000);
  await beaten.promise;
  await clock.advance(35_000);

  const { sessionId, turnId, status } = await result;
  expect(status).toBe('running');

  const queued = await (await app.session({ sessionId })).submit('Later');
  expect((await use('continue_session', { sessionId, prompt: 'More' })).failure).toContain('the queue is full');
  expect((await use('abort_session', { sessionId })).stoppedTurnIds).toEqual([turnId, queued.turnId]);
  expect((await use('continue_session', { sessionId, turnId })).stopReason).toBe('aborted');
});

test('a failed turn names its session, and bad input creates none', async () => {
  const { app } = scene([new Error('No credit')]);
  const { use } = await connect('stdio 2026', app);

  expect((await use('start_session', { prompt: ' ' })).failure).toContain('blank');
  expect((await use('continue_session', { sessionId: 'missing', prompt: 'Hi' })).failure).toContain(
    'session_not_found',
  );
  expect((await app.listSessions()).sessions).toEqual([]);

  const { failure } = await use('start_session', { prompt: 'Go' });
  expect(JSON.parse(failure)).toMatchObject({ sessionId: expect.any(String), error: { code: 'model_failed' } });
});
