import { assert, assertEqual } from '../suite.js';
import { assertFields, assertRefused, pluck, resultOf } from './assertions.js';
import type { THostCases } from './context.js';
import { COUNT } from './model-and-tools.js';

/** The cases for `ISessionCommands`. */
export const commandCases: THostCases = {
  "an extension's command is listed, runs with its arguments, and stays out of the conversation": async ({
    create,
  }) => {
    const { session, waitFor } = await create();
    const listed = session.listCommands().find(({ name }) => name === 'tally');
    assertEqual(listed?.argumentHint, 'NUMBER', 'the listed hint');
    assert((await session.executeCommand('/help')).text.includes('/tally'), '/help to name the command');

    const result = await session.executeCommand('/tally  4 ', { driverId: 'phone' });
    assertEqual(result, { text: 'The count is 4' }, 'the result');
    assertEqual([session.getValue(COUNT), session.getMessages()], [4, []], 'the count and the messages');

    const shown = await waitFor('ui_intent');
    assertFields(shown, { intent: 'tally', data: { count: 4 }, driverId: 'phone' }, 'what it asked to show');
  },

  'a command runs during a turn': async ({ create }) => {
    const { session, hold } = await create();
    await hold();
    await session.executeCommand('/tally 2');

    assertEqual([session.getValue(COUNT), session.isRunning()], [2, true], 'the count, and whether the turn runs');
  },

  'a line that is no command, an unknown command or skill, and a command that throws are coded errors': async ({
    create,
  }) => {
    const { session } = await create();

    await assertRefused(session, () => session.executeCommand('tally'), 'invalid_argument', 'a line with no slash');
    await assertRefused(session, () => session.executeCommand('/unknown'), 'unknown_command', 'an unknown command');
    await assertRefused(session, () => session.executeCommand('/crash'), 'command_failed', 'a command that throws');
    await assertRefused(session, () => session.skill('unknown'), 'invalid_argument', 'an unknown skill');
  },

  'listCompletions gives whole lines, for names and for arguments': async ({ create }) => {
    const { session } = await create();
    const complete = async (line: string): Promise<string[]> => pluck(await session.listCompletions(line), 'text');

    assertEqual(await complete('/tal'), ['/tally'], 'the completions of a name');
    assertEqual(await complete('/tally 2'), ['/tally 20'], 'the completions of an argument');
    assertEqual(await complete('/unknown '), [], 'the completions for an unknown command');
  },

  'a skill is listed, and runs as a turn that has its instructions': async ({ create }) => {
    const { session, waitFor } = await create();
    assertEqual(pluck(session.listSkills(), 'name'), ['greet'], 'the skills');

    const { response, turnId } = await session.skill('greet', { args: 'the team' });
    assert(response.includes('Say hello to the team'), "the model to get the skill's instructions");

    assertFields(await waitFor('skill_activation', turnId), { name: 'greet', by: 'user' }, 'the activation');
  },

  'a skill is also a command, which names its turn': async ({ create }) => {
    const { session } = await create();
    const { turnId } = await session.executeCommand('/greet the team');
    assert(turnId !== undefined, 'the result to name a turn');

    const { response } = await resultOf(session, turnId);
    assert(response.includes('Say hello to the team'), "the model to get the skill's instructions");
  },
};
