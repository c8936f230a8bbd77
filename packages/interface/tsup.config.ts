import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Options } from 'tsup';
import { buildOf } from '../../tsup.base.js';

const RUNTIME_ENTRIES = {
  session: 'src/session/index.ts',
  'session-mobility': 'src/session-mobility/index.ts',
  analytics: 'src/analytics/index.ts',
  command: 'src/command/index.ts',
  execution: 'src/execution/index.ts',
  host: 'src/host/index.ts',
  internal: 'src/internal/index.ts',
  log: 'src/log/index.ts',
  model: 'src/model/index.ts',
  store: 'src/store/index.ts',
  tool: 'src/tool/index.ts',
};

const TESTING_ENTRY = 'src/testing/index.ts';

/**
 * esbuild makes a chunk for each set of entry points that share code. That would be about forty, and Node takes longer to
 * find and link them than to run them. Here each entry point reaches all the others, so that there is one.
 */
const oneSharedChunk: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'one-shared-chunk',
  setup(build): void {
    // These imports run nothing, but esbuild still counts them when it assigns chunks.
    build.initialOptions.logOverride = { 'ignored-bare-import': 'silent' };

    const shared = Object.values(RUNTIME_ENTRIES).map((path) => resolve(path));
    const imports = shared.map((path) => `import ${JSON.stringify(path)};`).join('\n');

    build.onLoad({ filter: /index\.ts$/ }, async ({ path }) =>
      [...shared, resolve(TESTING_ENTRY)].includes(path)
        ? { contents: `${await readFile(path, 'utf8')}\n${imports}`, loader: 'ts' }
        : undefined,
    );
  },
};

export default { ...buildOf({ ...RUNTIME_ENTRIES, testing: TESTING_ENTRY }), esbuildPlugins: [oneSharedChunk] };
