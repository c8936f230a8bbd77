import { createError, messageOf } from '@holdfast/interface/session';
import { type IPreview, type ISubject, type ITool, type IToolContext, toolResult } from '@holdfast/interface/tool';
import { recordChange } from '../checkpoints/change-log.js';
import type { IFileSystem } from '../files/file-system.js';
import { assertUnchanged, digestOf, takeSnapshot } from '../files/snapshot.js';
import { MAX_LOADED_BYTES } from '../files/text-file.js';
import { underBothFileTools, withCaution } from '../judging/file-rules.js';
import type { ILocation } from '../judging/locations.js';
import { assertAsPreviewed } from './previewed-files.js';
import { versionOf } from './seen-files.js';
import type { Workspace } from './workspace.js';

/** What a call would do to a file. */
export interface IFileChange {
  bytes: Uint8Array;
  /** A diff, or a sentence where there can be none. */
  preview: IPreview;
  /** What the model is told once it is done. */
  summary: string;
}

/** What is particular to one tool that changes a file. */
interface IFileChanger<TInput> {
  toolName: 'write' | 'edit';
  /** A reason of the tool's own to ask first. */
  caution?(location: ILocation, context: IToolContext): Promise<string | undefined>;
  preview(input: TInput, location: ILocation, context: IToolContext): Promise<IPreview>;
  plan(input: TInput, location: ILocation, context: IToolContext): Promise<IFileChange>;
}

async function save(workspace: Workspace, { path, name }: ILocation, bytes: Uint8Array): Promise<void> {
  try {
    await workspace.located.write(path, bytes);
  } catch (cause) {
    const advice = 'Check its folder, its permissions and the free space.';
    throw createError('internal', `${name} could not be saved, and is as it was (${messageOf(cause)}). ${advice}`, {
      cause,
    });
  }
}

/** Why a rewind could not take back a change to this file. One that may not be read is covered by the rules. */
async function cautionIfIrreversible(files: IFileSystem, { path }: ILocation): Promise<string | undefined> {
  const info = await files.stat(path);
  if (!info) return files.remove ? undefined : 'a new file, which a rewind cannot remove from this file system';
  return info.size > MAX_LOADED_BYTES ? 'a file too large to keep a copy of, which a rewind cannot restore' : undefined;
}

/** The members of a tool that changes one file. The plan is made again to run, as the file may have changed. */
export function changingOneFile<TInput extends { path: string }>(
  workspace: Workspace,
  { toolName, caution, preview, plan }: IFileChanger<TInput>,
): Pick<ITool<TInput>, 'effect' | 'subjects' | 'preview' | 'run'> {
  const { located: files } = workspace;

  return {
    effect: 'modify',

    async subjects({ path }, context): Promise<ISubject[]> {
      const location = await workspace.locateForCall(path, context);
      const subject = await workspace.subjectToChange(location, context);
      const reason =
        subject.caution ?? (await cautionIfIrreversible(files, location)) ?? (await caution?.(location, context));
      return underBothFileTools(toolName, withCaution(subject, reason), context);
    },

    preview: async (input, context) => preview(input, await workspace.locateForCall(input.path, context), context),

    async run(input, context): Promise<unknown> {
      const location = await workspace.locateForCall(input.path, context);

      return workspace.change(location.path, async () => {
        const before = await takeSnapshot(files, location);
        assertAsPreviewed(location.name, before, context);

        const change = await plan(input, location, context);
        await workspace.snapshots?.beforeWrite(location.path, context);
        await recordChange(location, before, { digest: digestOf(change.bytes) }, context);
        await assertUnchanged(files, location, before);

        context.signal.throwIfAborted();
        await save(workspace, location, change.bytes);

        const details = {
          path: location.subject.value,
          version: versionOf(change.bytes),
          ...(toolName === 'edit' && { editedVersion: versionOf(before.bytes) }),
          ...(change.preview.format === 'diff' && { diff: change.preview.text }),
        };
        return toolResult({ text: change.summary, details });
      });
    },
  };
}
