import type {
  BehaviourDescription,
  BranchDescription,
  GoalDescription,
  GoalSelectorDescription,
  NodeDescription,
  StateDescription,
  TransitionDescription,
} from '../../brain/index.js';
import type { TraceDetail } from '../../game/internal.js';
import { SEPARATOR } from './finding.js';

/** One piece of a brain. Every way of deciding is laid out as these, so that one walk serves them all. */
export interface Part {
  /** Null for a whole machine, selector or tree, which traces do not name. */
  readonly name: string | null;
  readonly where: string;
  readonly parent: Part | undefined;
  /** Its traits, hooks and cues. */
  readonly body: StateDescription;
  readonly goal?: GoalDescription;
  readonly selector?: GoalSelectorDescription;
  readonly node?: NodeDescription;
  /** A node's path in its tree, which is empty for the outermost. */
  readonly path?: string;
  /** Its states, goals or children, or what it runs. If its body is not `parallel`, one is active at a time. */
  readonly inner: Part[];
  /** In the order that they are tried. */
  readonly ways: Way[];
}

/** One branch of one route. */
export interface Way {
  readonly from: Part;
  readonly route: TransitionDescription;
  readonly branch: BranchDescription;
  readonly targets: readonly { readonly to: Part; readonly odds: number | null }[];
}

type Position = Pick<Part, 'name' | 'where' | 'parent' | 'goal'>;

/** The body of a part that does nothing itself, and whose inner parts may be active together. */
const HOLDER: StateDescription = {
  type: 'state',
  name: '',
  initial: null,
  parallel: true,
  history: null,
  final: false,
  committed: false,
  attack: null,
  telegraph: null,
  clip: null,
  hooks: [],
  cues: [],
  transitions: [],
  states: [],
  run: null,
};

/** Lays a description out as parts. A new way of deciding needs a case here. */
export function partOf(behaviour: BehaviourDescription, where: string, parent?: Part): Part {
  const position = { name: null, where, parent };
  switch (behaviour.type) {
    case 'state':
      return machinePart(behaviour, position);
    case 'goals':
      return selectorPart(behaviour, position);
    case 'node':
      return nodePart(behaviour, position, '');
  }
}

function nodePart(node: NodeDescription, position: Position, path: string): Part {
  const body = { ...node.body, parallel: node.kind === 'parallel' || node.kind === 'race' };
  const part: Part = { ...position, body, node, path, inner: [], ways: [] };
  for (const child of node.children)
    part.inner.push(nodePart(child, inside(part, child.name), path ? `${path}.${child.name}` : child.name));
  if (body.run) part.inner.push(partOf(body.run, part.where, part));
  return part;
}

function selectorPart(selector: GoalSelectorDescription, position: Position): Part {
  const part: Part = { ...position, body: HOLDER, selector, inner: [], ways: [] };
  for (const goal of selector.goals) part.inner.push(machinePart(goal.body, { ...inside(part, goal.name), goal }));
  return part;
}

function machinePart(root: StateDescription, rootPosition: Position): Part {
  const states = new Map<string, Part>();
  const lay = (body: StateDescription, position: Position): Part => {
    const part: Part = { ...position, body, inner: [], ways: [] };
    if (body !== root) states.set(body.name, part);
    part.inner.push(...body.states.map((state) => lay(state, inside(part, state.name))));
    if (body.run) part.inner.push(partOf(body.run, part.where, part));
    return part;
  };
  const machine = lay(root, rootPosition);
  for (const from of [machine, ...states.values()]) {
    for (const route of from.body.transitions) {
      for (const branch of route.branches) {
        const targets = branch.targets.map(({ to, odds }) => ({ to: states.get(to) as Part, odds }));
        from.ways.push({ from, route, branch, targets });
      }
    }
  }
  return machine;
}

function inside(parent: Part, name: string): Position {
  return { name, where: parent.where + SEPARATOR + name, parent };
}

/** A part and all inside it, outer ones first. */
export function within(part: Part): Part[] {
  return [part, ...part.inner.flatMap(within)];
}

/** A part and all around it, inner ones first. */
export function around(part: Part): Part[] {
  return part.parent ? [part, ...around(part.parent)] : [part];
}

export function contains(outer: Part, part: Part): boolean {
  return part === outer || (part.parent !== undefined && contains(outer, part.parent));
}

/** The inner parts that can start with no route leading to them. */
export function firstIn({ body, inner }: Part): Part[] {
  return body.initial === null ? inner : inner.filter(({ name }) => name === body.initial);
}

/** Whether two parts are in different regions or goals, and so can be active at once. */
export function areSideBySide(a: Part, b: Part): boolean {
  const shared = around(a).find((outer) => contains(outer, b)) as Part;
  return shared !== a && shared !== b && shared.body.parallel;
}

/** Whether a start, a stop, an entry or an exit in a trace can be this part's. */
export function isTracedAs({ name, path, goal, node }: Part, entry: TraceDetail): boolean {
  if (entry.event !== 'start' && entry.event !== 'stop') return entry.name === name && !goal && !node;
  return entry.name === name && entry.path === path && (goal ?? node) !== undefined;
}

/** Where a way can lead. */
export function destinations({ targets }: Way): Part[] {
  return targets.filter(({ odds }) => odds !== 0).map(({ to }) => to);
}

/** The parts that a list of active names stands for. Each comes after the one around it, which tells namesakes apart. */
export function activeIn(outer: Part, states: readonly string[], after = -1): { part: Part; position: number }[] {
  const found = outer.inner
    .map((part) => ({ part, position: part.name === null ? after : states.indexOf(part.name, after + 1) }))
    .filter(({ part, position }) => part.name === null || position >= 0)
    .sort((a, b) => a.position - b.position);
  return (outer.body.parallel ? found : found.slice(0, 1)).flatMap((each) => [
    each,
    ...activeIn(each.part, states, each.position),
  ]);
}
