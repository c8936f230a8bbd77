import type { ICommand } from '@holdfast/interface/command';
import type { IExtension } from '@holdfast/interface/session';

const help: ICommand = {
  name: 'help',
  description: 'List the commands',
  run: (_args, { session }) =>
    session
      .listCommands()
      .map(
        ({ name, argumentHint, description }) =>
          `${[`/${name}`, argumentHint].filter(Boolean).join(' ')}: ${description}`,
      )
      .join('\n'),
};

/** The commands that every session has. */
export const builtInCommands: IExtension = { name: 'commands', commands: [help] };
