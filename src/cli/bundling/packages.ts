// The imports that are not bundled as they are written: foekit's own entry points, Phaser, and Node's modules.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { unknownName } from '../../core/index.js';
import { packageFile } from '../files.js';
import type { BundleTarget } from './sources.js';

/** The file that Node loads for each entry point, by the name that it is imported as. */
export function entryPoints(): Map<string, string> {
  const { exports } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
    exports: Record<string, { node?: string; default?: string }>;
  };
  return new Map(
    Object.entries(exports).flatMap(([path, entry]) =>
      entry.default ? [[`foekit${path.slice(1)}`, packageFile(entry.node ?? entry.default)]] : [],
    ),
  );
}

/**
 * The name of a virtual file that imports Phaser. A game may rely on the global `Phaser` of a script tag, so this file
 * goes before the game's own.
 */
export const PHASER_FIRST = 'foekit-phaser-first';

/**
 * The esbuild plugin for those imports. It adds to `imported` the name of each entry point that is imported, and
 * `phaser` if Phaser is.
 */
export function resolvingPackages(entry: string, target: BundleTarget, imported: Set<string>): Plugin {
  const entries = entryPoints();
  return {
    name: 'packages',
    setup(bundler) {
      // foekit is left out of the bundle, so that the user's code shares one copy with whatever runs it.
      bundler.onResolve({ filter: /^foekit($|\/)/ }, ({ path, kind }) => {
        const file = entries.get(path);
        if (!file) return { errors: [{ text: unknownName('entry point', path, entries.keys()) }] };
        imported.add(path);
        // A bundle can reach an external module only by `import`, so a `require` gets a small module that does the
        // importing.
        if (kind === 'require-call') return { path, namespace: 'required' };
        return { path: target === 'node' ? pathToFileURL(file).href : path, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({ contents: `export * from '${path}';` }));

      bundler.onResolve({ filter: new RegExp(`^${PHASER_FIRST}$`) }, ({ path }) => ({ path, namespace: 'first' }));
      bundler.onLoad({ filter: /./, namespace: 'first' }, () => ({
        // The entry point must see the key listeners that the game's files add as they are imported.
        contents: "import 'foekit/phaser/game'; import 'phaser';",
        resolveDir: dirname(resolve(entry)),
      }));

      // Of Phaser's builds, this is the one that every version can load in Node, and that sets the global `Phaser`.
      bundler.onResolve({ filter: /^phaser$/ }, async ({ kind, resolveDir }) => {
        const manifest = await bundler.resolve('phaser/package.json', { kind, resolveDir });
        if (manifest.errors.length > 0)
          return {
            errors: [{ text: 'Phaser is not installed here. Run "npm install phaser" in your game\'s folder.' }],
          };
        imported.add('phaser');
        const path = join(dirname(manifest.path), 'dist/phaser.js');
        return { path, namespace: target === 'node' ? 'unbundled' : 'file' };
      });
      // Phaser is 8 MB, so Node loads it from where it is installed. That is quicker than bundling it and reading its
      // source map.
      bundler.onLoad({ filter: /./, namespace: 'unbundled' }, ({ path }) => ({
        contents: `module.exports = foekitRequire(${JSON.stringify(path)})(${JSON.stringify(path)});`,
      }));

      if (target !== 'page') return;
      bundler.onResolve({ filter: /^node:|^fs($|\/)/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData === 'packages' || kind !== 'import-statement' || !isBuiltin(path)) return undefined;
        // A package may name a replacement for browsers.
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: 'packages' });
        if (found.errors.length === 0) return undefined;
        const advice = "To load a map or other file, import it: import text from './map.tmx?raw'.";
        return { errors: [{ text: `"${path}" is part of Node, so it cannot run in a browser. ${advice}` }] };
      });
    },
  };
}
