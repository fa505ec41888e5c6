// The edits that the bundler makes to a user's source file. They give each file its real `import.meta`, which would
// otherwise be that of the bundle, and they let snapshots reach #private fields and top-level variables. This file
// loads a parser, so it is imported only when needed.
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from '@babel/parser';
import type { ClassBody, ClassPrivateProperty, Node, Program } from '@babel/types';
import type { Loader } from 'esbuild';
import type MagicString from 'magic-string';
import { hashOf } from '../../core/index.js';

/** Returns undefined for a file that does not parse. esbuild reads it next, and reports the mistake. */
export function parseSource(source: string, loader: Loader): Program | undefined {
  try {
    return parse(source, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      createParenthesizedExpressions: true,
      plugins: [
        'decorators',
        'decoratorAutoAccessors',
        ...(loader.startsWith('ts') ? (['typescript'] as const) : []),
        ...(loader.endsWith('x') ? (['jsx'] as const) : []),
      ],
    }).program;
  } catch {
    return undefined;
  }
}

/** Calls `visit` with every node, outer ones first. `parents` ends with the node's own parent. */
export function walkSyntax(
  node: Node,
  visit: (node: Node, parents: readonly Node[]) => void,
  parents: Node[] = [],
): void {
  visit(node, parents);
  parents.push(node);
  for (const child of Object.values(node).flat())
    if (typeof child?.type === 'string') walkSyntax(child, visit, parents);
  parents.pop();
}

/** Where a node begins and ends in its source. */
function spanOf({ start, end }: Node): [start: number, end: number] {
  return [start as number, end as number];
}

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

/** The name of the member in an expression such as `import.meta.url`. It is undefined for any other kind of node. */
export function metaMember(node: Node): string | undefined {
  if (node.type !== 'MemberExpression' || !isImportMeta(node.object)) return undefined;
  return node.property.type === 'Identifier' ? node.property.name : undefined;
}

function isImportMeta(node: Node): boolean {
  return node.type === 'MetaProperty' && node.meta.name === 'import';
}

type Member = ClassBody['body'][number];

const TAG_LENGTH = 6;

/**
 * A snapshot cannot read a #private field, so this renames `#x` to an ordinary property such as `#x$3fa9c1`. The ending
 * is unique to the class, so a subclass may have an `#x` too. The property is not enumerable, which keeps it out of
 * Object.keys, JSON and spreads, as the field was.
 */
export function renamePrivateFields(program: Program, text: MagicString): void {
  const tags = new Map<ClassBody, string | undefined>();
  const tested = new Set<string>();
  // The fields are rewritten last, inner ones first, because a field's value may end with another name to rewrite.
  const fields: [ClassPrivateProperty, string][] = [];

  walkSyntax(program, (node, parents) => {
    if (node.type === 'ClassBody') tags.set(node, tagOf(node, tags.size, text.original));
    if (node.type !== 'PrivateName') return;
    const { name } = node.id;
    const owner = parents.findLast((each): each is ClassBody => each.type === 'ClassBody' && !!memberOf(each, name));
    const member = owner && memberOf(owner, name);
    if (!member || !tags.get(owner) || !canRename(member)) return;
    const key = JSON.stringify(`#${name}$${tags.get(owner)}`);
    const parent = parents.at(-1) as Node;

    if (parent.type === 'ClassPrivateProperty') fields.push([parent, key]);
    else if (parent.type === 'BinaryExpression') {
      // `#x in object` stays as it is. A field keeps its declaration, and a method needs one in place of its own.
      if (member.type !== 'ClassPrivateProperty' && !tested.has(key))
        text.prependRight(
          spanOf(owner)[1] - 1,
          `;${'static' in member && member.static ? 'static ' : ''}#${name}() {}`,
        );
      tested.add(key);
    } else if (parent.type === 'MemberExpression' || parent.type === 'OptionalMemberExpression') {
      if (!parent.optional) removeDot(spanOf(parent.object)[1], spanOf(node)[0], text);
      text.update(...spanOf(node), `[${key}]`);
    } else {
      // Without the semicolon, the bracket would continue a field on the line before.
      text.update(...spanOf(node), `${parent.start === node.start ? ';' : ''}[${key}]`);
    }
  });
  for (const [field, key] of fields.reverse()) defineAsProperty(field, key, text);
}

