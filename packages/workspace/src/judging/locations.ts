import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { ISubject } from '@holdfast/interface/tool';
import type { IFileSystem } from '../files/file-system.js';
import { findWorkingFolder } from '../files/working-folder.js';
import { isCredentialFile } from './credential-files.js';

/** A path that a call named, after symlinks. */
export interface ILocation {
  /** The real path. It is what is judged, and what is opened. */
  path: string;
  /** The real path as it is shown: from the working directory, if it lies there. */
  name: string;
  subject: ISubject;
  /** Whether it is in `.holdfast`, `.git` or another protected folder. */
  isProtected: boolean;
  /** Whether its name, or that of the symlink that led to it, is one that usually holds credentials. */
  holdsCredentials: boolean;
}

/** A real path, and what to call it in messages. */
export type TNamedPath = Pick<ILocation, 'path' | 'name'>;

/** Finds out where paths lead from one working directory. */
export interface ILocator {
  /** The real paths of the protected folders. */
  protectedFolders: readonly string[];
  locate(path: string): Promise<ILocation>;
  /** Locates a real path that was found by walking a folder. */
  locateBelow(folder: ILocation, path: string): ILocation;
}

/** What is in these decides which commands run. */
const ALWAYS_PROTECTED = ['.holdfast', '.git'];

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

/** Whether a path goes through a folder that is protected wherever it is. */
export function hasProtectedPart(path: string): boolean {
  return path.split(sep).some((part) => ALWAYS_PROTECTED.includes(part.toLowerCase()));
}

/** Whether a folder of this name holds installed packages, which are nobody's own work. */
export function isPackageFolder(name: string): boolean {
  return name === 'node_modules' || name === 'site-packages';
}

/** Whether a path is a folder or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** Makes a locator for a session's working directory, which is the process's if the session has none. */
export async function createLocator(
  files: IFileSystem,
  sessionCwd: string | undefined,
  protectedFolders: readonly string[],
): Promise<ILocator> {
  const { userFolder } = files;
  const cwd = resolve(sessionCwd ?? '.');

  /** Leaves `..` in place, since it means something else after a symlink. */
  function toAbsolute(path: string): string {
    if (userFolder !== undefined && (path === '~' || path.startsWith('~/'))) return userFolder + path.slice(1);
    return isAbsolute(path) ? path : `${cwd}${sep}${path}`;
  }

  const realCwd = await findWorkingFolder(files, cwd);
  const realUserFolder = userFolder === undefined ? undefined : await files.realPath(userFolder);
  const guarded = await Promise.all(
    [...ALWAYS_PROTECTED, ...protectedFolders].map((folder) => files.realPath(toAbsolute(folder))),
  );

  /** Letter case is ignored, as many file systems do. */
  function isProtected(path: string): boolean {
    const lowered = resolve(path).toLowerCase();
    return hasProtectedPart(lowered) || guarded.some((folder) => isWithin(folder.toLowerCase(), lowered));
  }

  function cautionFor(path: string, isGuarded: boolean, holdsCredentials: boolean): string | undefined {
    if (holdsCredentials) return 'a file that usually holds credentials';
    if (isGuarded) return "in Holdfast's settings or another protected folder";
    return isWithin(realCwd, path) ? undefined : 'outside the working directory';
  }

  /** The ways in which a rule may spell a path. */
  function spell(path: string): string[] {
    const spellings = [path];
    if (isWithin(realCwd, path)) spellings.push(join(cwd, relative(realCwd, path)));

    // Rules start at the session's folder as it was given, which may be a link or nothing at all.
    if (sessionCwd !== realCwd) spellings.push(relative(realCwd, path) || '.');

    for (const folder of [userFolder, realUserFolder]) {
      if (folder !== undefined && isWithin(folder, path)) spellings.push(join('~', relative(folder, path)));
    }
    return spellings;
  }

  function describe(path: string, givenPaths: string[]): ILocation {
    const value = withSlashes(path);
    const spellings = new Set([path, ...givenPaths].flatMap(spell).map(withSlashes));
    const aliases = [...spellings].filter((spelling) => spelling !== value);
    const isGuarded = [path, ...givenPaths].some(isProtected);
    const holdsCredentials = [path, ...givenPaths].map(withSlashes).some(isCredentialFile);
    const caution = cautionFor(path, isGuarded, holdsCredentials);

    return {
      path,
      isProtected: isGuarded,
      holdsCredentials,
      name: isWithin(realCwd, path) ? withSlashes(relative(realCwd, path)) || '.' : value,
      subject: { kind: 'path', value, ...(aliases.length > 0 && { aliases }), ...(caution && { caution }) },
    };
  }

  return {
    protectedFolders: guarded,

    async locate(path): Promise<ILocation> {
      const given = toAbsolute(path);
      return describe(await files.realPath(given), [resolve(given)]);
    },

    locateBelow(folder, path): ILocation {
      const route = relative(folder.path, path);
      const givenPaths = (folder.subject.aliases ?? []).filter(isAbsolute).map((alias) => join(alias, route));
      return describe(path, givenPaths);
    },
  };
}
