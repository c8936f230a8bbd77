import { defineTool, type ITool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { type ITextFile, loadTextFile, statFile } from '../files/text-file.js';
import { unifiedDiff } from '../text/diff.js';
import { encode, findUnstorable } from '../text/encoding.js';
import { usualLineEnding, withLineEnding } from '../text/lines.js';
import { changingOneFile, type IFileChange } from './file-change.js';
import { fileTextSchema, isReadDenied, pathSchema, type Workspace } from './workspace.js';

const input = z.strictObject({
  path: pathSchema.refine((path) => !path.endsWith('/'), 'must name a file, not a folder'),
  content: fileTextSchema.describe('The whole new content'),
});

type TInput = z.infer<typeof input>;

async function planCreation(name: string, content: string): Promise<IFileChange> {
  const bytes = Buffer.from(content);
  const preview = { format: 'diff', text: await unifiedDiff(name, undefined, content) } as const;
  return { bytes, preview, summary: `Created ${name} (${bytes.length} bytes).` };
}

function planUnseenReplacement(name: string, content: string, reason: string): IFileChange {
  const bytes = Buffer.from(content);
  const text = `Replaces all of ${name} with ${bytes.length} bytes. There is no diff, because the file is ${reason}.`;
  return { bytes, preview: { format: 'text', text }, summary: `Replaced ${name} (${bytes.length} bytes).` };
}

/** The model never sees a file's encoding or line endings, so the new content takes them over. */
async function planReplacement(name: string, content: string, old: ITextFile): Promise<IFileChange> {
  const unmarked = old.mark.length > 0 ? content.replace(/^\uFEFF/, '') : content;
  const text = unmarked.includes('\r') ? unmarked : withLineEnding(unmarked, usualLineEnding(old.text));

  const unstorable = await findUnstorable(text, old.encoding);
  const bytes = Buffer.concat([old.mark, await encode(text, unstorable ? 'utf-8' : old.encoding)]);
  const note = unstorable ? ` It is now UTF-8, because ${old.encoding} has no "${unstorable}".` : '';

  return {
    bytes,
    preview: { format: 'diff', text: await unifiedDiff(name, old.text, text) },
    summary: `Replaced ${name} (${bytes.length} bytes).${note}`,
  };
}

/** The `write` tool. */
export function createWriteTool(workspace: Workspace): ITool<TInput> {
  return defineTool({
    name: 'write',
    description:
      'Create a file and any folders it needs, or replace all of a file. A replaced file keeps its encoding and ' +
      'line endings. To change part of a file, use edit.',
    input,

    ...changingOneFile<TInput>(workspace, 'write', async ({ content }, location, context) => {
      const { path, name } = location;
      if (!(await statFile(workspace.files, location))) return planCreation(name, content);
      if (isReadDenied(location, context)) return planUnseenReplacement(name, content, 'not to be read');

      const old = await loadTextFile(workspace.files, path);
      return typeof old === 'string' ? planUnseenReplacement(name, content, old) : planReplacement(name, content, old);
    }),
  });
}
