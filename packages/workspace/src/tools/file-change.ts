import { createError, messageOf } from '@holdfast/interface/session';
import { type IPreview, type ITool, type IToolContext, toolResult } from '@holdfast/interface/tool';
import type { ILocation } from '../judging/locations.js';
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
  plan: TPlanner<TInput>,
): Pick<ITool<TInput>, 'effect' | 'subjects' | 'preview' | 'run'> {
  return {
    effect: 'modify',
    subjects: ({ path }, context) => workspace.subjectsOf(path, context),

    async preview(input, context): Promise<IPreview> {
      const location = await workspace.locate(input.path, context);
      return (await plan(input, location, context)).preview;
    },

    async run(input, context): Promise<unknown> {
      const location = await workspace.locate(input.path, context);

      return workspace.change(location, async () => {
        const { bytes, preview, summary } = await plan(input, location, context);
        context.signal.throwIfAborted();
        await save(workspace, location, bytes);

        const details = { path: location.subject.value, ...(preview.format === 'diff' && { diff: preview.text }) };
        return toolResult({ text: summary, details });
      });
    },
  };
}
