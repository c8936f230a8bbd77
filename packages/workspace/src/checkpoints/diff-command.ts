import { dirname } from 'node:path';
import type { ICommand } from '@holdfast/interface/command';
import { createError, type ISessionContext, messageOf } from '@holdfast/interface/session';
import type { ILocation } from '../judging/locations.js';
import { unifiedDiff } from '../text/diff.js';
import { decode, detectFormat } from '../text/encoding.js';
import { isConfidential, type Workspace } from '../tools/workspace.js';
import { FOLDER, type IPathState, isErased, UNREAD } from './change-log.js';
import { byPath, ChangeFinder, earliestOf, type IAuthoredChange } from './changes-since.js';
import { diskRestorer, portRestorer } from './disk-entry.js';

/** Once the diffs are this long, the other files are only counted. */
const MAX_LENGTH = 200_000;

const isFile = (digest: string | null): boolean => digest !== null && digest !== FOLDER;

async function textOf({ digest, bytes }: IPathState): Promise<string | undefined> {
  if (!isFile(digest)) return '';

  const content = bytes && Buffer.from(bytes);
  const format = content && (await detectFormat(content, true));
  return format ? decode(content.subarray(format.mark.length), format.encoding) : undefined;
}

async function stateBefore({ before, copy, author }: IAuthoredChange): Promise<IPathState> {
  return { digest: before, bytes: copy === undefined || isErased(copy) ? undefined : await author.readBlob(copy) };
}

/** A path's diff, or a sentence where there can be none, or nothing if it is as it was. */
async function describePath(
  { located: files, secrets, snapshots }: Workspace,
  location: ILocation,
  changes: readonly IAuthoredChange[],
  context: ISessionContext,
): Promise<string | undefined> {
  const { path, name } = location;
  const first = earliestOf(changes);
  const withoutDiff = (reason: string): string => `${name} has changed, and ${reason}.\n`;
  if (first.before === UNREAD || changes.some(({ unkept }) => unkept)) return withoutDiff('no copy of it was kept');

  // This machine's disk gives a symlink's target as its content. Any other would follow it.
  const followed = snapshots ? dirname(path) : path;
  if ((await files.realPath(followed)) !== followed) return withoutDiff('a symlink now leads elsewhere from there');

  const now = await (snapshots ? diskRestorer(files) : portRestorer(files)).look(location);
  if (now.digest === first.before || !(isFile(now.digest) || isFile(first.before))) return undefined;
  if (isConfidential(location, context)) return withoutDiff('may not be shown');

  const old = await stateBefore(first);
  if (isFile(old.digest) && !old.bytes) return withoutDiff('there is no copy of it as it was');
  if (snapshots?.isSecret(old) || snapshots?.isSecret(now)) return withoutDiff('has held a secret');

  const [before, after] = await Promise.all([textOf(old), textOf(now)]);
  if (before === undefined || after === undefined) return withoutDiff('is binary or too large to show');

  const diff = await unifiedDiff(
    name,
    isFile(old.digest) ? before : undefined,
    isFile(now.digest) ? after : undefined,
    secrets.masker(),
  );
  return diff.includes('\n@@') ? diff : withoutDiff('no line of it differs');
}

async function describeChanges(
  workspace: Workspace,
  changes: readonly IAuthoredChange[],
  context: ISessionContext,
): Promise<string> {
  const locator = await workspace.locatorFor(context);
  const start = await locator.locate('.');
  const paths = [...byPath(changes)]
    .filter(([path]) => !isErased(path))
    .sort(([one], [other]) => (one < other ? -1 : 1));
  let text = '';
  if (paths.length > 0) await workspace.snapshots?.learnSecrets(context);

  for (const [index, [path, ofPath]] of paths.entries()) {
    if (text.length > MAX_LENGTH)
      return `${text}That is all there is room for. Paths left out: ${paths.length - index}.\n`;

    const location = locator.locateBelow(start, path);
    const unreadable = (error: unknown): string => `${location.name} could not be compared: ${messageOf(error)}\n`;
    text += (await describePath(workspace, location, ofPath, context).catch(unreadable)) ?? '';
  }
  return text;
}

/** `/diff`: each file that the session or its subagents have changed, from before the first change to now. */
export function createDiffCommand(workspace: Workspace): ICommand {
  return {
    name: 'diff',
    description: 'Show how the files that this session has changed now differ',

    async run(args, context): Promise<string> {
      if (args !== '') throw createError('invalid_argument', '/diff takes no arguments. Send it by itself.');

      await workspace.snapshots?.stopped.settle();
      const finder = new ChangeFinder(context);

      try {
        const { changes, runningLines, problems } = await finder.since();
        const diffs =
          (await describeChanges(workspace, changes, context)) || 'No file differs from how this session found it.\n';
        const gaps = [
          ...runningLines.map((line) => `"${line}" still runs, and what it changes is not shown.`),
          ...(problems.length > 0 ? ['What some subagents changed could not be found out.'] : []),
        ];
        return workspace.secrets.masker().mask(diffs + gaps.join('\n'));
      } finally {
        await finder.close();
      }
    },
  };
}
