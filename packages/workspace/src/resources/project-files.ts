import type { IExtension, ISessionContext } from '@holdfast/interface/session';
import type { Workspace } from '../tools/workspace.js';
import { gatherInstructions } from './instruction-files.js';
import { gatherTemplates } from './prompt-templates.js';
import { gatherSkills, loadSkill } from './skill-files.js';
import { type IHome, Survey } from './survey.js';
import { warnOfNew } from './warnings.js';

/** Instruction files, skills and prompt templates, from the user's folders and the project's. */
export function projectFiles(home: IHome, workspace: Workspace): IExtension {
  async function look<TFound>(
    kind: string,
    gather: (survey: Survey) => Promise<TFound>,
    context: ISessionContext,
  ): Promise<{ found: TFound; hasNews: boolean }> {
    const survey = await Survey.start(home, workspace, context);
    const found = await gather(survey);
    return { found, hasNews: await warnOfNew(kind, survey.problems, context) };
  }

  return {
    name: 'project-files',
    instructions: async (context) => (await look('instructions', gatherInstructions, context)).found,
    commands: async (context) => (await look('templates', gatherTemplates, context)).found,

    skillRegistry: {
      list: async (context) =>
        [...(await look('skills', gatherSkills, context)).found.values()].map(({ info }) => info),
      load: async (name, args, context) => loadSkill(await Survey.start(home, workspace, context), name, args, context),
    },

    hooks: {
      // The app's rules come into force only after the extensions have been asked, so they may refuse more now.
      async onOpen(context): Promise<void> {
        const looks = await Promise.all([
          look('instructions', gatherInstructions, context),
          look('templates', gatherTemplates, context),
          look('skills', gatherSkills, context),
        ]);
        if (looks.some(({ hasNews }) => hasNews)) await context.refresh();
      },
    },
  };
}
