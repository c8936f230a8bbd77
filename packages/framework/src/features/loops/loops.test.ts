import { createManualClock } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { afterCrash, entriesIn, lastText, nextEvent, startApp, startSession } from '../../testing/harness.fixture.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const firingsIn = async (store) =>
  (await entriesIn(store))
    .filter((entry) => entry.type === 'turn_queued')
    .map((entry) => new Date(entry.at).toISOString());
const loopIn = (request) => /loop "([^"]+)"/.exec(lastText(request))?.[1];

describe('a schedule', () => {
  it('fires while its session is not loaded, up to its iteration limit', async () => {
    const { app, session, store, clock } = await startSession(() => 'OK');
    await session.startLoop({ input: 'Check', schedule: { type: 'interval', everyMs: HOUR }, maxIterations: 3 });
    await session.release();
    await (await store.open('s')).writer.close();

    await clock.advance(5 * HOUR);

    expect(await firingsIn(store)).toEqual(['01', '02', '03'].map((hour) => `2026-01-01T${hour}:00:00.000Z`));
    expect((await app.session({ sessionId: 's' })).listLoops()).toMatchObject([{ status: 'completed', iterations: 3 }]);
  });

  it.each([[{ type: 'interval', everyMs: HOUR }], [{ type: 'cron', expression: '0 * * * *' }]])(
    'that missed ten firings fires once, and then keeps its times: %o',
    async (schedule) => {
      const first = await startSession([]);
      await first.session.startLoop({ input: 'Check', schedule });

      const clock = createManualClock(first.clock.now() + 10.5 * HOUR);
      const { app, store } = startApp(() => 'OK', { store: await afterCrash(first.store), clock });
      await app.recover();
      await clock.advance(HOUR);

      expect(await firingsIn(store)).toEqual(['2026-01-01T10:30:00.000Z', '2026-01-01T11:00:00.000Z']);
    },
  );

  it.each([
    [
      'keeps its local time when clocks go forward',
      '0 9 * * *',
      '2026-03-28',
      ['03-28T08:00', '03-29T07:00', '03-30T07:00'],
    ],
    [
      'fires once for a time that is skipped',
      '30 2 * * *',
      '2026-03-28',
      ['03-28T01:30', '03-29T01:00', '03-30T00:30'],
    ],
    [
      'fires once for a time that comes twice',
      '30 2 * * *',
      '2026-10-24',
      ['10-24T00:30', /10-25T0[01]:30/, '10-26T01:30'],
    ],
  ])('%s', async (_name, expression, day, expected) => {
    const { session, store, clock } = await startSession(() => 'OK', { clock: createManualClock(Date.parse(day)) });
    await session.startLoop({ input: 'Check', schedule: { type: 'cron', expression, timeZone: 'Europe/Berlin' } });

    await clock.advance(3 * DAY);

    expect(await firingsIn(store)).toEqual(expected.map((time) => expect.stringMatching(time)));
  });

  it('keeps one turn waiting however often it fires behind a long one, and expires', async () => {
    const { session, clock } = await startSession([{ hang: true }], { firstByteTimeoutMs: DAY });
    await session.submit('Long');
    await session.startLoop({
      input: 'Check',
      schedule: { type: 'interval', everyMs: MINUTE },
      expiresAt: clock.now() + 5.5 * MINUTE,
    });

    await clock.advance(HOUR);

    expect(session.getQueue()).toMatchObject([{ input: 'Check', source: 'agent-wakeup', driverId: 'agent' }]);
    expect(session.listLoops()).toMatchObject([{ status: 'completed', iterations: 5, result: 'It expired.' }]);
  });

  it.each([
    [{ type: 'cron', expression: '61 * * * *' }, /is not a schedule/],
    [{ type: 'cron', expression: '* * * * * *' }, /five fields/],
    [{ type: 'cron', expression: '0 0 30 2 *' }, /never comes round/],
    [{ type: 'cron', expression: '0 0 * * *', timeZone: 'Mars/Base' }, /Mars\/Base/],
    [{ type: 'interval', everyMs: 1 }, /everyMs/],
  ])('is refused, with nothing stored: %o', async (schedule, message) => {
    const { session } = await startSession([]);

    await expect(session.startLoop({ input: 'Check', schedule })).rejects.toMatchObject({
      code: 'invalid_argument',
      message: expect.stringMatching(message),
    });
    expect(session.listLoops()).toEqual([]);
  });
});