function memberOf({ body }: ClassBody, name: string): Member | undefined {
  return body.find((member) => 'key' in member && member.key.type === 'PrivateName' && member.key.id.name === name);
}

/** A decorator or the `accessor` keyword works with the private name itself. */
function canRename(member: Member): boolean {
  return member.type !== 'ClassAccessorProperty' && !('decorators' in member && member.decorators?.length);
}

/**
 * The ending for a class's renamed fields. A class that freezes its objects gets none and is left alone, because a
 * frozen object's #private fields can still change.
 */
function tagOf(body: ClassBody, index: number, source: string): string | undefined {
  let freezes = false;
  walkSyntax(body, (node) => {
    if (node.type !== 'CallExpression' || node.arguments[0]?.type !== 'ThisExpression') return;
    freezes ||= source.slice(...spanOf(node.callee)) === 'Object.freeze';
  });
  if (freezes) return undefined;
  // Line endings differ between machines that must agree on the bundle.
  return hashOf([index, source.slice(...spanOf(body)).replaceAll('\r', '')]).slice(0, TAG_LENGTH);
}

/** Only spaces, comments and the dot lie between an object and the name of its member. */
function removeDot(from: number, to: number, text: MagicString): void {
  const tokens = text.original.slice(from, to).matchAll(/\/\/.*|\/\*[\s\S]*?\*\/|\./g);
  const dot = from + ([...tokens].find(([token]) => token === '.')?.index ?? 0);
  text.update(dot, dot + 1, '');
}

/** `#x = 1` becomes `#x = void Object.defineProperty(this, "#x$…", { value: 1 })`, so fields are set in the same order. */
function defineAsProperty(field: ClassPrivateProperty, key: string, text: MagicString): void {
  const opening = `void globalThis.Object.defineProperty(this, ${key}, { writable: true, configurable: true, value: `;
  if (field.value) {
    const [start, end] = spanOf(field.value);
    text.appendLeft(start, opening).appendLeft(end, ' });');
  } else {
    const end = spanOf(field)[1];
    text.appendLeft(text.original[end - 1] === ';' ? end - 1 : end, ` = ${opening}void 0 });`);
  }
}

/**
 * Returns code for the end of a file, with one function that reads the file's top-level variables and one that writes
 * them. Many Phaser games keep their score, player and lists there, where a snapshot cannot otherwise reach. The code
 * is empty if no variable could hold state.
 */
export function variableAccessors({ body }: Program): string {
  const [variables, constants] = [new Set<string>(), new Set<string>()];
  for (const statement of body) {
    const declaration = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (declaration?.type !== 'VariableDeclaration' || declaration.declare) continue;
    for (const { id, init } of declaration.declarations) {
      if (declaration.kind === 'let' || declaration.kind === 'var') for (const name of namesIn(id)) variables.add(name);
      else if (id.type === 'Identifier' && makesObject(init)) constants.add(id.name);
    }
  }
  if (variables.size + constants.size === 0) return '';
  const read = `() => ({ ${[...variables, ...constants]} })`;
  const write = `(foekitValues) => { ({ ${[...variables]} } = foekitValues); }`;
  return `\n;(globalThis[globalThis.Symbol.for('foekit.moduleVariables')] ??= []).push([${read}, ${write}]);`;
}

/** Whether a value is written as `{…}`, `[…]` or `new …`. One that is marked `as const` never changes. */
function makesObject(value: Node | null | undefined): boolean {
  if (value?.type === 'TSAsExpression' && value.typeAnnotation.type === 'TSTypeReference') {
    const { typeName } = value.typeAnnotation;
    if (typeName.type === 'Identifier' && typeName.name === 'const') return false;
  }
  switch (value?.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'ParenthesizedExpression':
      return makesObject(value.expression);
    default:
      return ['ObjectExpression', 'ArrayExpression', 'NewExpression'].includes(value?.type ?? '');
  }
}

/** The names that the left side of a declaration makes. */
function namesIn(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap(namesIn);
    case 'ObjectProperty':
      return namesIn(pattern.value);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}
