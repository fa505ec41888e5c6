// Turns a brain's description into a tree of parts, which is the same for machines, goals and behaviour trees. `check`,
// `graph`, `dodge` and the inspector all walk brains in this form.
import type {
  BehaviourDescription,
  BranchDescription,
  GoalDescription,
  GoalSelectorDescription,
  NodeDescription,
  Settings,
  StateDescription,
  TransitionDescription,
} from '../brain/index.js';
import {
  CLIPS_OF_BODY,
  type GameSpec,
  type KindWithBrain,
  type LiveGame,
  type LiveGameActor,
  type TraceDetail,
} from '../game/internal.js';
import { PATH_SEPARATOR } from './text.js';

/** One state, goal or node of a brain, or a whole machine, goal selector or tree. */
export interface PartInfo {
  /** Null for a whole machine, selector or tree, because traces do not name those. */
  readonly name: string | null;
  /** The path that messages give for it, such as `huntress › throwSilk`. */
  readonly where: string;
  readonly parent: PartInfo | undefined;
  /** Its position among its parent's children. */
  readonly index: number;
  /** Its traits, hooks and cues. */
  readonly body: StateDescription;
  readonly goal?: GoalDescription;
  readonly selector?: GoalSelectorDescription;
  readonly node?: NodeDescription;
  /** A node's path in its tree. The path of the root node is empty. */
  readonly path?: string;
  /**
   * Its states, goals or child nodes, or the brain that it runs. Unless `body.parallel` is set, only one is active at a
   * time.
   */
  readonly children: PartInfo[];
  /** The branches of all its routes, in the order in which they are tried. */
  readonly edges: EdgeInfo[];
}

/** One branch of one route. */
export interface EdgeInfo {
  readonly from: PartInfo;
  /** Its position among the edges of `from`. */
  readonly index: number;
  readonly route: TransitionDescription;
  readonly branch: BranchDescription;
  readonly targets: readonly { readonly to: PartInfo; readonly odds: number | null }[];
}

type PartLocation = Pick<PartInfo, 'name' | 'where' | 'parent' | 'index' | 'goal'>;

/** The body of a part that does nothing itself, and whose inner parts may be active together. */
const CONTAINER_BODY: StateDescription = {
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
  clipWhen: null,
  hooks: [],
  cues: [],
  transitions: [],
  states: [],
  run: null,
};

/** Builds the tree of parts for a description. A new kind of brain needs a case here. */
export function toPartInfo(behaviour: BehaviourDescription, where: string, parent?: PartInfo): PartInfo {
  const position = { name: null, where, parent, index: parent?.children.length ?? 0 };
  switch (behaviour.type) {
    case 'state':
      return machinePart(behaviour, position);
    case 'goals':
      return selectorPart(behaviour, position);
    case 'node':
      return nodePart(behaviour, position, '');
  }
}

function nodePart(node: NodeDescription, position: PartLocation, path: string): PartInfo {
  const body = { ...node.body, parallel: node.kind === 'parallel' || node.kind === 'race' };
  const part: PartInfo = { ...position, body, node, path, children: [], edges: [] };
  for (const child of node.children)
    part.children.push(nodePart(child, childLocation(part, child.name), path ? `${path}.${child.name}` : child.name));
  if (body.run) part.children.push(toPartInfo(body.run, part.where, part));
  return part;
}

function selectorPart(selector: GoalSelectorDescription, position: PartLocation): PartInfo {
  const part: PartInfo = { ...position, body: CONTAINER_BODY, selector, children: [], edges: [] };
  for (const goal of selector.goals)
    part.children.push(machinePart(goal.body, { ...childLocation(part, goal.name), goal }));
  return part;
}

