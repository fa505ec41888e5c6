import { around, destinations, firstIn, type Part, within } from '../check/parts.js';
import type { Subject } from '../check/subject.js';

/** A state's or goal's name and those around it, outer ones first. */
type Path = readonly string[];

/** A state or goal at which an attack can begin. */
export interface Opening {
  readonly attack: Attack;
  readonly path: Path;
  /** Whether the attack is said to begin here. Others count only where the enemy is seen to skip its telegraph. */
  readonly isDeclared: boolean;
}

/** One attack of one kind, as its description has it. */
export interface Attack {
  readonly name: string;
  readonly openings: readonly Opening[];
  /** The states that wind it up or make it, and those between them that name no attack. */
  readonly states: readonly Path[];
}

export function isIn(states: readonly string[], path: Path): boolean {
  return path.every((name) => states.includes(name));
}

export function isUnderWay({ states }: Attack, active: readonly string[]): boolean {
  return states.some((path) => isIn(active, path));
}

export function attacksOf({ root, parts }: Subject): Attack[] {
  const named = parts.filter(({ name }) => name !== null);
  const names = new Set(named.flatMap(({ body }) => [body.telegraph, body.attack].filter((name) => name !== null)));
  return [...names].map((name) => {
    const windsUp = ({ body }: Part): boolean => body.telegraph === name;
    // A goal may name the attack for all that it does, of which only the wind-up inside it is the attack proper.
    const labelled = named.filter(
      (part) => windsUp(part) || (part.body.attack === name && !within(part).some(windsUp)),
    );
    const labelOf = (part: Part): Part | undefined => around(part).findLast((outer) => labelled.includes(outer));

    const outside = reachedFrom(root, (part) => !labelOf(part));
    const entrances = [...new Set([...outside].flatMap((part) => labelOf(part) ?? []))];
    const isAnnounced = (part: Part): boolean => within(part).some(windsUp);
    const declared =
      [entrances.filter(isAnnounced), labelled.filter(windsUp).slice(0, 1), entrances, labelled].find(
        ({ length }) => length > 0,
      ) ?? [];
    const isPlain = (part: Part): boolean =>
      !outside.has(part) &&
      around(part).every(({ body }) => body.telegraph === null && (body.attack ?? name) === name) &&
      !labelOf(part);
    const leadsOn = (part: Part): boolean =>
      [...reachedFrom(part, isPlain)].some((next) => labelOf(next) && !declared.includes(labelOf(next) as Part));
    const between = named.filter((part) => isPlain(part) && leadsOn(part));

    const openings: Opening[] = [];
    const attack = { name, openings, states: [...labelled, ...between].map(pathOf) };
    for (const part of new Set([...declared, ...entrances]))
      openings.push({ attack, path: pathOf(part), isDeclared: declared.includes(part) });
    return attack;
  });
}

/** All that can be come to from a part, going on only from those that `isPassable` takes. */
function reachedFrom(first: Part, isPassable: (part: Part) => boolean): Set<Part> {
  const reached = new Set([first]);
  for (const part of reached)
    if (isPassable(part)) for (const next of [...firstIn(part), ...part.ways.flatMap(destinations)]) reached.add(next);
  return reached;
}

function pathOf(part: Part): string[] {
  return around(part)
    .flatMap(({ name }) => name ?? [])
    .reverse();
}
