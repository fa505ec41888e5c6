// What the Brain tab draws from: a brain's description with an id on each part, and which parts are highlighted.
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

/** Which parts of a brain are active, selected or have a breakpoint. */
export interface Highlights {
  readonly activeParts: ReadonlyMap<string, ActivePart>;
  /** The id of the part that the user has clicked on, whose details are shown. */
  readonly focus: string | undefined;
  readonly lastTaken: { readonly from: string | null; readonly to: string } | undefined;
  hasBreakpoint(name: string): boolean;
  pick(id: string): void;
}

/** All that the Brain tab needs to know about a brain at one tick. */
export interface BrainView extends Pick<ActorInfo, 'cooldowns' | 'scores'> {
  readonly highlights: Highlights;
  inactiveReasonOf(id: string): InactiveReason | undefined;
  endReasonOf(id: string): InactiveReason | undefined;
}

/**
 * A state of a description, with the id that `ActorInfo` uses for it. A machine that a state runs is among that state's
 * `inner` nodes.
 */
export interface StateNode {
  readonly id: string;
  readonly state: StateDescription;
  readonly parent: StateNode | undefined;
  /** The root of the machine that the state belongs to. It is undefined for the root itself. */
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

/** Finds a route's target by name, in the machine that `from` belongs to. */
export function targetOf(from: StateNode, name: string): StateNode {
  const machine = from.machine ?? from;
  return nodesIn(machine).find((node) => node.machine === machine && node.state.name === name) as StateNode;
}

/** The child of `outer` that is `node`, or that contains `node`. */
export function childToward(outer: StateNode, node: StateNode | undefined): StateNode | undefined {
  return !node || node.parent === outer ? node : childToward(outer, node.parent);
}

/** The goal selectors and trees that a machine's states run. */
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
  /** The root of a machine has no name. */
  readonly name: string | undefined;
  readonly state: StateDescription;
  readonly goal?: GoalDescription;
  readonly node?: NodeDescription;
}

/** Lists every part of a behaviour, with outer parts before inner parts. */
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
