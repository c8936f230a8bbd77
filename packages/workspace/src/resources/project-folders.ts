import { dirname, join, resolve } from 'node:path';
import type { IFileSystem } from '../files/file-system.js';
import { findWorkingFolder } from '../files/working-folder.js';

/** Where a session works. */
export interface IProject {
  /** The real path of the repository's root or, outside a repository, of the working directory. */
  root: string;
  /** From the root down to the working directory. */
  folders: string[];
}

/** Finds the repository around a working directory. In a worktree or a submodule, `.git` is a file. */
export async function findProject(files: IFileSystem, cwd = '.'): Promise<IProject> {
  const start = await findWorkingFolder(files, resolve(cwd));
  const folders: string[] = [];

  for (let folder = start; folder !== folders[0]; folder = dirname(folder)) {
    folders.unshift(folder);
    if (await files.stat(join(folder, '.git'))) return { root: folder, folders };
  }
  return { root: start, folders: [start] };
}
