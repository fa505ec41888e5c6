import { inDefinition, isRecord, refuse } from '../../core/index.js';
import { compileAmount } from '../amount.js';
import { type AnyGuard, toGuard } from '../guard.js';
import { MachineBehaviour } from '../machine/behaviour.js';
import { compileChart, HOOK_KEYS } from '../machine/compile.js';
import { type AnyHook, NONE } from '../machine/state.js';
import { RULE_KEYS, TIMES } from '../pick.js';
import type { Site } from '../site.js';
import { ByChance } from './by-chance.js';
import { ByScore } from './by-score.js';
import { InTurn } from './in-turn.js';
import { type Deadline, type Flow, type Laps, Node } from './node.js';
import { Together } from './together.js';

type Config = Readonly<Record<string, unknown>>;

export const CHILDREN_KEYS = ['sequence', 'selector', 'parallel', 'race', 'pick', 'options'] as const;
type ChildrenKey = (typeof CHILDREN_KEYS)[number];

const LAP_KEYS = ['repeat', 'retry', 'loop'] as const;
const BODY_KEYS = [...HOOK_KEYS, 'during', 'at', 'on', 'committed', 'attack', 'telegraph', 'clip', 'run'];
const COMMON_KEYS = ['if', 'while', 'cooldown', 'invert', 'timeout', ...LAP_KEYS];
const GROUP_KEYS = BODY_KEYS.filter((key) => key !== 'run');
/** What each kind of node takes, beside the common keys and the one that makes it that kind. */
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
/** What a node takes for its parent's sake. */
const CHILD_KEYS: Partial<Record<ChildrenKey, readonly string[]>> = {
  pick: ['weight', ...RULE_KEYS],
  options: ['weight', 'score'],
};
const KINDS = [...CHILDREN_KEYS, 'condition', 'do'] as const;
const ALL_KEYS = [
  ...new Set([...KINDS, ...COMMON_KEYS, ...Object.values(KIND_KEYS).flat(), ...Object.values(CHILD_KEYS).flat()]),
];
const DEEPEST = 32;

interface Position {
  readonly name: string;
  readonly parent: Node | undefined;
  readonly index: number;
  readonly depth: number;
  /** The clip of the nearest node around it that names one. */
  readonly clip: unknown;
  readonly extraKeys: readonly string[];
}

/** Checks a tree, and turns it into nodes that know their cells. */
export function compileTree(source: unknown, site: Site): Node {
  const name = site.name.split(' › ').at(-1) as string;
  return compileNode(source, site, {
    name,
    parent: undefined,
    index: 0,
    depth: 0,
    clip: undefined,
    extraKeys: ['renamed'],
  });
}

function compileNode(source: unknown, site: Site, position: Position): Node {
  const { name: place, layout } = site;
  if (position.depth > DEEPEST) refuse('definition', place, `nodes are nested more than ${DEEPEST} deep.`);
  if (isRecord(source) && typeof source.spawn === 'function')
    refuse('definition', place, 'this is a whole brain, not a node. Write { run: … } around it.');
  const config = inDefinition.record(source, place, [...ALL_KEYS, ...position.extraKeys]);
  const kind = kindOf(config, place, position.extraKeys);
  const clip = config.clip ?? position.clip;
  const hooks = Object.fromEntries(Object.entries(config).filter(([key]) => BODY_KEYS.includes(key)));
  const body = new MachineBehaviour(compileChart({ ...hooks, clip }, site, position.name));
  const node = new Node(body, position.parent, position.index);
  const { state } = node;
  readTerms(node, config, site);

  if (kind === 'condition') node.kind = kind;
  else if (kind === 'do') state.enter = [...state.enter, inDefinition.function(config.do as AnyHook, `${place} › do`)];
  else if (kind !== 'action') {
    const inner = childrenIn(config[kind], `${place} › ${kind}`);
    const [attack, depth, extraKeys] = [state.attack ?? site.attack, position.depth + 1, CHILD_KEYS[kind] ?? []];
    node.kind = kind === 'options' ? 'utility' : kind;
    if (kind !== 'parallel' && kind !== 'race') node.childCell = layout.cell(NONE);
    node.children = inner.map(([name, child], index) =>
      compileNode(
        child,
        { ...site, name: `${place} › ${name}`, attack },
        { name, parent: node, index, depth, clip, extraKeys },
      ),
    );
    node.flow = flowOf(kind, inner as [string, Config][], config, site);
  }

  const { children } = node;
  node.instant = kind === 'do';
  node.startsAtOnce =
    node.kind === 'action' || node.laps !== undefined || state.enter.length > 0 || state.cues.length > 0;
  node.onlyAsks = !node.startsAtOnce && !node.cooldown && kind !== 'pick' && children.every((child) => child.onlyAsks);
  node.mayCommit = state.committed || state.run !== undefined || children.some((child) => child.mayCommit);
  return node;
}

