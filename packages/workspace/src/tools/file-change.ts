import { createError, messageOf } from '@holdfast/interface/session';
import { type IPreview, type ISubject, type ITool, type IToolContext, toolResult } from '@holdfast/interface/tool';
import { prepareChange, recordChange } from '../checkpoints/change-log.js';
import { assertUnchanged, takeSnapshot } from '../files/snapshot.js';
import { underBothFileTools } from '../judging/file-rules.js';
import type { ILocation } from '../judging/locations.js';
import { assertAsPreviewed, notePreviewed } from './previewed-files.js';
import type { Workspace } from './workspace.js';

/** What a call would do to a file. */
export interface IFileChange {
  bytes: Uint8Array;
  /** A diff, or a sentence where there can be none. */
  preview: IPreview;
  /** What the model is told once it is done. */
  summary: string;
}

type TPlanner<TInput> = (input: TInput, location: ILocation, context: IToolContext) => Promise<IFileChange>;

async function save(workspace: Workspace, { path, name }: ILocation, bytes: Uint8Array): Promise<void> {
  try {
    await workspace.files.write(path, bytes);
  } catch (cause) {
    const advice = 'Check its folder, its permissions and the free space.';
    throw createError('internal', `${name} could not be saved, and is as it was (${messageOf(cause)}). ${advice}`, {
      cause,
    });
  }
}

/** The members of a tool that changes one file. The plan is made again to run, as the file may have changed. */
export function changingOneFile<TInput extends { path: string }>(
  workspace: Workspace,
  toolName: 'write' | 'edit',
  plan: TPlanner<TInput>,
): Pick<ITool<TInput>, 'effect' | 'subjects' | 'preview' | 'run'> {
  const { files } = workspace;

  // An edit keeps whatever else has changed in the file, and a write would not.
  const replacesAll = toolName === 'write';

  return {
    effect: 'modify',

    async subjects({ path }, context): Promise<ISubject[]> {
      return underBothFileTools(toolName, (await workspace.locate(path, context)).subject, context);
    },

    async preview(input, context): Promise<IPreview> {
      const location = await workspace.locate(input.path, context);
      if (replacesAll) await notePreviewed(await takeSnapshot(files, location), context);
      return (await plan(input, location, context)).preview;
    },

    async run(input, context): Promise<unknown> {
      const location = await workspace.locate(input.path, context);

      return workspace.change(location.path, async () => {
        const before = await takeSnapshot(files, location);
        assertAsPreviewed(location.name, before, context);

        const { bytes, preview, summary } = await plan(input, location, context);
        await recordChange(await prepareChange(location, before, bytes, context), context);
        await assertUnchanged(files, location, before);

        context.signal.throwIfAborted();
        await save(workspace, location, bytes);

        const details = { path: location.subject.value, ...(preview.format === 'diff' && { diff: preview.text }) };
        return toolResult({ text: summary, details });
      });
    },
  };
}
