import { createError } from '@holdfast/interface/session';
import { defineTool, type IPreview, type ISubject, type ITool, type IToolContext } from '@holdfast/interface/tool';
import { z } from 'zod';
import { readMarkdown } from '../files/markdown-file.js';
import { type ISnapshot, takeSnapshot } from '../files/snapshot.js';
import { findNewMask } from '../secrets/masks.js';
import { unifiedDiff } from '../text/diff.js';
import { assertAsPreviewed, notePreviewed } from '../tools/previewed-files.js';
import { fileTextSchema } from '../tools/workspace.js';
import { type INote, listNotes, type Notebook, SCOPES, type TScope } from './notebook.js';

const MAX_NOTE_LENGTH = 20_000;
const MAX_RECALLED_NOTES = 5;

const nameSchema = z
  .string()
  .max(64)
  .refine((name) => /^[^./\\\p{C}][^/\\\p{C}]*$/u.test(name), 'must be a plain name, such as "test-commands"')
  .normalize()
  .toLowerCase();

const scopeSchema = z.enum(SCOPES).default('project').describe('"user" is for what holds in every project');

/** What is to become of a note. Without content, it is removed. */
interface INoteChange {
  name: string;
  scope: TScope;
  content?: string;
}

interface IInspected {
  path: string;
  snapshot: ISnapshot;
}

function noSuchNote(name: string): Error {
  return createError('invalid_argument', `There is no such note as "${name}". List the notes with memory_recall.`);
}

/** The members that saving and forgetting share. */
function changingOneNote(notebook: Notebook): Pick<ITool<INoteChange>, 'effect' | 'subjects' | 'preview' | 'run'> {
  const { disk } = notebook;

  async function inspect({ name, scope, content }: INoteChange, context: IToolContext): Promise<IInspected> {
    const file = await notebook.locate(scope, name, context);
    const snapshot = await takeSnapshot(disk, file);
    if (content === undefined && snapshot.digest === null) throw noSuchNote(name);

    const mask = findNewMask({ text: content ?? '' }, notebook.secrets, context);
    if (mask !== undefined) {
      throw createError('invalid_argument', `The note was not saved: ${mask} stands for a secret. Leave it out.`);
    }
    return { path: file.path, snapshot };
  }

  return {
    effect: 'modify',
    subjects: ({ name, scope }): ISubject[] => [
      { kind: 'command', value: `${scope}/${name}`, caution: 'it changes what later sessions are told' },
    ],

    async preview(change, context): Promise<IPreview> {
      const { path, snapshot } = await inspect(change, context);
      await notePreviewed(snapshot, context);

      const old = snapshot.digest === null ? undefined : await readMarkdown(disk, path);
      return { format: 'diff', text: await unifiedDiff(path, old, change.content ?? '', notebook.secrets.masker()) };
    },

    async run(change, context): Promise<string> {
      const { name, content } = change;
      const { path, snapshot } = await inspect(change, context);
      assertAsPreviewed(`The note "${name}"`, snapshot, context);

      await (content === undefined ? disk.remove(path) : disk.write(path, Buffer.from(content)));
      await context.announce({ type: 'memory_event', action: content === undefined ? 'forget' : 'save', name });
      return `${content === undefined ? 'Removed' : 'Saved'} ${path}.`;
    },
  };
}

function hasWords({ name, text }: INote, query: string): boolean {
  const searched = `${name}\n${text}`.normalize().toLowerCase();
  return query
    .normalize()
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

function createRecallTool(notebook: Notebook): ITool {
  return defineTool({
    name: 'memory_recall',
    description: 'Read notes from earlier sessions, by name or by words that they hold. With neither, list the notes.',
    input: z.strictObject({ name: nameSchema.optional(), query: z.string().max(1000).optional() }),
    effect: 'inspect',
    replay: 'safe',

    async run({ name, query = '' }, context): Promise<string> {
      const { notes, problems } = await notebook.readAll(context);
      const found = notes.filter((note) => (name === undefined || note.name === name) && hasWords(note, query));
      const recalled = name === undefined && query.trim() === '' ? [] : found.splice(0, MAX_RECALLED_NOTES);

      for (const note of recalled) await context.announce({ type: 'memory_event', action: 'recall', name: note.name });

      const texts = recalled.map((note) => `<note name="${note.name}" scope="${note.scope}">\n${note.text}\n</note>`);
      return [...texts, listNotes(found), ...problems].filter((part) => part !== '').join('\n\n') || '[No notes found]';
    },
  });
}

/** The tools `memory_save`, `memory_recall` and `memory_forget`. */
export function createMemoryTools(notebook: Notebook): ITool[] {
  const content = fileTextSchema
    .max(MAX_NOTE_LENGTH)
    .refine((text) => text.trim() !== '' && !text.includes('\0'), 'must be text, and not blank')
    .describe('Markdown. Its first line is its summary in lists');

  return [
    defineTool({
      name: 'memory_save',
      description:
        'Keep a note for later sessions, in place of any with that name. Save lasting facts and preferences that ' +
        'the files do not show, and never secrets.',
      input: z.strictObject({ name: nameSchema, content, scope: scopeSchema }),
      ...changingOneNote(notebook),
    }),
    createRecallTool(notebook),
    defineTool({
      name: 'memory_forget',
      description: 'Remove a note that is wrong or no longer needed.',
      input: z.strictObject({ name: nameSchema, scope: scopeSchema }),
      ...changingOneNote(notebook),
    }),
  ];
}
