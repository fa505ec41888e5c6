// What a game that is built with Vite expects of its bundler: imports of assets and styles, and import.meta.env.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseEnv } from 'node:util';
import type { Plugin } from 'esbuild';
import { lookup } from 'mrmime';
import { readBytes, readText } from '../files.js';
import type { BundleTarget } from './sources.js';

const ASSET =
  /\.(a?png|bmp|jpe?g|gif|svg|ico|webp|avif|mp4|webm|ogg|mp3|wav|flac|aac|opus|mov|m4a|vtt|woff2?|eot|ttf|otf)$/i;
const STYLE = /\.(css|less|sass|scss|styl)$/;
const QUERY = /\?(raw|url|inline|no-inline)(&.*)?$/;
const ASSET_MARK = 'foekit-asset-at:';
/** Later files win. */
const ENV_FILES = ['.env', '.env.local', '.env.development', '.env.development.local'];

/** The nearest folder that has a package.json, or else the file's own. */
function projectOf(file: string): string {
  for (let folder = dirname(resolve(file)); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, 'package.json'))) return folder;
  return dirname(resolve(file));
}

/** The value of `import.meta.env`, as Vite's development server gives it. */
export function viteEnv(file: string): object {
  const project = projectOf(file);
  const files = ENV_FILES.map((name) => join(project, name)).filter(existsSync);
  const variables = [...files.map((each) => parseEnv(readText(each))), process.env].flatMap(Object.entries);
  return {
    ...Object.fromEntries(variables.filter(([name]) => name.startsWith('VITE_'))),
    BASE_URL: '/',
    MODE: 'development',
    DEV: true,
    PROD: false,
    SSR: false,
  };
}

export function viteImports(entry: string, target: BundleTarget): Plugin {
  const project = projectOf(entry);
  return {
    name: 'vite',
    setup(bundler) {
      // In Vite, a path that begins with a slash starts from the project or from its public folder.
      bundler.onResolve({ filter: /^\/|\?/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData === 'vite' || kind === 'entry-point') return undefined;
        const [suffix = ''] = QUERY.exec(path) ?? [];
        const name = path.slice(0, path.length - suffix.length);
        for (const each of name.startsWith('/') ? [join(project, name), join(project, 'public', name), name] : [name]) {
          const found = await bundler.resolve(each, { kind, resolveDir, pluginData: 'vite' });
          if (found.errors.length === 0) return { path: found.path, external: found.external, suffix };
        }
        return undefined;
      });
      bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path, suffix, with: attributes }) => {
        const query = QUERY.exec(suffix)?.[1];
        if (target === 'hash' && !attributes.type && query !== 'raw' && ASSET.test(path))
          return { contents: ASSET_MARK + Buffer.from(path).toString('hex'), loader: 'text' };
        const contents = attributes.type ? undefined : moduleFor(path, query, target);
        return contents === undefined ? undefined : { contents, loader: 'js' };
      });
    },
  };
}

/**
 * A bundle that is to be hashed holds only a mark for each asset. This puts in the contents of the assets that the code
 * still uses, so a picture that is only the art of a kind is never opened.
 */
export function withAssets(code: string): string {
  return code.replace(new RegExp(`${ASSET_MARK}([0-9a-f]+)`, 'g'), (_, path: string) =>
    Buffer.from(readBytes(Buffer.from(path, 'hex').toString())).toString('base64'),
  );
}

function moduleFor(file: string, query: string | undefined, target: BundleTarget): string | undefined {
  const exporting = (value: string): string => `export default ${JSON.stringify(value)};`;
  if (query === 'raw' || (query === 'inline' && STYLE.test(file))) return exporting(readText(file));
  if (query || ASSET.test(file)) {
    if (target === 'node' && query !== 'inline') return exporting(pathToFileURL(file).href);
    const type = lookup(file) ?? 'application/octet-stream';
    return exporting(`data:${type};base64,${Buffer.from(readBytes(file)).toString('base64')}`);
  }
  // A game's styles are left out, as they would restyle foekit's page. A CSS module gives each class its own name.
  if (STYLE.test(file)) return 'export default new Proxy({}, { get: (_, name) => name });';
  return undefined;
}