function machinePart(root: StateDescription, rootLocation: PartLocation): PartInfo {
  const states = new Map<string, PartInfo>();
  const addState = (body: StateDescription, position: PartLocation): PartInfo => {
    const part: PartInfo = { ...position, body, children: [], edges: [] };
    if (body !== root) states.set(body.name, part);
    for (const state of body.states) part.children.push(addState(state, childLocation(part, state.name)));
    if (body.run) part.children.push(toPartInfo(body.run, part.where, part));
    return part;
  };
  const machine = addState(root, rootLocation);
  for (const from of [machine, ...states.values()]) {
    for (const route of from.body.transitions) {
      for (const branch of route.branches) {
        const targets = branch.targets.map(({ to, odds }) => ({ to: states.get(to) as PartInfo, odds }));
        from.edges.push({ from, index: from.edges.length, route, branch, targets });
      }
    }
  }
  return machine;
}

/** The location of the child that is added next. */
function childLocation(parent: PartInfo, name: string): PartLocation {
  return { name, where: parent.where + PATH_SEPARATOR + name, parent, index: parent.children.length };
}

/** A part and all the parts inside it, with outer parts first. */
export function withDescendants(part: PartInfo): PartInfo[] {
  const parts: PartInfo[] = [];
  const add = (each: PartInfo): void => {
    parts.push(each);
    for (const child of each.children) add(child);
  };
  add(part);
  return parts;
}

/** A part and all the parts around it, from the part itself out to the root. */
export function withAncestors(part: PartInfo): PartInfo[] {
  const parts = [part];
  for (let outer = part.parent; outer; outer = outer.parent) parts.push(outer);
  return parts;
}

/** Whether `part` is `outer`, or is inside it. */
export function contains(outer: PartInfo, part: PartInfo): boolean {
  return part === outer || (part.parent !== undefined && contains(outer, part.parent));
}

/** The children that can start without any route leading to them. */
export function initialChildren({ children }: PartInfo): PartInfo[] {
  return children.filter(isInitial);
}

/** Whether a part can start with its parent, without any route leading to it. */
export function isInitial({ name, parent }: PartInfo): boolean {
  return parent !== undefined && (parent.body.initial === null || parent.body.initial === name);
}

/** Whether two parts are in different regions or goals, and so can be active at once. */
export function areConcurrent(a: PartInfo, b: PartInfo): boolean {
  const aroundB = new Set(withAncestors(b));
  const shared = withAncestors(a).find((outer) => aroundB.has(outer)) as PartInfo;
  return shared !== a && shared !== b && shared.body.parallel;
}

/** Whether a trace's `start`, `stop`, `enter` or `exit` entry could be about this part. */
export function isTracedAs({ name, path, goal, node }: PartInfo, entry: TraceDetail): boolean {
  if (entry.event !== 'start' && entry.event !== 'stop') return entry.name === name && !goal && !node;
  return entry.name === name && entry.path === path && (goal ?? node) !== undefined;
}

/** The parts that an edge can lead to, without those whose odds are 0. */
export function destinations({ targets }: EdgeInfo): PartInfo[] {
  return targets.filter(({ odds }) => odds !== 0).map(({ to }) => to);
}

/**
 * Finds the parts that a list of active state names stands for. In the list each name comes after that of its parent,
 * which tells apart parts that have the same name.
 */
export function activeParts(
  outer: PartInfo,
  states: readonly string[],
  after = -1,
): { part: PartInfo; position: number }[] {
  const found = outer.children
    .map((part) => ({ part, position: part.name === null ? after : states.indexOf(part.name, after + 1) }))
    .filter(({ part, position }) => part.name === null || position >= 0)
    .sort((a, b) => a.position - b.position);
  return (outer.body.parallel ? found : found.slice(0, 1)).flatMap((each) => [
    each,
    ...activeParts(each.part, states, each.position),
  ]);
}

/** Whether a pick's real odds can differ from its weights, because it has rules or because a child may not start. */
export function hasConditionalOdds({ conditional, children }: NodeDescription): boolean {
  return conditional || children.some(mayNotStart);
}

/** Whether a node starts as soon as its decorators allow. Other nodes start only when a node inside them does. */
function startsImmediately({ kind, again, body }: NodeDescription): boolean {
  return kind === 'action' || again !== null || body.hooks.includes('enter') || body.cues.length > 0;
}

