import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'pnpm-workspace.yaml'))) return folder;
  if (dirname(folder) === folder) throw new Error('The benchmark runs only in a checkout of Holdfast.');
  return findRoot(dirname(folder));
}

/** A path in the checkout. */
export function inCheckout(...parts: string[]): string {
  return join(findRoot(dirname(fileURLToPath(import.meta.url))), ...parts);
}

/** One of the benchmark's own programs or drivers, as built. */
export function builtFile(name: string): string {
  return inCheckout('apps/bench/dist', `${name}.js`);
}

/** A path in the folder that holds the peers, the fixtures and the stores being measured. */
export function cacheFolder(...parts: string[]): string {
  const { HOLDFAST_BENCH_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(HOLDFAST_BENCH_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'holdfast-bench'), ...parts);
}
