// Turns a number in a kind's options into a tunable, and into a function that reads that number under any overrides.
import type { Tuned } from '../../brain/index.js';
import {
  currentValue,
  Expect,
  inDefinition,
  isRecord,
  mapValues,
  type NumberLimits,
  type Overrides,
  refuse,
  type Tunable,
  unknownName,
} from '../../core/index.js';

export type Read<Value> = (overrides: Overrides) => Value;

/** Declares the number that a kind has under a dotted name. `given` is a plain number or a `tuned` reference. */
export type DeclareStat = (name: string, given: unknown, limits: NumberLimits) => Read<number>;

export const SIZE = { min: 0.01, max: 1000 } as const;
export const OFFSET = { min: -1000, max: 1000 } as const;
export const AMOUNT = { min: 0, max: 1e12 } as const;
export const MODEST_AMOUNT = { min: 0, max: 1e6 } as const;
export const ZERO: Read<number> = () => 0;

/** Returns the function that adds a kind's numbers to `tunables`, which so far holds those of the kind's brain. */
export function statDeclarer(owner: string, tunables: Map<string, Tunable>): DeclareStat {
  const brainRoots = new Set([...tunables.keys()].map((name) => name.split('.')[0]));
  return (name, given, limits) => {
    const place = `${owner} › ${name}`;
    let source = name;
    if (isRecord(given) && given.$is === 'tuned') source = (given as unknown as Tuned<number>).path.join('.');
    else if (brainRoots.has(name.split('.')[0])) {
      const advice = `Rename that, or share it with ${name}: tuned.${name}.`;
      refuse('definition', place, `the brain has a tunable of this name too. ${advice}`);
    } else tunables.set(name, Object.freeze({ ...limits, name, value: inDefinition.number(given, place, limits) }));
    const tunable =
      tunables.get(source) ?? refuse('definition', place, unknownName('tunable', source, tunables.keys()));
    return (overrides) => new Expect('tuning').number(currentValue(tunable, overrides), `${owner} › ${source}`, limits);
  };
}

/** Joins some readers into one, which returns an object with the same keys. */
export function readAll<Values>(readers: { readonly [Key in keyof Values]: Read<Values[Key]> }): Read<Values> {
  return (overrides) => mapValues(readers as Record<string, Read<unknown>>, (read) => read(overrides)) as Values;
}

/** Checks a list of words, such as tags. */
export function namesIn(list: unknown, place: string): readonly string[] {
  return Object.freeze(inDefinition.list(list, place).map((name) => inDefinition.text(name, place)));
}
