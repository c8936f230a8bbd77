import { cp, mkdir, mkdtemp, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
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

/** Writes a folder's files out now, so that no measure pays for that later. */
export async function syncFilesIn(folder: string): Promise<void> {
  for (const file of await filesIn(folder)) {
    await using handle = await open(file, 'r+');
    await handle.sync();
  }
}

/** Copies a folder, and syncs the copy. */
export async function copyDurably(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, preserveTimestamps: true });
  await syncFilesIn(to);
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

/** Fills a scratch folder and then moves it into place, so that a run that is cut short leaves nothing half made. */
export function replaceFolder<TResult>(folder: string, fill: (scratch: string) => Promise<TResult>): Promise<TResult> {
  return withScratch(async (scratch) => {
    const result = await fill(scratch);

    await rm(folder, { recursive: true, force: true });
    await mkdir(dirname(folder), { recursive: true });
    await rename(scratch, folder);
    return result;
  });
}
