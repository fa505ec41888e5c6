import type { GameTraceEntry, LiveGame } from '../../game/internal.js';
import { activeParts, isTracedAs, type PartInfo, withAncestors, withDescendants } from '../check/parts.js';
import type { Subject } from '../check/subject.js';
import { reachedFrom } from './onward.js';

/** A state's, goal's or node's name and those around it, outer ones first. */
type Path = readonly string[];

type Place = Pick<Opening, 'part' | 'path'>;

/** A state, goal or node at which an attack can begin. */
export interface Opening {
  readonly attack: Attack;
  readonly part: PartInfo;
  readonly path: Path;
  /** Whether the attack is said to begin here. Others count only where the enemy is seen to skip its telegraph. */
  readonly isDeclared: boolean;
}

/** One attack of one kind, as its description has it. */
export interface Attack {
  readonly name: string;
  readonly openings: readonly Opening[];
  /** The states that wind it up or make it, and those between them that name no attack. */
  readonly states: readonly Place[];
}

/** Whether an entry of an enemy's trace, as it is made, is that of an opening. */
export function opens({ part, path }: Opening, entry: GameTraceEntry, world: LiveGame): boolean {
  if ((entry.event !== 'enter' && entry.event !== 'start') || !isTracedAs(part, entry)) return false;
  // A leaf's further laps belong to the attack, unless it strikes in each of them for good.
  if ('again' in entry && (part.body.attack === null || part.node?.again?.times)) return false;
  const active = world.actor(entry.actor)?.brain?.states ?? path;
  return path.slice(0, -1).every((name) => active.includes(name));
}

export function isUnderWay({ states }: Attack, active: readonly string[]): boolean {
  return states.some((place) => isIn(active, place));
}

function isIn(active: readonly string[], { part, path }: Place): boolean {
  if (!path.every((name) => active.includes(name))) return false;
  // A subtree can stand in several places, and make another attack in each.
  return !part.node || activeParts(withAncestors(part).at(-1) as PartInfo, active).some((each) => each.part === part);
}

export function attacksOf({ root, parts }: Subject): Attack[] {
  const named = parts.filter(({ name }) => name !== null);
  const names = new Set(named.flatMap(({ body }) => [body.telegraph, body.attack].filter((name) => name !== null)));
  return [...names].map((name) => {
    const windsUp = ({ body }: PartInfo): boolean => body.telegraph === name;
    // A goal may name the attack for all that it does, of which only the wind-up inside it is the attack proper.
    const labelled = named.filter(
      (part) => windsUp(part) || (part.body.attack === name && !withDescendants(part).some(windsUp)),
    );
    const labelOf = (part: PartInfo): PartInfo | undefined =>
      withAncestors(part).findLast((outer) => labelled.includes(outer));

    const outside = reachedFrom(root, (part) => !labelOf(part));
    const entrances = [...new Set([...outside].flatMap((part) => labelOf(part) ?? []))];
    const isAnnounced = (part: PartInfo): boolean => withDescendants(part).some(windsUp);
    const declared =
      [entrances.filter(isAnnounced), labelled.filter(windsUp).slice(0, 1), entrances, labelled].find(
        ({ length }) => length > 0,
      ) ?? [];
    const isPlain = (part: PartInfo): boolean =>
      !outside.has(part) &&
      withAncestors(part).every(({ body }) => body.telegraph === null && (body.attack ?? name) === name) &&
      !labelOf(part);
    const leadsOn = (part: PartInfo): boolean =>
      [...reachedFrom(part, isPlain)].some((next) => labelOf(next) && !declared.includes(labelOf(next) as PartInfo));
    const between = named.filter((part) => isPlain(part) && leadsOn(part));

    const openings: Opening[] = [];
    const attack = { name, openings, states: [...labelled, ...between].map((part) => ({ part, path: pathOf(part) })) };
    for (const part of new Set([...declared, ...entrances]))
      openings.push({ attack, part, path: pathOf(part), isDeclared: declared.includes(part) });
    return attack;
  });
}

function pathOf(part: PartInfo): string[] {
  return withAncestors(part)
    .flatMap(({ name }) => name ?? [])
    .reverse();
}
