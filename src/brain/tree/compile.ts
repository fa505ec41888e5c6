import { inDefinition, isRecord, type RawConfig, refuse, unknownName } from '../../core/index.js';
import type { CompileContext } from '../behaviour.js';
import { NONE } from '../cells.js';
import { type CompiledGuard, optionalGuard } from '../guard.js';
import { MachineBehaviour } from '../machine/behaviour.js';
import { compileMachine, HOOK_KEYS, TRAIT_KEYS } from '../machine/compile.js';
import { compileSince } from '../machine/since.js';
import type { Deadline } from '../machine/state.js';
import { COUNT_LIMITS, type NamedConfigs, RULE_KEYS } from '../pick.js';
import type { AnyHook } from '../runtime.js';
import { compileValue } from '../value.js';
import { ParallelOrRace, SequenceOrSelector, WeightedPick } from './composites.js';
import { type Composite, type Laps, TreeNode } from './node.js';
import { UtilitySelector } from './utility.js';

export const CHILDREN_KEYS = ['sequence', 'selector', 'parallel', 'race', 'pick', 'options'] as const;
type ChildrenKey = (typeof CHILDREN_KEYS)[number];

const LAP_KEYS = ['repeat', 'retry', 'loop'] as const;
const BODY_KEYS = [...HOOK_KEYS, 'during', 'at', 'on', ...TRAIT_KEYS, 'run'];
const COMMON_KEYS = ['if', 'while', 'cooldown', 'invert', 'timeout', ...LAP_KEYS];
const GROUP_KEYS = BODY_KEYS.filter((key) => key !== 'run');
/** The keys that each kind of node accepts, besides the common keys and the key that names its kind. */
const KIND_KEYS = {
  sequence: [...GROUP_KEYS, 'reactive'],
  selector: [...GROUP_KEYS, 'reactive'],
  parallel: GROUP_KEYS,
  race: GROUP_KEYS,
  pick: GROUP_KEYS,
  options: [...GROUP_KEYS, 'rethink', 'inertia'],
  condition: [],
  do: GROUP_KEYS.filter((key) => key !== 'update' && key !== 'at'),
  action: [...BODY_KEYS, 'wait', 'until'],
};
/** The further keys that a node accepts when its parent is of this kind. */
const CHILD_KEYS: Partial<Record<ChildrenKey, readonly string[]>> = {
  pick: ['weight', ...RULE_KEYS],
  options: ['weight', 'score', 'interruptRatio'],
};
const KINDS = [...CHILDREN_KEYS, 'condition', 'do'] as const;
const ALL_KEYS = [
  ...new Set([...KINDS, ...COMMON_KEYS, ...Object.values(KIND_KEYS).flat(), ...Object.values(CHILD_KEYS).flat()]),
];
const MAX_DEPTH = 32;

interface NodePosition {
  readonly name: string;
  readonly parent: TreeNode | undefined;
  readonly index: number;
  readonly depth: number;
  /** The clip of the nearest enclosing node that names one. */
  readonly clip: unknown;
  readonly extraKeys: readonly string[];
  /** Collects the cooldowns that name a node. They are compiled last, when every node exists. */
  readonly sinceConfigs: Map<TreeNode, unknown>;
}

export interface CompiledTree {
  readonly place: string;
  readonly root: TreeNode;
  /** Every node by path, outer ones first. */
  readonly nodes: ReadonlyMap<string, TreeNode>;
  /** Nodes by their former paths. */
  readonly renamed: ReadonlyMap<string, TreeNode>;
  /** Holds the `NodeStatus` of the outermost node, or NONE while the tree is stopped. */
  readonly statusCell: number;
}

