import type { IFileSystem } from './file-system.js';

/** Files that may refuse a working folder. */
export interface IWorkingFiles extends IFileSystem {
  realWorkingFolder?(cwd: string): Promise<string>;
}

/** Where an absolute working folder really is. */
export function findWorkingFolder(files: IWorkingFiles, cwd: string): Promise<string> {
  return files.realWorkingFolder?.(cwd) ?? files.realPath(cwd);
}
