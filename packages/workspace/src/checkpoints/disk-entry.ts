import { randomUUID } from 'node:crypto';
import { chmodSync, constants, readlinkSync, type Stats } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm, rmdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../files/atomic-write.js';
import type { IFileSystem } from '../files/file-system.js';
import { inHeldFolder, inHeldFolderSync, onHeldFolder } from '../files/held-folder.js';
import { readRealFileSync } from '../files/real-files.js';
import { digestOf, takeSnapshot } from '../files/snapshot.js';
import type { TNamedPath } from '../judging/locations.js';
import { undefinedOn } from '../system-error.js';
import { FOLDER, type IPathState } from './change-log.js';

/** How a rewind looks at paths and changes them. */
export interface IRestorer {
  look(file: TNamedPath): Promise<IPathState>;
  /** Why a path cannot be given a state, if that is plain beforehand. */
  findObstacle(path: string, now: IPathState, wanted: IPathState): Promise<string | undefined>;
  put(path: string, now: IPathState, wanted: IPathState): Promise<void>;
}

const PERMISSIONS = 0o7777;

function isLink(mode = 0): boolean {
  return (mode & constants.S_IFMT) === constants.S_IFLNK;
}

/** A symlink's target, or a file's bytes, at a real path. No symlink that has just come into it is followed. */
export function readContent(path: string, stats: Stats): Buffer | undefined {
  return stats.isSymbolicLink()
    ? inHeldFolderSync(path, (held) => readlinkSync(held, 'buffer'))
    : readRealFileSync(path);
}

async function lookAtDisk(files: IFileSystem, file: TNamedPath): Promise<IPathState> {
  const stats = await lstat(file.path).catch(undefinedOn('ENOENT', 'ENOTDIR'));
  if (!stats) return { digest: null };

  const { mode } = stats;
  if (stats.isDirectory()) return { digest: FOLDER, mode };

  const target = stats.isSymbolicLink() ? readContent(file.path, stats) : undefined;
  return target ? { digest: digestOf(target), bytes: target, mode } : { ...(await takeSnapshot(files, file)), mode };
}

/** Makes a file or a symlink under another name, and renames it, so that a crash leaves the old one or the new. */
async function replace(path: string, bytes: Uint8Array, mode: number): Promise<void> {
  if (!isLink(mode)) return writeAtomically(path, bytes, mode & PERMISSIONS);

  const draft = join(dirname(path), `.holdfast-${randomUUID()}.tmp`);
  await symlink(Buffer.from(bytes), draft);
  await rename(draft, path);
}

async function putOnDisk(path: string, now: IPathState, { digest, bytes, mode }: IPathState): Promise<void> {
  if (now.digest === FOLDER && digest !== FOLDER) await rmdir(path);
  else if (now.digest !== FOLDER && !bytes) await rm(path, { force: true });

  if (bytes) return mode === undefined ? writeAtomically(path, bytes) : replace(path, bytes, mode);
  if (digest === FOLDER && now.digest !== FOLDER) await mkdir(path);
}

/** Restores files, symlinks and folders on this machine's disk, with their modes. */
export function diskRestorer(files: IFileSystem): IRestorer {
  return {
    look: (file) => lookAtDisk(files, file),
    async put(path, now, wanted): Promise<void> {
      await inHeldFolder(path, (held) => putOnDisk(held, now, wanted));

      const { digest, mode } = wanted;
      if (digest === FOLDER && mode !== undefined) onHeldFolder(path, (held) => chmodSync(held, mode & PERMISSIONS));
    },

    async findObstacle(path, now, wanted): Promise<string | undefined> {
      if ((await files.stat(dirname(path)))?.type !== 'folder') return 'its folder has gone';

      const isToGo = now.digest === FOLDER && wanted.digest !== FOLDER;
      return isToGo && (await readdir(path)).length > 0 ? 'the folder is not empty' : undefined;
    },
  };
}

/** Restores the content of files, which is all that the port can do. */
export function portRestorer(files: IFileSystem): IRestorer {
  return {
    look: (file) => takeSnapshot(files, file),
    put: async (path, _now, { bytes }) => (bytes ? files.write(path, bytes) : files.remove?.(path)),

    async findObstacle(path, _now, { digest, mode }): Promise<string | undefined> {
      if ((await files.realPath(path)) !== path) return 'a symlink now leads elsewhere from there';
      if (mode !== undefined || digest === FOLDER) return 'this file system cannot restore what a command changed';
      return digest === null && !files.remove ? 'this file system cannot remove files' : undefined;
    },
  };
}
