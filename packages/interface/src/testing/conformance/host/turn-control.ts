import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertFields, assertNotRun, pluck } from './assertions.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

/** The cases for `ISessionTurnControl`. */
export const turnControlCases: THostCases = {
  'isRunning, getQueue and getActiveDriverId follow the turns': async ({ create, release }) => {
    const { session, hold } = await create();
    const read = (): unknown[] => [
      session.isRunning(),
      session.getActiveDriverId(),
      pluck(session.getQueue(), 'input'),
    ];

    await hold({ driverId: 'phone' });
    const waiting = await session.submit('next', { driverId: 'laptop' });
    assertEqual(read(), [true, 'phone', ['next']], 'the reads while a turn runs');

    release();
    await waiting.completed;
    assertEqual(read(), [false, undefined, []], 'the reads when all is done');
  },

  'abort keeps the partial text, and the queue moves on': async ({ create }) => {
    const { session, hold } = await create();
    const running = await hold();
    const waiting = await session.submit('next');
    await session.abort();

    assertFields(await running.completed, { stopReason: 'aborted', response: 'Holding' }, "the aborted turn's result");
    assertEqual((await waiting.completed).response, 'Echo: next', "the next turn's response");
  },

  'abort works when the model ignores its signal': async ({ create }) => {
    const { session, waitFor } = await create();
    const { completed } = await session.submit(SAY.hang);
    await waitFor('text_delta');
    await session.abort();

    assert(!session.isRunning(), 'the session to be idle once abort has resolved');
    assertEqual((await completed).stopReason, 'aborted', 'the stopReason');
    assertEqual((await session.send('next')).response, 'Echo: next', "the next turn's response");
  },

  'abort does nothing on an idle session': async ({ create }) => {
    const { session } = await create();
    await session.abort();

    assertEqual((await session.send('next')).stopReason, 'completed', "the next turn's stopReason");
  },

  'abort with a turnId stops only that turn': async ({ create }) => {
    const { session, hold } = await create();
    const ended = await session.send('done');
    const running = await hold();
    const waiting = await session.submit('never');

    await session.abort({ turnId: ended.turnId });
    await session.abort({ turnId: waiting.turnId });
    assertEqual(session.getState().turn?.turnId, running.turnId, 'the running turn');
    await assertNotRun(waiting, 'cancelled');

    await session.abort({ turnId: running.turnId });
    assertEqual((await running.completed).stopReason, 'aborted', 'the stopReason');
  },

  'stop aborts, starts nothing, and gives back the queue and the steering': async ({ create }) => {
    const { session, hold } = await create();
    const running = await hold();
    const waiting = await session.submit('commit and push');
    await session.inject('and tag it');

    const notRunning = await session.stop({ turnId: waiting.turnId });
    assertEqual(notRunning, { withdrawn: [] }, 'stopping a turn that is not running');
    assert(session.isRunning(), 'the running turn to go on');

    const { withdrawn } = await session.stop({ turnId: running.turnId });
    assertEqual(pluck(withdrawn, 'input'), ['commit and push', 'and tag it'], 'what was withdrawn');
    assertEqual([session.isRunning(), session.getQueue()], [false, []], 'the reads after stop');
    assertEqual((await running.completed).stopReason, 'aborted', 'the stopReason');
    await assertNotRun(waiting, 'cancelled');
  },

  'updateTurn changes the text of a waiting turn': async ({ create, release }) => {
    const { session, hold } = await create();
    await hold();
    const { turnId, completed } = await session.submit('draft');

    await session.updateTurn(turnId, 'final');
    assertEqual(session.getQueue()[0]?.input, 'final', "the waiting turn's text");
    release();
    assertEqual((await completed).response, 'Echo: final', 'the response');
  },

  'cancelTurn takes one waiting turn and cancelQueue the rest, and the running turn goes on': async ({
    create,
    release,
  }) => {
    const { session, hold } = await create();
    const running = await hold();
    const [one, two, three] = [await session.submit('1'), await session.submit('2'), await session.submit('3')];

    await session.cancelTurn(two.turnId);
    assertEqual(pluck(session.getQueue(), 'input'), ['1', '3'], 'the queue after cancelTurn');
    await session.cancelQueue();
    assertEqual(session.getQueue(), [], 'the queue after cancelQueue');

    for (const turn of [one, two, three]) await assertNotRun(turn, 'cancelled');
    release();
    assertEqual((await running.completed).stopReason, 'completed', "the running turn's stopReason");
  },

  'a turn that has started or is unknown cannot be updated or cancelled': async ({ create }) => {
    const { session, hold } = await create();
    const { turnId } = await hold();

    await assertRejects(session.updateTurn(turnId, 'late'), 'turn_started', 'updating a running turn');
    await assertRejects(session.cancelTurn(turnId), 'turn_started', 'cancelling a running turn');
    await assertRejects(session.updateTurn('unknown', 'text'), 'turn_not_found', 'updating an unknown turn');
    await assertRejects(session.cancelTurn('unknown'), 'turn_not_found', 'cancelling an unknown turn');
  },
};
