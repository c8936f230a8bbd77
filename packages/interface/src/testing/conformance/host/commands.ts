import { assert, assertEqual } from '../suite.js';
import { COUNT } from './cast.js';
import { assertRefused } from './outcomes.js';
import type { IHostCase } from './scene.js';

/** The cases for `ISessionCommands`. */
export const commandCases: IHostCase[] = [
  {
    name: "an extension's command is listed, runs with its arguments, and stays out of the conversation",
    async run({ create }): Promise<void> {
      const { session, waitFor } = await create();
      assertEqual(
        session.listCommands().find(({ name }) => name === 'tally')?.argumentHint,
        'NUMBER',
        'the listed hint',
      );
      assert((await session.executeCommand('/help')).text.includes('/tally'), '/help to name the command');

      assertEqual(
        await session.executeCommand('/tally  4 ', { driverId: 'phone' }),
        { text: 'The count is 4' },
        'the result',
      );
      assertEqual([session.getValue(COUNT), session.getMessages()], [4, []], 'the count and the messages');

      const { intent, data, driverId } = await waitFor('ui_intent');
      assertEqual([intent, data, driverId], ['tally', { count: 4 }, 'phone'], 'what it asked to show');
    },
  },
  {
    name: 'a command runs during a turn',
    async run({ create }): Promise<void> {
      const { session, hold } = await create();
      await hold();
      await session.executeCommand('/tally 2');

      assertEqual([session.getValue(COUNT), session.isRunning()], [2, true], 'the count, and whether the turn runs');
    },
  },
  {
    name: 'a line that is no command, an unknown command or skill, and a command that throws are coded errors',
    async run({ create }): Promise<void> {
      const { session } = await create();

      await assertRefused(session, () => session.executeCommand('tally'), 'invalid_argument', 'a line with no slash');
      await assertRefused(session, () => session.executeCommand('/unknown'), 'unknown_command', 'an unknown command');
      await assertRefused(session, () => session.executeCommand('/crash'), 'command_failed', 'a command that throws');
      await assertRefused(session, () => session.skill('unknown'), 'invalid_argument', 'an unknown skill');
    },
  },
  {
    name: 'listCompletions gives whole lines, for names and for arguments',
    async run({ create }): Promise<void> {
      const { session } = await create();
      const complete = async (line: string): Promise<string[]> =>
        (await session.listCompletions(line)).map(({ text }) => text);

      assertEqual(await complete('/tal'), ['/tally'], 'the completions of a name');
      assertEqual(await complete('/tally 2'), ['/tally 20'], 'the completions of an argument');
      assertEqual(await complete('/unknown '), [], 'the completions for an unknown command');
    },
  },
  {
    name: 'a skill is listed, and runs as a turn that has its instructions',
    async run({ create }): Promise<void> {
      const { session, waitFor } = await create();
      assertEqual(
        session.listSkills().map(({ name }) => name),
        ['greet'],
        'the skills',
      );

      const { response, turnId } = await session.skill('greet', { args: 'the team' });
      assert(response.includes('Say hello to the team'), "the model to get the skill's instructions");

      const { name, by } = await waitFor('skill_activation', turnId);
      assertEqual([name, by], ['greet', 'user'], 'the activation');
    },
  },
  {
    name: 'a skill is also a command, which names its turn',
    async run({ create }): Promise<void> {
      const { session } = await create();
      const { turnId } = await session.executeCommand('/greet the team');
      assert(turnId !== undefined, 'the result to name a turn');

      const { response } = await (await session.getTurn(turnId)).completed;
      assert(response.includes('Say hello to the team'), "the model to get the skill's instructions");
    },
  },
];
