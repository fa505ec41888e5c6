import { around, contains, destinations, type Part, within } from '../check/parts.js';
import type { Subject } from '../check/subject.js';

/** A state or goal at which an attack can begin. */
export interface Opening {
  readonly attack: Attack;
  /** Its name and those around it, outer ones first. */
  readonly path: readonly string[];
  /** Whether the attack is said to begin here. Others count only where the enemy is seen to skip its telegraph. */
  readonly isDeclared: boolean;
}

/** One attack of one kind, as its description has it. */
export interface Attack {
  readonly name: string;
  readonly openings: readonly Opening[];
  /** The paths of the states that wind it up or make it. */
  readonly states: readonly (readonly string[])[];
  /** Those on the way from its wind-up to its blow that name neither. */
  readonly bridges: readonly (readonly string[])[];
  /** Those of `states` after which it is over. */
  readonly lastStates: readonly (readonly string[])[];
}

export function isIn(states: readonly string[], path: readonly string[]): boolean {
  return path.every((name) => states.includes(name));
}

export function attacksOf({ parts }: Subject): Attack[] {
  const named = parts.filter(({ name }) => name !== null);
  const names = new Set(named.flatMap(({ body }) => [body.telegraph, body.attack].filter((name) => name !== null)));
  return [...names].map((name) => {
    const windsUp = ({ body }: Part): boolean => body.telegraph === name;
    const makes = ({ body }: Part): boolean => body.attack === name;
    const telegraphs = named.filter(windsUp);
    // A goal may name the attack for all that it does, of which only the wind-up inside it is the attack proper.
    const blows = named.filter((part) => makes(part) && !within(part).slice(1).some(windsUp));
    const isFollowUp = (part: Part): boolean =>
      around(part).slice(1).some(windsUp) ||
      telegraphs.some(
        (other) => other !== part && other.ways.some(({ targets }) => targets.some(({ to }) => to === part)),
      );
    const firsts = telegraphs.filter((part) => !isFollowUp(part));
    const declared = [firsts, telegraphs, blows].find(({ length }) => length > 0) ?? [];
    const states = [...new Set([...telegraphs, ...blows])];
    const attack = {
      name,
      openings: [] as Opening[],
      states: states.map(pathOf),
      bridges: bridgesBetween(telegraphs, blows).map(pathOf),
      lastStates: (blows.length > 0 ? blows : telegraphs).map(pathOf),
    };
    attack.openings.push(
      ...states.map((part) => ({ attack, path: pathOf(part), isDeclared: declared.includes(part) })),
    );
    return attack;
  });
}

function bridgesBetween(telegraphs: readonly Part[], blows: readonly Part[]): Part[] {
  const isPlain = (part: Part): boolean =>
    within(part).every(({ body }) => body.attack === null && body.telegraph === null);
  const next = ({ ways }: Part): Part[] => ways.flatMap(destinations);
  const onward = (from: readonly Part[]): Part[] => {
    const reached = new Set(from);
    for (const part of reached) for (const to of next(part).filter(isPlain)) reached.add(to);
    return [...reached];
  };
  const leadsToBlow = (part: Part): boolean =>
    next(part).some((to) => !telegraphs.includes(to) && blows.some((blow) => contains(to, blow)));
  return onward(telegraphs).filter((part) => isPlain(part) && onward([part]).some(leadsToBlow));
}

function pathOf(part: Part): string[] {
  return around(part)
    .flatMap(({ name }) => name ?? [])
    .reverse();
}
