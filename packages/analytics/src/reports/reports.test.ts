import { createError } from '@holdfast/interface/session';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { createUsageReporter, reportStoreUsage, reportUsage } from '../index.js';
import {
  afterCrash,
  calls,
  logOf,
  never,
  next,
  overloaded,
  start,
  tool,
  USAGE,
  withSubagents,
} from '../scene.fixture.js';

const HOUR = 3_600_000;
const NO_TIME = { modelMs: 0, toolMs: 0, waitingMs: 0, otherMs: 0, offlineMs: 0 };

const reportOf = async (store, options) => reportUsage(await logOf(store), options);
const column = (rows, read) => rows.map((row) => [row.key, read(row)]);
const callsBy = (rows) => column(rows, (row) => row.usage.modelCalls).filter(([, count]) => count);
const after = (clock, ms, value) => () => new Promise((resolve) => clock.setTimer(() => resolve(value), ms));

async function pass(clock, ms) {
  await clock.waitForTimer((timer) => timer.delayMs === ms);
  await clock.advance(ms);
}

describe('usage', () => {
  it('equals getUsage after every step of a life with a retry, an abort, a summary and a rewind', async () => {
    const long = { text: 'word '.repeat(500), usage: USAGE };
    const script = [overloaded(), long, { text: 'Half', hang: true }, long, 'Summary', 'Again'];
    const { session, store, clock } = await start(script);
    const steps = [
      () => Promise.all([session.send('One', { driverId: 'ada' }), pass(clock, 700)]),
      () => Promise.all([session.send('Two'), next(session, 'text_delta').then(() => session.abort())]),
      () => session.send('Three'),
      () => session.compact({ targetTokens: 700 }),
      async () => session.rewind((await session.listCheckpoints())[0].checkpointId),
      () => session.send('Four'),
    ];

    for (const step of steps) {
      await step();
      expect((await reportOf(store)).total.usage).toEqual(session.getUsage());
    }

    const { total, byModel, byDriver } = await reportOf(store);
    expect(total).toMatchObject({ turns: 4, retries: 1, compactions: 1, usage: { modelCalls: 5, isPartial: true } });
    expect(callsBy(byModel)).toEqual([['acme/big', 5]]);
    expect(callsBy(byDriver)).toEqual([
      ['ada', 1],
      ['owner', 3],
      [null, 1],
    ]);
  });

  it('leaves out what is unknown, and takes the hit rate from the calls that report one', async () => {
    const script = [
      { text: 'a', usage: USAGE },
      { text: 'b', usage: { ...USAGE, cacheReadTokens: 80 } },
    ];
    const { session, store } = await start(script, { info: { id: 'free' } });

    await session.send('One');
    const { total } = await reportOf(store);
    expect(total.usage).toStrictEqual({ ...USAGE, modelCalls: 1 });
    expect(total).not.toHaveProperty('cacheHitRate');

    await session.send('Two');
    expect((await reportOf(store)).total.cacheHitRate).toBe(0.8);
  });

  it('is the same from live events that overlap the log', async () => {
    const { session, store } = await start(['One', 'Two']);
    const reporter = createUsageReporter();
    await session.send('One');

    for (const entry of [...(await logOf(store)), ...(await logOf(store))]) reporter.add(entry);
    expect(reporter.report().total.turns).toBe(1);
    session.subscribe(reporter.add);
    await session.send('Two');

    expect(reporter.report()).toEqual(await reportOf(store));
  });

  it.each([{ timeZone: 'Mars/Base' }, { since: '2026-02-30' }, { since: '2026-02-02', until: '2026-02-01' }])(
    'refuses %j',
    (options) => {
      expect(() => reportUsage([], options)).toThrow(expect.objectContaining({ code: 'invalid_argument' }));
    },
  );
});