function kindOf(config: Config, place: string, extraKeys: readonly string[]): keyof typeof KIND_KEYS {
  const [kind = 'action', second] = KINDS.filter((key) => key in config);
  if (second) refuse('definition', place, `give only one of "${kind}" and "${second}". Put one inside the other.`);
  const taken = [kind, ...COMMON_KEYS, ...KIND_KEYS[kind], ...extraKeys];
  const stray = Object.keys(config).find((key) => config[key] !== undefined && !taken.includes(key));
  if (stray === undefined) return kind;
  const parents = Object.entries(CHILD_KEYS).flatMap(([parent, keys]) => (keys.includes(stray) ? [`"${parent}"`] : []));
  if (parents.length > 0) refuse('definition', place, `only a child of ${parents.join(' or ')} can have "${stray}".`);
  return refuse(
    'definition',
    place,
    `${kind === 'action' ? 'it has no children' : `it has "${kind}"`}, so it cannot have "${stray}".`,
  );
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

function flowOf(kind: ChildrenKey, children: readonly [string, Config][], config: Config, site: Site): Flow {
  if (kind === 'pick') return new ByChance(children, site);
  if (kind === 'options') return new ByScore(children, config, site);
  return kind === 'parallel' || kind === 'race' ? new Together(kind === 'race') : new InTurn(kind === 'sequence');
}

function readTerms(node: Node, config: Config, site: Site): void {
  const { name: place, tunables, layout } = site;
  const flag = (key: string): boolean => inDefinition.flag(config[key] ?? false, `${place} › ${key}`);
  // A misspelt import is undefined, and must not turn into a guard that always holds.
  const guard = (key: string): AnyGuard | undefined =>
    key in config ? toGuard(config[key], `${place} › ${key}`) : undefined;
  const deadline = (key: string): Deadline | undefined =>
    key in config
      ? {
          seconds: compileAmount(config[key], { place: `${place} › ${key}`, tunables, drawn: true }),
          cell: layout.cell(0),
        }
      : undefined;
  node.starts = guard('if');
  node.continues = guard('while');
  node.condition = guard('condition');
  node.until = guard('until');
  node.cooldown = deadline('cooldown');
  node.timeout = deadline('timeout');
  node.wait = deadline('wait');
  node.inverts = flag('invert');
  node.reactive = flag('reactive');
  node.laps = lapsOf(config, site);
}

function lapsOf(config: Config, { name: place, tunables, layout }: Site): Laps | undefined {
  const [rule, second] = LAP_KEYS.filter((key) => key in config && config[key] !== false);
  if (second) refuse('definition', place, `give only one of "${rule}" and "${second}".`);
  if (!rule) return undefined;
  const isEndless = rule === 'loop' ? inDefinition.flag(config.loop, `${place} › loop`) : config[rule] === true;
  const times = isEndless
    ? undefined
    : compileAmount(config[rule], { place: `${place} › ${rule}`, tunables, drawn: false, limits: TIMES });
  return { rule, times, leftCell: layout.cell(0), beganCell: layout.cell(0) };
}
