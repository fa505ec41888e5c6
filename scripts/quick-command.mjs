import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { inRoot } from './tools.mjs';

const COPY = inRoot('.cache/foekit/');
/** These start processes or threads from their own files, or are seldom loaded. */
const LEFT_OUT = ['esbuild', 'piscina', 'open', 'bullmq', 'ioredis', '@dimforge/*', 'phaser', 'happy-dom'];

/** A module finds its neighbours from where it was, whichever file it ends up in. */
const keepingPlaces = {
  name: 'places',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /(?<!')import\.meta\.url/g,
        JSON.stringify(pathToFileURL(path).href),
      ),
    })),
};

/**
 * Copies the built package with its modules joined into a few files, and returns the copy's command. Most of a short
 * run is Node finding and reading modules, and the tests make hundreds of runs.
 */
export async function quickCommand() {
  const { bin, exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  rmSync(COPY, { recursive: true, force: true });
  for (const name of ['package.json', 'dist', 'templates']) cpSync(inRoot(name), join(COPY, name), { recursive: true });
  const threads = readdirSync(join(COPY, 'dist/cli'), { recursive: true })
    .filter((file) =>
      file
        .split(sep)
        .at(-1)
        .match(/\bthread\.js$/),
    )
    .map((file) => join('dist/cli', file));
  await build({
    absWorkingDir: COPY,
    entryPoints: [
      bin.foekit,
      ...threads,
      ...Object.values(exports).flatMap((entry) => entry.node ?? entry.default ?? []),
    ],
    outdir: 'dist',
    outbase: 'dist',
    allowOverwrite: true,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    external: LEFT_OUT,
    // The project's own would lead "foekit/…" to the source.
    tsconfigRaw: {},
    // For the CommonJS packages.
    banner: {
      js: `import { createRequire as requireFrom } from 'node:module';
        const require = requireFrom(import.meta.url), __filename = import.meta.filename;`,
    },
    plugins: [keepingPlaces],
    logLevel: 'error',
  });
  return join(COPY, bin.foekit);
}
