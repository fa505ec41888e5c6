// Loads each source file of a bundle, with the edits that it needs.
import { basename, extname, sep } from 'node:path';
import type { Loader, OnLoadResult, Plugin } from 'esbuild';
import { readText } from '../files.js';

/** What a bundle is for: to run in Node, to run in a page, or to be compared with another machine's. */
export type BundleTarget = 'node' | 'page' | 'hash';

/** A file is parsed only if it may need an edit. These patterns can match a file that needs none. */
const MAY_HAVE_PRIVATE = /\.\s*#[\p{ID_Start}$_\\]/u;
const MAY_USE_IMPORT_META = /\bimport\s*\.\s*meta\b|\b__(dir|file)name\b/;
const MAY_NAME_SHEET = /\bsheet\b/;

/** What a bundle holds, which decides how much of its state is made reachable for snapshots. */
export type BundleKind = 'scene' | 'game' | 'phaser game';

export function editingSources(target: BundleTarget, kind: BundleKind): Plugin {
  return {
    name: 'sources',
    setup(bundler) {
      bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, (file) =>
        // An import with an attribute such as `with { type: 'text' }` loads the file as data, so it needs no edits.
        file.with.type ? undefined : load(file.path, target, kind),
      );
    },
  };
}

async function load(file: string, target: BundleTarget, kind: BundleKind): Promise<OnLoadResult> {
  // esbuild itself reads only UTF-8.
  const source = readText(file);
  const loader = extname(file).replace(/^\.[cm]?/, '') as Loader;
  const renames = kind !== 'scene' && MAY_HAVE_PRIVATE.test(source);
  const usesImportMeta = MAY_USE_IMPORT_META.test(source);
  const isPackage = file.includes(`${sep}node_modules${sep}`);
  const exposesVariables = kind === 'phaser game' && !isPackage;
  const dropsSheets = target === 'hash' && MAY_NAME_SHEET.test(source);
  if (!renames && !usesImportMeta && !exposesVariables && !dropsSheets) return { contents: source, loader };

  // A scene with nothing to edit starts sooner without the parser.
  const [{ default: MagicString }, edits] = await Promise.all([import('magic-string'), import('./edits.js')]);
  const program = edits.parseSource(source, loader);
  if (!program) return { contents: source, loader };

  const errors: OnLoadResult['errors'] = [];
  edits.walkSyntax(program, (node) => {
    if (edits.metaMember(node) !== 'glob' || isPackage) return;
    const text = 'import.meta.glob works only in Vite. Import each of those files by its name.';
    errors.push({ text, location: { file, line: node.loc?.start.line, column: node.loc?.start.column } });
  });
  if (errors.length > 0) return { errors };

  const text = new MagicString(source);
  if (usesImportMeta && target === 'node') edits.rewriteImportMetaForNode(program, text, file);
  if (usesImportMeta && target === 'page') edits.rewriteImportMetaForPage(program, text, file);
  if (dropsSheets) edits.dropSheets(program, text);
  if (renames) edits.renamePrivateFields(program, text);
  const accessors = exposesVariables ? edits.variableAccessors(program) : '';
  if (!text.hasChanged()) return { contents: source + accessors, loader };
  const map = text.generateMap({ source: basename(file), includeContent: true, hires: 'boundary' });
  return { contents: `${text}${accessors}\n//# sourceMappingURL=${map.toUrl()}`, loader };
}
