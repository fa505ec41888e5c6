// Renames the #private fields of a user's source file, so that snapshots can reach them.
import type { ClassBody, ClassPrivateProperty, Node, Program } from '@babel/types';
import type MagicString from 'magic-string';
import { hashOf } from '../core/index.js';
import { spanOf, walkSyntax } from './syntax.js';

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
    // TypeScript does not allow `#x!: T` to have a value.
    const mark = field.definite ? text.original.indexOf('!', spanOf(field.key)[1]) : -1;
    if (mark >= 0) text.remove(mark, mark + 1);
    text.appendLeft(text.original[end - 1] === ';' ? end - 1 : end, ` = ${opening}void 0 });`);
  }
}
