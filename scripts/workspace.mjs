// What the scripts know about this checkout.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** The packages that are published, each as its folder and its manifest. */
export function publishedPackages() {
  const libraries = readdirSync(join(ROOT, 'packages')).sort();
  const folders = [...libraries.map((name) => join(ROOT, 'packages', name)), join(ROOT, 'apps/cli')];
  return folders.map((folder) => ({ folder, manifest: readManifest(folder) }));
}

/** A package's public entry points, each as the name that a program imports and the file of its source. */
export function entryPointsOf({ folder, manifest }) {
  return Object.entries(manifest.exports)
    .filter(([subpath, target]) => subpath !== './internal' && target['@holdfast/source'])
    .map(([subpath, target]) => ({
      specifier: manifest.name + subpath.slice(1),
      source: join(folder, target['@holdfast/source']),
    }));
}
