import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { UsageError } from '../program/exit.js';
import { hasCode } from '../program/system-error.js';

/** The folder of the user's own Holdfast files. */
export function homeFolder(): string {
  return resolve(process.env.HOLDFAST_HOME || join(homedir(), '.holdfast'));
}

/** Whether a folder is at this path. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return false;
    throw error;
  }
}

/** The real path of the folder that `--cwd` names, or of the current one. */
export function workingFolder(path = '.'): string {
  if (isFolder(path)) return realpathSync(path);
  throw new UsageError(`"${path}" is not a folder. Give --cwd one that exists.`);
}
