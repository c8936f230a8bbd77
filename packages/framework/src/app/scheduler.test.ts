import { createError } from '@holdfast/interface/session';
import { suspend } from '@holdfast/interface/tool';
import { describe, expect, it, vi } from 'vitest';
import { MemorySessionStore } from '../index.js';
import {
  afterCrash,
  calls,
  deferred,
  entriesIn,
  never,
  nextPrompt,
  observeNext,
  stall,
  startApp,
  startSession,
  tool,
} from '../testing/harness.fixture.js';

/** Leaves a turn in each session, cut off in its model call, as a process that closes does. */
async function leaveTurns(store, sessions, appOptions = {}) {
  const { app, model } = startApp(() => ({ hang: true }), { store, ...appOptions });
  for (const options of sessions) await (await app.session(options)).submit('Go', { turnId: 't' });
  await model.waitForRequest(sessions.length);
  await app.close();
  return store;
}

const named = (...ids) => ids.map((sessionId) => ({ sessionId }));
const withTurns = (...ids) => leaveTurns(new MemorySessionStore(), named(...ids));
const statuses = async (store) =>
  Object.fromEntries((await store.list({ limit: 1000 })).sessions.map((each) => [each.sessionId, each.status]));

describe('recover', () => {
  it('takes up a session that was locked, once its holder has gone', async () => {
    const store = await withTurns('s');
    const { writer } = await store.open('s');
    const { app, clock } = startApp(['Done'], { store });

    expect(await app.recover()).toEqual([]);
    await clock.advance(20_000);
    expect(await app.getHealth()).toEqual({ isReady: true, dueCount: 0, lateMs: 0, failures: [] });

    await writer.close();
    await clock.advance(5000);
    expect(await statuses(store)).toEqual({ s: 'idle' });
  });

  it('keeps watching within its filter, with no timer that keeps the process alive', async () => {
    const { app, store, clock } = startApp(() => 'Done');
    expect(await app.recover({ cwd: '/mine' })).toEqual([]);
    expect(clock.pendingTimers()).toEqual([]);

    await leaveTurns(store, [
      { sessionId: 'mine', cwd: '/mine' },
      { sessionId: 'theirs', cwd: '/theirs' },
    ]);
    await clock.advance(5000);

    expect(await statuses(store)).toEqual({ mine: 'idle', theirs: 'running' });
  });

  it('is needed for that: another app looks after only the sessions that it has opened', async () => {
    const { session, store, clock, model } = await startSession(() => 'Done');
    await session.startLoop({ input: 'Tick', schedule: { type: 'once', at: clock.now() + 60_000 } });
    await session.release();
    await leaveTurns(store, named('other'));

    await clock.advance(120_000);

    expect([model.requests.length, await statuses(store)]).toEqual([1, { s: 'idle', other: 'running' }]);
  });

  it.each([
    ['the turn of an attended app', named('s'), { attended: true }],
    ['a session that needs code', [{ sessionId: 's', tools: [tool('own', 'inspect')] }], {}],
  ])('passes over %s, and looks at it once', async (_name, sessions, options) => {
    const { app, store, clock, model } = startApp([]);
    await app.recover();
    await leaveTurns(store, sessions, options);
    const before = await entriesIn(store);
    const open = vi.spyOn(store, 'open');

    for (let look = 0; look < 3; look++) await clock.advance(5000);

    expect([model.requests, await entriesIn(store), open.mock.calls.length]).toEqual([[], before, 1]);
  });

  it("takes up an attended app's turn when it is called", async () => {
    const store = await leaveTurns(new MemorySessionStore(), named('s'), { attended: true });
    expect(await startApp(['Done'], { store }).app.recover()).toEqual(['s']);
  });

  it('is held up by no session that hangs as it opens, and tries that one again', async () => {
    const store = await withTurns('a', 'hung', 'z');
    const onOpen = vi.fn().mockImplementationOnce(never);
    const hooks = { onOpen: ({ sessionId }) => (sessionId === 'hung' ? onOpen() : undefined) };
    const { app, clock, logged } = startApp(() => 'Done', { store, extensions: [{ name: 'slow', hooks }] });

    const recovering = app.recover();
    await clock.advance(0);
    await vi.waitFor(async () => expect(await statuses(store)).toEqual({ a: 'idle', hung: 'running', z: 'idle' }));
    await clock.advance(5000);
    expect((await recovering).sort()).toEqual(['a', 'hung', 'z']);

    await clock.advance(55_000);
    expect(logged.splice(0)).toEqual([
      expect.objectContaining({ message: expect.stringContaining('did not open within 60 s') }),
    ]);
    await clock.advance(1000);
    await vi.waitFor(async () => expect((await statuses(store)).hung).toBe('idle'));
  });

  it('runs a bounded number at once, and the rest as places come free', async () => {
    const ids = Array.from({ length: 140 }, (_, index) => `s${index}`);
    const gate = deferred();
    const { app, store, model } = startApp(() => ({ text: 'Done', until: gate.promise }), {
      store: await withTurns(...ids),
    });

    const recovering = app.recover();
    await model.waitForRequest(128);
    expect([(await app.getHealth()).dueCount, model.requests.length]).toEqual([12, 128]);

    gate.resolve();
    expect(await recovering).toHaveLength(140);
    await vi.waitFor(async () => expect((await store.list({ status: 'running' })).sessions).toEqual([]));
  });

  it('goes on watching when the store cannot be listed, and says that it is not ready', async () => {
    const store = await withTurns('s');
    const { app, clock, logged } = startApp(['Done'], { store });
    const list = vi.spyOn(store, 'list').mockRejectedValue(createError('store_failed', 'The store is away.'));

    await expect(app.recover()).rejects.toMatchObject({ code: 'store_failed' });
    for (let look = 0; look < 5; look++) await clock.advance(5000);
    expect(await app.getHealth()).toMatchObject({
      isReady: false,
      failures: [{ attempts: 6, error: { code: 'store_failed' } }],
    });
    expect(logged.splice(0)).toHaveLength(1);

    list.mockRestore();
    await clock.advance(5000);
    await vi.waitFor(async () => expect(await statuses(store)).toEqual({ s: 'idle' }));
    expect((await app.getHealth()).isReady).toBe(true);
  });

  it('shows what keeps failing and how late it is, and reports it seldom', async () => {
    const store = await withTurns('first', 'second');
    const configure = vi.fn(({ sessionId }) => Promise.reject(new Error(`No settings for ${sessionId}`)));
    const { app, clock, logged } = startApp(() => 'Done', { store, configure });

    expect(await app.recover()).toEqual([]);
    await clock.advance(600_000);

    const { failures, ...health } = await app.getHealth();
    expect(health).toEqual({ isReady: true, dueCount: 2, lateMs: 600_000 });
    expect(failures.map(({ sessionId, attempts }) => [sessionId, attempts]).sort()).toEqual([
      ['first', 10],
      ['second', 10],
    ]);
    expect(logged.splice(0).length).toBeLessThanOrEqual(4);

    configure.mockReturnValue(undefined);
    await clock.advance(300_000);
    await vi.waitFor(async () => expect(await statuses(store)).toEqual({ first: 'idle', second: 'idle' }));
  });
});

