import type { ICommand } from '../../../command/command.js';
import type { IExtension, ITurnChange } from '../../../session/extension/extension.js';
import { BUDGET, COUNT, SAY } from './cast.js';

const COMMANDS: ICommand[] = [
  {
    name: 'tally',
    description: 'Set the count',
    argumentHint: 'NUMBER',
    complete: () => [{ text: '10' }, { text: '20' }],
    async run(args, { session, show }): Promise<string> {
      await session.setValue(COUNT, Number(args));
      show('tally', { count: Number(args) });
      return `The count is ${args}`;
    },
  },
  {
    name: 'loosen',
    description: 'Accept edits',
    run: (_args, { session }) => session.setPermissionMode('acceptEdits').then(() => 'Loosened'),
  },
  {
    name: 'neighbours',
    description: 'List the sessions',
    run: async (_args, { host }) => (await host.listSessions()).sessions.map(({ sessionId }) => sessionId).join(),
  },
  { name: 'crash', description: 'Throw', run: () => Promise.reject(new Error('It fell over')) },
];

/** The suite's one extension. Its shell runs nothing, and says what it was given. */
export const EXTENSION: IExtension = {
  name: 'suite',
  values: [COUNT, BUDGET],
  commands: COMMANDS,
  shell: { run: async ({ command, cwd }) => ({ output: `ran ${command} in ${cwd}`, exitCode: 3, timedOut: false }) },

  skillRegistry: {
    list: () => [{ name: 'greet', description: 'Greet someone', isManual: true }],
    load: (_name, args) => `Say hello to ${args}`,
  },

  hooks: {
    async beforeTurn({ input }, context): Promise<ITurnChange | undefined> {
      if (input === SAY.announce) await context.emit('announced', { count: context.getValue(COUNT) });
      return input === SAY.blocked ? { block: 'Not today' } : undefined;
    },

    beforeCompact({ instructions }): void {
      if (instructions === SAY.blocked) throw new Error('Not today');
    },

    onRewind: ({ restoreFiles }) => ({ notes: restoreFiles ? ['Files restored'] : [] }),
  },
};
