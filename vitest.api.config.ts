import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

export default defineConfig({
  ...base,
  test: { ...base.test, include: ['scripts/api/*.test.mjs'], testTimeout: 300_000 },
});
