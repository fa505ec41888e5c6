// The edits that the bundler makes to a user's source file. Most of those in this file give each file its real
// `import.meta`, which would otherwise be that of the bundle. This file loads a parser, so it is imported only when needed.
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Node, Program } from '@babel/types';
import type MagicString from 'magic-string';
import { spanOf, walkSyntax } from '../../source/index.js';

export { parseSource, renamePrivateFields, variableAccessors, walkSyntax } from '../../source/index.js';

/**
 * For a Node bundle, makes `import.meta.url`, `import.meta.dirname`, `__dirname` and the like name the original file.
 */
export function rewriteImportMetaForNode(program: Program, text: MagicString, file: string): void {
  const places = { url: pathToFileURL(file).href, dirname: dirname(file), filename: file };
  const used = new Set<string>();
  const declared = new Set<string>();
  walkSyntax(program, (node, parents) => {
    const parent = parents.at(-1);
    if (node.type === 'Identifier' && /^__(dir|file)name$/.test(node.name))
      (parent?.type === 'VariableDeclarator' && parent.id === node ? declared : used).add(node.name);
    if (!isImportMeta(node) || parent?.type === 'MemberExpression') {
      const place = places[metaMember(node) as keyof typeof places];
      if (typeof place === 'string') text.update(...spanOf(node), JSON.stringify(place));
    } else text.update(...spanOf(node), `{ ...${JSON.stringify(places)}, env: import.meta.env }`);
  });
  if (program.sourceType !== 'script') return;
  for (const name of [...used].filter((each) => !declared.has(each))) {
    const place = name === '__dirname' ? places.dirname : file;
    text.appendLeft(spanOf(program.body[0])[0], `;var ${name} = ${JSON.stringify(place)};`);
  }
}

/**
 * A page cannot read the disk, so `new URL('./imp.png', import.meta.url)` imports that file, as it does in Vite. Any
 * other `import.meta.url` is the address of the page.
 */
export function rewriteImportMetaForPage(program: Program, text: MagicString, file: string): void {
  walkSyntax(program, (node, parents) => {
    if (metaMember(node) !== 'url') return;
    text.update(...spanOf(node), 'globalThis.location.href');
    const parent = parents.at(-1);
    if (parent?.type !== 'NewExpression' || text.original.slice(...spanOf(parent.callee)) !== 'URL') return;
    const [path] = parent.arguments;
    if (path.type !== 'StringLiteral') return;
    if (!statSync(resolve(dirname(file), path.value), { throwIfNoEntry: false })?.isFile()) return;
    const name = `foekitAsset${path.start}`;
    text.update(...spanOf(path), name).append(`\nimport ${name} from ${JSON.stringify(`./${path.value}?url`)};`);
  });
}

/**
 * Takes the `sheet` out of the options of each kind, for a bundle that is to be hashed. The bundler then leaves out the
 * JSON and the pictures that nothing else uses.
 */
export function dropSheets(program: Program, text: MagicString): void {
  const nameOf = (node: Node): string | undefined =>
    node.type === 'Identifier' ? node.name : node.type === 'MemberExpression' ? nameOf(node.property) : undefined;
  walkSyntax(program, (node) => {
    if (node.type !== 'CallExpression' || !['creature', 'projectile', 'variant'].includes(nameOf(node.callee) ?? ''))
      return;
    const [options] = node.arguments;
    for (const property of options?.type === 'ObjectExpression' ? options.properties : [])
      if (property.type === 'ObjectProperty' && !property.computed && nameOf(property.key) === 'sheet')
        text.overwrite(...spanOf(property), 'sheet: undefined');
  });
}

/** The name of the member in an expression such as `import.meta.url`. It is undefined for any other kind of node. */
export function metaMember(node: Node): string | undefined {
  if (node.type !== 'MemberExpression' || !isImportMeta(node.object)) return undefined;
  return node.property.type === 'Identifier' ? node.property.name : undefined;
}

function isImportMeta(node: Node): boolean {
  return node.type === 'MetaProperty' && node.meta.name === 'import';
}