/** Checks a tree's configuration, and turns it into nodes with cells. */
export function compileTree(source: RawConfig, context: CompileContext): CompiledTree {
  const { place, layout } = context;
  const statusCell = layout.addCell(NONE);
  const name = place.split(' › ').at(-1) as string;
  const sinceConfigs = new Map<TreeNode, unknown>();
  const position = {
    name,
    parent: undefined,
    index: 0,
    depth: 0,
    clip: undefined,
    extraKeys: ['renamed'],
    sinceConfigs,
  };
  const root = compileNode(source, context, position);
  const flatten = (node: TreeNode): TreeNode[] => [node, ...node.children.flatMap(flatten)];
  const nodes = new Map(flatten(root).map((node) => [node.path, node]));
  for (const [node, config] of sinceConfigs) {
    const at = `${node.state.place} › cooldown`;
    node.cooldownSince = compileSince(config, at, context, 'node', (name) => nodeNamedBy(node, name, nodes, at).state);
  }
  const paths = innerPaths(nodes);
  const renamed = new Map<string, TreeNode>();
  for (const [old, now] of Object.entries(inDefinition.record(source.renamed ?? {}, `${place} › renamed`))) {
    inDefinition.known(now, `${place} › renamed`, 'node', paths);
    renamed.set(old, nodes.get(now as string) as TreeNode);
  }
  return { place, root, nodes, renamed, statusCell };
}

/** The paths of all nodes but the outermost. */
export function innerPaths(nodes: CompiledTree['nodes']): string[] {
  return [...nodes.keys()].slice(1);
}

/**
 * Finds the node that a cooldown names. The name or path is looked up among the node's siblings, and then further and
 * further out, so that a part of a tree can be used in several places.
 */
function nodeNamedBy(node: TreeNode, name: unknown, nodes: CompiledTree['nodes'], place: string): TreeNode {
  let found = name === true ? node : undefined;
  for (let outer: TreeNode | undefined = node.parent ?? node; outer && !found; outer = outer.parent)
    found = nodes.get(outer.parent ? `${outer.path}.${name}` : (name as string));
  if (!found) return refuse('definition', place, unknownName('node', name, innerPaths(nodes)));
  if (canStart(found)) return found;
  const problem = `"${found.state.name}" only checks conditions, so it is never entered or left. Name a node that acts.`;
  return refuse('definition', place, problem);
}

function canStart({ startsAtOnce, children }: TreeNode): boolean {
  return startsAtOnce || children.some(canStart);
}

function compileNode(source: unknown, context: CompileContext, position: NodePosition): TreeNode {
  const { place, layout } = context;
  if (position.depth > MAX_DEPTH) refuse('definition', place, `nodes are nested more than ${MAX_DEPTH} deep.`);
  if (isRecord(source) && typeof source.spawn === 'function')
    refuse('definition', place, 'this is a whole brain, not a node. Write { run: … } around it.');
  const config = inDefinition.record(source, place, [...ALL_KEYS, ...position.extraKeys]);
  const kind = kindOf(config, place, position.extraKeys);
  const clip = config.clip ?? position.clip;
  const hooks = Object.fromEntries(Object.entries(config).filter(([key]) => BODY_KEYS.includes(key)));
  const body = new MachineBehaviour(compileMachine({ ...hooks, clip }, context, position.name));
  const node = new TreeNode(body, position.parent, position.index);
  const { state } = node;
  readNodeOptions(node, config, context);
  if (namesNode(config.cooldown)) position.sinceConfigs.set(node, config.cooldown);

  if (kind === 'condition') node.kind = kind;
  else if (kind === 'do') state.enter = [...state.enter, inDefinition.function(config.do as AnyHook, `${place} › do`)];
  else if (kind !== 'action') {
    const inner = childrenIn(config[kind], `${place} › ${kind}`);
    const [attack, depth, extraKeys] = [state.attack ?? context.attack, position.depth + 1, CHILD_KEYS[kind] ?? []];
    node.kind = kind === 'options' ? 'utility' : kind;
    if (kind !== 'parallel' && kind !== 'race') node.childCell = layout.addCell(NONE);
    node.children = inner.map(([name, child], index) => {
      const childContext = { ...context, place: `${place} › ${name}`, attack };
      return compileNode(child, childContext, { ...position, name, parent: node, index, depth, clip, extraKeys });
    });
    node.composite = compositeOf(kind, inner as NamedConfigs, config, context);
  }

  const { children } = node;
  node.instant = kind === 'do';
  node.startsAtOnce =
    node.kind === 'action' || node.laps !== undefined || state.enter.length > 0 || state.cues.length > 0;
  node.onlyConditions =
    !node.startsAtOnce && !('cooldown' in config) && kind !== 'pick' && children.every((child) => child.onlyConditions);
  node.mayCommit = state.committed || state.run !== undefined || children.some((child) => child.mayCommit);
  node.hasOwnHooks = state.update !== undefined || state.cues.length > 0 || state.eventRoutes.size > 0;
  return node;
}

