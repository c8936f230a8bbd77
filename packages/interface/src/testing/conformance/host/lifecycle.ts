import type { TSessionStatus } from '../../../session/ports/listing.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertFields, assertNotRun, linesOf, resultOf } from './assertions.js';
import type { THostCases } from './context.js';

/** The cases for `ISessionLifecycle`. */
export const lifecycleCases: THostCases = {
  'a new session has what it was created with, and is idle and empty': async ({ create, clock }) => {
    const info = { name: 'First', cwd: '/project', metadata: { team: [1] } };
    const { session } = await create({ sessionId: 'a.b-1', ...structuredClone(info) });
    const state = session.getState();

    assertEqual([session.getSessionId(), session.getCwd()], ['a.b-1', '/project'], 'the id and the folder');
    assertFields(session.getInfo(), { ...info, createdAt: clock.now() }, 'the info');
    assertFields(state, { messages: [], queue: [], prompts: [], isRunning: false, isStreaming: false }, 'the state');
    assertEqual(state.model?.id, 'scripted', 'the model');
  },

  'rename and setCwd show at once, and to whoever opens the session later': async ({ create, open }) => {
    const { session, sessionId } = await create({ cwd: '/before' });

    await session.rename('Refunds');
    assertEqual(session.getInfo().name, 'Refunds', 'the name once rename has resolved');
    await session.setCwd('/after');
    assertEqual(session.getCwd(), '/after', 'the folder once setCwd has resolved');

    await session.release();
    const later = await open(sessionId);
    assertFields(later.session.getInfo(), { name: 'Refunds', cwd: '/after' }, 'the info after opening again');
  },

  'a blank name or folder is refused, and changes nothing': async ({ create }) => {
    const { session } = await create({ name: 'Kept' });
    const before = session.getState();

    await assertRejects(session.rename('  '), 'invalid_argument', 'a blank name');
    await assertRejects(session.setCwd(''), 'invalid_argument', 'an empty folder');
    assertEqual(session.getState(), before, 'the state');
  },

  'getState shows the running turn and its reply, also to a client that joins late': async ({ create, open }) => {
    const first = await create();
    const { turnId } = await first.hold();
    const state = (await open(first.sessionId)).session.getState();

    assertFields(state, { isRunning: true, isStreaming: true }, 'the state');
    assertEqual([state.turn?.turnId, state.reply?.text], [turnId, 'Holding'], 'the turn and its reply');
    assertEqual(state, first.session.getState(), "the late client's state");
  },

  'release lets go of the handle, and the turn goes on': async ({ create, open, release }) => {
    const { session, sessionId, hold } = await create();
    const { turnId, completed } = await hold();

    await session.release();
    await session[Symbol.asyncDispose]();
    await assertRejects(completed, 'session_closed', "a released session's turn handle");
    await assertRejects(session.rename('Late'), 'session_closed', 'an operation after release');

    const later = await open(sessionId);
    assert(later.session.isRunning(), 'the turn to be running still');
    release();

    const result = await resultOf(later.session, turnId);
    assertFields(result, { stopReason: 'completed', response: 'Holding' }, "the turn's result");
  },

  'queued turns run with nobody driving, and the listing says what goes on': async ({
    create,
    open,
    release,
    host,
  }) => {
    const { session, sessionId, hold } = await create();
    const watcher = await open(sessionId, { mode: 'observe' });
    const countOf = async (status: TSessionStatus): Promise<number> =>
      (await host.listSessions({ status })).sessions.length;

    await hold();
    await session.submit('next');
    assertEqual([await countOf('running'), await countOf('idle')], [1, 0], 'the running and the idle sessions');

    await session.release();
    release();
    await watcher.until(() => watcher.eventsOf('turn_end')[1]);
    assertEqual(
      [await countOf('running'), await countOf('idle')],
      [0, 1],
      'the running and the idle sessions afterwards',
    );
  },

  'shutdown aborts the turn and cancels the queue, and the session opens again': async ({ create, open }) => {
    const { session, sessionId, hold } = await create();
    const running = await hold();
    const waiting = await session.submit('never');

    await session.shutdown();
    assertEqual((await running.completed).stopReason, 'aborted', "the running turn's stopReason");
    await assertNotRun(waiting, 'cancelled');

    const later = (await open(sessionId)).session;
    await later.send('again');
    const expected = ['user: hold', 'assistant: Holding', 'user: again', 'assistant: Echo: again'];
    assertEqual(linesOf(later.getMessages()), expected, 'the conversation');
  },
};
