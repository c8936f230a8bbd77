import { basename, dirname, join, resolve } from 'node:path';
import { type ISessionContext, messageOf } from '@holdfast/interface/session';
import type { IFileInfo, IFileSystem } from '../files/file-system.js';
import { fileProblem, markdownStem, readMarkdown } from '../files/markdown-file.js';
import { forRealPaths } from '../files/node-file-system.js';
import { judgeByRules } from '../judging/file-rules.js';
import { type ILocator, isWithin } from '../judging/locations.js';
import type { Masker } from '../secrets/masker.js';
import { undefinedOn } from '../system-error.js';
import type { Workspace } from '../tools/workspace.js';
import { findProject, type IProject } from './project-folders.js';

/** The user's Holdfast folder, which is on this machine wherever the project is. */
export interface IHome {
  path: string;
  disk: Required<IFileSystem>;
}

/** A file or a folder to look at. */
export interface IPlace {
  path: string;
  /** The user's own files are trusted. A project's may have come from anyone. */
  isUsers: boolean;
  /** Whether it was found in a `.claude` folder, and so was written for Claude Code. */
  isClaudes?: boolean;
  /** Whether an instruction file named it, which may name any file at all. */
  isImported?: boolean;
}

/** A Markdown file on a shelf. Its route is in lower case: its subfolders, and its name without the ending. */
export interface IShelvedFile {
  file: IPlace;
  route: string[];
}

/** Where to look for one kind of file. */
export interface IShelves {
  /** Below the user's own folder, `~`. */
  user: readonly string[];
  /** Below the user's Holdfast folder. */
  home: string;
  /** Below each folder from the repository's root to the working directory. */
  project: readonly string[];
}

/** One look through the user's and the project's folders, which gathers problems instead of stopping at them. */
export class Survey {
  readonly problems: string[] = [];

  private constructor(
    private readonly home: IHome,
    private readonly files: IFileSystem,
    readonly project: IProject,
    private readonly locator: ILocator,
    private readonly masker: Masker,
    private readonly context: ISessionContext,
  ) {}

  /** Starts from a session's working directory. */
  static async start(home: IHome, workspace: Workspace, context: ISessionContext): Promise<Survey> {
    const project = await findProject(workspace.files, context.cwd);
    const locator = await workspace.locatorFor(context);
    return new Survey(home, workspace.located, project, locator, workspace.secrets.masker(), context);
  }

  /** The folders to look in, from the most general to the most specific. */
  folders({ user, home, project }: IShelves): IPlace[] {
    const own = [...user.map((shelf) => join(this.home.disk.userFolder, shelf)), resolve(this.home.path, home)];
    const others = this.project.folders.flatMap((folder) => project.map((shelf) => join(folder, shelf)));

    return [...new Set([...own, ...others])].map((path) => ({
      path,
      isUsers: own.includes(path),
      isClaudes: basename(dirname(path)) === '.claude',
    }));
  }

  /** Adds a problem if none of the project's files can be found. */
  checkListing(): void {
    if (this.files.list) return;

    this.problems.push(
      `The instructions, skills and templates in ${this.project.root} were not loaded: the files port has no "list". ` +
        'Add one, or leave out the project-files extension.',
    );
  }

  /** Runs one file's or folder's work. A failure becomes a problem that names it. */
  async attempt<TResult>({ path }: IPlace, work: () => Promise<TResult>): Promise<TResult | undefined> {
    try {
      return await work();
    } catch (error) {
      this.problems.push(`${path} was not loaded: ${messageOf(error)}.`);
      return undefined;
    }
  }

