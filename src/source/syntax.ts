// Parses a user's source file, and walks its syntax tree.
import { parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';

/**
 * Returns undefined for a file that does not parse. The bundler reads it next, and reports the mistake.
 *
 * @param language One of `js`, `jsx`, `ts` and `tsx`.
 */
export function parseSource(source: string, language: string): Program | undefined {
  try {
    return parse(source, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      createParenthesizedExpressions: true,
      plugins: [
        'decorators',
        'decoratorAutoAccessors',
        ...(language.startsWith('ts') ? (['typescript'] as const) : []),
        ...(language.endsWith('x') ? (['jsx'] as const) : []),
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
export function spanOf({ start, end }: Node): [start: number, end: number] {
  return [start as number, end as number];
}
