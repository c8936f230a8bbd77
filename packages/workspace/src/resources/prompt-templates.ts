import { commandInfoSchema, type ICommand, type ICommandResult } from '@holdfast/interface/command';
import { fileProblem, headlineOf, markdownStem } from '../files/markdown-file.js';
import { ANY_PLACEHOLDER, fillArguments } from './arguments.js';
import { splitFrontMatter } from './front-matter.js';
import { below, type IPlace, type IShelves, type Survey } from './survey.js';

const SHELVES: IShelves = {
  user: ['.claude/commands'],
  home: 'prompts',
  project: ['.claude/commands', '.holdfast/prompts'],
};

async function readTemplate(survey: Survey, file: IPlace, name: string): Promise<ICommand> {
  if (!commandInfoSchema.shape.name.safeParse(name).success) {
    throw fileProblem('its name cannot be a command. Rename it with letters, digits and dashes');
  }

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

  for (const shelf of survey.folders(SHELVES)) {
    for (const fileName of await survey.list(shelf)) {
      const name = markdownStem(fileName)?.toLowerCase();
      if (name === undefined) continue;

      const file = below(shelf, fileName);
      const command = await survey.attempt(file, () => readTemplate(survey, file, name));
      if (command) commands.set(name, command);
    }
  }
  return [...commands.values()];
}
