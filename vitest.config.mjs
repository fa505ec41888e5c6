import { defineConfig } from 'vitest/config';
import { inRoot } from './scripts/tools.mjs';

export default defineConfig({
  resolve: {
    alias: [
      { find: /^foekit$/, replacement: inRoot('src/brain/index.ts') },
      { find: /^foekit\/(\w+)$/, replacement: inRoot('src/$1/index.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // For the tests that compare heap sizes.
    execArgv: ['--expose-gc'],
    typecheck: { enabled: true, include: ['test/**/*.test-d.ts'], tsconfig: 'test/tsconfig.types.json' },
  },
});
