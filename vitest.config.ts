import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  // Tests import the packages' sources. Child processes that they start run the build.
  ssr: { resolve: { conditions: ['@holdfast/source', 'node'], externalConditions: ['node'] } },
  test: {
    include: ['{packages,apps}/*/src/**/*.test.ts'],
    exclude: [...configDefaults.exclude, '**/*.service.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
