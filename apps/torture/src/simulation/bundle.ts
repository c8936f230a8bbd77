import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { build, type Plugin } from 'esbuild';

const require = createRequire(import.meta.url);

const APP = dirname(require.resolve('@holdfast/torture/package.json'));
const SOURCES = join(APP, 'src', 'simulation');
const PACKAGES = resolve(APP, '..', '..', 'packages');

/** The modules through which the product reaches the machine. */
const MACHINE_MODULES = /^(node:(fs|fs\/promises|timers\/promises|crypto|os)|fs-native-extensions)$/;

/** A change to the product's source, made only in the bundle. */
export interface IPatch {
  /** From the `packages` folder. */
  file: string;
  /** Must occur exactly once. */
  find: string;
  replace: string;
}

/** The simulated processes share one thread, so one that has died would keep its share of the descriptors for ever. */
const WITHOUT_PROCESS_BOUNDS: IPatch[] = [
  {
    file: 'store-file/src/disk/descriptors.ts',
    find: 'const limit = readLimit();',
    replace: 'const limit = Infinity;',
  },
  { file: 'store-file/src/disk/descriptors.ts', find: 'MOST_WORK = 64', replace: 'MOST_WORK = Infinity' },
  { file: 'store-file/src/disk/descriptors.ts', find: 'getBounds().places.takenCount === 1', replace: 'false' },
  // Each has one store, which holds the files that it keeps open.
  {
    file: 'store-file/src/disk/append-files.ts',
    find: 'if (kept?.folder !== folder)',
    replace: 'let { kept } = folder.store;\nif (kept?.folder !== folder)',
  },
  { file: 'store-file/src/disk/append-files.ts', find: 'kept = undefined;', replace: 'folder.store.kept = undefined;' },
  {
    file: 'store-file/src/disk/append-files.ts',
    find: 'kept?.close();\n    kept = this;',
    replace: 'this.folder.store.kept?.close();\nthis.folder.store.kept = this;',
  },
  {
    file: 'store-file/src/disk/file-lock.ts',
    find: 'DESCRIPTORS_FOR_IMPORT = 4',
    replace: 'DESCRIPTORS_FOR_IMPORT = 0',
  },
];

const simulatedMachine: Plugin = {
  name: 'simulated-machine',
  setup(bundler): void {
    bundler.onResolve({ filter: MACHINE_MODULES }, ({ path, importer }) => {
      if (importer.startsWith(PACKAGES + sep)) return { path, namespace: 'stand-in' };
      return { path: require.resolve(path), external: true };
    });

    bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
      contents: `module.exports = require('./machine/stand-ins.ts').STAND_INS[${JSON.stringify(path)}];`,
      resolveDir: SOURCES,
    }));
  },
};

async function patchedSources(patches: readonly IPatch[]): Promise<Map<string, string>> {
  const sources = new Map<string, string>();

  for (const { file, find, replace } of patches) {
    const path = join(PACKAGES, file);
    const pieces = (sources.get(path) ?? (await readFile(path, 'utf8'))).split(find);

    if (pieces.length !== 2) {
      const found = `${JSON.stringify(find)} occurs ${pieces.length - 1} times in packages/${file}`;
      throw new Error(`A patch no longer applies: ${found}. Make it match the source exactly once.`);
    }
    sources.set(path, pieces.join(replace));
  }

  return sources;
}

function replacing(sources: ReadonlyMap<string, string>): Plugin {
  return {
    name: 'patches',
    setup(bundler): void {
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
        sources.has(path) ? { contents: sources.get(path), loader: 'ts' } : undefined,
      );
    },
  };
}

/** Bundles the product's source with the simulated machine into one program, for a worker thread to run. */
export async function bundleSimulation(outfile: string, patches: readonly IPatch[]): Promise<void> {
  await build({
    entryPoints: [join(SOURCES, 'worker.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    conditions: ['@holdfast/source'],
    logLevel: 'silent',
    plugins: [simulatedMachine, replacing(await patchedSources([...WITHOUT_PROCESS_BOUNDS, ...patches]))],
  });
}
