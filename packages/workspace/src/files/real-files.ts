import { closeSync, constants, createReadStream, fstatSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { hasCode } from '../system-error.js';
import { writeAtomically } from './atomic-write.js';
import { becameSymlink, inHeldFolder, inHeldFolderSync, onHeldFolder } from './held-folder.js';

/** What has just become a pipe is not waited for. */
const FOR_READING = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Opens a real path for reading, through no symlink. */
export function openRealFile(path: string): number {
  return inHeldFolderSync(path, (held) => {
    try {
      return openSync(held, FOR_READING);
    } catch (error) {
      throw hasCode(error, 'ELOOP') ? becameSymlink(path) : error;
    }
  });
}

/** The bytes at a real path, in pieces. It fails if a symlink has come into the path since. */
export async function* readRealFile(path: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(path, { fd: openRealFile(path) });
}

/** The same, all at once. It is `undefined` if what is there is not a regular file. */
export function readRealFileSync(path: string): Buffer | undefined {
  const descriptor = openRealFile(path);

  try {
    return fstatSync(descriptor).isFile() ? readFileSync(descriptor) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** The names in the folder at a real path, and in none that a new symlink leads to. */
export function listRealFolder(path: string): string[] {
  return onHeldFolder(path, (held) => readdirSync(held));
}

/** Puts new bytes at a real path, and nowhere that a new symlink leads. */
export function writeRealFile(path: string, bytes: Uint8Array): Promise<void> {
  return inHeldFolder(path, (held) => writeAtomically(held, bytes), { creates: true });
}
