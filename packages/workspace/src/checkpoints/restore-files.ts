import { dirname } from 'node:path';
import { ERASED } from '@holdfast/interface/log';
import { type IRewind, type ISessionContext, messageOf } from '@holdfast/interface/session';
import type { ILocation, ILocator } from '../judging/locations.js';
import type { Workspace } from '../tools/workspace.js';
import { isErased, UNREAD } from './change-log.js';
import { findChangesInFolders } from './changed-folders.js';
import { byPath, ChangeFinder, type IAuthoredChange } from './changes-since.js';
import { describeUnrecorded, type TCommandMark } from './command-log.js';
import { diskRestorer, type IRestorer, portRestorer } from './disk-entry.js';
import { OverwrittenFiles } from './overwritten-files.js';
import { CHANGED_BY_OTHERS, restorePath, UNKEPT_REASONS } from './restore-path.js';
import { compareTrees } from './tree.js';

function leftAlone(name: string, reason: string): string {
  return `${name} was left as it is: ${reason}.`;
}

function couldBe(erased: string, path: string): boolean {
  const parts = erased.split(ERASED);
  return path.startsWith(parts[0] ?? '') && path.endsWith(parts.at(-1) ?? '');
}

/** One rewind's work on the files. It gathers a note for each path that it does not put back. */
class Restoration {
  readonly notes = new Map<string, string>();
  readonly overwritten = new OverwrittenFiles();
  /** Whether something has changed that has no copy. */
  hasLoss = false;
  readonly #erased: string[] = [];
  readonly #restored = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly locator: ILocator,
    private readonly start: ILocation,
    private readonly context: ISessionContext,
  ) {}

  /** What is in a folder goes before the folder does, and comes back after it. So what fails is tried again the other way round. */
  async undo(changes: readonly IAuthoredChange[]): Promise<void> {
    this.hasLoss = changes.some(({ unkept, before }) => unkept !== undefined && before === UNREAD);

    const groups = byPath(changes);
    const paths = [...groups.keys()].sort();
    this.#erased.push(...paths.filter(isErased));
    for (const path of paths.toReversed()) await this.#undoPath(path, groups.get(path) ?? []);
    for (const path of paths.filter((each) => this.notes.has(each))) await this.#undoPath(path, groups.get(path) ?? []);
  }

  /** Names what still differs from the checkpoint, and has no record. */
  async nameTheRest(checkpointId: string, commands: readonly TCommandMark[]): Promise<void> {
    const { earlier, now } = (await this.workspace.snapshots?.since(checkpointId, this.context)) ?? {};
    if (!now) return;

    const since = commands.reduce(
      (time, mark) => (mark.type === 'start' ? Math.min(time, mark.since) : time),
      Infinity,
    );
    for (const [path, unkept] of since === Infinity ? [] : await findChangesInFolders(now, since)) {
      if (!this.#restored.has(path) && !this.#mayBeErased(path)) this.#name(path, UNKEPT_REASONS[unkept]);
      this.hasLoss ||= unkept !== 'protected';
    }

    for (const { path, before, after } of earlier ? compareTrees(earlier, now) : []) {
      // A file that has no copy here, and that `write` or `edit` has one of, is new on the disk and yet as it was.
      const isRestored =
        this.#restored.has(path) && before?.unkept !== undefined && before.isRecorded && after !== undefined;
      if (!isRestored && !this.#mayBeErased(path) && after?.exclusion !== 'protected')
        this.#name(path, CHANGED_BY_OTHERS);
    }
  }

  /** A note is stored, and must not bring back a name that was erased. */
  #mayBeErased(path: string): boolean {
    return this.#erased.some((erased) => couldBe(erased, path));
  }

  #locate(path: string): ILocation {
    return this.locator.locateBelow(this.start, path);
  }

  #name(path: string, reason: string): void {
    if (!this.notes.has(path)) this.notes.set(path, leftAlone(this.#locate(path).name, reason));
  }

  /** What a command wrote may have become a secret since, and to replace it would be to store it. */
  #afterCommand(restorer: IRestorer, { name }: ILocation): IRestorer {
    return {
      ...this.overwritten.watch(restorer, name),
      findObstacle: async (path, now, wanted) =>
        this.workspace.snapshots?.isSecret(now) ? UNKEPT_REASONS.secret : restorer.findObstacle(path, now, wanted),
    };
  }

  /** One path's failure is a note, and stops no other. */
  async #undoPath(path: string, changes: readonly IAuthoredChange[]): Promise<void> {
    const { files, snapshots } = this.workspace;
    if (isErased(path)) return void this.notes.set(path, leftAlone(path, 'its path has been erased'));

    const restore = async (): Promise<string | undefined> => {
      if ((await files.realPath(dirname(path))) !== dirname(path)) return 'a symlink now leads elsewhere from there';

      snapshots?.remember(path);
      const location = this.#locate(path);
      const plain = snapshots ? diskRestorer(this.workspace.located) : portRestorer(files);
      const restorer = changes.some(({ command }) => command) ? this.#afterCommand(plain, location) : plain;
      return restorePath(restorer, location, changes, this.context);
    };

    this.notes.delete(path);
    try {
      const reason = await this.workspace.change(path, restore);
      if (reason === undefined) this.#restored.add(path);
      else this.#name(path, reason);
    } catch (error) {
      this.notes.set(path, `${this.#locate(path).name} could not be restored: ${messageOf(error)}`);
    }
  }
}

/** Puts back what a session and its subagents changed since a checkpoint. The notes say what was not put back. */
export async function restoreFiles(
  workspace: Workspace,
  { checkpointId }: IRewind,
  context: ISessionContext,
): Promise<{ notes: string[] }> {
  await workspace.snapshots?.stopped.settle();
  const finder = new ChangeFinder(context);

  try {
    const { changes, commands, runningLines, problems } = await finder.since(checkpointId);
    const locator = await workspace.locatorFor(context);
    const restoration = new Restoration(workspace, locator, await locator.locate('.'), context);

    if (changes.some(({ command }) => command)) await workspace.snapshots?.learnSecrets(context);
    await restoration.undo(changes);
    await restoration.nameTheRest(checkpointId, commands);

    const ofPaths = [...restoration.notes].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, note]) => note);
    const warning = restoration.overwritten.warning();
    if (warning) await context.warn('files_taken_back', warning);

    const ofLoss = (restoration.hasLoss && restoration.overwritten.note()) || [];
    return { notes: [ofPaths, describeUnrecorded(commands, runningLines), problems, ofLoss].flat() };
  } finally {
    await finder.close();
  }
}
