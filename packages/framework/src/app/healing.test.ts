import { createError } from '@holdfast/interface/session';
import { describe, expect, it, vi } from 'vitest';
import { backgroundWork } from '../index.js';
import {
  calls,
  deferred,
  entriesIn,
  lastText,
  never,
  nextEvent,
  resultsIn,
  startApp,
  startSession,
  tool,
  withFaults,
} from '../testing/harness.fixture.js';

const has =
  (type) =>
  ({ commit }) =>
    commit.entries.some((entry) => entry.type === type);
const countOf = async (store, type) => (await entriesIn(store)).filter((entry) => entry.type === type).length;

async function start(script, options = {}) {
  const faults = withFaults();
  const errors = [];
  const started = await startSession(script, {
    store: faults.store,
    onError: (error) => errors.push(error),
    ...options,
  });
  return { ...started, ...faults, errors };
}

describe.each(['refuse', 'store'])('when appends fail (%s)', (fault) => {
  it('tells the caller, calls no model, and goes on by itself once the store works', async () => {
    const { app, session, model, clock, store, fail, mend, errors } = await start(['Done']);

    fail(fault);
    await expect(session.submit('Go', { turnId: 't' })).rejects.toMatchObject({ code: 'outcome_unknown' });
    if (fault === 'refuse') {
      await clock.advance(20_000);
      await expect(session.rename('Other')).rejects.toMatchObject({ code: 'store_failed' });
      expect(await app.getHealth()).toMatchObject({ isReady: false, failures: [{ sessionId: 's' }] });
    }
    expect(model.requests).toEqual([]);

    const ended = nextEvent(session, 'turn_end');
    mend();
    await clock.advance(5000);

    expect((await ended).outcome.response).toBe('Done');
    expect((await session.send('Go', { turnId: 't' })).response).toBe('Done');
    expect([await countOf(store, 'turn_queued'), await countOf(store, 'turn_resumed')]).toEqual([1, 0]);
    expect(await app.getHealth()).toMatchObject({ isReady: true, failures: [] });
    expect(errors[0]).toMatchObject({ code: 'outcome_unknown', message: expect.stringContaining('no space left') });
    expect(errors.length).toBeLessThan(4);
  });

  it('gives a waiting tool the answer whose sender was told that its outcome is unknown', async () => {
    const tools = [tool('confirm', 'inspect', (_input, { ask }) => ask({ question: 'Sure?' }))];
    const { session, clock, fail, mend } = await start([calls('confirm'), 'Done'], { tools });
    const asked = nextEvent(session, 'ask_request');
    const turn = await session.submit('Go');
    const { promptId } = await asked;

    fail(fault);
    await expect(session.resolveAsk(promptId, 'Yes')).rejects.toMatchObject({ code: 'outcome_unknown' });
    mend();
    await clock.advance(5000);

    expect(resultsIn(await turn.completed)).toEqual([['ok', 'Yes']]);
  });
});

