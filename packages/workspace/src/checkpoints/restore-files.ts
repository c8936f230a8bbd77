import { type IRewind, type ISessionContext, messageOf } from '@holdfast/interface/session';
import type { IFileSystem } from '../files/file-system.js';
import { assertUnchanged, takeSnapshot } from '../files/snapshot.js';
import { judgeByRules } from '../judging/file-rules.js';
import type { ILocation } from '../judging/locations.js';
import type { Workspace } from '../tools/workspace.js';
import { changesSince, type IChange, prepareChange, recordRestore } from './change-log.js';

const SHELL_NOTE = 'Only changes by write and edit are restored. What shell commands did is not undone.';

function leftAlone(name: string, reason: string): string {
  return `${name} was left as it is: ${reason}.`;
}

/** Whether these changes, the latest first, account for all that has happened to a file. */
function accountFor(changes: readonly IChange[], digest: string | null): boolean {
  let content = digest;

  for (const { before, after } of changes) {
    // A change that a crash or a failure prevented leaves the content from before it.
    if (content !== after && content !== before) return false;
    content = before;
  }
  return true;
}

/** Undoes one file's changes, and gives the note for it, if it needs one. */
async function restoreFile(
  files: IFileSystem,
  location: ILocation,
  changes: readonly IChange[],
  context: ISessionContext,
): Promise<string | undefined> {
  const { path, name, subject } = location;
  const first = changes.at(-1);
  const now = await takeSnapshot(files, location);
  if (!first || now.digest === first.before) return undefined;

  if (!accountFor(changes, now.digest)) return leftAlone(name, 'you or a command changed it since the checkpoint');
  if (['write', 'edit'].some((tool) => judgeByRules(tool, subject, context) === 'deny')) {
    return leftAlone(name, 'a rule forbids changing it');
  }
  if (first.before === null && !files.remove) return leftAlone(name, 'this file system cannot remove files');
  if (first.before !== null && first.copy === undefined) {
    return leftAlone(name, 'no copy was kept, because it was too large or a rule forbade reading it');
  }

  const bytes = first.copy === undefined ? undefined : await context.readBlob(first.copy);
  await recordRestore(await prepareChange(location, now, bytes, context), context);
  await assertUnchanged(files, location, now);

  await (bytes ? files.write(path, bytes) : files.remove?.(path));
  return `${bytes ? 'Restored' : 'Removed'} ${name}.`;
}

/** Puts back what `write` and `edit` changed since a checkpoint. One file's failure is a note, and stops no other. */
export async function restoreFiles(
  workspace: Workspace,
  rewind: IRewind,
  context: ISessionContext,
): Promise<{ notes: string[] }> {
  const locator = await workspace.locatorFor(context);
  const changed = await changesSince(rewind, context);
  const notes: string[] = [];

  for (const path of [...changed.keys()].sort()) {
    const restore = async (): Promise<string | undefined> => {
      const location = await locator.locate(path);
      if (location.path !== path) return leftAlone(path, 'a symlink now leads elsewhere from there');
      return restoreFile(workspace.files, location, changed.get(path) ?? [], context);
    };

    const note = await workspace
      .change(path, restore)
      .catch((error: unknown) => `${path} could not be restored: ${messageOf(error)}`);
    if (note !== undefined) notes.push(note);
  }

  return { notes: [...notes, SHELL_NOTE] };
}
