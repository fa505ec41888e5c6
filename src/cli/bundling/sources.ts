// Loads each source file of a bundle, with the edits that it needs.
import { basename, extname, sep } from 'node:path';
import type { Loader, OnLoadResult, Plugin } from 'esbuild';
import { readText } from '../files.js';
import { accessToVariables } from './variables.js';

/** What a bundle is for: to run in Node, to run in a page, or to be compared with another machine's. */
export type Target = 'node' | 'page' | 'hash';

/** A file is parsed only if it may need an edit. These patterns may match more files than do. */
const MAY_HAVE_PRIVATE = /\.\s*#[\p{ID_Start}$_\\]/u;
const MAY_ASK_PLACE = /\bimport\s*\.\s*meta\b|\b__(dir|file)name\b/;

/** What a bundle holds, which decides how much of its state is made reachable for snapshots. */
export type BundleKind = 'scene' | 'game' | 'phaser game';

export function editingSources(target: Target, kind: BundleKind): Plugin {
  return {
    name: 'sources',
    setup(bundler) {
      bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, (file) =>
        // An import such as `with { type: 'text' }` is not of code.
        file.with.type ? undefined : load(file.path, target, kind),
      );
    },
  };
}

async function load(file: string, target: Target, kind: BundleKind): Promise<OnLoadResult> {
  // esbuild itself reads only UTF-8.
  const source = readText(file);
  const loader = extname(file).replace(/^\.[cm]?/, '') as Loader;
  const renames = kind !== 'scene' && MAY_HAVE_PRIVATE.test(source);
  const asksPlace = MAY_ASK_PLACE.test(source);
  const isPackage = file.includes(`${sep}node_modules${sep}`);
  const exposesVariables = kind === 'phaser game' && !isPackage;
  if (!renames && !asksPlace && !exposesVariables) return { contents: source, loader };

  // A scene with nothing to edit starts sooner without the parser.
  const [{ default: MagicString }, { parseSource, walk }, { renamePrivateFields }, place] = await Promise.all([
    import('magic-string'),
    import('./syntax.js'),
    import('./private-fields.js'),
    import('./own-place.js'),
  ]);
  const program = parseSource(source, loader);
  if (!program) return { contents: source, loader };

  const errors: OnLoadResult['errors'] = [];
  walk(program, (node) => {
    if (place.metaMember(node) !== 'glob' || isPackage) return;
    const text = 'import.meta.glob works only in Vite. Import each of those files by its name.';
    errors.push({ text, location: { file, line: node.loc?.start.line, column: node.loc?.start.column } });
  });
  if (errors.length > 0) return { errors };

  const text = new MagicString(source);
  if (asksPlace && target === 'node') place.keepPlaceInNode(program, text, file);
  if (asksPlace && target === 'page') place.keepPlaceInPage(program, text, file);
  if (renames) renamePrivateFields(program, text);
  const ending = exposesVariables ? accessToVariables(program) : '';
  if (!text.hasChanged()) return { contents: source + ending, loader };
  const map = text.generateMap({ source: basename(file), includeContent: true, hires: 'boundary' });
  return { contents: `${text}${ending}\n//# sourceMappingURL=${map.toUrl()}`, loader };
}
