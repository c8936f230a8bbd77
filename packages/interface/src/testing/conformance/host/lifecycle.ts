import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertNotRun, linesOf } from './outcomes.js';
import type { IHostCase } from './scene.js';

/** The cases for `ISessionLifecycle`. */
export const lifecycleCases: IHostCase[] = [
  {
    name: 'a new session has what it was created with, and is idle and empty',
    async run({ create, clock }): Promise<void> {
      const { session } = await create({ sessionId: 'a.b-1', name: 'First', cwd: '/project', metadata: { team: [1] } });
      const { name, cwd, metadata, createdAt } = session.getInfo();
      const { messages, queue, prompts, isRunning, isStreaming, model } = session.getState();

      assertEqual([session.getSessionId(), session.getCwd()], ['a.b-1', '/project'], 'the id and the folder');
      assertEqual([name, cwd, metadata, createdAt], ['First', '/project', { team: [1] }, clock.now()], 'the info');
      assertEqual([messages, queue, prompts, isRunning, isStreaming], [[], [], [], false, false], 'the state');
      assertEqual(model?.id, 'scripted', 'the model');
    },
  },
  {
    name: 'rename and setCwd show at once, and to whoever opens the session later',
    async run({ create, open }): Promise<void> {
      const { session, sessionId } = await create({ cwd: '/before' });

      await session.rename('Refunds');
      assertEqual(session.getInfo().name, 'Refunds', 'the name once rename has resolved');
      await session.setCwd('/after');
      assertEqual(session.getCwd(), '/after', 'the folder once setCwd has resolved');

      await session.release();
      const { name, cwd } = (await open(sessionId)).session.getInfo();
      assertEqual([name, cwd], ['Refunds', '/after'], 'the name and the folder after opening again');
    },
  },
  {
    name: 'a blank name or folder is refused, and changes nothing',
    async run({ create }): Promise<void> {
      const { session } = await create({ name: 'Kept' });
      const before = session.getState();

      await assertRejects(session.rename('  '), 'invalid_argument', 'a blank name');
      await assertRejects(session.setCwd(''), 'invalid_argument', 'an empty folder');
      assertEqual(session.getState(), before, 'the state');
    },
  },
  {
    name: 'getState shows the running turn and its reply, also to a client that joins late',
    async run({ create, open }): Promise<void> {
      const first = await create();
      const { turnId } = await first.hold();
      const state = (await open(first.sessionId)).session.getState();

      assertEqual([state.isRunning, state.isStreaming], [true, true], 'isRunning and isStreaming');
      assertEqual([state.turn?.turnId, state.reply?.text], [turnId, 'Holding'], 'the turn and its reply');
      assertEqual(state, first.session.getState(), "the late client's state");
    },
  },
  {
    name: 'release lets go of the handle, and the turn goes on',
    async run({ create, open, release }): Promise<void> {
      const { session, sessionId, hold } = await create();
      const { turnId, completed } = await hold();

      await session.release();
      await session[Symbol.asyncDispose]();
      await assertRejects(completed, 'session_closed', "a released session's turn handle");
      await assertRejects(session.rename('Late'), 'session_closed', 'an operation after release');

      const later = await open(sessionId);
      assert(later.session.isRunning(), 'the turn to be running still');
      release();

      const { stopReason, response } = await (await later.session.getTurn(turnId)).completed;
      assertEqual([stopReason, response], ['completed', 'Holding'], "the turn's result");
    },
  },
  {
    name: 'shutdown aborts the turn and cancels the queue, and the session opens again',
    async run({ create, open }): Promise<void> {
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
  },
];