/** Whether a node can be tried and yet not start. */
export function mayNotStart(node: NodeDescription): boolean {
  const { kind, children } = node;
  if (node.if !== null || node.while !== null || node.cooldown) return true;
  if (startsImmediately(node)) return false;
  if (kind === 'selector') return children.every(mayNotStart) || children.some(isConditionOnly);
  if (kind === 'pick') return children.every(mayNotStart);
  if (kind === 'utility') return children.every((child) => mayNotStart(child) || child.score?.factors.length !== 0);
  return kind === 'condition' || mayNotStart(children[0]);
}

/** Whether a node is a condition or is made only of conditions, so that nothing in it ever starts. */
export function isConditionOnly(node: NodeDescription): boolean {
  return !startsImmediately(node) && node.children.every(isConditionOnly);
}

/** Whether a node repeats without limit for as long as it succeeds. */
export function isEndless({ again }: NodeDescription): boolean {
  return again !== null && again.times === null && again.rule !== 'retry';
}

/** A kind that has a brain, with the parts of that brain under the present tunables. */
export interface KindInfo extends Omit<KindWithBrain, 'description'> {
  readonly root: PartInfo;
  readonly parts: readonly PartInfo[];
}

/**
 * The kinds that a scene declares. A user's game declares none, so its kinds are collected with `addKindOf` as it is
 * played.
 */
export function declaredKinds({ catalog }: GameSpec, set: Settings = {}): KindInfo[] {
  return catalog?.brains(set).map(toKindInfo) ?? [];
}

/** Adds an actor's kind to a list, if the actor has a brain and the kind is not listed yet. */
export function addKindOf(kindInfos: KindInfo[], { hero }: LiveGame, actor: LiveGameActor): void {
  const { id, kind: name, team, projectile: isProjectile, brain } = actor;
  if (!brain || kindInfos.some((kindInfo) => kindInfo.name === name)) return;
  const [isHero, isOnHerosSide] = [id === hero.id, team === hero.team];
  const clips: KindInfo['clips'] = Object(brain.body)[CLIPS_OF_BODY] ?? {};
  kindInfos.push(
    toKindInfo({ name, isHero, isOnHerosSide, isProjectile, owners: [], clips, description: brain.describe() }),
  );
}

function toKindInfo({ description, ...kind }: KindWithBrain): KindInfo {
  const root = toPartInfo(description.root, kind.name);
  const parts = withDescendants(root);
  for (const part of parts) {
    const telegraph = part.body.warnings && part.body.telegraph === null ? attackAfter(part) : undefined;
    // A ground marker or a warning line tells of an attack as well as a telegraph does.
    if (telegraph !== undefined) Object.assign(part, { body: { ...part.body, telegraph } });
  }
  return { ...kind, root, parts };
}

/** The attack that a part makes, or else the nearest one that can follow it. One with the name of its warning comes first. */
function attackAfter(first: PartInfo): string | undefined {
  const attacks: string[] = [];
  const reached = new Set([first]);
  for (const part of reached) {
    const attack = withAncestors(part).find(({ body }) => body.attack !== null)?.body.attack;
    if (attack) attacks.push(attack);
    else if (part === first || part.body.telegraph === null) for (const next of partsAfter(part)) reached.add(next);
  }
  return attacks.find((attack) => first.body.warnings?.includes(attack)) ?? attacks[0];
}

/** The parts that can become active while a part is, or as it ends. */
function partsAfter(part: PartInfo): PartInfo[] {
  const inSequence = withAncestors(part).flatMap(({ parent, index }) =>
    parent?.node?.kind === 'sequence' ? parent.children.slice(index + 1, index + 2) : [],
  );
  const outer = part.body.final ? (part.parent?.edges ?? []) : [];
  return [...initialChildren(part), ...[...part.edges, ...outer].flatMap(destinations), ...inSequence.slice(0, 1)];
}
