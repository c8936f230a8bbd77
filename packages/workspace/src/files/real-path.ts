import { readlink, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { previewOf } from '@holdfast/interface/log';
import { createError } from '@holdfast/interface/session';
import { hasCode, undefinedOn } from '../system-error.js';

const MAX_LINKS = 40;
const SHOWN_LENGTH = 200;

/** Where a path leads, also when its last parts are missing or closed to us, or it ends in a link to nothing. */
export async function findRealPath(start: string): Promise<string> {
  let links = 0;

  async function follow(path: string): Promise<string> {
    const existing = await realpath(path).catch(undefinedOn('ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES'));
    if (existing !== undefined) return existing;
    if (dirname(path) === path) return path;

    const folder = await follow(dirname(path));
    const candidate = join(folder, basename(path));
    const target = await readlink(candidate).catch(undefinedOn('ENOENT', 'ENOTDIR', 'EINVAL', 'EACCES'));
    if (target === undefined) return candidate;

    links += 1;
    if (links > MAX_LINKS) {
      throw createError('invalid_argument', `The symlinks in ${start} form a loop. Use another path, or mend them.`);
    }

    // Not `join`, which would cancel a `..` against a folder that is itself a link.
    return follow(isAbsolute(target) ? target : `${folder}${sep}${target}`);
  }

  try {
    return await follow(start);
  } catch (cause) {
    if (!hasCode(cause, 'ENAMETOOLONG')) throw cause;
    const message = `The path ${previewOf(start, SHOWN_LENGTH)} is too long for the file system. Use a shorter one.`;
    throw createError('invalid_argument', message, { cause });
  }
}
