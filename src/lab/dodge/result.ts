// What `dodge` returns, and how its verdicts are ranked.
import type { Replay } from '../../world/index.js';
import type { Remark } from '../check/finding.js';
import type { TunableValues } from '../playtest/result.js';

/**
 * How an attack went for a hero who reacts as late as was asked.
 * - `safe`: it misses him though he does nothing.
 * - `escape`: some inputs get him through unhurt.
 * - `instant`: it hits him on its very first tick.
 * - `none`: each sequence of the exact search's inputs gets him hit, and the random search found no escape either.
 * - `unknown`: the exact search ran out of its budget first, and the random search found no escape.
 */
export type Verdict = 'safe' | 'escape' | 'instant' | 'none' | 'unknown';

/** Which attacks can be escaped, as plain JSON data. */
export interface DodgeResult<Witness = Replay> {
  /** The name of the scene or the game. */
  readonly scene: string;
  /** The options that were used, with their defaults filled in. */
  readonly settings: DodgeSettings;
  /**
   * True if the analysis is complete, every attack could be tried, every case is `safe` or is an `escape` that is not
   * `narrow`, and the real fight has no failure.
   */
  readonly ok: boolean;
  /** False if the analysis was stopped before its end. */
  readonly complete: boolean;
  /** One entry for each attack of each kind of enemy, and for each of several heroes. */
  readonly attacks: readonly DodgeAttack<Witness>[];
  /** What was found in the real fight. It is null if only single attacks were judged. */
  readonly realFight: RealFight<Witness> | null;
  /** Warnings about attacks that never hit or could not be staged, and about damage that belongs to no attack. */
  readonly notes: readonly Remark[];
}

/** What was found in the real fight, and how much of it was covered. */
export interface RealFight<Witness = Replay> {
  /** Each playthrough stops at its first failure, so mending these may uncover others. */
  readonly failures: readonly FightFailure<Witness>[];
  /** How many moments with a threat were judged. */
  readonly situations: number;
  /** How many futures were judged. A future is a situation with one way in which its random draws can fall. */
  readonly futures: number;
  /** How far into the fight the longest playthrough came. */
  readonly seconds: number;
  /** The lowest share of its health that an enemy had while it attacked, from 0 to 1. */
  readonly lowestHealth: number;
  /** The attacks that came in those futures, each as `kind › attack`. */
  readonly attacks: readonly string[];
  /** How many outcomes of random draws were tried. */
  readonly outcomesTried: number;
  /** How many outcomes of the draws that were seen were not tried, because they are too rare or too many. */
  readonly outcomesLeft: number;
  /** True if the seed decides the level or where the actors begin. Only the given seed's layout was then judged. */
  readonly isLayoutSeeded: boolean;
}

/** A situation of the real fight in which the hero could not stay unhurt. */
export interface FightFailure<Witness = Replay> {
  /**
   * - `too-fast`: the attack leaves less than the reaction time.
   * - `narrow`: only escapes with too narrow a window were found.
   * - `look-alike`: draws that need different answers look the same until it is too late.
   * - `overlap`: several enemies attack at once.
   * - `chain`: one attack follows another too closely.
   * - `unannounced`: harm comes with no telegraph, attack or shot.
   * - `no-escape`: any other attack from which no escape was found.
   */
  readonly type: 'too-fast' | 'narrow' | 'look-alike' | 'overlap' | 'chain' | 'unannounced' | 'no-escape';
  /** In a scene with several heroes, the one who was judged, counted from 1. */
  readonly hero?: number;
  /** The attacks concerned, each as `kind › attack`. */
  readonly attacks: readonly string[];
  /** True if no escape exists, because the hit comes before the hero may act. Otherwise none was found. */
  readonly proven: boolean;
  /** How many seconds into the fight it comes. */
  readonly time: number;
  /** Names the problem, the situation and the random draw. */
  readonly message: string;
  /** What would mend it. */
  readonly advice: string;
  /** A replay of the best try, from the situation's start until the hero is harmed. */
  readonly witness: Witness;
}

/** What the search was given. */
export interface DodgeSettings {
  /** The seed that was given. It is used only if it decides the level or where the actors begin. */
  readonly seed: number;
  /** The tunables that were given other values. */
  readonly set: TunableValues;
  /** The `spawn` option: the kind that each letter or object type of the level became. */
  readonly spawn: Readonly<Record<string, string>>;
  /** The name of the level that was given in place of the scene's own, or null. */
  readonly level: string | null;
  /** How many seconds the hero waited before he acted. */
  readonly reaction: number;
  /** The narrowest timing window that an escape could have, in seconds. */
  readonly minWindow: number;
  /** In tiles: the distances that were asked for, and any that were added for an attack that missed at all of those. */
  readonly distances: readonly number[];
  /** The controls that the hero could use, or that any of several heroes could. */
  readonly controls: readonly string[];
  /** The kind of each hero, if the scene has several. Each was judged with the others out of the fight. */
  readonly heroes?: readonly string[];
  /** The numbers of ticks for which the exact search could hold a combination of controls. */
  readonly holds: readonly number[];
  /** The tick rate of a game of your own. A scene leaves it out, as its rate is always 60. */
  readonly ticksPerSecond?: number;
}

/** One attack of one kind of enemy. */
export interface DodgeAttack<Witness = Replay> {
  /** The attack's name. */
  readonly name: string;
  /** The kind of enemy that makes the attack, by itself or with one of its parts. */
  readonly kind: string;
  /** In a scene with several heroes, the one who was judged, counted from 1. */
  readonly hero?: number;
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
   * True if the verdict is from the random search. An `escape` is then still real, though a later one may exist. An
   * `unknown` then most likely has no escape.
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
  /** The widest window of any escape in time that was found, in seconds. It is null unless the verdict is `escape`. */
  readonly widestWindow: number | null;
  /** True if `widestWindow` is less than the `minWindow` option. Such an `escape` fails. */
  readonly narrow: boolean;
  /** The inputs of the escape, in order: which controls to hold, and for how many ticks. */
  readonly inputs: readonly { readonly held: readonly string[]; readonly ticks: number }[];
  /** A replay of the escape. It is null unless the verdict is `escape`. */
  readonly witness: Witness | null;
  /** A replay in which the hero is hit, if the case fails. For a `narrow` case, it is the escape begun one tick late. */
  readonly failureWitness: Witness | null;
}

const MILDEST_FIRST: readonly Verdict[] = ['safe', 'escape', 'unknown', 'none', 'instant'];

/** The case with the worst verdict. Among equal verdicts, it is the case that leaves the least time to react. */
export function worstOf<Each extends Pick<DodgeCase, 'verdict' | 'latestReaction' | 'narrow'>>(
  cases: readonly Each[],
): Each | undefined {
  const severity = ({ verdict, narrow }: Each): number => 2 * MILDEST_FIRST.indexOf(verdict) + (narrow ? 1 : 0);
  return cases.toSorted((a, b) => severity(b) - severity(a) || (a.latestReaction ?? 0) - (b.latestReaction ?? 0))[0];
}

export function isSafe({ verdict }: Pick<DodgeCase, 'verdict'>): boolean {
  return verdict === 'safe';
}

export function isFair({ verdict, narrow }: Pick<DodgeCase, 'verdict' | 'narrow'>): boolean {
  return verdict === 'safe' || (verdict === 'escape' && !narrow);
}

export function isUnfair({ verdict }: Pick<DodgeCase, 'verdict'>): boolean {
  return verdict === 'none' || verdict === 'instant';
}
