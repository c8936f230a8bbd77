import { relative, sep } from 'node:path';
import { createNodeFileSystem } from '@holdfast/workspace';

const MAX_FILES = 50_000;

/** The files on this machine that a mention can name, the shortest paths first. Ignored files are left out. */
export async function listLocalFiles(folder: string): Promise<string[]> {
  const paths: string[] = [];

  for await (const path of createNodeFileSystem().find({ path: folder })) {
    paths.push(relative(folder, path).replaceAll(sep, '/'));
    if (paths.length === MAX_FILES) break;
  }
  return paths.sort((first, second) => first.length - second.length);
}
