import { isRecord } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { countdownTo, lengthOf } from '../machine/parts.js';
import { NONE } from '../machine/state.js';
import { wasActive } from '../machine/store.js';
import { type BrainPart, type Countdown, fitSave, idWithin, partsOf, type Score } from '../parts.js';
import type { TreeBehaviour } from './behaviour.js';
import type { ByScore } from './by-score.js';
import type { Node } from './node.js';
import { nodeAt } from './store.js';

export function nodeParts(tree: TreeBehaviour, treeId: string): BrainPart {
  const partOf = (node: Node): BrainPart => {
    const [body] = partsOf(node.body, node.parent ? idWithin(treeId, node.path) : treeId);
    const children = node.children.map(partOf);
    return {
      ...body,
      name: node.parent && node.state.name,
      children: [...body.children, ...children],
      countdowns: (runtime) => [...countdownsOf(node, runtime), ...body.countdowns(runtime)],
      score: (cells) => scoreOf(node, cells),
      enter(runtime) {
        body.enter(runtime);
        if (node.instant) node.state.finish(runtime, 'done');
        for (const child of children) if (child.isActive(runtime.cells)) child.enter(runtime);
      },
    };
  };
  const prefix = idWithin(treeId);
  const idNow = (old: string): string => {
    // The path ends where the id of what a leaf runs begins.
    const path = old.startsWith(prefix) ? /^[^.]+(\.[^.]+)*/.exec(old.slice(prefix.length))?.[0] : undefined;
    const node = path === undefined ? undefined : nodeAt(tree, path);
    return path && node ? prefix + node.path + old.slice(prefix.length + path.length) : old;
  };
  return { ...partOf(tree.root), idNow };
}

export function fitTreeSave(tree: TreeBehaviour, saved: unknown): unknown {
  if (!isRecord(saved) || !isRecord(saved.nodes)) return saved;
  const known = Object.entries(saved.nodes).flatMap(([path, each]) => {
    const node = nodeAt(tree, path);
    return node && isRecord(each) ? [{ node, each, isRunning: wasActive(each), hasMoved: node.path !== path }] : [];
  });
  // Two may have become one, and those that ran together may have been moved apart. The innermost wins.
  const kept: typeof known = [];
  const byClaim = known
    .reverse()
    .sort((a, b) => Number(b.isRunning) - Number(a.isRunning) || Number(a.hasMoved) - Number(b.hasMoved));
  for (const next of byClaim) {
    const fits = ({ node, isRunning }: typeof next): boolean =>
      node !== next.node && !(isRunning && next.isRunning && areRivals(node, next.node));
    if (kept.every(fits)) kept.push(next);
  }
  const nodes = kept.map(({ node, each }) => [node.path, fitSave(node.body, each)]);
  return { ...saved, nodes: Object.fromEntries(nodes) };
}

/** Whether they are in different children of a node that runs one at a time. */
function areRivals(a: Node, b: Node): boolean {
  const around = (node: Node | undefined): Node[] => (node ? [node, ...around(node.parent)] : []);
  const shared = around(a).find((outer) => around(b).includes(outer)) as Node;
  return shared !== a && shared !== b && shared.childCell !== NONE;
}

function countdownsOf(node: Node, runtime: Runtime): Countdown[] {
  const { cells, now } = runtime;
  const { state, cooldown } = node;
  if (node.isRunning(cells)) {
    return (['wait', 'timeout'] as const).flatMap((type) => {
      const deadline = node[type];
      if (!deadline) return [];
      const length = lengthOf(deadline, state, cells);
      return { type, label: deadline.seconds.label, elapsed: state.elapsed(runtime), length };
    });
  }
  if (!cooldown || cells[cooldown.cell] <= now) return [];
  return [countdownTo(cells[cooldown.cell], 'cooldown', cooldown.seconds, runtime)];
}

function scoreOf({ parent, index }: Node, cells: readonly number[]): Score | undefined {
  if (parent?.kind !== 'utility') return undefined;
  const { cell, factors } = (parent.flow as ByScore).options[index];
  if (cells[cell] === NONE) return undefined;
  return {
    total: cells[cell],
    factors: factors.map(({ inputCell, outputCell }) => ({ input: cells[inputCell], output: cells[outputCell] })),
  };
}
