import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    // No test measures time. These only end a hang, and allow for a first build of everything.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxConcurrency: 2,
    maxWorkers: 2,
    // Node itself loads the package, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