describe('time', () => {
  it('is split between model, tools and waiting, with parallel calls counted once', async () => {
    const clock = createManualClock();
    const tools = [
      tool('fast', after(clock, 100, 'ok')),
      tool('slow', after(clock, 300, 'ok')),
      tool('pay', undefined, 'execute'),
    ];
    const script = [overloaded(), after(clock, 50, calls('fast', 'slow', 'pay')), 'Done'];
    const { session, store } = await start(script, { clock, tools });
    const asked = next(session, 'permission_request');

    await clock.advance(HOUR);
    const turn = session.send('Go');
    for (const ms of [700, 50, 300]) await pass(clock, ms);
    const { promptId } = await asked;
    await clock.advance(5000);
    await session.resolvePermission(promptId, 'deny');
    await turn;

    const { total, byTool } = await reportOf(store);
    expect(total.time).toEqual({ ...NO_TIME, modelMs: 50, toolMs: 300, waitingMs: 5700 });
    expect(byTool).toEqual([
      { toolName: 'fast', calls: 1, statuses: { ok: 1 }, runMs: 100, shareMs: 50 },
      { toolName: 'pay', calls: 1, statuses: { denied: 1 }, runMs: 0, shareMs: 0 },
      { toolName: 'slow', calls: 1, statuses: { ok: 1 }, runMs: 300, shareMs: 250 },
    ]);
  });

  it.each([
    ['a crash', {}],
    ['a crash that ends the turn', { onRestart: 'interrupt' }],
    ['a close', {}],
  ])('is not work after %s', async (ending, options) => {
    const tools = [tool('stuck', never)];
    const first = await start([calls('stuck')], { tools });
    const started = next(first.session, 'tool_start');
    const { turnId } = await first.session.submit('Go');
    await started;

    const store = ending === 'a close' ? first.store : await afterCrash(first.store);
    await first.app.close();
    const clock = createManualClock(first.clock.now() + HOUR);
    const { session } = await start(['Done'], { store, clock, tools, instructions: 'Changed.', ...options });
    await (await session.getTurn(turnId)).completed;

    expect((await reportOf(store)).total.time).toEqual({ ...NO_TIME, offlineMs: HOUR });
  });

  it('goes to the model that took it, after a fallback and in a summary', async () => {
    const clock = createManualClock();
    const fallbackModel = createScriptedModel([after(clock, 20, 'word '.repeat(500))], { id: 'spare' });
    const script = [after(clock, 10, overloaded()), 'word '.repeat(500), after(clock, 40, 'Summary')];
    const { session, store } = await start(script, { clock, fallbackModel, maxRetries: 0 });

    await Promise.all([session.send('One'), pass(clock, 10).then(() => pass(clock, 20))]);
    await session.send('Two');
    await Promise.all([session.compact({ targetTokens: 700 }), pass(clock, 40)]);

    expect(column((await reportOf(store)).byModel, (row) => row.time.modelMs)).toEqual([
      ['acme/big', 50],
      ['spare', 20],
      [null, 0],
    ]);
  });

  it("is cut at the zone's midnights, also on a day of 23 hours", async () => {
    const clock = createManualClock(Date.parse('2026-03-07T23:00:00-05:00'));
    const tools = [tool('ask', (_input, context) => context.ask({ question: 'Well?' }))];
    const { session, store } = await start([calls('ask'), 'Done'], { clock, tools });
    const [asked, turn] = [next(session, 'ask_request'), session.send('Go')];

    const { promptId } = await asked;
    await clock.advance(26 * HOUR);
    await session.resolveAsk(promptId, 'Yes');
    await turn;

    const timeZone = 'America/New_York';
    expect(column((await reportOf(store, { timeZone })).byDay, (row) => row.time.waitingMs / HOUR)).toEqual([
      ['2026-03-07', 1],
      ['2026-03-08', 23],
      ['2026-03-09', 2],
    ]);
    expect((await reportOf(store, { timeZone, since: '2026-03-09' })).total).toMatchObject({
      usage: { modelCalls: 1 },
      time: { ...NO_TIME, waitingMs: 2 * HOUR },
    });
  });
});

describe('a store with subagents', () => {
  async function delegated() {
    const { session, store, app } = await start(...withSubagents());
    await session.send('Go');
    const [usage, [{ sessionId: childId }]] = [session.getUsage(), session.listBackgroundTasks()];
    await app.close();
    return { store, childId, usage: { ...usage, cost: expect.closeTo(usage.cost, 12) } };
  }

  it.each([undefined, ['s', 's']])(
    'counts each call once, under its own model, for sessions %j',
    async (sessionIds) => {
      const { store, usage } = await delegated();
      const report = await reportStoreUsage(store, { sessionIds });

      expect(report.total.usage).toEqual(usage);
      expect((await reportOf(store)).total.usage).toEqual(usage);
      expect(callsBy(report.byModel)).toEqual([
        ['acme/big', 2],
        ['acme/child', 2],
        ['acme/grandchild', 1],
      ]);
    },
  );

  it('keeps the total when a session in the middle has been deleted', async () => {
    const { store, usage, childId } = await delegated();
    await store.delete(childId);

    expect(await reportStoreUsage(store)).toMatchObject({ total: { usage }, skipped: [] });
  });

  it('names a session that is damaged half-way, and keeps the total', async () => {
    const { store, usage, childId } = await delegated();
    const damaged = {
      list: (query) => store.list(query),
      load: (id) => store.load(id),
      async *readCommits(id) {
        yield* store.readCommits(id);
        if (id === childId) throw createError('session_corrupt', 'Damaged.');
      },
    };

    expect(await reportStoreUsage(damaged)).toMatchObject({ total: { usage }, skipped: [{ sessionId: childId }] });
    await expect(reportStoreUsage(damaged, { sessionIds: [childId] })).rejects.toThrow('Damaged.');
  });
});
