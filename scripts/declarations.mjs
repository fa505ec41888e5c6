// Makes the declarations that tsc has written usable in older projects.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import MagicString from 'magic-string';
import ts from 'typescript';
import { inRoot } from './tools.mjs';

const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));

/** package.json sends TypeScript before 5.4 to this folder. */
const OLDER = 'dist/types-before-5.4';
/** TypeScript has had this type built in since 5.4. */
const NO_INFER = 'export type NoInfer<T> = [T][T extends unknown ? 0 : never];\n';

/** The specifier by which one declaration file imports another. */
function specifierOf(file, importer) {
  return `./${posix.relative(posix.dirname(importer), file)}`.replace(/^\.\/\.\./, '..').replace(/\.d\.ts$/, '.js');
}

function write(file, text) {
  mkdirSync(inRoot(posix.dirname(file)), { recursive: true });
  writeFileSync(inRoot(file), text);
}

/** Calls `edit` for each node of a file, with the text to change. Returns the changed text. */
function edited(file, edit) {
  const text = new MagicString(readFileSync(inRoot(file), 'utf8'));
  const visit = (node) => {
    edit(node, text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text.original, ts.ScriptTarget.Latest, true));
  return text.toString();
}

/**
 * Makes a file's imports of `foekit/…` relative, because `moduleResolution: "node"` does not let a linked package import
 * itself by name. An import that tsc has written without an extension gets one, because `nodenext` needs it. Returns the
 * files of the package that it imports.
 */
function makeImportsRelative(file) {
  const imported = [];
  const text = edited(file, (node, text) => {
    if (!ts.isStringLiteral(node)) return;
    if (node.parent.moduleSpecifier !== node && node.parent.parent.argument !== node.parent) return;
    if (node.text.startsWith('.')) {
      const path = posix.join(file, '..', node.text).replace(/\.js$/, '');
      imported.push(existsSync(inRoot(`${path}.d.ts`)) ? `${path}.d.ts` : posix.join(path, 'index.d.ts'));
    } else if (/^foekit($|\/)/.test(node.text)) {
      imported.push(posix.normalize(exports[`.${node.text.slice('foekit'.length)}`].types));
    } else return;
    text.update(node.getStart(), node.end, `'${specifierOf(imported.at(-1), file)}'`);
  });
  write(file, text);
  return imported;
}

/** Writes a copy of a file that uses neither `const` type parameters nor the built-in `NoInfer`. */
function writeOlderCopy(file) {
  let usesNoInfer = false;
  const text = edited(file, (node, text) => {
    if (node.kind === ts.SyntaxKind.ConstKeyword && ts.isTypeParameterDeclaration(node.parent))
      text.remove(node.getStart(), node.end);
    if (ts.isTypeReferenceNode(node) && node.typeName.getText() === 'NoInfer') usesNoInfer = true;
  });
  const copy = file.replace('dist', OLDER);
  const head = usesNoInfer ? `import type { NoInfer } from '${specifierOf(`${OLDER}/no-infer.d.ts`, copy)}';\n` : '';
  write(copy, head + text);
}

/** Goes through every declaration file that an entry point reaches. */
export function finishDeclarations() {
  const files = new Set(Object.values(exports).flatMap(({ types }) => (types ? [posix.normalize(types)] : [])));
  for (const file of files) {
    for (const imported of makeImportsRelative(file)) files.add(imported);
    writeOlderCopy(file);
  }
  write(`${OLDER}/no-infer.d.ts`, NO_INFER);
}
