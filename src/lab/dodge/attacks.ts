// Reads from a brain's description which attacks it has, where each can begin, and which states belong to each.
import type { GameTraceEntry, LiveGame, LiveGameActor } from '../../game/internal.js';
import {
  activeParts,
  destinations,
  initialChildren,
  isTracedAs,
  type KindInfo,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../parts.js';

/** The names from the root of a brain down to one state, goal or node. */
type NamePath = readonly string[];

type PartWithPath = Pick<AttackEntry, 'part' | 'path' | 'partKind'>;

/** A state, goal or node at which an attack can begin. */
export interface AttackEntry {
  readonly attack: AttackInfo;
  readonly part: PartInfo;
  readonly path: NamePath;
  /** If the brain is that of one of the enemy's attached parts, such as a hand, the kind of that creature. */
  readonly partKind?: string;
  /**
   * Whether the description declares that the attack begins here. Any other entry counts only if the enemy is seen to
   * skip its telegraph there.
   */
  readonly isDeclared: boolean;
}

/** One attack of one kind, as its description has it. */
export interface AttackInfo {
  readonly name: string;
  readonly entries: readonly AttackEntry[];
  /** The states that wind the attack up or make it, and the states between those that name no attack. */
  readonly states: readonly PartWithPath[];
}

/**
 * Whether a trace entry shows an enemy going into an attack at this entry point. Call it while the entry is being
 * traced, as it reads the active states.
 */
export function entersAttack({ part, path, partKind }: AttackEntry, entry: GameTraceEntry, world: LiveGame): boolean {
  if ((entry.event !== 'enter' && entry.event !== 'start') || !isTracedAs(part, entry)) return false;
  // A leaf's later laps are part of the same attack, unless the leaf repeats without limit and strikes on each lap.
  if ('again' in entry && (part.body.attack === null || part.node?.again?.times)) return false;
  const actor = world.actor(entry.actor);
  const active = actor?.brain?.states ?? path;
  return partKindOf(actor) === partKind && path.slice(0, -1).every((name) => active.includes(name));
}

/** Whether an enemy with these active states is making the attack. For an attached part, give its kind too. */
export function isUnderWay({ states }: AttackInfo, active: readonly string[], partKind?: string): boolean {
  return states.some((place) => place.partKind === partKind && isActive(active, place));
}

/** Those of an enemy and its parts that are making an attack. */
export function actorsMaking(attack: AttackInfo, actors: readonly LiveGameActor[]): LiveGameActor[] {
  return actors.filter((actor) => isUnderWay(attack, actor.states, partKindOf(actor)));
}

export function partKindOf(actor: LiveGameActor | undefined): string | undefined {
  return actor?.owner ? actor.kind : undefined;
}

function isActive(active: readonly string[], { part, path }: PartWithPath): boolean {
  if (!path.every((name) => active.includes(name))) return false;
  // A subtree can be used in several places, and can make a different attack in each.
  return !part.node || activeParts(withAncestors(part).at(-1) as PartInfo, active).some((each) => each.part === part);
}

export function attacksOf({ root, parts }: KindInfo): AttackInfo[] {
  const named = parts.filter(({ name }) => name !== null);
  const names = new Set(named.flatMap(({ body }) => [body.telegraph, body.attack].filter((name) => name !== null)));
  return [...names].map((name) => {
    const windsUp = ({ body }: PartInfo): boolean => body.telegraph === name;
    // A goal may be labelled with the attack as a whole. If it has a wind-up inside, the attack begins only at that
    // wind-up.
    const labelled = named.filter(
      (part) => windsUp(part) || (part.body.attack === name && !withDescendants(part).some(windsUp)),
    );
    const labelledAncestor = (part: PartInfo): PartInfo | undefined =>
      withAncestors(part).findLast((outer) => labelled.includes(outer));

    const outside = reachableThrough(root, (part) => !labelledAncestor(part));
    const entrances = [...new Set([...outside].flatMap((part) => labelledAncestor(part) ?? []))];
    const isAnnounced = (part: PartInfo): boolean => withDescendants(part).some(windsUp);
    const declared =
      [entrances.filter(isAnnounced), labelled.filter(windsUp).slice(0, 1), entrances, labelled].find(
        ({ length }) => length > 0,
      ) ?? [];
    const isPlain = (part: PartInfo): boolean =>
      !outside.has(part) &&
      withAncestors(part).every(({ body }) => body.telegraph === null && (body.attack ?? name) === name) &&
      !labelledAncestor(part);
    const leadsOn = (part: PartInfo): boolean =>
      [...reachableThrough(part, isPlain)].some(
        (next) => labelledAncestor(next) && !declared.includes(labelledAncestor(next) as PartInfo),
      );
    const between = named.filter((part) => isPlain(part) && leadsOn(part));

    const entries: AttackEntry[] = [];
    const attack = { name, entries, states: [...labelled, ...between].map((part) => ({ part, path: pathOf(part) })) };
    for (const part of new Set([...declared, ...entrances]))
      entries.push({ attack, part, path: pathOf(part), isDeclared: declared.includes(part) });
    return attack;
  });
}

function pathOf(part: PartInfo): string[] {
  return withAncestors(part)
    .flatMap(({ name }) => name ?? [])
    .reverse();
}

type PartFilter = (part: PartInfo) => boolean;

/** Every part that can be reached from `first`, going on only from the parts that `isPassable` accepts. */
function reachableThrough(first: PartInfo, isPassable: PartFilter): Set<PartInfo> {
  const reached = new Set([first]);
  for (const part of reached)
    if (isPassable(part)) for (const next of successorsOf(part, isPassable)) reached.add(next);
  return reached;
}

function successorsOf(part: PartInfo, isPassable: PartFilter): PartInfo[] {
  const { node, children, edges } = part;
  if (!node) {
    const afterFinal = part.body.final ? successorsOnDone(part, isPassable) : [];
    return [...initialChildren(part), ...edges.flatMap(destinations), ...afterFinal];
  }
  if (children.length === 0) return successorsOnDone(part, isPassable);
  // Only a timer or a guard ends a leaf that runs goals.
  if (children[0].selector) return [...children, ...successorsOnDone(part, isPassable)];
  return node.kind === 'sequence' ? [children[0]] : children;
}

/** The parts that come next when a node succeeds, or when a final state ends its machine. */
function successorsOnDone(part: PartInfo, isPassable: PartFilter): PartInfo[] {
  const { parent } = part;
  if (!parent) return [];
  const { node, children, edges, name } = parent;
  if (!node && name !== null) return edges.filter(({ route }) => route.trigger === 'done').flatMap(destinations);
  if (node?.kind === 'parallel' && !children.every((each) => each === part || withDescendants(each).every(isPassable)))
    return [];
  const next = node?.kind === 'sequence' ? children[children.indexOf(part) + 1] : undefined;
  return next ? [next] : successorsOnDone(parent, isPassable);
}
