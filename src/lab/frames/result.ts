// What `frames` returns.
import type { Remark } from '../check/finding.js';
import type { TunableValues } from '../playtest/result.js';
import type { WindowName } from './options.js';

/** The shortest and the longest that a time was seen to be. The two are equal if it never varied. */
export interface TimeRange {
  /** The shortest and the longest time, in ticks. */
  readonly ticks: readonly [min: number, max: number];
  /** The same two times, in seconds. */
  readonly seconds: readonly [min: number, max: number];
}

/**
 * What showed that an attack was active.
 * - `hitbox`: a hitbox was open.
 * - `shot`: the enemy fired or summoned something.
 * - `body`: the enemy was moving, and a touch of its body hurt.
 * - `hit`: the hero lost health on that tick, as from `strike` or `hurt`.
 * - `reported`: a game of your own reported the `attack`. Its hitboxes cannot be seen.
 */
export type Harm = 'hitbox' | 'shot' | 'body' | 'hit' | 'reported';

/** How far away a hero who stands still is hit. */
export interface Reach {
  /** The greatest distance at which he was hit, in tiles from his middle to the enemy's when the attack began. */
  readonly tiles: number;
  /** True if he was not tried further away, so that the attack may reach further. */
  readonly isLowerBound: boolean;
}

/** The measurements of one attack of one kind of enemy. A value that could not be measured is null, and has a note. */
export interface AttackFrames {
  /** The attack's name. */
  readonly name: string;
  /** The kind of enemy that makes the attack, by itself or with one of its parts. */
  readonly kind: string;
  /** In a scene with several heroes, the one whom it was measured against, counted from 1. */
  readonly hero?: number;
  /** How many uses of the attack were timed. */
  readonly uses: number;
  /** What showed that the attack was active. */
  readonly harm: readonly Harm[];
  /** From the attack's first sign until it can do harm. */
  readonly startup: TimeRange | null;
  /** From the first tick on which it can do harm to the last, with any pauses between the blows of a combo. */
  readonly active: TimeRange | null;
  /** From the end of `active` until the enemy moves off, attacks, or leaves the state that followed the attack. */
  readonly recovery: TimeRange | null;
  /** From the end of `active` until the first sign of the enemy's next attack. */
  readonly nextAttack: TimeRange | null;
  /** For how long a hit freezes the hero. It is left out if no hit does. The other times are those of a miss. */
  readonly hitStop?: TimeRange;
  /** For how long a grab holds the hero. It is left out if the attack does not grab him. */
  readonly hold?: TimeRange;
  /** How far it reaches. */
  readonly reach: Reach | null;
  /** On how many ticks in a row the hero can begin the easiest escape that was found. No escape counts as 0. */
  readonly dodgeWindow: TimeRange | null;
  /** For how long after `active` the hero can begin a blow that lands, and still go unhurt. */
  readonly punishWindow: TimeRange | null;
}

/** What `frames` was given. */
export interface FramesSettings {
  /** The seed that the fight was started with. */
  readonly seed: number;
  /** The tunables that were given other values. */
  readonly set: TunableValues;
  /** The `spawn` option: the kind that each letter or object type of the level became. */
  readonly spawn: Readonly<Record<string, string>>;
  /** The name of the level that was given in place of the scene's own, or null. */
  readonly level: string | null;
  /** How many seconds the hero waited before he began to dodge. */
  readonly reaction: number;
  /** The windows that were left unmeasured on request. */
  readonly skip: readonly WindowName[];
  /** The kind of each hero, if the scene has several. Each was measured with the others out of the fight. */
  readonly heroes?: readonly string[];
  /** How many ticks make a second. */
  readonly ticksPerSecond: number;
}

/** The frame data of a game's attacks, as plain JSON data. */
export interface FramesResult {
  /** The name of the scene or the game. */
  readonly scene: string;
  /** The options that were used, with their defaults filled in. */
  readonly settings: FramesSettings;
  /** False if the work was stopped before everything was measured. */
  readonly complete: boolean;
  /** One entry for each attack of each kind of enemy, and for each of several heroes. */
  readonly attacks: readonly AttackFrames[];
  /** What could not be measured, and why. */
  readonly notes: readonly Remark[];
}

/** The range of some numbers of ticks. It leaves out undefined values, and is null if no value remains. */
export function rangeOf(values: readonly (number | undefined)[], ticksPerSecond: number): TimeRange | null {
  const known = values.filter((value) => value !== undefined);
  if (known.length === 0) return null;
  const [min, max] = [Math.min(...known), Math.max(...known)];
  return { ticks: [min, max], seconds: [min / ticksPerSecond, max / ticksPerSecond] };
}
