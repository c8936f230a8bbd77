import { configDefaults, defineConfig } from 'vitest/config';
import base from './vitest.config.js';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['{packages,apps}/*/src/**/*.service.test.ts', 'scripts/**/*.service.test.ts'],
    exclude: configDefaults.exclude,
    // The files share one PostgreSQL, and some of them restart it.
    fileParallelism: false,
    reporters: ['default', './scripts/services/no-skips-reporter.mjs'],
  },
});
