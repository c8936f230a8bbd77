import { readlinkSync, realpathSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { createError } from '@holdfast/interface/session';
import type { IFileSystem } from '../files/file-system.js';
import type { IWorkingFiles } from '../files/working-folder.js';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';

/** As many as Linux follows in one path. */
const MAX_LINKS = 40;

/** Every place on the way to where a path leads, which is the last. The symlinks in a writable folder are not followed. */
export function routeOf(path: string, isWritable: (folder: string) => boolean = () => false): string[] {
  const route = ['/'];
  let names = (isAbsolute(path) ? path : resolve(path)).split('/');

  for (let links = 0; names.length > 0; ) {
    const folder = route.at(-1) ?? '/';
    const place = join(folder, names.shift() ?? '');
    const target = links === MAX_LINKS || isWritable(folder) ? undefined : ifInReach(() => readlinkSync(place));

    route.push(place);
    if (target === undefined) continue;

    links += 1;
    route.push(isAbsolute(target) ? '/' : folder);
    names = [...target.split('/'), ...names];
  }
  return route;
}

/** Where a path leads by the symlinks that lie where no sandbox works. No command can sway the answer. */
export function followFixedLinks(path: string, userFolder: string | undefined): string {
  return routeOf(path, (folder) => !isTooWide(folder, userFolder)).at(-1) ?? path;
}

/** Whether a path has left a folder, for this real one, by a symlink that a command in that folder could have made. */
export function leavesByLink(top: string, path: string, real: string): boolean {
  return !isWithin(top, real) && routeOf(path, (folder) => isWithin(top, folder)).at(-1) !== real;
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
    if (followFixedLinks(cwd, files.userFolder) === real) return real;

    const message = `The working folder ${cwd} leads to ${real} by a symlink that a sandboxed command could have made. If that is the folder you mean, work there by its own path.`;
    throw createError('invalid_argument', message);
  }
  return { ...files, realWorkingFolder };
}
