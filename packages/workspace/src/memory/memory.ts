import type { IExtension, ISessionContext, IValueDefinition } from '@holdfast/interface/session';
import { z } from 'zod';
import { warnOfNew } from '../resources/warnings.js';
import { createMemoryTools } from './memory-tools.js';
import { listNotes, type Notebook } from './notebook.js';

/** The notes that there were when the session came to its project. A list that followed them would miss the cache. */
const firstList: IValueDefinition<{ folder: string; list: string } | null> = {
  name: 'workspace.memory-list',
  schema: z.object({ folder: z.string(), list: z.string() }).nullable(),
  default: null,
  scope: 'ledger',
};

async function listOnce(notebook: Notebook, context: ISessionContext): Promise<string> {
  const folder = await notebook.folderOf('project', context);
  const kept = context.getValue(firstList);
  if (kept?.folder === folder) return kept.list;

  const { notes, problems } = await notebook.readAll(context);
  const list = listNotes(notes);

  await Promise.all([context.setValue(firstList, { folder, list }), warnOfNew('notes', problems, context)]);
  return list;
}

/** Notes that last from one session to the next. */
export function memory(notebook: Notebook): IExtension {
  return {
    name: 'memory',
    tools: createMemoryTools(notebook),

    async instructions(context): Promise<string> {
      const list = await listOnce(notebook, context);
      return list === ''
        ? ''
        : `Earlier sessions left these notes. Read those that matter with memory_recall.\n${list}`;
    },
  };
}
