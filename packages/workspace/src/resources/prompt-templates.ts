import { commandInfoSchema, type ICommand, type ICommandResult } from '@holdfast/interface/command';
import { fileProblem, headlineOf } from '../files/markdown-file.js';
import { ANY_PLACEHOLDER, fillArguments } from './arguments.js';
import { splitFrontMatter } from './front-matter.js';
import type { IPlace, IShelves, Survey } from './survey.js';

const SHELVES: IShelves = {
  user: ['.claude/commands'],
  home: 'prompts',
  project: ['.claude/commands', '.holdfast/prompts'],
};

/** The commands that every session has. Whoever types one must get it, and not a stranger's prompt. */
const BUILT_IN_COMMANDS = new Set(
  'agents clear compact context fork goal help loop mode model plan rename rewind tasks thinking usage'.split(' '),
);

async function readTemplate(survey: Survey, file: IPlace, name: string): Promise<ICommand> {
  if (!commandInfoSchema.shape.name.safeParse(name).success) {
    throw fileProblem('its name cannot be a command. Rename it with letters, digits and dashes');
  }

  if (!file.isUsers && BUILT_IN_COMMANDS.has(name)) throw fileProblem(`/${name} is a built-in command. Rename it`);

  const { fields, body } = await splitFrontMatter(await survey.read(file));
  if (body === '') throw fileProblem('it has no text to send');

  return {
    name,
    description: fields.get('description') || headlineOf(body),
    argumentHint: fields.get('argument-hint'),

    async run(args, { link, driverId }): Promise<ICommandResult> {
      const { turnId } = await link.call('submit', { input: fillArguments(body, args, ANY_PLACEHOLDER), driverId });
      return { text: '', turnId };
    },
  };
}

/** A command for each template. One from a more specific folder takes the place of another. */
export async function gatherTemplates(survey: Survey): Promise<ICommand[]> {
  const commands = new Map<string, ICommand>();

  for (const { file, stem } of await survey.markdownFiles(SHELVES)) {
    const command = await survey.attempt(file, () => readTemplate(survey, file, stem));
    if (command) commands.set(stem, command);
  }
  return [...commands.values()];
}
