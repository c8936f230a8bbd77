import { assert, assertEqual, assertRejects } from '../suite.js';
import { callStatusesOf } from './outcomes.js';
import type { IHostCase } from './scene.js';

/** The cases for `ISessionPromptResolution`. */
export const promptResolutionCases: IHostCase[] = [
  {
    name: 'a call waits for approval, and runs once when it is allowed',
    async run({ create, effects }): Promise<void> {
      const client = await create();
      const { prompt, promptId, completed } = await client.prompt('change');

      assert(prompt.type === 'permission_request', 'a permission request');
      assertEqual([prompt.toolName, prompt.effect, prompt.input], ['change', 'modify', { target: 'a' }], 'the request');
      assertEqual(effects, [], 'what ran before the answer');

      await client.session.resolvePermission(promptId, 'allow', { driverId: 'phone' });
      assertEqual(client.session.getOpenPrompts(), [], 'the open prompts once the answer has resolved');
      assertEqual((await client.waitFor('prompt_resolved')).driverId, 'phone', 'who answered');
      assertEqual((await completed).response, 'Saw: changed a', 'the response');
      assertEqual(effects, ['changed a'], 'what ran');
    },
  },
  {
    name: 'a denied call never runs, and the model is told why',
    async run({ create, effects }): Promise<void> {
      const { session, prompt } = await create();
      const { promptId, completed } = await prompt('change');
      await session.resolvePermission(promptId, 'deny', { reason: 'Not on a Friday' });

      const result = await completed;
      assertEqual([callStatusesOf(result), effects], [['denied'], []], 'what became of the call, and what ran');
      assert(result.response.includes('Not on a Friday'), 'the model to be told the reason');
    },
  },
  {
    name: 'of two answers at once, one wins and the tool runs once',
    async run({ create, open, effects }): Promise<void> {
      const first = await create();
      const { promptId, completed } = await first.prompt('change');
      const second = await open(first.sessionId);

      const answers = [first, second].map(({ session }) => session.resolvePermission(promptId, 'allow'));
      const statuses = (await Promise.allSettled(answers)).map(({ status }) => status);
      assertEqual(statuses.sort(), ['fulfilled', 'rejected'], 'what became of the answers');
      await assertRejects(Promise.all(answers), 'prompt_settled', 'the later answer');

      await completed;
      assertEqual(effects, ['changed a'], 'what ran');
    },
  },
  {
    name: 'an answer that is sent again under its requestId succeeds, and the tool runs once',
    async run({ create, effects }): Promise<void> {
      const { link, prompt } = await create();
      const { promptId, completed } = await prompt('change');
      const answer = (): Promise<null> =>
        link.call('resolvePermission', { promptId, answer: 'allow' }, { requestId: 'a' });

      await answer();
      await completed;
      await answer();
      assertEqual(effects, ['changed a'], 'what ran');
    },
  },
  {
    name: 'a late approval of one call does not approve the next',
    async run({ create, effects }): Promise<void> {
      const { session, prompt } = await create();
      const older = await prompt('change');
      await session.resolvePermission(older.promptId, 'deny');
      const newer = await prompt('change');

      await assertRejects(session.resolvePermission(older.promptId, 'allow'), 'prompt_settled', 'the late approval');
      assertEqual([session.getOpenPrompts(), effects], [[newer.prompt], []], 'the open prompts, and what ran');
    },
  },
  {
    name: 'a prompt waits when every client has gone',
    async run({ create, open }): Promise<void> {
      const first = await create();
      const { prompt, promptId, turnId } = await first.prompt('change');
      await first.session.release();

      const { session } = await open(first.sessionId);
      assertEqual(session.getOpenPrompts(), [prompt], 'the open prompts');
      await session.resolvePermission(promptId, 'allow');
      assertEqual((await (await session.getTurn(turnId)).completed).response, 'Saw: changed a', 'the response');
    },
  },
  {
    name: 'abort closes the prompt, and the call never runs',
    async run({ create, effects }): Promise<void> {
      const { session, prompt, waitFor } = await create();
      const { promptId, completed } = await prompt('change');
      await session.abort();

      assertEqual((await waitFor('prompt_resolved')).resolution, { status: 'closed' }, 'how the prompt ended');
      await assertRejects(session.resolvePermission(promptId, 'allow'), 'prompt_settled', 'an answer after the abort');
      assertEqual([callStatusesOf(await completed), effects], [['not_started'], []], 'the call, and what ran');
    },
  },
  {
    name: 'a question gets its answer, or is dismissed with null',
    async run({ create }): Promise<void> {
      const { session, prompt } = await create();

      for (const answer of ['blue', null]) {
        const asked = await prompt('question');
        assert(asked.prompt.type === 'ask_request', 'a question');
        assertEqual([asked.prompt.question, asked.prompt.options], ['Which colour?', ['red', 'blue']], 'the question');

        await session.resolveAsk(asked.promptId, answer);
        await assertRejects(session.resolveAsk(asked.promptId, 'red'), 'prompt_settled', 'a second answer');
        assertEqual((await asked.completed).response, `Saw: answer ${answer}`, 'the response');
      }
    },
  },
  {
    name: 'an answer that does not fit is refused, and the prompt stays open',
    async run({ create }): Promise<void> {
      const { session, prompt } = await create();
      const { promptId } = await prompt('question');

      await assertRejects(session.resolveAsk(promptId, 'green'), 'invalid_argument', 'an answer that is no option');
      await assertRejects(session.resolvePermission(promptId, 'allow'), 'invalid_argument', 'approving a question');
      assertEqual(session.getOpenPrompts().length, 1, 'the number of open prompts');
    },
  },
];
