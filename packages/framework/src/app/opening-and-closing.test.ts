import { describe, expect, it, vi } from 'vitest';
import { MemorySessionStore } from '../index.js';
import {
  afterCrash,
  calls,
  commitsOf,
  deferred,
  entriesIn,
  never,
  nextEvent,
  nextPrompt,
  resultsIn,
  startApp,
  startSession,
  tool,
} from '../testing/harness.fixture.js';

const outcomeOf = async (session, turnId) => (await session.getTurn(turnId)).completed;

/** A store that holds a session whose process died with one turn running and one waiting. */
async function crashedStore() {
  const { session, model, store } = await startSession([{ hang: true }]);
  await session.submit('One', { turnId: 'one' });
  await session.submit('Two', { turnId: 'two' });
  await model.waitForRequest();
  return afterCrash(store);
}

describe('opening a session', () => {
  it('continues its work, late enough for the opener to hear all of it', async () => {
    const { session, events } = await startSession(['A', 'B'], { store: await crashedStore() });

    await outcomeOf(session, 'two');

    expect(events.filter((event) => event.type === 'text_delta').map((event) => event.text)).toEqual(['A', 'B']);
  });

  it("ends its work with onRestart: 'interrupt'", async () => {
    const { session } = await startSession([], { store: await crashedStore(), onRestart: 'interrupt' });

    expect((await outcomeOf(session, 'one')).stopReason).toBe('interrupted');
    await expect(outcomeOf(session, 'two')).rejects.toMatchObject({ reason: 'cancelled' });
  });

  it('to observe takes no lock and runs nothing', async () => {
    const { app, store, model, clock } = startApp(['A', 'B'], { store: await crashedStore() });
    const watcher = await app.session({ sessionId: 's', mode: 'observe' });
    await clock.advance(1);

    expect(model.requests).toEqual([]);
    await (await store.open('s')).writer.close();
    await expect(watcher.abort()).rejects.toMatchObject({ code: 'forbidden' });

    expect(await app.recover()).toEqual(['s']);
    expect((await outcomeOf(watcher, 'two')).response).toBe('B');
  });

  it('fails a turn that has crashed its process three times, and the queue moves on', async () => {
    let store = await crashedStore();
    for (const _crash of [2, 3]) {
      await (await startSession([{ hang: true }], { store })).model.waitForRequest();
      store = await afterCrash(store);
    }

    const { session } = await startSession(['B'], { store });

    await expect(outcomeOf(session, 'one')).rejects.toMatchObject({ code: 'turn_crashed' });
    expect((await outcomeOf(session, 'two')).response).toBe('B');
  });

  it('is refused while another app has it, and works once that lets go', async () => {
    const { session, store } = await startSession([]);
    const { app } = startApp([], { store });

    await expect(app.session({ sessionId: 's' })).rejects.toMatchObject({ code: 'session_locked' });
    await session.release();
    expect((await app.session({ sessionId: 's' })).getSessionId()).toBe('s');
  });

  it.each([
    [
      'from another version of the fold',
      ({ state }) => ({ foldVersion: 0, state: { ...state, info: { name: 'Old' } } }),
    ],
    [
      'with a message that makes no sense',
      ({ state }) => {
        const messages = state.branch.messages.with(-1, { id: 'odd', role: 'user', content: [{ type: 'text' }] });
        return { state: { ...state, branch: { ...state.branch, messages } } };
      },
    ],
  ])('ignores a snapshot %s', async (_what, change) => {
    const { app, session, store } = await startSession(() => 'Yes');
    for (let turn = 0; turn < 20; turn++) await session.send('Again');
    const state = session.getState();
    await session.release();

    const { record, writer } = await store.open('s');
    await writer.saveSnapshot({ ...record.snapshot, ...change(record.snapshot) });
    await writer.close();

    expect((await app.session({ sessionId: 's' })).getState()).toEqual(state);
  });

  it.each([
    ['session_corrupt', { type: 'turn_start' }],
    ['session_unsupported', { type: 'from_the_future' }],
    ['session_unsupported', { type: 'settings_change', settings: { fromTheFuture: true } }],
  ])('reports %s for an entry that makes no sense, and writes nothing', async (code, entry) => {
    const store = await crashedStore();
    const seq = (await entriesIn(store)).length + 1;
    const { writer } = await store.open('s');
    await writer.append({ commit: { seq, id: 'odd', at: 0, entries: [{ ...entry, seq, at: 0 }] } });
    await writer.close();
    const commits = await commitsOf(store);

    await expect(startSession([], { store })).rejects.toMatchObject({ code });
    expect(await commitsOf(store)).toEqual(commits);
    expect((await store.open('s')).status).toBe('valid');
  });
});

