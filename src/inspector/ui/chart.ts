import type {
  BranchDescription,
  GoalSelectorDescription,
  NodeDescription,
  StateDescription,
  TransitionDescription,
} from '../../brain/index.js';
import { idWithin } from '../../brain/internal.js';

/** A state of a description, with the id that readings know it by. A machine that a state runs is drawn inside it. */
export interface Node {
  readonly id: string;
  readonly state: StateDescription;
  readonly parent: Node | undefined;
  /** The root of its own machine. */
  readonly machine: Node | undefined;
  readonly inner: Node[];
}

/** One branch of one route. */
export interface Way {
  readonly route: TransitionDescription;
  readonly branch: BranchDescription;
}

export function chartOf(root: StateDescription, id: string, parent?: Node): Node {
  const top: Node = { id, state: root, parent, machine: undefined, inner: [] };
  const fill = (node: Node): Node => {
    const { states, run } = node.state;
    for (const state of states)
      node.inner.push(fill({ id: idWithin(id, state.name), state, parent: node, machine: top, inner: [] }));
    if (run?.type === 'state') node.inner.push(chartOf(run, idWithin(node.id), node));
    return node;
  };
  return fill(top);
}

export function nodesIn(node: Node): Node[] {
  return [node, ...node.inner.flatMap(nodesIn)];
}

export function waysOf({ state }: Pick<Node, 'state'>): Way[] {
  return state.transitions.flatMap((route) => route.branches.map((branch) => ({ route, branch })));
}

/** The state that a route of `from` names. */
export function targetOf(from: Node, name: string): Node {
  const machine = from.machine ?? from;
  return nodesIn(machine).find((node) => node.machine === machine && node.state.name === name) as Node;
}

/** The child of `outer` that is `node` or holds it. */
export function childToward(outer: Node, node: Node | undefined): Node | undefined {
  return !node || node.parent === outer ? node : childToward(outer, node.parent);
}

/** The goal selectors and trees that a chart's states run. */
export function runsIn(chart: Node): { id: string; owner: Node; run: GoalSelectorDescription | NodeDescription }[] {
  return nodesIn(chart).flatMap((owner) => {
    const { run } = owner.state;
    return run && run.type !== 'state' ? [{ id: idWithin(owner.id), owner, run }] : [];
  });
}
