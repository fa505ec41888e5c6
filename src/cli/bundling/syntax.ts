// Reads the syntax of a user's source file, for the edits that the bundler makes to it.
import { parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import type { Loader } from 'esbuild';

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
export function walk(node: Node, visit: (node: Node, parents: readonly Node[]) => void, parents: Node[] = []): void {
  visit(node, parents);
  parents.push(node);
  for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') walk(child, visit, parents);
  parents.pop();
}

/** Where a node begins and ends in its source. */
export function spanOf({ start, end }: Node): [start: number, end: number] {
  return [start as number, end as number];
}
