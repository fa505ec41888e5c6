import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Message, Plugin } from 'esbuild';
import { hashOf, refuse, unknownName } from '../core/index.js';
import { packageFile, readText } from './files.js';

/** The file of each entry point, by the name that it is imported as. */
function entryPoints(): Map<string, string> {
  const { exports } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
    exports: Record<string, { default?: string }>;
  };
  return new Map(
    Object.entries(exports).flatMap(([path, entry]) =>
      entry.default ? [[`foekit${path.slice(1)}`, packageFile(entry.default)]] : [],
    ),
  );
}

/** Leaves foekit out of the bundle, so that the scene shares one copy with whatever runs it. */
function leavingOutFoekit(address: (name: string, file: string) => string): Plugin {
  const entries = entryPoints();
  return {
    name: 'foekit',
    setup(bundler) {
      bundler.onResolve({ filter: /^foekit($|\/)/ }, ({ path }) => {
        const file = entries.get(path);
        return file
          ? { path: address(path, file), external: true }
          : { errors: [{ text: unknownName('entry point', path, entries.keys()) }] };
      });
      // esbuild reads only UTF-8.
      bundler.onLoad({ filter: /\.[cm]?ts$/ }, ({ path }) => ({ contents: readText(path), loader: 'ts' }));
    },
  };
}

export function bundleForBrowser(file: string): Promise<string> {
  return bundle(file, { platform: 'browser', plugins: [leavingOutFoekit((name) => name)] });
}

/** Watches a scene and all that it imports. Returns the way to get a fingerprint of their latest bundle, or of its errors. */
export async function watchBundle(file: string): Promise<() => string> {
  let revision = '';
  const fingerprinting: Plugin = {
    name: 'fingerprint',
    setup: (bundler) =>
      bundler.onEnd(({ outputFiles, errors }) => {
        revision = hashOf([outputFiles?.[0]?.hash ?? '', errors.map((error) => placeOf(error, file) + error.text)]);
      }),
  };
  const plugins = [leavingOutFoekit((name) => name), fingerprinting];
  const { context } = await import('esbuild');
  const bundler = await context({ ...commonOptions(file), platform: 'browser', plugins });
  await bundler.rebuild().catch(() => {});
  await bundler.watch();
  return () => revision;
}

/** `outfile` is where the bundle will be run from, which its source map must know. */
export function bundleForNode(file: string, outfile: string): Promise<string> {
  const url = JSON.stringify(pathToFileURL(file).href);
  return bundle(file, {
    platform: 'node',
    outfile,
    define: { 'import.meta.url': url, 'import.meta.dirname': JSON.stringify(dirname(resolve(file))) },
    // CommonJS packages in the bundle still require Node's own modules.
    banner: {
      js: `import { createRequire as foekitRequire } from 'node:module'; const require = foekitRequire(${url});`,
    },
    plugins: [leavingOutFoekit((_, entry) => pathToFileURL(entry).href)],
  });
}

/** A scene's code with no comment or path in it, so that it is the same on every machine. */
export async function bundleForHash(file: string): Promise<string> {
  const code = await bundle(file, { platform: 'node', minify: true, plugins: [leavingOutFoekit((name) => name)] });
  return code.slice(0, code.lastIndexOf('//# sourceMappingURL='));
}

async function bundle(file: string, options: BuildOptions): Promise<string> {
  // A built-in scene starts sooner without it.
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({ ...options, ...commonOptions(file) });
    return outputFiles[0].text;
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    return refuse('definition', placeOf(first, file), first.text);
  }
}

function commonOptions(file: string): BuildOptions & { write: false } {
  return {
    entryPoints: [resolve(file)],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    sourcemap: 'inline',
    write: false,
    logLevel: 'silent',
  };
}

function placeOf({ location }: Message, file: string): string {
  return location ? `${location.file}:${location.line}:${location.column + 1}` : file;
}