function kindOf(config: RawConfig, place: string, extraKeys: readonly string[]): keyof typeof KIND_KEYS {
  const [kind = 'action', second] = KINDS.filter((key) => key in config);
  if (second) refuse('definition', place, `give only one of "${kind}" and "${second}". Put one inside the other.`);
  const taken = [kind, ...COMMON_KEYS, ...KIND_KEYS[kind], ...extraKeys];
  const unknown = Object.keys(config).find((key) => config[key] !== undefined && !taken.includes(key));
  if (unknown === undefined) return kind;
  const parents = Object.entries(CHILD_KEYS).flatMap(([parent, keys]) =>
    keys.includes(unknown) ? [`"${parent}"`] : [],
  );
  if (parents.length > 0) refuse('definition', place, `only a child of ${parents.join(' or ')} can have "${unknown}".`);
  const reason = kind === 'action' ? 'it has no children' : `it has "${kind}"`;
  return refuse('definition', place, `${reason}, so it cannot have "${unknown}".`);
}

function childrenIn(source: unknown, place: string): [name: string, config: unknown][] {
  if (Array.isArray(source))
    refuse('definition', place, 'give each child a name, as in { chase: { … }, bite: { … } }.');
  const children = Object.entries(inDefinition.record(source, place));
  if (children.length === 0) refuse('definition', place, 'it needs at least one child.');
  for (const [name] of children) {
    if (/^\d+$/.test(inDefinition.name(name, place)))
      refuse('definition', place, `"${name}" is a number, which JavaScript moves to the front. Use a word.`);
  }
  return children;
}

function compositeOf(kind: ChildrenKey, children: NamedConfigs, config: RawConfig, context: CompileContext): Composite {
  if (kind === 'pick') return new WeightedPick(children, context);
  if (kind === 'options') return new UtilitySelector(children, config, context);
  return kind === 'parallel' || kind === 'race'
    ? new ParallelOrRace(kind === 'race')
    : new SequenceOrSelector(kind === 'sequence');
}

function readNodeOptions(node: TreeNode, config: RawConfig, context: CompileContext): void {
  const { place, tunables, layout } = context;
  const flag = (key: string): boolean => inDefinition.flag(config[key] ?? false, `${place} › ${key}`);
  const guard = (key: string): CompiledGuard | undefined => optionalGuard(config, key, `${place} › ${key}`);
  const deadline = (key: string): Deadline | undefined =>
    key in config
      ? {
          seconds: compileValue(config[key], `${place} › ${key}`, tunables, { allowRandom: true }),
          cell: layout.addCell(0),
        }
      : undefined;
  node.ifGuard = guard('if');
  node.whileGuard = guard('while');
  node.condition = guard('condition');
  node.until = guard('until');
  node.cooldown = namesNode(config.cooldown) ? undefined : deadline('cooldown');
  node.timeout = deadline('timeout');
  node.wait = deadline('wait');
  node.invert = flag('invert');
  node.reactive = flag('reactive');
  node.laps = lapsOf(config, context);
  if (config.interruptRatio !== undefined) node.startScoreCell = layout.addCell(NONE);
}

/** Whether a cooldown is written as a route's `since` is, and not as a duration. */
function namesNode(cooldown: unknown): boolean {
  return isRecord(cooldown) && !('$is' in cooldown);
}

function lapsOf(config: RawConfig, { place, tunables, layout }: CompileContext): Laps | undefined {
  const [rule, second] = LAP_KEYS.filter((key) => key in config && config[key] !== false);
  if (second) refuse('definition', place, `give only one of "${rule}" and "${second}".`);
  if (!rule) return undefined;
  const isEndless = rule === 'loop' ? inDefinition.flag(config.loop, `${place} › loop`) : config[rule] === true;
  const times = isEndless
    ? undefined
    : compileValue(config[rule], `${place} › ${rule}`, tunables, { limits: COUNT_LIMITS });
  return { rule, times, remainingCell: layout.addCell(0), beganCell: layout.addCell(0) };
}