it('keeps a wake-up when an opening by a caller fails', async () => {
  const { app, session, clock } = await startSession(['Tick']);
  await session.startLoop({ input: 'Go', schedule: { type: 'once', at: clock.now() + 1000 } });
  await session.release();

  await expect(app.session({ sessionId: 's', modelId: 'none' })).rejects.toMatchObject({ code: 'invalid_argument' });
  const { event } = await observeNext(app, 's', 'turn_end');
  await clock.advance(1000);

  expect((await event).outcome.response).toBe('Tick');
});

it('keeps a wake-up when a deletion fails', async () => {
  const { app, session, store, clock, model } = await startSession(['Tick']);
  await session.startLoop({ input: 'Go', schedule: { type: 'once', at: clock.now() + 60_000 } });
  vi.spyOn(store, 'delete').mockRejectedValueOnce(createError('store_failed', 'The store is away.'));

  await expect(app.deleteSession('s')).rejects.toMatchObject({ code: 'store_failed' });
  await clock.advance(60_000);

  expect(model.requests).toHaveLength(1);
});

it.each([
  [['a'], true],
  [['a', 'b', 'c'], false],
])('is not ready when the store fails to open %j, and a minute later that is %s', async (ids, isReadyLater) => {
  const { app, store, clock } = startApp([], { store: await withTurns(...ids), onError: () => {} });
  vi.spyOn(store, 'open').mockRejectedValue(createError('store_failed', 'The store is away.'));

  await app.recover();
  expect((await app.getHealth()).isReady).toBe(false);

  await clock.advance(60_000);
  expect((await app.getHealth()).isReady).toBe(isReadyLater);
});

