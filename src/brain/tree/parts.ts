import { isRecord, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { NONE } from '../machine/state.js';
import { type Countdown, fitSave, idWithin, type Part, partsOf, type Score } from '../parts.js';
import type { TreeBehaviour } from './behaviour.js';
import type { ByScore } from './by-score.js';
import type { Node } from './node.js';
import { nodeAt } from './store.js';

export function nodeParts({ root, renamed }: TreeBehaviour, treeId: string): Part {
  const partOf = (node: Node, inheritedIds: readonly string[]): Part => {
    const id = node.parent ? idWithin(treeId, node.path) : treeId;
    const ownIds = [...renamed].flatMap(([old, now]) => (now === node ? [idWithin(treeId, old)] : []));
    const formerIds = [...inheritedIds, ...ownIds];
    const [body] = partsOf(node.body, id);
    const children = node.children.map((child) =>
      partOf(
        child,
        formerIds.map((old) => idWithin(old, child.state.name)),
      ),
    );
    return {
      ...body,
      name: node.parent && node.state.name,
      formerIds,
      inner: [...body.inner, ...children],
      countdowns: (runtime) => [...countdownsOf(node, runtime), ...body.countdowns(runtime)],
      score: (cells) => scoreOf(node, cells),
      enter(runtime) {
        body.enter(runtime);
        if (node.instant) node.state.finish(runtime, 'done');
        for (const child of children) if (child.isActive(runtime.cells)) child.enter(runtime);
      },
    };
  };
  return partOf(root, []);
}

export function fitTreeSave(tree: TreeBehaviour, saved: unknown): unknown {
  if (!isRecord(saved) || !isRecord(saved.nodes)) return saved;
  const nodes = Object.entries(saved.nodes).flatMap(([path, each]) => {
    const node = nodeAt(tree, path);
    return node && isRecord(each) ? [[path, { ...each, body: fitSave(node.body, each.body) }]] : [];
  });
  return { ...saved, nodes: Object.fromEntries(nodes) };
}

function countdownsOf(node: Node, runtime: Runtime): Countdown[] {
  const { cells, now, tuning } = runtime;
  const { state, cooldown } = node;
  if (node.isRunning(cells)) {
    return (['wait', 'timeout'] as const).flatMap((type) => {
      const deadline = node[type];
      if (!deadline) return [];
      const length = toSeconds(cells[deadline.cell] - cells[state.enteredCell]);
      return { type, label: deadline.seconds.label, elapsed: state.elapsed(runtime), length };
    });
  }
  if (!cooldown || cells[cooldown.cell] <= now) return [];
  // Only its end is kept, so one that was drawn from a range is shown as the longest, part run.
  const left = toSeconds(cells[cooldown.cell] - now);
  const length = Math.max(cooldown.seconds.range(tuning, 'tuning')?.max ?? 0, left);
  return [{ type: 'cooldown', label: cooldown.seconds.label, elapsed: length - left, length }];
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
