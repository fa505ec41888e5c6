import type { Replay } from '../../world/index.js';
import type { Remark } from '../check/finding.js';
import type { TunableValues } from '../playtest/result.js';

/**
 * How an attack went for a hero who reacts as late as was asked.
 * - `safe`: it misses him though he does nothing.
 * - `escape`: some inputs get him through unhurt.
 * - `instant`: it hits him on its very first tick.
 * - `none`: every sequence of the tried controls and holds was searched, and each gets him hit.
 * - `unknown`: the search ran out of its budget first, and the rough one found no escape.
 */
export type Verdict = 'safe' | 'escape' | 'instant' | 'none' | 'unknown';

/** Which attacks can be escaped, as plain JSON data. */
export interface DodgeResult<Witness = Replay> {
  /** The name of the scene or the game. */
  readonly scene: string;
  readonly settings: DodgeSettings;
  /** Whether it is complete, every attack could be tried, and every case is `safe` or `escape`. */
  readonly ok: boolean;
  /** False if it was stopped before every attack was tried. */
  readonly complete: boolean;
  readonly attacks: readonly DodgeAttack<Witness>[];
  /** Attacks that never hit or could not be staged, and damage that belongs to no attack. */
  readonly notes: readonly Remark[];
}

/** What the search was given. */
export interface DodgeSettings {
  readonly seed: number;
  readonly set: TunableValues;
  readonly spawn: Readonly<Record<string, string>>;
  /** The name of the level that took the place of the scene's own. */
  readonly level: string | null;
  /** In seconds. */
  readonly reaction: number;
  /** Those asked for, and any that were added for an attack that missed at all of them. */
  readonly distances: readonly number[];
  /** The controls that the hero could use. */
  readonly controls: readonly string[];
  /** For how many ticks a chord of them could be held. */
  readonly holds: readonly number[];
  /** For a game of your own. A scene always has 60. */
  readonly ticksPerSecond?: number;
}

/** One attack of one kind of enemy. */
export interface DodgeAttack<Witness = Replay> {
  readonly name: string;
  /** The enemy that makes it. */
  readonly kind: string;
  /** By distance, in the open and then cornered. A case for which the level has no room is left out. */
  readonly cases: readonly DodgeCase<Witness>[];
}

/** One attack, from one start. */
export interface DodgeCase<Witness = Replay> {
  /** Between the two at the start, in tiles. */
  readonly distance: number;
  /** In a game of your own, the real distance. `distance` is then the nearest of those that were asked for. */
  readonly measuredDistance?: number;
  /** Whether the hero's back is to a wall. */
  readonly cornered: boolean;
  readonly verdict: Verdict;
  /**
   * Whether the exact search ran out of its budget, so that one with coarser steps was run to its end. An `escape` is
   * then still real, though a later one may exist. An `unknown` then most likely has none.
   */
  readonly rough: boolean;
  /** Seconds after the telegraph begins at which a hero who does nothing is hit. Null if he is not. */
  readonly hitAt: number | null;
  /** The most seconds that he can wait and still escape, also where that is too few. Null if it is `safe`, or there is no escape. */
  readonly latestReaction: number | null;
  /** For how many seconds, up to that one, the same inputs escape whenever they are begun. */
  readonly window: number | null;
  /** Those inputs, in order. */
  readonly inputs: readonly { readonly held: readonly string[]; readonly ticks: number }[];
  /** A recording of that escape, for a verdict of `escape`. */
  readonly witness: Witness | null;
}

const MILDEST_FIRST: readonly Verdict[] = ['safe', 'escape', 'unknown', 'none', 'instant'];

/** The case with the worst verdict, and of those the one that leaves the least time. */
export function worstOf<Each extends Pick<DodgeCase, 'verdict' | 'latestReaction'>>(
  cases: readonly Each[],
): Each | undefined {
  const severity = ({ verdict }: Each): number => MILDEST_FIRST.indexOf(verdict);
  return cases.toSorted((a, b) => severity(b) - severity(a) || (a.latestReaction ?? 0) - (b.latestReaction ?? 0))[0];
}

export function isSafe({ verdict }: Pick<DodgeCase, 'verdict'>): boolean {
  return verdict === 'safe';
}

export function isFair({ verdict }: Pick<DodgeCase, 'verdict'>): boolean {
  return verdict === 'safe' || verdict === 'escape';
}

export function isUnfair({ verdict }: DodgeCase): boolean {
  return verdict === 'none' || verdict === 'instant';
}
