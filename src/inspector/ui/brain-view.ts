import type {
  BehaviourDescription,
  BranchDescription,
  GoalDescription,
  GoalSelectorDescription,
  NodeDescription,
  StateDescription,
  TransitionDescription,
} from '../../brain/index.js';
import { type InactiveReason, idWithin } from '../../brain/internal.js';
import type { ActivePart, ActorInfo } from '../actor-info.js';

/** What is lit in a graph. */
export interface Highlights {
  readonly activeParts: ReadonlyMap<string, ActivePart>;
  /** The id of the state whose ways out are listed. */
  readonly focus: string | undefined;
  readonly lastTaken: { readonly from: string | null; readonly to: string } | undefined;
  hasBreakpoint(name: string): boolean;
  pick(id: string): void;
}

/** What is shown of a brain at one moment. */
export interface BrainView extends Pick<ActorInfo, 'cooldowns' | 'scores'> {
  readonly highlights: Highlights;
  inactiveReasonOf(id: string): InactiveReason | undefined;
  endReasonOf(id: string): InactiveReason | undefined;
}

/** A state of a description, with the id that readings know it by. A machine that a state runs is drawn inside it. */
export interface StateNode {
  readonly id: string;
  readonly state: StateDescription;
  readonly parent: StateNode | undefined;
  /** The root of its own machine. */
  readonly machine: StateNode | undefined;
  readonly inner: StateNode[];
}

/** One branch of one route. */
export interface RouteBranch {
  readonly route: TransitionDescription;
  readonly branch: BranchDescription;
}

export function stateTreeOf(root: StateDescription, id: string, parent?: StateNode): StateNode {
  const top: StateNode = { id, state: root, parent, machine: undefined, inner: [] };
  const fill = (node: StateNode): StateNode => {
    const { states, run } = node.state;
    for (const state of states)
      node.inner.push(fill({ id: idWithin(id, state.name), state, parent: node, machine: top, inner: [] }));
    if (run?.type === 'state') node.inner.push(stateTreeOf(run, idWithin(node.id), node));
    return node;
  };
  return fill(top);
}

export function nodesIn(node: StateNode): StateNode[] {
  return [node, ...node.inner.flatMap(nodesIn)];
}

export function branchesOf({ state }: Pick<StateNode, 'state'>): RouteBranch[] {
  return state.transitions.flatMap((route) => route.branches.map((branch) => ({ route, branch })));
}

/** The state that a route of `from` names. */
export function targetOf(from: StateNode, name: string): StateNode {
  const machine = from.machine ?? from;
  return nodesIn(machine).find((node) => node.machine === machine && node.state.name === name) as StateNode;
}

/** The child of `outer` that is `node` or holds it. */
export function childToward(outer: StateNode, node: StateNode | undefined): StateNode | undefined {
  return !node || node.parent === outer ? node : childToward(outer, node.parent);
}

/** The goal selectors and trees that a chart's states run. */
export function runsIn(
  stateTree: StateNode,
): { id: string; owner: StateNode; run: GoalSelectorDescription | NodeDescription }[] {
  return nodesIn(stateTree).flatMap((owner) => {
    const { run } = owner.state;
    return run && run.type !== 'state' ? [{ id: idWithin(owner.id), owner, run }] : [];
  });
}

/** A state, a goal, a node or a whole machine, as the description has it. */
export interface DescribedPart {
  readonly id: string;
  /** A whole machine has none. */
  readonly name: string | undefined;
  readonly state: StateDescription;
  readonly goal?: GoalDescription;
  readonly node?: NodeDescription;
}

/** Outer ones first. */
export function describedPartsOf(behaviour: BehaviourDescription, id: string): DescribedPart[] {
  if (behaviour.type === 'goals') {
    return behaviour.goals.flatMap((goal) => {
      const [whole, ...inner] = describedPartsOf(goal.body, idWithin(id, goal.name));
      return [{ ...whole, name: goal.name, goal }, ...inner];
    });
  }
  if (behaviour.type === 'node') return partsOfNode(behaviour, id, undefined);
  const stateTree = stateTreeOf(behaviour, id);
  return [
    ...nodesIn(stateTree).map(({ id, state, machine }) => ({ id, name: machine && state.name, state })),
    ...runsIn(stateTree).flatMap(({ id, run }) => describedPartsOf(run, id)),
  ];
}

function partsOfNode(node: NodeDescription, id: string, name: string | undefined): DescribedPart[] {
  const { body, children } = node;
  return [
    { id, name, state: body, node },
    ...children.flatMap((child) => partsOfNode(child, idWithin(id, child.name), child.name)),
    ...(body.run ? describedPartsOf(body.run, idWithin(id)) : []),
  ];
}
