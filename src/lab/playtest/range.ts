// Checks the range of a tunable, and chooses values in it for a sweep or a bisection.
import type { Tunable } from '../../brain/index.js';
import { inArgument, refuse, unknownName } from '../../core/index.js';
import type { GameSpec } from '../../game/internal.js';
import { PLAYTEST_LIMITS } from './plan.js';
import { stripFloatNoise } from './statistics.js';

/** A range of values of a tunable, with both ends included. */
export interface TunableRange {
  /** The tunable's dotted name. */
  readonly name: string;
  /** The lowest value. */
  readonly low: number;
  /** The highest value. It must be above `low`. */
  readonly high: number;
  /**
   * If given, only values that are a whole number of steps above `low` are used. The default is 1 for a tunable that is
   * declared an integer, and for a `health` whose range has whole ends.
   */
  readonly step?: number;
}

const EVEN_STEPS = 4;
const MAX_WHOLE_STEPS = 10;
const MAX_SUBDIVISIONS = 256;
/** Allows for the rounding error in a quotient such as 0.3 / 0.1. */
const EPSILON = 1e-9;

/** Checks a range, and gives it a step of 1 if only whole values make sense. */
export function checkedRange(scene: Pick<GameSpec, 'name' | 'tunables'>, range: TunableRange): TunableRange {
  inArgument.record(range, `${scene.name} › vary`, ['name', 'low', 'high', 'step']);
  const { name, low, high, step } = range;
  const names = scene.tunables.map((each) => each.name);
  const tunable =
    scene.tunables[names.indexOf(name)] ?? refuse('tuning', scene.name, unknownName('tunable', name, names));
  const place = `${scene.name} › ${name}`;
  if (typeof tunable.value !== 'number' && !Array.isArray(tunable.value))
    refuse('argument', place, 'it is not a number, so it has no range. A playtest can vary it over a list of values.');
  for (const end of [low, high]) inArgument.number(end, place, tunable);
  if (low >= high) refuse('argument', place, `the range ${low}..${high} must go from a lower value to a higher.`);
  if (step === undefined) return { name, low, high, step: isWhole(tunable, range) ? 1 : undefined };
  if (inArgument.number(step, `${place} › step`, { max: stripFloatNoise(high - low), integer: tunable.integer }) <= 0)
    inArgument.wrong(step, `${place} › step`, 'a number above 0');
  return { name, low, high: onStep(range, stepsIn(range, step)), step };
}

/**
 * The values that a sweep takes from a range: every step if a step was given, every whole number if there are few, or
 * else five values.
 */
export function sweepValues(scene: Pick<GameSpec, 'name' | 'tunables'>, given: TunableRange): number[] {
  const range = checkedRange(scene, given);
  const { name, low, high, step } = range;
  const steps = step === undefined ? Infinity : stepsIn(range, step);
  if (given.step === undefined && steps > MAX_WHOLE_STEPS) return evenValues(range);
  if (steps >= PLAYTEST_LIMITS.points) {
    const problem = `${low}..${high} in steps of ${step} is over the limit of ${PLAYTEST_LIMITS.points} values.`;
    refuse('argument', `${scene.name} › ${name}`, `${problem} Take larger steps.`);
  }
  return Array.from({ length: steps + 1 }, (_, i) => onStep(range, i));
}

/** The ends, and up to three values evenly between them. */
export function evenValues(range: TunableRange): number[] {
  const { low, high, step } = range;
  const values = Array.from({ length: EVEN_STEPS + 1 }, (_, i) => ((high - low) * i) / EVEN_STEPS);
  return [
    ...new Set(values.map((above) => (step ? onStep(range, Math.round(above / step)) : stripFloatNoise(low + above)))),
  ];
}

/**
 * A value near the middle of two others, with as few digits as possible. It is undefined if they are too close to
 * split.
 */
export function valueBetween(range: TunableRange, below: number, above: number): number | undefined {
  const { low, high, step } = range;
  const middle = (below + above) / 2;
  if (step) return above - below < step * 1.5 ? undefined : onStep(range, Math.round((middle - low) / step));
  if (above - below <= (high - low) / MAX_SUBDIVISIONS) return undefined;
  for (let digits = 1; digits <= 15; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (Math.abs(rounded - middle) <= (above - below) / 6) return rounded;
  }
  return undefined;
}

/** Whether only whole values make sense. Health may be any number, but hits usually take whole points. */
function isWhole({ name, integer }: Tunable, { low, high }: TunableRange): boolean {
  return integer ?? (/(^|\.)health$/.test(name) && Number.isInteger(low) && Number.isInteger(high));
}

function stepsIn({ low, high }: TunableRange, step: number): number {
  return Math.floor((high - low) / step + EPSILON);
}

function onStep({ low, step = 0 }: TunableRange, steps: number): number {
  return stripFloatNoise(low + steps * step);
}
