import { lstatSync, Stats, statSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { createError } from '@holdfast/interface/session';
import { createPacer } from '../files/pacer.js';
import { listRealFolder } from '../files/real-files.js';
import { hasSettled, isSameStamp } from '../files/stamp.js';
import { isCredentialFile } from '../judging/credential-files.js';
import { hasProtectedPart, isPackageFolder } from '../judging/locations.js';
import type { IPathRules } from '../judging/path-rules.js';
import { ifInReach } from '../system-error.js';
import type { TUnkept } from './change-log.js';
import { IgnoreRules } from './ignore-rules.js';
import type { ILookahead, StampThread } from './stamp-thread.js';
import type { TrackedFiles, TTracked } from './tracked-files.js';
import type { ITreeEntry } from './tree.js';

/** What a scan goes by. */
export interface IScanRules {
  /** Real paths, from the repository's root down to the folder to scan. */
  folders: readonly string[];
  protectedFolders: readonly string[];
  userFolder: string | undefined;
  paths: IPathRules;
  tracked: TrackedFiles;
  thread: StampThread;
  maxEntries: number;
  /** Judge no path again that the last scan knew. Or a command that edits `.gitignore` would seem to have made files. */
  keepsExclusions?: boolean;
}

/** Stands for a name that is listed and cannot be looked at, as when it is not UTF-8. */
const NO_STATS: Stats = Object.assign(Object.create(Stats.prototype), { mode: 0, size: 0, ino: 0, nlink: 0 });

class Scan {
  readonly #pace = createPacer();
  #count = 0;

  constructor(
    private readonly rules: IScanRules,
    private readonly ahead: ILookahead | undefined,
  ) {}

  /** Gives the last entry itself if nothing in the folder has changed. */
  async folder(
    path: string,
    stats: Stats,
    last: ITreeEntry | undefined,
    around: IgnoreRules,
    trackedAround: TTracked,
  ): Promise<ITreeEntry> {
    await this.#pace();
    const isSameList = last?.children && !last.isUnsettled && isSameStamp(last.stats, stats);
    const isUnsettled = !hasSettled(stats);
    const names = isSameList ? [...(last.children?.keys() ?? [])] : ifInReach(() => listRealFolder(path));
    if (!names) return { path, stats, unkept: 'unreadable' };

    this.#count += names.length;
    if (this.#count > this.rules.maxEntries) {
      throw createError('too_large', `The folder has over ${this.rules.maxEntries} files that git does not ignore.`);
    }

    const ignored = IgnoreRules.inside(path, names, around, this.rules.userFolder);
    const tracked = names.includes('.git') ? await this.rules.tracked.in(path) : trackedAround;
    const trackedHere = tracked.get(path);
    const key = ignored.key + this.rules.paths.key + [...(trackedHere ?? [])].join('/');
    const isJudged = last?.rulesKey === key || (this.rules.keepsExclusions && last !== undefined);
    if (isSameList && isJudged && this.#isConfirmed(last)) return this.#foldersIn(last, ignored, tracked);

    const children = new Map<string, ITreeEntry>();
    let isSame = isSameList && isJudged;

    for (const name of names) {
      const known = last?.children?.get(name);
      const patterns = trackedHere?.has(name) ? undefined : ignored;
      const found = this.#look(known?.path ?? path + sep + name, isJudged ? known : undefined, patterns);
      const isToEnter = found?.stats.isDirectory() && !found.exclusion;
      const child = found && isToEnter ? await this.folder(found.path, found.stats, known, ignored, tracked) : found;

      if (child) children.set(name, child);
      isSame &&= child === known;
    }

    const rulesKey = isJudged && last?.rulesKey !== key ? undefined : key;
    return isSame && last ? last : { path, stats, children, rulesKey, isUnsettled };
  }

  #isConfirmed(folder: ITreeEntry): boolean {
    if (!this.ahead?.confirms(folder)) return false;

    for (const { isUnsettled } of folder.children?.values() ?? []) if (isUnsettled) return false;
    return true;
  }

  /** Scans what is further down in a folder whose own entries are as they were. */
  async #foldersIn(last: ITreeEntry, ignored: IgnoreRules, tracked: TTracked): Promise<ITreeEntry> {
    let children: Map<string, ITreeEntry> | undefined;

    for (const [name, known] of last.children ?? []) {
      const child = known.children ? await this.folder(known.path, known.stats, known, ignored, tracked) : known;
      if (child === known) continue;

      children ??= new Map(last.children);
      children.set(name, child);
    }
    return children ? { ...last, children } : last;
  }

  #look(path: string, known: ITreeEntry | undefined, ignored?: IgnoreRules): ITreeEntry | undefined {
    const stats = ifInReach(() => lstatSync(path));
    if (!stats) return isGone(path) ? undefined : { path, stats: NO_STATS, unkept: 'unreadable' };
    if (known && !known.isUnsettled && isSameStamp(known.stats, stats)) return known;

    const isFolder = stats.isDirectory();
    const exclusion = known?.stats.isDirectory() === isFolder ? known.exclusion : this.#judge(path, isFolder, ignored);
    const isOrdinary = isFolder || stats.isFile() || stats.isSymbolicLink();
    return { path, stats, exclusion, unkept: exclusion ?? (isOrdinary ? undefined : 'unreadable') };
  }

  #judge(path: string, isFolder: boolean, ignored?: IgnoreRules): TUnkept | undefined {
    const { paths, protectedFolders } = this.rules;
    const name = basename(path);

    if (hasProtectedPart(name) || protectedFolders.includes(path)) return 'protected';
    if ((!isFolder && isCredentialFile(path)) || paths.restrictsReading(path, isFolder)) return 'secret';
    return (isFolder && isPackageFolder(name)) || ignored?.matches(path, isFolder) ? 'ignored' : undefined;
  }
}

function isGone(path: string): boolean {
  if (path.includes('\uFFFD')) return false;
  return ifInReach(() => lstatSync(path, { throwIfNoEntry: false }) ?? 'gone') === 'gone';
}

/** Those of the repository around a folder, unless they ignore all of it. */
function rulesAround({ folders, userFolder }: IScanRules, root: string): IgnoreRules {
  const none = new IgnoreRules(root, '');
  if (folders.length === 1) return none;

  const rules = folders
    .slice(0, -1)
    .reduce(
      (outer, folder, index) =>
        IgnoreRules.inside(folder, index ? ['.gitignore'] : ['.gitignore', '.git'], outer, userFolder),
      none,
    );
  return rules.matches(root, true) ? none : rules;
}

/** Lists a working tree with its stats, and reads no file. Throws `too_large` past the limit. */
export async function scanTree(root: string, rules: IScanRules, last: ITreeEntry | undefined): Promise<ITreeEntry> {
  const ahead = last && rules.thread.lookAhead(last);

  try {
    const tracked = await rules.tracked.in(rules.folders[0] ?? root);
    return await new Scan(rules, ahead).folder(root, statSync(root), last, rulesAround(rules, root), tracked);
  } finally {
    ahead?.stop();
  }
}
