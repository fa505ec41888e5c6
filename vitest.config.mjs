import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { inRoot } from './scripts/tools.mjs';

const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));

/** Only Vitest's own loader can replace a module. */
const mocks = (file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('vi.mock(');

/**
 * By itself Vitest runs the source, so an edit needs no build. "npm test" has Node load the build instead, as Vitest's
 * loader makes a getter of each import, with which a fight takes half as long again.
 */
const library = {
  name: 'library',
  enforce: 'pre',
  resolveId(name, importer = '') {
    const entry = /^foekit($|\/)/.test(name) && exports[`.${name.slice('foekit'.length)}`];
    const path = entry
      ? /dist\/(.+)\.js$/.exec(entry.node ?? entry.default)[1]
      : /^(?:\.\.\/)+src\/(.+)\.[jt]sx?$/.exec(name)?.[1];
    if (!path) return undefined;
    const isBuilt = process.env.FOEKIT_BUILT && !mocks(importer);
    if (isBuilt) return this.resolve(inRoot(`dist/${path}.js`));
    return entry ? this.resolve(inRoot(`src/${path}.ts`)) : undefined;
  },
};

/** Vitest does not pass this flag on to projects. */
const checksTypes = !process.argv.includes('--typecheck.enabled=false');

const project = (test) => ({
  plugins: [library],
  test: {
    server: { deps: { external: [/\/dist\/.*\.js$/] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // For the tests that compare heap sizes.
    execArgv: ['--expose-gc'],
    ...test,
  },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/scratch.ts',
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: '100%',
    projects: [
      project({
        name: 'foekit',
        include: ['test/**/*.test.ts'],
        typecheck: { enabled: checksTypes, include: ['test/**/*.test-d.ts'], tsconfig: 'test/tsconfig.types.json' },
      }),
      // The tests that use Phaser run again on the oldest version that foekit supports.
      project({
        name: 'phaser3',
        include: ['test/phaser/*.test.ts', 'test/host/adapters.test.ts'],
        env: { FOEKIT_PHASER: inRoot('node_modules/phaser3/dist/phaser.js') },
      }),
    ],
  },
});