describe('an outage', () => {
  it('keeps the queue, the result of a running tool and the turn handles, even with onRestart: interrupt', async () => {
    const gate = deferred();
    const run = vi.fn(() => gate.promise);
    const options = { tools: [tool('pay', 'inspect', run)], onRestart: 'interrupt' };
    const { session, clock, fail, mend } = await start([calls('pay'), 'Paid', 'Next'], options);

    const started = nextEvent(session, 'tool_start');
    const [first, second] = [await session.submit('Pay'), await session.submit('More')];
    await started;

    fail();
    await expect(session.rename('Other')).rejects.toMatchObject({ code: 'outcome_unknown' });
    gate.resolve('Receipt 7');
    await clock.advance(10_000);
    mend();
    await clock.advance(5000);

    expect(resultsIn(await first.completed)).toEqual([['ok', 'Receipt 7']]);
    expect([(await second.completed).response, run.mock.calls.length]).toEqual(['Next', 1]);
  });

  it('starts no tool until its start is stored', async () => {
    const run = vi.fn();
    const { session, clock, fail, mend } = await start([calls('look'), 'Done'], {
      tools: [tool('look', 'inspect', run)],
    });
    fail((write) => (has('tool_start')(write) ? 'refuse' : undefined));

    const turn = await session.submit('Go');
    await clock.waitForTimer(({ delayMs }) => delayMs === 250);
    await clock.advance(10_000);
    expect(run).not.toHaveBeenCalled();

    mend();
    await clock.advance(5000);
    expect([(await turn.completed).response, run.mock.calls.length]).toEqual(['Done', 1]);
  });

  it('calls no model on a commit that it only found in the log', async () => {
    const { session, model, clock, fail } = await start(['Done']);
    fail((write) => (has('turn_queued')(write) ? 'store' : 'refuse'));

    await expect(session.submit('Go')).rejects.toMatchObject({ code: 'outcome_unknown' });
    await clock.advance(60_000);

    expect(model.requests).toEqual([]);
  });

  it('ends at once for a caller who opens the session and retries', async () => {
    const { app, session, clock, fail, mend } = await start(['Done']);
    fail();
    await expect(session.submit('Go', { turnId: 't' })).rejects.toMatchObject({ code: 'outcome_unknown' });
    await clock.waitForTimer();
    mend();

    const again = await app.session({ sessionId: 's' });

    expect((await again.send('Go', { turnId: 't' })).response).toBe('Done');
    expect(again.getStats().turnCount).toBe(1);
  });

  it('gives a process its input once, when that is sent again with the same id', async () => {
    const reading = deferred();
    const shell = { run: ({ input }) => reading.resolve(input.getReader()) ?? never() };
    const { app, session, clock, fail, mend } = await start([], { extensions: [{ name: 'shell', shell }] });
    const { taskId } = await session.startBackgroundTask({ kind: 'process', command: 'cat' });
    const reader = await reading.promise;
    const link = await app.openSession('s');
    const send = (input) => link.call('sendBackgroundTask', { taskId, input }, { requestId: input });

    fail();
    await expect(send('first')).rejects.toMatchObject({ code: 'outcome_unknown' });
    mend();
    await clock.advance(5000);
    await send('first');
    await send('second');

    expect([(await reader.read()).value, (await reader.read()).value]).toEqual(['first', 'second']);
  });

  it('lets an abort stop a running tool', async () => {
    const entered = deferred();
    const tools = [tool('wait', 'inspect', (_input, { signal }) => entered.resolve(signal) ?? never())];
    const { session, clock, fail, mend } = await start([calls('wait')], { tools });
    const turn = await session.submit('Go');
    const signal = await entered.promise;

    fail();
    await expect(session.rename('Other')).rejects.toMatchObject({ code: 'outcome_unknown' });
    await expect(session.abort()).rejects.toMatchObject({ code: 'outcome_unknown' });
    expect(signal.aborted).toBe(true);

    mend();
    await clock.advance(5000);
    expect((await turn.completed).stopReason).toBe('aborted');
  });

  it('does not undo a shutdown', async () => {
    const { app, session, store, clock, model, fail, mend } = await start([{ hang: true }]);
    await session.submit('Go');
    await session.submit('More');
    await model.waitForRequest(1);

    fail();
    await expect(session.shutdown()).rejects.toMatchObject({ code: 'outcome_unknown' });
    await clock.advance(10_000);
    mend();
    await clock.advance(60_000);

    expect([await countOf(store, 'turn_end'), model.requests.length]).toEqual([2, 1]);
    expect((await app.listSessions()).sessions[0].status).toBe('idle');
  });

  it('does not stop a loop that nobody holds', async () => {
    const { session, model, clock, fail, mend } = await start(() => 'Tick');
    await session.startLoop({ input: 'Go', schedule: { type: 'interval', everyMs: 60_000 } });
    await session.release();

    fail();
    await clock.advance(61_000);
    mend();
    await clock.advance(120_000);

    expect(model.requests).toHaveLength(3);
  });

  it('does not leave a parent waiting for a subagent whose append failed', async () => {
    const script = (request) =>
      ({ Go: { calls: [{ toolName: 'agent', input: { agent: 'worker', task: 'Work' } }] }, Work: 'Found' })[
        lastText(request).split('\n')[0]
      ] ?? `Saw ${lastText(request)}`;
    const extensions = [backgroundWork({ agents: [{ name: 'worker', description: 'Works', instructions: 'Work.' }] })];
    const { session, clock, fail, mend } = await start(script, { extensions });
    fail((write, sessionId) => (sessionId !== 's' && has('turn_end')(write) ? 'refuse' : undefined));

    const turn = await session.submit('Go');
    await clock.waitForTimer(({ delayMs }) => delayMs === 250);
    mend();
    await clock.advance(5000);

    expect((await turn.completed).response).toBe('Saw Found');
  });

  it('counts as no crash, however often the app is restarted while the reply does not fit', async () => {
    const { app, session, store, clock, fail, mend } = await start(() => 'Done');
    fail((write) => (has('agent_message')(write) ? 'refuse' : undefined));
    await session.submit('Go', { turnId: 't' });
    await clock.waitForTimer(({ delayMs }) => delayMs === 250);
    await app.close();

    for (let restart = 0; restart < 4; restart++) {
      const next = startApp(() => 'Done', { store, onError: () => {} });
      await next.app.recover();
      await next.clock.waitForTimer(({ delayMs }) => delayMs === 250);
      await next.app.close();
    }

    mend();
    const last = await startApp(['Done'], { store }).app.session({ sessionId: 's' });
    expect((await (await last.getTurn('t')).completed).response).toBe('Done');
  });

  it('gives the session up, and overwrites nothing, if another process has written to it meanwhile', async () => {
    const { session, store, clock, fail, mend } = await start([]);
    const open = vi.spyOn(store, 'open').mockRejectedValue(new Error('the store is away'));
    fail();
    await expect(session.rename('Mine')).rejects.toMatchObject({ code: 'outcome_unknown' });
    await clock.waitForTimer();

    open.mockRestore();
    mend();
    const other = await startApp([], { store }).app.session({ sessionId: 's' });
    await other.rename('Theirs');

    const closed = nextEvent(session, 'closed');
    await clock.advance(250);
    expect((await closed).error.message).toMatch(/another process has changed its log/);
    expect((await store.list()).sessions[0].name).toBe('Theirs');
  });
});

it('fails a turn whose commit the store will never take, without paying for it again and again', async () => {
  const { session, store, clock, model, fail } = await start(() => 'Huge');
  fail((write) => (has('agent_message')(write) ? createError('too_large', 'The commit is too large.') : undefined));

  await expect(session.send('Go')).rejects.toMatchObject({ code: 'outcome_unknown' });
  await clock.advance(60_000);

  expect((await entriesIn(store)).at(-1)).toMatchObject({
    type: 'turn_end',
    outcome: { error: { code: 'turn_crashed' } },
  });
  expect(model.requests).toHaveLength(3);
});

it('gives up a compaction whose summary the store will never take', async () => {
  const { session, store, clock, model, fail } = await start(() => 'Long');
  await session.send('Go');
  fail((write) => (has('compact')(write) ? createError('too_large', 'The commit is too large.') : undefined));

  await expect(session.compact()).rejects.toMatchObject({ code: 'outcome_unknown' });
  await clock.advance(600_000);

  expect([model.requests.length, await countOf(store, 'compact_failed')]).toEqual([2, 1]);
});
