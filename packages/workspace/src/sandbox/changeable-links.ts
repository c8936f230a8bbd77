import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { createError } from '@holdfast/interface/session';
import type { IFileSystem } from '../files/file-system.js';
import type { IWorkingFiles } from '../files/working-folder.js';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';

/** Where a path leads by those of its symlinks that no command can change. No command can sway the answer either. */
function followFixedLinks(path: string, isWritable: (folder: string) => boolean): string {
  if (dirname(path) === path) return path;

  const folder = followFixedLinks(dirname(path), isWritable);
  const place = join(folder, basename(path));
  const target = isWritable(folder) ? undefined : ifInReach(() => readlinkSync(place));
  return target === undefined ? place : followFixedLinks(resolve(folder, target), isWritable);
}

/** Whether a path has left a folder, for this real one, by a symlink that a command in that folder could have made. */
export function leavesByLink(top: string, path: string, real: string): boolean {
  return !isWithin(top, real) && followFixedLinks(path, (folder) => isWithin(top, folder)) !== real;
}

/** Whether a folder holds the user's or the system's files, so that no sandbox works in it. */
export function isTooWide(folder: string, userFolder = '/'): boolean {
  const home = ifInReach(() => realpathSync.native(userFolder)) ?? '/';
  return [userFolder, home, '/tmp', '/run', '/usr'].some((each) => isWithin(folder, each));
}

/** The same files, for sessions whose folder may lie within another's, where a command could put a symlink in its place. */
export function besideSandbox<TFiles extends IFileSystem>(files: TFiles): TFiles & IWorkingFiles {
  async function realWorkingFolder(cwd: string): Promise<string> {
    const real = await files.realPath(cwd);
    if (followFixedLinks(cwd, (folder) => !isTooWide(folder, files.userFolder)) === real) return real;

    const message = `The working folder ${cwd} leads to ${real} by a symlink that a sandboxed command could have made. If that is the folder you mean, work there by its own path.`;
    throw createError('invalid_argument', message);
  }
  return { ...files, realWorkingFolder };
}
