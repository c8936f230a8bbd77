import { createError } from '@holdfast/interface/session';
import { defineTool, type IPreview, type ITool, type IToolContext } from '@holdfast/interface/tool';
import { z } from 'zod';
import {
  applyReplacements,
  type ITextFile,
  loadTextFile,
  MAX_LOADED_BYTES,
  statExistingFile,
} from '../files/text-file.js';
import type { ILocation } from '../judging/locations.js';
import type { Masker } from '../secrets/masker.js';
import { explainMask, findNewMask } from '../secrets/masks.js';
import { unifiedDiff } from '../text/diff.js';
import { findUnstorable } from '../text/encoding.js';
import { withLineEnding } from '../text/lines.js';
import { findLookAlike } from '../text/look-alikes.js';
import { findOccurrences, planReplacements } from '../text/replacements.js';
import { changingOneFile, type IFileChange } from './file-change.js';
import { fileTextSchema, isConfidential, isReadDenied, pathSchema, type Workspace } from './workspace.js';

const input = z
  .strictObject({
    path: pathSchema,
    oldText: fileTextSchema.min(1).describe('The exact text to replace, without line numbers'),
    newText: fileTextSchema.describe('What takes its place'),
    replaceAll: z.boolean().optional().describe('Replace every occurrence; otherwise there must be just one'),
  })
  .refine(
    ({ oldText, newText }) => withLineEnding(oldText, '\n') !== withLineEnding(newText, '\n'),
    'oldText and newText must differ in more than line endings',
  );

type TInput = z.infer<typeof input>;

function refuse(name: string, reason: string): Error {
  return createError('invalid_argument', `${name} was not changed: ${reason}.`);
}

function explainMiss(text: string, oldText: string): string {
  const alike = findLookAlike(text, oldText);
  if (alike) {
    const sides = [alike.inText && `the file has ${alike.inText}`, alike.inWanted && `oldText has ${alike.inWanted}`];
    const difference = `oldText differs from the text at line ${alike.line} in characters that only look alike`;
    return `${difference}: ${sides.filter(Boolean).join('; ')}. Use the file's characters`;
  }

  const squeeze = (value: string): string => value.replace(/\s+/g, '');
  const differsInSpace = squeeze(oldText) !== '' && squeeze(text).includes(squeeze(oldText));

  const cause = differsInSpace ? 'oldText differs from the file in its white space' : 'oldText is not in the file';
  return `${cause}. Read the file again and copy the text exactly`;
}

async function loadEditable({ located: files }: Workspace, location: ILocation): Promise<ITextFile> {
  const { path, name } = location;
  await statExistingFile(files, location);

  const file = await loadTextFile(files, path);
  if (file === 'binary') throw refuse(name, 'it holds NUL bytes, as a binary file does. Change it with a command');
  if (file === 'too large') throw refuse(name, `it is over ${MAX_LOADED_BYTES} bytes. Change it with a command`);
  return file;
}

async function planEdit(
  workspace: Workspace,
  edit: TInput,
  location: ILocation,
  context: IToolContext,
): Promise<IFileChange> {
  const { secrets } = workspace;
  const { name } = location;
  const file = await loadEditable(workspace, location);

  function assertNoNewMask(text: string): void {
    const mask = findNewMask({ text, replaced: file.text }, secrets, context);
    if (mask !== undefined) throw refuse(name, explainMask(mask));
  }

  assertNoNewMask(edit.oldText);
  const starts = findOccurrences(file.text, edit.oldText);
  if (starts.length === 0) throw refuse(name, explainMiss(file.text, edit.oldText));
  if (starts.length > 1 && !edit.replaceAll) {
    throw refuse(name, `oldText occurs ${starts.length} times. Add lines around it to pick one, or set replaceAll`);
  }

  const replacements = planReplacements(file.text, starts, edit.oldText, edit.newText);
  const unstorable = findUnstorable(replacements[0]?.text ?? '', file.encoding);
  if (unstorable !== undefined) {
    throw refuse(name, `it is not UTF-8, and Windows-1252 has no "${unstorable}". Escape that, or convert the file`);
  }

  const { bytes, text } = applyReplacements(file, replacements);
  assertNoNewMask(text);

  return {
    bytes,
    preview: { format: 'diff', text: await unifiedDiff(name, file.text, text, secrets.masker()) },
    summary: `Edited ${name} in ${replacements.length === 1 ? '1 place' : `${replacements.length} places`}.`,
  };
}

/** Whether `oldText` matches would tell the model what the file holds. */
function assertMayRead(location: ILocation, context: IToolContext): void {
  if (isReadDenied(location, context)) throw refuse(location.name, 'a rule forbids reading it');
}

/** A diff made of the call's own arguments, which gives nothing of the file away. */
async function diffOfArguments(name: string, edit: TInput, masker: Masker): Promise<IPreview> {
  const asLines = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  return { format: 'diff', text: await unifiedDiff(name, asLines(edit.oldText), asLines(edit.newText), masker) };
}

/** The `edit` tool. */
export function createEditTool(workspace: Workspace): ITool<TInput> {
  const { secrets } = workspace;

  return defineTool({
    name: 'edit',
    description:
      'Replace exact text in a file. Indentation must match; line endings need not. The rest of the file stays ' +
      'byte for byte as it is.',
    input,

    ...changingOneFile<TInput>(workspace, {
      toolName: 'edit',

      async preview(edit, location, context) {
        assertMayRead(location, context);
        if (isConfidential(location, context)) return diffOfArguments(location.name, edit, secrets.masker());
        return (await planEdit(workspace, edit, location, context)).preview;
      },

      async plan(edit, location, context) {
        assertMayRead(location, context);
        const change = await planEdit(workspace, edit, location, context);
        if (!isConfidential(location, context)) return change;
        return { ...change, preview: await diffOfArguments(location.name, edit, secrets.masker()) };
      },
    }),
  });
}
