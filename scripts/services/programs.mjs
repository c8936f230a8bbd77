import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** The first folder, on PATH or among the others, that holds all of these programs. */
export function folderWith(programs, otherFolders = []) {
  return [...(process.env.PATH ?? '').split(delimiter), ...otherFolders]
    .filter(Boolean)
    .map((folder) => resolve(folder))
    .find((folder) => programs.every((program) => existsSync(join(folder, program))));
}
