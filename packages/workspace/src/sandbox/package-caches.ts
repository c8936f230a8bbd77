import { lstatSync, mkdirSync, rmdirSync, statSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { inHeldFolderSync } from '../files/held-folder.js';
import { hasCode, ifInReach } from '../system-error.js';

/** Tools write these among the installed packages, and some stop if they cannot. */
const CACHES = ['.cache', '.vite', '.vite-temp'];

/** How many commands use each folder that was made here. Removing it would take its mount away from those that still run. */
const users = new Map<string, number>();

/** Makes or removes a folder. Its parent keeps its time, by which builds and rewinds tell whether packages have changed. */
function quietly(change: (path: string) => void, path: string): boolean {
  try {
    inHeldFolderSync(path, (held) => {
      const { atimeMs, mtimeMs } = statSync(dirname(held));
      change(held);
      ifInReach(() => utimesSync(dirname(held), atimeMs / 1000, mtimeMs / 1000));
    });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST', 'ENOTEMPTY', 'EBUSY', 'EACCES', 'EPERM', 'EROFS', 'ENOENT', 'ENOTDIR', 'ELOOP'))
      return false;
    throw error;
  }
}

/** Says false if the folder was not made here, and so is not to be released. */
function acquire(path: string): boolean {
  if (!quietly(mkdirSync, path) && !users.has(path)) return false;

  users.set(path, (users.get(path) ?? 0) + 1);
  return true;
}

function release(path: string): void {
  const others = (users.get(path) ?? 1) - 1;
  users.set(path, others);
  if (others > 0) return;

  users.delete(path);
  quietly(rmdirSync, path);
}

/** Does some work with places for caches in the read-only `node_modules` folders. A mount needs them to exist meanwhile. */
export async function withPackageCaches<TResult>(
  readOnly: readonly string[],
  work: (caches: string[]) => Promise<TResult>,
): Promise<TResult> {
  const folders = readOnly.filter((path) => basename(path) === 'node_modules');
  const places = folders.flatMap((folder) => CACHES.map((name) => join(folder, name)));
  const acquired = places.filter(acquire);

  try {
    return await work(places.filter((path) => ifInReach(() => lstatSync(path))?.isDirectory()));
  } finally {
    for (const path of acquired) release(path);
  }
}
