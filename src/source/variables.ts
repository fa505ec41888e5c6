// Lets snapshots reach the variables at the top of a user's source file.
import type { Node, Program } from '@babel/types';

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
export function namesIn(pattern: Node | null): string[] {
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
