import { z } from 'zod';
import { LIMITS } from '../../../base/limits.js';
import { OWNER_DRIVER_ID } from '../../../session/log/messages.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertNotRun, assertRefused, callStatusesOf, linesOf, pluck, resultOf } from './assertions.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

const outputSchema = z.object({ count: z.int() });

/** The cases for `ISessionTurnSubmission`. */
export const turnSubmissionCases: THostCases = {
  "send gives the response and the turn's own messages": async ({ create }) => {
    const { session } = await create();
    await session.send('one');
    const { response, stopReason, messages } = await session.send('two');

    assertEqual([response, stopReason], ['Echo: two', 'completed'], 'the result');
    assertEqual(linesOf(messages), ['user: two', 'assistant: Echo: two'], "the turn's messages");
  },

  'text of any script, with any line ending, arrives intact': async ({ create }) => {
    const { session } = await create();
    const text = `a\r\nb\n\ndata: c\u2028\u2029\u0000"\\ 日本語 ${'👩‍🚀'.repeat(10_000)}`;

    assert((await session.send(text)).response === `Echo: ${text}`, 'the text to come back unchanged');
  },

  'submit resolves before the turn runs, and turns run one at a time, in order': async ({ create, model, release }) => {
    const { session, hold } = await create();
    await hold();
    await session.submit('second');
    const last = await session.submit('third');

    assertEqual(model.requests.length, 1, 'the requests made while the first turn runs');
    release();
    await last.completed;

    const said = linesOf(session.getMessages()).filter((line) => line.startsWith('user'));
    assertEqual(said, ['user: hold', 'user: second', 'user: third'], 'the order of the turns');
  },

  'the same turnId gives the same turn, whether it is running, waiting or ended': async ({
    create,
    model,
    release,
  }) => {
    const { session, hold } = await create();
    await hold({ turnId: 'first' });
    await Promise.all([session.submit('once', { turnId: 'second' }), session.submit('once', { turnId: 'second' })]);

    const running = await session.submit('ignored', { turnId: 'first' });
    const waiting = await session.submit('ignored', { turnId: 'second' });
    release();

    assertEqual((await running.completed).response, 'Holding', "the running turn's response");
    const result = await waiting.completed;
    assertEqual(result.response, 'Echo: once', "the waiting turn's response");
    assertEqual(await session.send('ignored', { turnId: 'second' }), result, "the ended turn's result");
    assertEqual(model.requests.length, 2, 'the number of requests');
  },

  'a turn keeps its source and its driver': async ({ create }) => {
    const { session, eventsOf } = await create();
    await session.send('one');
    await session.send('two', { source: 'external', driverId: 'webhook' });

    const origins = eventsOf('turn_start').map(({ source, driverId }) => `${source} ${driverId}`);
    assertEqual(origins, [`user ${OWNER_DRIVER_ID}`, 'external webhook'], 'the origins of the turns');
  },

  'a waiting turn is replaced only by one with the same coalesceKey': async ({ create }) => {
    const { session, hold } = await create();
    await hold({ coalesceKey: 'a' });
    const replaced = await session.submit('old', { coalesceKey: 'a' });
    await session.submit('other', { coalesceKey: 'b' });
    await session.submit('new', { coalesceKey: 'a' });

    await assertNotRun(replaced, 'coalesced');
    assertEqual(pluck(session.getQueue(), 'input').sort(), ['new', 'other'], 'the waiting turns');
    assert(session.isRunning(), 'the running turn to be left alone');
  },

  'a full queue drops the newcomer, whose id can be submitted again': {
    settings: { maxQueue: 1 },
    run: async ({ create, release }) => {
      const { session, hold } = await create();
      await hold();
      const kept = await session.submit('kept');
      await assertNotRun(await session.submit('late', { turnId: 'late' }), 'dropped');

      release();
      await kept.completed;
      assertEqual((await session.send('late', { turnId: 'late' })).response, 'Echo: late', 'the second try');
    },
  },

  'a turn that fails or is blocked rejects with its code, and the next one runs': async ({ create }) => {
    const { session } = await create();

    await assertRejects(session.send(SAY.fail), 'model_failed', 'a turn whose model fails');
    await assertRejects(session.send(SAY.blocked), 'turn_blocked', 'a turn that a hook blocks');
    assertEqual((await session.send('next')).response, 'Echo: next', "the next turn's response");
  },

  'a tool that throws or does not exist gives the model an error, and the turn goes on': async ({ create }) => {
    const { session } = await create();
    const thrown = await session.send(SAY.call('explode'));
    const unknown = await session.send(SAY.call('missing'));

    assertEqual([thrown, unknown].flatMap(callStatusesOf), ['error', 'error'], 'what became of the calls');
    assert(thrown.response.includes('It blew up'), 'the model to be told what the tool threw');
  },

  'maxTicks ends a turn': async ({ create, model }) => {
    const { session } = await create();
    const { stopReason } = await session.send(SAY.call('look'), { maxTicks: 1 });

    assertEqual([stopReason, model.requests.length], ['max_ticks', 1], 'the stopReason and the number of requests');
  },

  'a signal cancels a waiting turn and aborts a running one': async ({ create }) => {
    const { session, hold } = await create();
    const [first, second] = [new AbortController(), new AbortController()];
    const running = await hold({ signal: first.signal });
    const waiting = await session.submit('never', { signal: second.signal });

    second.abort();
    await assertNotRun(waiting, 'cancelled');
    assert(session.isRunning(), 'the running turn to be left alone');

    first.abort();
    assertEqual((await running.completed).stopReason, 'aborted', 'the stopReason');
  },

  'blank, oversized or malformed input is refused, and nothing is stored': async ({ create }) => {
    const { session, eventsOf } = await create();
    const attachments = [{ mediaType: 'image/png', data: 'not base64' }];

    await assertRejects(session.submit(' \n'), 'invalid_argument', 'blank input');
    await assertRejects(session.submit('x'.repeat(LIMITS.inputLength + 1)), 'too_large', 'oversized input');
    await assertRejects(session.submit('look', { attachments }), 'invalid_argument', 'a malformed attachment');
    assertEqual(eventsOf('turn_queued').length, 0, 'the number of stored turns');
  },

  'inject gives a turn that was about to end one more tick': async ({ create, release }) => {
    const { session, hold } = await create();
    const { turnId, completed } = await hold();

    assertEqual((await session.inject('also this')).turnId, turnId, 'the turn that was steered');
    release();

    const expected = ['user: hold', 'assistant: Holding', 'user: also this', 'assistant: Echo: also this'];
    assertEqual(linesOf((await completed).messages), expected, "the turn's messages");
  },

  'injected text that an aborted turn never saw becomes a turn': async ({ create }) => {
    const { session, hold } = await create();
    await hold();
    const { messageId } = await session.inject('do not lose me');
    await session.abort();

    const { response } = await resultOf(session, messageId);
    assertEqual(response, 'Echo: do not lose me', "the new turn's response");
  },

  'inject on an idle session is refused': async ({ create }) => {
    const { session } = await create();
    await assertRejects(session.inject('anyone there?'), 'session_idle', 'inject');
  },

  'getTurn gives any outcome after the session is opened again, and refuses an unknown id': async ({
    create,
    open,
  }) => {
    const first = await create();
    const result = await first.session.send(SAY.call('look'));
    await assertRejects(first.session.send(SAY.fail, { turnId: 'failed' }), 'model_failed', 'the failing turn');
    await first.session.shutdown();

    const { session } = await open(first.sessionId);
    assertEqual(await resultOf(session, result.turnId), result, 'the result');
    await assertRejects((await session.getTurn('failed')).completed, 'model_failed', 'the failed turn');
    await assertRejects(session.getTurn('unknown'), 'turn_not_found', 'an unknown turn');
  },

  'a call can give a turn to another session and wait for its outcome': async ({ create }) => {
    const [parent, child] = [await create(), await create()];
    const { response } = await parent.session.send(SAY.call('delegate', child.sessionId));
    await child.waitFor('turn_end');

    assert(response.startsWith('Saw: Echo: errand'), "the parent's response to hold the child's");
    const expected = ['user: errand', `assistant: ${response.slice('Saw: '.length)}`];
    assertEqual(linesOf(child.session.getMessages()), expected, "the child's turn");
  },

  'outputSchema gives a validated output, from zod or from JSON Schema, and getTurn has it too': async ({ create }) => {
    const { session } = await create();
    const { output, turnId } = await session.send(SAY.count, { outputSchema });
    assertEqual(output, { count: 3 }, 'the output');
    assertEqual((await resultOf(session, turnId)).output, output, 'the output from getTurn');

    const plain = await session.send(SAY.count, { outputSchema: { type: 'object', required: ['count'] } });
    assertEqual(plain.output, output, 'the output for a JSON Schema');
  },

  'a reply that never fits outputSchema fails its turn, and a bad schema is refused': async ({ create }) => {
    const { session } = await create();
    const submitBad = (): Promise<unknown> => session.submit('hello', { outputSchema: { type: 'colour' } });
    await assertRefused(session, submitBad, 'invalid_argument', 'a bad schema');

    await assertRejects(session.send('hello', { outputSchema }), 'output_invalid', 'a turn with no JSON');
    await assertRejects(session.skill('greet', { outputSchema }), 'output_invalid', 'a skill with no JSON');
    assertEqual((await session.send('next')).response, 'Echo: next', 'the next response');
  },
};