describe('runUntilIdle', () => {
  it("keeps the app's own wake-ups that are outside its filter", async () => {
    const { app, session, clock, model } = await startSession(['Tick']);
    await session.startLoop({ input: 'Go', schedule: { type: 'once', at: clock.now() + 1000 } });
    await session.release();

    expect((await app.runUntilIdle({ owner: 'other' })).nextWakeAt).toBe(clock.now() + 1000);
    await clock.advance(1000);
    expect(model.requests).toEqual([]);

    await app.runUntilIdle({ owner: 'other' });
    expect(model.requests).toHaveLength(1);
  });

  it('comes back later each time for a session that keeps failing', async () => {
    const configure = () => Promise.reject(new Error('No settings'));
    const { app, clock } = startApp([], { store: await withTurns('s'), configure, onError: () => {} });
    const waits = [];

    for (let run = 0; run < 4; run++) {
      waits.push((await app.runUntilIdle()).nextWakeAt - clock.now());
      await clock.advance(waits.at(-1));
    }

    expect(waits).toEqual([250, 500, 1000, 2000]);
  });

  it('starts nothing after its deadline, also if the store was slow to open', async () => {
    const { app, store, clock, model } = startApp([], { store: await withTurns('s') });
    const { entered, gate } = stall(store, 'open');

    const running = app.runUntilIdle({ deadline: clock.now() + 1000 });
    await entered;
    await clock.advance(1000);
    expect((await running).isIdle).toBe(false);

    gate.resolve();
    await clock.advance(60_000);
    expect([model.requests, (await store.open('s')).status]).toEqual([[], 'valid']);
  });

  it('runs what is due, says when to come back, and leaves no timer', async () => {
    const nap = tool('nap', 'inspect', (_input, { now }) => suspend({ type: 'time', until: now() + 9000 }), {
      resume: () => 'Awake',
    });
    const { app, store, clock } = startApp([calls('nap'), 'Done'], { store: await withTurns('s'), tools: [nap] });

    expect(await app.runUntilIdle({ deadline: clock.now() + 5000 })).toEqual({
      isIdle: true,
      nextWakeAt: clock.now() + 9000,
    });
    expect(clock.pendingTimers()).toEqual([]);

    await clock.advance(9000);
    expect(await statuses(store)).toEqual({ s: 'running' });
    expect(await app.runUntilIdle()).toEqual({ isIdle: true, nextWakeAt: null });
    expect(await statuses(store)).toEqual({ s: 'idle' });
  });

  it('suspends at the deadline, however often, and no crash is counted', async () => {
    const hang = { hang: true };
    const { app, store, clock, model } = startApp([hang, hang, hang, hang, 'Done'], { store: await withTurns('s') });

    for (let run = 1; run <= 4; run++) {
      const running = app.runUntilIdle({ deadline: clock.now() + 1000 });
      await model.waitForRequest(run);
      await clock.advance(1000);
      expect(await running).toEqual({ isIdle: false, nextWakeAt: clock.now() });
    }

    await app.runUntilIdle();
    expect((await entriesIn(store)).at(-1).outcome).toMatchObject({ response: 'Done' });
  });

  it('waits for a turn that was submitted here, but not for a person', async () => {
    const { app, session, store } = await startSession([calls('pay')], { tools: [tool('pay', 'execute')] });
    await session.submit('Go');

    expect(await app.runUntilIdle()).toEqual({ isIdle: true, nextWakeAt: null });
    expect(await statuses(store)).toEqual({ s: 'waiting' });
  });

  it('does not wait for a turn whose context a restart has lost', async () => {
    const store = await leaveTurns(new MemorySessionStore(), [{ sessionId: 's', context: { user: 'ann' } }]);
    const { app } = startApp([], { store });
    await app.session({ sessionId: 's', context: { user: 'bo' } });

    expect(await app.runUntilIdle()).toEqual({ isIdle: true, nextWakeAt: null });
  });

  it('says to come back soon for a session that is locked', async () => {
    const { app, store, clock } = startApp([], { store: await withTurns('s') });
    await store.open('s');

    expect(await app.runUntilIdle()).toEqual({ isIdle: true, nextWakeAt: clock.now() + 250 });
  });

  it('refuses a duration for a deadline', async () => {
    await expect(startApp([]).app.runUntilIdle({ deadline: 25_000 })).rejects.toThrow('Date.now() + 25000');
  });
});

it('lists what each session is doing, and filters by it', async () => {
  const { app, session, store } = await startSession([calls('pay'), new Error('Broken'), 'Done'], {
    tools: [tool('pay', 'execute')],
  });
  const idsWith = async (status) => (await app.listSessions({ status })).sessions.map(({ sessionId }) => sessionId);
  expect(await idsWith('idle')).toEqual(['s']);

  const turn = await session.submit('Go');
  const { promptId } = await nextPrompt(session);
  expect([await idsWith('waiting'), await idsWith('idle')]).toEqual([['s'], []]);

  await session.resolvePermission(promptId, 'allow');
  await expect(turn.completed).rejects.toThrow('Broken');
  expect(await statuses(await afterCrash(store))).toEqual({ s: 'failed' });

  await session.send('Again');
  expect(await idsWith('idle')).toEqual(['s']);
});

it.each([
  ['throws', () => JSON.parse('{')],
  ['rejects', () => Promise.reject(new Error('Broken'))],
])('goes on when the logger %s, and tells the console', async (_name, broken) => {
  const console = vi
    .spyOn(globalThis.console, 'error')
    .mockImplementation(() => {})
    .mockClear();
  const logger = { debug: broken, warn: broken, error: broken };
  const { session } = await startSession(['Done'], { logger, activeTools: ['missing'] });
  session.on('turn_start', () => Promise.reject(new Error('Listener')));

  expect((await session.send('Go')).response).toBe('Done');
  expect(console.mock.calls.map(([first, second]) => second?.message ?? first)).toEqual([
    expect.stringContaining('activeTools'),
    'Listener',
  ]);
});
