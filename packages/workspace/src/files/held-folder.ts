import { closeSync, constants, existsSync, lstatSync, mkdirSync, openSync, readlinkSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { hasCode, ifInReach, undefinedOn } from '../system-error.js';

/** Linux's `O_PATH`, which Node does not name. It needs no permission to list the folder. */
const PATH_ONLY = 0o10000000;

/** Node has no `openat`. On Linux, which alone has the sandbox, a path through here does the same. */
export const DESCRIPTORS = '/proc/self/fd';

interface IHeldFolder {
  /** It leads to the folder that was opened, whatever becomes of its name. */
  path: string;
  /** Puts the folder's own path back into an error's message. */
  explain(error: unknown): unknown;
  close(): void;
}

/** The error for a real path that no longer is one. It has the system's code for that. */
export function becameSymlink(path: string): Error {
  return Object.assign(new Error(`${path} has just become a symlink. Try again.`), { code: 'ELOOP' });
}

function openFolder(route: string, name: string): IHeldFolder {
  const descriptor = openSync(route, PATH_ONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW);
  const path = `${DESCRIPTORS}/${descriptor}`;

  function explain(error: unknown): unknown {
    if (error instanceof Error) error.message = error.message.replaceAll(`${path}/`, () => `${name}/`);
    return error;
  }
  return { path, explain, close: () => closeSync(descriptor) };
}

function makeIfMissing(path: string): void {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path);
  } catch (error) {
    undefinedOn('EEXIST')(error);
  }
}

/** The quick way, which holds if the kernel says that what was opened has this very path. */
function openAtOnce(folder: string): IHeldFolder | undefined {
  const held = ifInReach(() => openFolder(folder, folder));
  if (!held || ifInReach(() => readlinkSync(held.path)) === folder) return held;

  held.close();
  return undefined;
}

/** Opens a folder through no symlink: if need be, each one on the way from the one above it. */
function hold(folder: string, creates: boolean): IHeldFolder {
  if (process.platform !== 'linux' || !existsSync(DESCRIPTORS))
    return { path: folder, explain: (error) => error, close: () => undefined };
  if (dirname(folder) === folder) return openFolder(folder, '');

  const held = openAtOnce(folder);
  if (held) return held;

  const parent = hold(dirname(folder), creates);
  const route = `${parent.path}/${basename(folder)}`;
  try {
    if (creates) makeIfMissing(route);
    return openFolder(route, folder);
  } catch (error) {
    const isLink = hasCode(error, 'ENOTDIR') && ifInReach(() => lstatSync(route))?.isSymbolicLink();
    throw isLink ? becameSymlink(folder) : parent.explain(error);
  } finally {
    parent.close();
  }
}

/**
 * Works on a real path while its folder is held open, so that a command which runs meanwhile cannot lead the work
 * elsewhere by putting a symlink in place of a folder. `work` gets the path to use, and must not follow its last part.
 */
export function inHeldFolderSync<TResult>(path: string, work: (held: string) => TResult): TResult {
  const folder = hold(dirname(path), false);

  try {
    return work(`${folder.path}${sep}${basename(path)}`);
  } catch (error) {
    throw folder.explain(error);
  } finally {
    folder.close();
  }
}

/** Like {@link inHeldFolderSync}, for work that waits. With `creates`, folders that are missing are made. */
export async function inHeldFolder<TResult>(
  path: string,
  work: (held: string) => Promise<TResult>,
  { creates = false } = {},
): Promise<TResult> {
  const folder = hold(dirname(path), creates);

  try {
    return await work(`${folder.path}${sep}${basename(path)}`);
  } catch (error) {
    throw folder.explain(error);
  } finally {
    folder.close();
  }
}

/** Works on a folder itself, by its real path. `work` gets a path that leads to it and nowhere else. */
export function onHeldFolder<TResult>(folder: string, work: (held: string) => TResult): TResult {
  return inHeldFolderSync(`${folder}${sep}.`, (held) => work(dirname(held)));
}
