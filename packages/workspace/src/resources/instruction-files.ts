import type { IShelves, Survey } from './survey.js';

const SHELVES: IShelves = { user: [], home: '.', project: ['.'] };

const INTRODUCTION =
  'Follow these instructions from the user and the project. Where they disagree, the later one wins.';

/** The user's `AGENTS.md` and then the project's, from its root down, as instructions for the model. */
export async function gatherInstructions(survey: Survey): Promise<string> {
  const sections: string[] = [];
  survey.checkListing();

  for (const folder of survey.folders(SHELVES)) {
    const file = await survey.find(folder, ['AGENTS.md', 'CLAUDE.md']);
    if (!file) continue;

    const text = (await survey.attempt(file, () => survey.read(file)))?.trim();
    if (text) sections.push(`<instructions file=${JSON.stringify(file.path)}>\n${text}\n</instructions>`);
  }

  return sections.length === 0 ? '' : [INTRODUCTION, ...sections].join('\n\n');
}
