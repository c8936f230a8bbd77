import { createError } from '@holdfast/interface/session';
import { defineTool, type ITool, type IToolContext } from '@holdfast/interface/tool';
import { z } from 'zod';
import { takeSnapshot } from '../files/snapshot.js';
import { type ITextFile, statFile } from '../files/text-file.js';
import type { ILocation } from '../judging/locations.js';
import type { Masker } from '../secrets/masker.js';
import { explainMask, findNewMask } from '../secrets/masks.js';
import { unifiedDiff } from '../text/diff.js';
import { encode, findUnstorable } from '../text/encoding.js';
import { usualLineEnding, withLineEnding } from '../text/lines.js';
import { changingOneFile, type IFileChange } from './file-change.js';
import { assertApprovedIfBlind, assertSeen, examineOldFile, type IOldFile } from './overwriting.js';
import { notePreviewed } from './previewed-files.js';
import { fileTextSchema, pathSchema, type Workspace } from './workspace.js';

const input = z.strictObject({
  path: pathSchema.refine((path) => !path.endsWith('/'), 'must name a file, not a folder'),
  content: fileTextSchema.describe('The whole new content'),
});

type TInput = z.infer<typeof input>;

async function planCreation(name: string, content: string, masker: Masker): Promise<IFileChange> {
  const bytes = Buffer.from(content);
  const preview = { format: 'diff', text: await unifiedDiff(name, undefined, content, masker) } as const;
  return { bytes, preview, summary: `Created ${name} (${bytes.length} bytes).` };
}

function planUnseenReplacement(name: string, content: string, obstacle = 'cannot be shown'): IFileChange {
  const bytes = Buffer.from(content);
  const text = `Replaces all of ${name} with ${bytes.length} bytes. There is no diff, because the file ${obstacle}.`;
  return { bytes, preview: { format: 'text', text }, summary: `Replaced ${name} (${bytes.length} bytes).` };
}

/** The model never sees a file's encoding or line endings, so the new content takes them over. */
async function planReplacement(name: string, content: string, old: ITextFile, masker: Masker): Promise<IFileChange> {
  const unmarked = old.mark.length > 0 ? content.replace(/^\uFEFF/, '') : content;
  const text = unmarked.includes('\r') ? unmarked : withLineEnding(unmarked, usualLineEnding(old.text));

  const unstorable = findUnstorable(text, old.encoding);
  const bytes = Buffer.concat([old.mark, encode(text, unstorable ? 'utf-8' : old.encoding)]);
  const note = unstorable ? ` It is now UTF-8, because ${old.encoding} has no "${unstorable}".` : '';

  return {
    bytes,
    preview: { format: 'diff', text: await unifiedDiff(name, old.text, text, masker) },
    summary: `Replaced ${name} (${bytes.length} bytes).${note}`,
  };
}

async function planWrite(
  workspace: Workspace,
  content: string,
  location: ILocation,
  context: IToolContext,
): Promise<IFileChange & { old: IOldFile }> {
  const { files, secrets } = workspace;
  const { name } = location;
  const exists = (await statFile(files, location)) !== undefined;
  const old = await examineOldFile(workspace, location, context);
  assertSeen(name, old);

  const mask = findNewMask({ text: content, replaced: old.text?.text }, secrets, context);
  if (mask !== undefined) throw createError('invalid_argument', `${name} was not written: ${explainMask(mask)}.`);

  if (!exists) return { ...(await planCreation(name, content, secrets.masker())), old };
  if (!old.text) return { ...planUnseenReplacement(name, content, old.obstacle), old };

  const change = await planReplacement(name, content, old.text, secrets.masker());
  const preview = old.isWithheld ? planUnseenReplacement(name, content).preview : change.preview;
  return { ...change, preview, old };
}

/** The `write` tool. */
export function createWriteTool(workspace: Workspace): ITool<TInput> {
  return defineTool({
    name: 'write',
    description:
      'Create a file and any folders it needs, or replace all of a file. A replaced file keeps its encoding and ' +
      'line endings, and you must have read all of it as it now is. To change part of a file, use edit.',
    input,

    ...changingOneFile<TInput>(workspace, {
      toolName: 'write',

      async caution(location, context) {
        const { obstacle } = await examineOldFile(workspace, location, context);
        return obstacle && `a file that ${obstacle}, so the model has not seen what it replaces`;
      },

      async preview({ content }, location, context) {
        await notePreviewed(await takeSnapshot(workspace.located, location), context);
        return (await planWrite(workspace, content, location, context)).preview;
      },

      async plan({ content }, location, context) {
        const { old, ...change } = await planWrite(workspace, content, location, context);
        assertApprovedIfBlind(location.name, old, context);
        return change;
      },
    }),
  });
}
