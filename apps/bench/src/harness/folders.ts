import { cp, mkdir, mkdtemp, open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder } from './places.js';

/** The paths of all the files under a folder, in a fixed order. */
export async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => join(file.parentPath, file.name)).sort();
}

/** The sum of the lengths of the files under a folder. */
export async function bytesIn(folder: string): Promise<number> {
  let total = 0;
  for (const file of await filesIn(folder)) total += (await stat(file)).size;
  return total;
}

/** Copies a folder and syncs the copy, so that a system's first sync does not pay for it. */
export async function copyDurably(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, preserveTimestamps: true });

  for (const file of await filesIn(to)) {
    await using handle = await open(file, 'r+');
    await handle.sync();
  }
}

/** Lends an empty folder. It is in the cache, since the temporary folder may be in memory, where a sync is free. */
export async function withScratch<TResult>(use: (folder: string) => Promise<TResult>): Promise<TResult> {
  await mkdir(cacheFolder('scratch'), { recursive: true });
  const folder = await mkdtemp(join(cacheFolder('scratch'), 'run-'));

  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
