// Joins a user's scene or game, with all that it imports, into one module.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Message, Plugin } from 'esbuild';
import { hashOf, refuse } from '../core/index.js';
import { entryPoints, PHASER_FIRST, resolvingPackages } from './bundling/packages.js';
import { importingSheets } from './bundling/sheets.js';
import { type BundleKind, type BundleTarget, editingSources } from './bundling/sources.js';
import { viteEnv, viteImports, withAssets } from './bundling/vite.js';
import { readText } from './files.js';
import { findNear } from './game-files.js';

const PHASER_GAME = 'foekit/phaser/game';

export async function bundleForBrowser(file: string): Promise<string> {
  return (await bundle(file, 'page')).code;
}

export interface BundleWatch {
  /** A hash of the latest bundle, or of its errors. */
  readonly revision: () => string;
  /** The files in the latest bundle that had no errors. */
  readonly files: () => readonly string[];
}

/** Watches a scene and all that it imports. */
export async function watchBundle(file: string): Promise<BundleWatch> {
  let revision = '';
  let files: string[] = [];
  const fingerprinting: Plugin = {
    name: 'fingerprint',
    setup: (bundler) =>
      bundler.onEnd(({ outputFiles, errors, metafile }) => {
        if (metafile)
          files = Object.keys(metafile.inputs).map((input) => resolve(input.replace(/\?[^/]*$| with \{.*/, '')));
        revision = hashOf([outputFiles?.[0]?.hash ?? '', errors.map((error) => placeOf(error, file) + error.text)]);
      }),
  };
  const options = optionsFor(file, 'page', new Set(), 'scene');
  const { context } = await import('esbuild');
  const bundler = await context({ ...options, metafile: true, plugins: [...options.plugins, fingerprinting] });
  await bundler.rebuild().catch(() => {});
  await bundler.watch();
  return { revision: () => revision, files: () => files };
}

/** `outfile` is where the bundle will be run from, which its source map must know. */
export async function bundleForNode(file: string, outfile: string): Promise<string> {
  // CommonJS packages in the bundle still require Node's own modules.
  const js = `import { createRequire as foekitRequire } from 'node:module'; const require = foekitRequire(${urlOf(file)});`;
  const { code, imported } = await bundle(file, 'node', { outfile, banner: { js } });
  if (!imported.has('phaser') && !imported.has(PHASER_GAME)) return code;
  // Phaser looks at the page as it loads, so the entry point that makes a page is imported first. That entry point is
  // given the game's file, from which it finds the assets, and the game's index.html. All this goes on the banner's
  // line, so that the source map stays right.
  const page = `import ${urlOf(entryPoints().get(PHASER_GAME) as string)};`;
  const html = findNear(file, 'index.html');
  const place = `globalThis[Symbol.for('foekit.gameFile')] = ${JSON.stringify(resolve(file))};`;
  const fillPage = html ? `globalThis[Symbol.for('foekit.fillPage')](${JSON.stringify(readText(html))});` : '';
  return `${page} ${place} ${fillPage} ${code}`;
}

/** A scene's code with no comment, path or art in it, so that it is the same on every machine. */
export async function bundleForHash(file: string): Promise<string> {
  return withAssets((await bundle(file, 'hash', { minify: true, sourcemap: false })).code);
}

/**
 * Bundles a file. If its imports show that it is a user's game, it is bundled again with the edits that automatic
 * snapshots need.
 */
async function bundle(
  file: string,
  target: BundleTarget,
  extra: BuildOptions = {},
): Promise<{ code: string; imported: ReadonlySet<string> }> {
  // esbuild is loaded only here, so that a built-in scene starts sooner.
  const { build } = await import('esbuild');
  const imported = new Set<string>();
  try {
    const plain = await build({ ...optionsFor(file, target, imported, 'scene'), ...extra, write: false });
    const kind = imported.has(PHASER_GAME) ? 'phaser game' : imported.has('foekit/game') ? 'game' : 'scene';
    const { outputFiles } =
      kind !== 'scene' ? await build({ ...optionsFor(file, target, imported, kind), ...extra, write: false }) : plain;
    return { code: outputFiles[0].text, imported };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    return refuse('definition', placeOf(first, file), first.text);
  }
}

function optionsFor(
  file: string,
  target: BundleTarget,
  imported: Set<string>,
  kind: BundleKind,
): BuildOptions & { plugins: Plugin[] } {
  return {
    entryPoints: [resolve(file)],
    inject: kind === 'phaser game' ? [PHASER_FIRST] : [],
    bundle: true,
    format: 'esm',
    platform: target === 'page' ? 'browser' : 'node',
    target: 'es2022',
    define: { 'import.meta.env': JSON.stringify(viteEnv(file)) },
    plugins: [
      resolvingPackages(file, target, imported),
      viteImports(file, target),
      ...(kind === 'scene' ? [importingSheets(target)] : []),
      editingSources(target, kind),
    ],
    sourcemap: 'inline',
    write: false,
    logLevel: 'silent',
  };
}

function urlOf(file: string): string {
  return JSON.stringify(pathToFileURL(file).href);
}

function placeOf({ location }: Message, file: string): string {
  return location && !location.file.endsWith(PHASER_FIRST)
    ? `${location.file}:${location.line}:${location.column + 1}`
    : file;
}
