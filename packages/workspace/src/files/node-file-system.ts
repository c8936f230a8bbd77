import { createReadStream } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { undefinedOn } from '../system-error.js';
import { writeAtomically } from './atomic-write.js';
import type { IFileInfo, IFileSystem } from './file-system.js';
import { listRealFolder, readRealFile, writeRealFile } from './real-files.js';
import { findRealPath } from './real-path.js';
import { findFiles, searchFiles } from './ripgrep.js';

async function describeFile(path: string): Promise<IFileInfo | undefined> {
  const stats = await stat(path).catch(undefinedOn('ENOENT', 'ENOTDIR'));
  if (!stats) return undefined;

  if (stats.isFile()) return { type: 'file', size: stats.size };
  return { type: stats.isDirectory() ? 'folder' : 'other', size: 0 };
}

const readFile: IFileSystem['read'] = (path) => createReadStream(path);

async function namesOrNone(names: () => string[] | Promise<string[]>): Promise<string[]> {
  try {
    return await names();
  } catch (error) {
    return undefinedOn('ENOENT', 'ENOTDIR')(error) ?? [];
  }
}

const listFolder = (path: string): Promise<string[]> => namesOrNone(() => readdir(path));

/** A port for paths that are real and have been judged. On this disk, it follows no symlink that has come into one since. */
export function forRealPaths(files: IFileSystem): IFileSystem {
  if (!isThisDisk(files)) return files;

  return {
    userFolder: files.userFolder,
    realPath: (path) => files.realPath(path),
    stat: (path) => files.stat(path),
    read: files.read === readFile ? readRealFile : (path) => files.read(path),
    write: writeRealFile,
    remove: files.remove?.bind(files),
    list: files.list === listFolder ? (path) => namesOrNone(() => listRealFolder(path)) : files.list?.bind(files),
  };
}

/** Whether a port is this machine's disk, so that what the port lacks can be done with Node's own calls. */
export function isThisDisk(files: IFileSystem): boolean {
  return files.write === writeAtomically;
}

/** This machine's disk as an {@link IFileSystem}. */
export function createNodeFileSystem(): Required<IFileSystem> {
  return {
    userFolder: homedir(),
    realPath: findRealPath,
    stat: describeFile,
    read: readFile,
    write: writeAtomically,
    remove: (path) => rm(path, { force: true }),
    list: listFolder,
    find: findFiles,
    search: searchFiles,
  };
}