  /** The sorted names in a folder, without hidden ones. */
  async list(folder: IPlace): Promise<string[]> {
    const names = await this.attempt(folder, async () => this.#filesOf(folder).list?.(await this.realPath(folder)));
    return (names ?? []).filter((name) => !name.startsWith('.')).sort();
  }

  /** The Markdown files on these shelves, from the most general to the most specific. */
  async markdownFiles(shelves: IShelves): Promise<IShelvedFile[]> {
    const found: IShelvedFile[][] = [];
    for (const shelf of this.folders(shelves)) found.push(await this.markdownFilesBelow(shelf));
    return found.flat();
  }

  /** The Markdown files in a folder and its subfolders. A folder that symlinks lead to twice is read once. */
  async markdownFilesBelow(top: IPlace): Promise<IShelvedFile[]> {
    const found: IShelvedFile[] = [];
    const seen = new Set<string>();
    const waiting = [{ folder: top, route: [] as string[] }];

    for (const { folder, route } of waiting) {
      const path = await this.attempt(folder, () => this.realPath(folder));
      if (path === undefined || seen.has(path)) continue;
      seen.add(path);

      for (const name of await this.list(folder)) {
        const place = below(folder, name);
        const stem = markdownStem(name);

        if (stem !== undefined) found.push({ file: place, route: [...route, stem.toLowerCase()] });
        else if (name !== 'node_modules' && (await this.typeOf(place)) === 'folder') {
          waiting.push({ folder: place, route: [...route, name.toLowerCase()] });
        }
      }
    }
    return found;
  }

  /** What is at a place, if anything that can be reached is. */
  async typeOf(place: IPlace): Promise<IFileInfo['type'] | undefined> {
    const unreachable = undefinedOn('EACCES', 'ELOOP', 'ENAMETOOLONG');
    return (await this.#filesOf(place).stat(place.path).catch(unreachable))?.type;
  }

  /** The place that a file names as `@path`. What is in the project is the project's, whoever imports it. */
  async importedBy(file: IPlace, written: string): Promise<IPlace> {
    const { userFolder } = this.#filesOf(file);
    const path =
      userFolder !== undefined && written.startsWith('~/')
        ? join(userFolder, written.slice(2))
        : resolve(dirname(await this.realPath(file)), written);

    const isProjects = isWithin(this.project.root, path) && !isWithin(this.home.path, path);
    return { path, isUsers: file.isUsers && !isProjects, isImported: true };
  }

  /** The file in a folder with the first of these names. An exact match wins over one in another letter case. */
  async find(folder: IPlace, wanted: readonly string[]): Promise<IPlace | undefined> {
    const names = await this.list(folder);
    const [found] = wanted.flatMap((name) =>
      names.includes(name) ? name : names.filter((other) => other.toLowerCase() === name.toLowerCase()),
    );
    return found === undefined ? undefined : below(folder, found);
  }

  /** Where a place leads. Throws if one of the project's leads out of it. */
  async realPath(place: IPlace): Promise<string> {
    const path = await this.#filesOf(place).realPath(place.path);
    if (place.isUsers || isWithin(this.project.root, path)) return path;
    if (place.isImported) throw fileProblem('it is imported from outside the project. Import it in your own AGENTS.md');
    throw fileProblem('a symlink leads out of the project. Put a copy there, or link to it from your own folder');
  }

  /** A file's text, with secrets masked. Throws if the project may not show it to the model. */
  async read(file: IPlace): Promise<string> {
    const path = await this.realPath(file);
    if (!file.isUsers || file.isImported) await this.#assertShowable(file, path);
    return this.masker.mask(await readMarkdown(this.#filesOf(file), path));
  }

  async #assertShowable({ path: given, isUsers, isImported }: IPlace, real: string): Promise<void> {
    const location = await this.locator.locate(given);
    if (!isUsers && location.path !== real) throw fileProblem('a symlink in its path has just changed');

    const decision = judgeByRules('read', location.subject, this.context);
    if (decision === 'deny') throw fileProblem('a rule forbids reading it');
    if (given === real && !isImported) return;

    // Skills and templates are kept in `.holdfast`, and may be linked to.
    const { isProtected, holdsCredentials } = await this.locator.locate(isImported ? given : real);
    const needsApproval = decision === 'ask' || holdsCredentials || (isProtected && markdownStem(real) === undefined);
    if (!needsApproval) return;

    throw fileProblem(`it is ${isImported ? 'imported, but is' : 'a symlink to'} a file that needs approval to read`);
  }

  #filesOf({ isUsers }: IPlace): IFileSystem {
    return isUsers ? forRealPaths(this.home.disk) : this.files;
  }
}

/** Something in a folder. */
export function below(folder: IPlace, name: string): IPlace {
  return { ...folder, path: join(folder.path, name) };
}