describe('a loop that the model has a say in', () => {
  it('is paced within its bounds', async () => {
    const delays = [1, 10 * MINUTE, DAY];
    const pace = (request) =>
      loopIn(request) && delays.length > 0
        ? { calls: [{ toolName: 'pace_loop', input: { taskId: loopIn(request), delayMs: delays.shift() } }] }
        : 'OK';
    const { session, store, clock } = await startSession(pace);
    const paced = nextEvent(session, 'turn_end');

    await session.executeCommand('/loop Watch the build');
    await paced;
    await clock.advance(90 * MINUTE);

    expect((await firingsIn(store)).map((time) => time.slice(11, 16))).toEqual(['00:00', '00:01', '00:11', '01:11']);
  });

  it('goes on until its goal is met', async () => {
    const finish = (taskId) => ({
      calls: [{ toolName: 'finish_loop', input: { taskId, isMet: true, result: 'Green' } }],
    });
    const { session } = await startSession((request, index) => (index === 2 ? finish(loopIn(request)) : 'Working'));

    await session.executeCommand('/goal Make the tests pass');

    const taskIds = session.listLoops().map((loop) => loop.taskId);
    expect(await session.waitBackgroundTasks({ taskIds })).toMatchObject([
      { status: 'completed', result: 'Green', iterations: 3 },
    ]);
  });

  it('gives a goal up at its limit, or when its turn is aborted', async () => {
    const { session, model } = await startSession((_request, index) => (index < 2 ? 'Working' : { hang: true }));

    const limited = await session.startLoop({ input: 'Win', schedule: { type: 'goal' }, maxIterations: 2 });
    expect(await session.waitBackgroundTasks({ taskIds: [limited.taskId] })).toMatchObject([
      { status: 'failed', iterations: 2 },
    ]);

    await session.startLoop({ input: 'Win', schedule: { type: 'goal' } });
    await model.waitForRequest(3);
    await session.abort();
    expect(session.getState()).toMatchObject({ isRunning: false, tasks: [{}, { status: 'cancelled' }] });
  });
});

it('goes on with a paced loop that format 1 stored, and offers its tools throughout', async () => {
  const { app, store, clock, model } = startApp(() => 'Checked');
  const now = clock.now();
  const tools = [
    { name: 'pace_loop', description: 'Pace', inputSchema: { type: 'object' }, effect: 'inspect', onlyInLoops: true },
  ];
  const schedule = { type: 'paced', minMs: 60_000, maxMs: 90_000 };
  const limits = { iterations: 1, maxIterations: 5, expiresAt: now + 1e9, nextAt: now + 1000 };
  const task = {
    kind: 'scheduled',
    taskId: 'loop',
    description: 'Check',
    status: 'running',
    startedAt: now,
    input: 'Check',
    schedule,
    ...limits,
  };
  const entries = [
    { type: 'setup_change', setup: { tools } },
    { type: 'task_start', task },
  ].map((entry, index) => ({ ...entry, seq: index + 1, at: now }));
  const header = { formatVersion: 1, sessionId: 's', createdAt: now, owner: 'app', metadata: {} };
  await (
    await store.create(header, [{ commit: { seq: 1, id: 'first', at: now, entries, summary: { wakeAt: now + 1000 } } }])
  ).close();

  const stored = await app.session({ sessionId: 's', mode: 'observe' });
  expect(stored.listRuntimeTools()).toMatchObject([{ name: 'pace_loop', isActive: true }]);

  await app.recover();
  await clock.advance(1000);
  expect((await model.waitForRequest(1)).tools.map(({ name }) => name)).toEqual(['finish_loop', 'pace_loop']);
});
