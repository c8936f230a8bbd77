import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertFields, assertOneWins, callStatusesOf, resultOf } from './assertions.js';
import type { THostCases } from './context.js';

/** The cases for `ISessionPromptResolution`. */
export const promptResolutionCases: THostCases = {
  'a call waits for approval, and runs once when it is allowed': async ({ create, effects }) => {
    const client = await create();
    const { prompt, promptId, completed } = await client.prompt('change');

    assert(prompt.type === 'permission_request', 'a permission request');
    assertFields(prompt, { toolName: 'change', effect: 'modify', input: { target: 'a' } }, 'the request');
    assertEqual(effects, [], 'what ran before the answer');

    await client.session.resolvePermission(promptId, 'allow', { driverId: 'phone' });
    assertEqual(client.session.getOpenPrompts(), [], 'the open prompts once the answer has resolved');
    assertEqual((await client.waitFor('prompt_resolved')).driverId, 'phone', 'who answered');
    assertEqual((await completed).response, 'Saw: changed a', 'the response');
    assertEqual(effects, ['changed a'], 'what ran');
  },

  'a denied call never runs, and the model is told why': async ({ create, effects }) => {
    const { session, prompt } = await create();
    const { promptId, completed } = await prompt('change');
    await session.resolvePermission(promptId, 'deny', { reason: 'Not on a Friday' });

    const result = await completed;
    assertEqual([callStatusesOf(result), effects], [['denied'], []], 'what became of the call, and what ran');
    assert(result.response.includes('Not on a Friday'), 'the model to be told the reason');
  },

  'of two answers at once, one wins and the tool runs once': async ({ create, open, effects }) => {
    const first = await create();
    const { promptId, completed } = await first.prompt('change');
    const second = await open(first.sessionId);

    const answers = [first, second].map(({ session }) => session.resolvePermission(promptId, 'allow'));
    await assertOneWins(answers, 'prompt_settled', 'answer');

    await completed;
    assertEqual(effects, ['changed a'], 'what ran');
  },

  'an answer that is sent again under its requestId succeeds, and the tool runs once': async ({ create, effects }) => {
    const { link, prompt } = await create();
    const { promptId, completed } = await prompt('change');
    const answer = (): Promise<null> =>
      link.call('resolvePermission', { promptId, answer: 'allow' }, { requestId: 'a' });

    await answer();
    await completed;
    await answer();
    assertEqual(effects, ['changed a'], 'what ran');
  },

  'a late approval of one call does not approve the next': async ({ create, effects }) => {
    const { session, prompt } = await create();
    const older = await prompt('change');
    await session.resolvePermission(older.promptId, 'deny');
    const newer = await prompt('change');

    await assertRejects(session.resolvePermission(older.promptId, 'allow'), 'prompt_settled', 'the late approval');
    assertEqual([session.getOpenPrompts(), effects], [[newer.prompt], []], 'the open prompts, and what ran');
  },

  'a prompt waits when every client has gone': async ({ create, open }) => {
    const first = await create();
    const { prompt, promptId, turnId } = await first.prompt('change');
    await first.session.release();

    const { session } = await open(first.sessionId);
    assertEqual(session.getOpenPrompts(), [prompt], 'the open prompts');
    await session.resolvePermission(promptId, 'allow');
    assertEqual((await resultOf(session, turnId)).response, 'Saw: changed a', 'the response');
  },

  'abort closes the prompt, and the call never runs': async ({ create, effects }) => {
    const { session, prompt, waitFor } = await create();
    const { promptId, completed } = await prompt('change');
    await session.abort();

    assertEqual((await waitFor('prompt_resolved')).resolution, { status: 'closed' }, 'how the prompt ended');
    await assertRejects(session.resolvePermission(promptId, 'allow'), 'prompt_settled', 'an answer after the abort');
    assertEqual([callStatusesOf(await completed), effects], [['not_started'], []], 'the call, and what ran');
  },

  'a question gets its answer, or is dismissed with null': async ({ create }) => {
    const { session, prompt } = await create();

    for (const answer of ['blue', null]) {
      const asked = await prompt('question');
      assert(asked.prompt.type === 'ask_request', 'a question');
      assertFields(asked.prompt, { question: 'Which colour?', options: ['red', 'blue'] }, 'the question');

      await session.resolveAsk(asked.promptId, answer);
      await assertRejects(session.resolveAsk(asked.promptId, 'red'), 'prompt_settled', 'a second answer');
      assertEqual((await asked.completed).response, `Saw: answer ${answer}`, 'the response');
    }
  },

  'an answer that does not fit is refused, and the prompt stays open': async ({ create }) => {
    const { session, prompt } = await create();
    const { promptId } = await prompt('question');

    await assertRejects(session.resolveAsk(promptId, 'green'), 'invalid_argument', 'an answer that is no option');
    await assertRejects(session.resolvePermission(promptId, 'allow'), 'invalid_argument', 'approving a question');
    assertEqual(session.getOpenPrompts().length, 1, 'the number of open prompts');
  },
};
