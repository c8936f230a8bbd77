import { cp } from 'node:fs/promises';
import type { Options } from 'tsup';

/** Bundled CommonJS still calls `require` for Node's own modules. */
const REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/**
 * The `holdfast` command that an install from git gives. It holds all that it needs, except the root manifest's
 * dependencies, which have native code.
 */
export default {
  entry: { holdfast: 'apps/cli/src/holdfast.ts', 'tour-child': 'apps/cli/src/tour/child.ts' },
  tsconfig: 'apps/cli/tsconfig.json',
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  banner: { js: REQUIRE },

  // Optional packages, which the CLI, pg and Ink each look for only when asked to.
  external: ['@holdfast/cluster-temporal', 'pg-native', 'react-devtools-core'],

  esbuildOptions(options): void {
    options.conditions = ['@holdfast/source'];
    options.mainFields = ['module', 'main'];
  },

  onSuccess: (): Promise<void> => cp('apps/web/dist', 'dist/web', { recursive: true }),
} satisfies Options;