describe('closing the app', () => {
  it('ends nothing and counts as no crash, however often it happens', async () => {
    const store = new MemorySessionStore();
    for (let deploy = 0; deploy < 4; deploy++) {
      const { app, session, model } = await startSession([{ hang: true }], { store });
      const turn = await session.submit('Go', { turnId: 't' });
      await model.waitForRequest();
      await app.close();

      await expect(turn.completed).rejects.toMatchObject({ code: 'session_suspended' });
      await expect(app.session()).rejects.toMatchObject({ code: 'session_suspended' });
    }

    const { session } = await startSession(['Done'], { store });
    expect((await outcomeOf(session, 't')).response).toBe('Done');
  });

  it.each([
    ['finishes within', 'ok'],
    ['outlasts', 'outcome_unknown'],
  ])('with a tool that %s the grace period', async (_name, status) => {
    const [started, gate] = [deferred(), deferred()];
    const later = vi.fn(() => 'later');
    const tools = [tool('slow', 'modify', () => started.resolve() ?? gate.promise), tool('later', 'modify', later)];
    const options = { tools, permissionMode: 'acceptEdits' };
    const first = await startSession([calls('slow', 'later')], { ...options, graceMs: 5000 });
    await first.session.submit('Go', { turnId: 't' });
    await started.promise;

    const closing = first.app.close();
    await first.clock.advance(status === 'ok' ? 4999 : 5000);
    gate.resolve('slow');
    await closing;
    expect(later).not.toHaveBeenCalled();

    const { session } = await startSession(['Done'], { ...options, store: first.store });
    expect(resultsIn(await outcomeOf(session, 't')).map(([each]) => each)).toEqual([status, 'ok']);
  });

  it('does not wait for a question that was asked inline', async () => {
    const tools = [tool('chat', 'inspect', (_input, { ask }) => ask({ question: 'Name?' }))];
    const { app, session, store } = await startSession([calls('chat')], { tools, graceMs: 5000 });
    await session.submit('Go');
    await nextPrompt(session);

    await app.close();

    expect((await entriesIn(store)).slice(-2).map((entry) => entry.type)).toEqual([
      'prompt_resolved',
      'turn_suspended',
    ]);
  });
});

describe('a session that was given code directly', () => {
  it('goes on after a restart only when it is given code again', async () => {
    const first = startApp([calls('own')]);
    const own = await first.app.session({ sessionId: 's', tools: [tool('own', 'inspect', never, { replay: 'safe' })] });
    const started = nextEvent(own, 'tool_start');
    await own.submit('Go', { turnId: 't' });
    await started;

    const { app, session, clock, model } = await startSession(['Done'], { store: await afterCrash(first.store) });
    await clock.advance(1);
    expect(model.requests).toEqual([]);
    await expect(session.submit('More')).rejects.toMatchObject({ code: 'session_needs_options' });

    await app.session({ sessionId: 's', tools: [tool('own', 'inspect', () => 'back', { replay: 'safe' })] });
    expect(resultsIn(await outcomeOf(session, 't'))).toEqual([['ok', 'back']]);
  });

  it('stays loaded when its handle is released', async () => {
    const { app, store } = startApp([]);

    await (await app.session({ sessionId: 's', context: {} })).release();

    expect((await store.open('s')).status).toBe('locked');
  });
});
