// What `dodge` returns, and how its verdicts are ranked.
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
  /** The options that were used, with their defaults filled in. */
  readonly settings: DodgeSettings;
  /** True if the analysis is complete, every attack could be tried, and every case is `safe` or `escape`. */
  readonly ok: boolean;
  /** False if the analysis was stopped before every attack was tried. */
  readonly complete: boolean;
  /** One entry for each attack of each kind of enemy. */
  readonly attacks: readonly DodgeAttack<Witness>[];
  /** Warnings about attacks that never hit or could not be staged, and about damage that belongs to no attack. */
  readonly notes: readonly Remark[];
}

/** What the search was given. */
export interface DodgeSettings {
  /** The seed that the fight was started with. */
  readonly seed: number;
  /** The tunables that were given other values. */
  readonly set: TunableValues;
  /** The `spawn` option: the kind that each letter or object type of the level became. */
  readonly spawn: Readonly<Record<string, string>>;
  /** The name of the level that was given in place of the scene's own, or null. */
  readonly level: string | null;
  /** How many seconds the hero waited before he acted. */
  readonly reaction: number;
  /** In tiles: the distances that were asked for, and any that were added for an attack that missed at all of those. */
  readonly distances: readonly number[];
  /** The controls that the hero could use. */
  readonly controls: readonly string[];
  /** The numbers of ticks for which the search could hold a combination of controls. */
  readonly holds: readonly number[];
  /** The tick rate of a game of your own. A scene leaves it out, as its rate is always 60. */
  readonly ticksPerSecond?: number;
}

/** One attack of one kind of enemy. */
export interface DodgeAttack<Witness = Replay> {
  /** The attack's name. */
  readonly name: string;
  /** The kind of enemy that makes the attack. */
  readonly kind: string;
  /**
   * For each distance, the case in the open and then the cornered one. A case for which the level has no room is left
   * out.
   */
  readonly cases: readonly DodgeCase<Witness>[];
}

/** The result for one attack at one distance, in the open or cornered. */
export interface DodgeCase<Witness = Replay> {
  /** The distance between the hero and the enemy at the start, in tiles. */
  readonly distance: number;
  /** In a game of your own, the real distance. `distance` is then the nearest of those that were asked for. */
  readonly measuredDistance?: number;
  /** Whether the hero's back is to a wall. */
  readonly cornered: boolean;
  /** Whether the hero can escape after the reaction time that was asked for. */
  readonly verdict: Verdict;
  /**
   * True if the exact search ran out of its budget, and a search with coarser steps was run to its end. An `escape` is
   * then still real, though a later one may exist. An `unknown` then most likely has no escape.
   */
  readonly rough: boolean;
  /** How many seconds after the telegraph begins a hero who does nothing is hit. Null if he is never hit. */
  readonly hitAt: number | null;
  /**
   * The most seconds that the hero can wait and still escape, even if that is less than the asked reaction. Null if the
   * case is `safe`, or no escape was found.
   */
  readonly latestReaction: number | null;
  /**
   * The length in seconds of the period, ending at `latestReaction`, in which the hero can begin `inputs` and escape.
   * Null with no escape.
   */
  readonly window: number | null;
  /** The inputs of the escape, in order: which controls to hold, and for how many ticks. */
  readonly inputs: readonly { readonly held: readonly string[]; readonly ticks: number }[];
  /** A replay of the escape. It is null unless the verdict is `escape`. */
  readonly witness: Witness | null;
}

const MILDEST_FIRST: readonly Verdict[] = ['safe', 'escape', 'unknown', 'none', 'instant'];

/** The case with the worst verdict. Among equal verdicts, it is the case that leaves the least time to react. */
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
