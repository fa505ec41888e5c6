import { inArgument, refuse, unknownName } from '../../core/index.js';
import type { GameSpec } from '../../game/internal.js';
import type { StartOptions } from '../../world/index.js';
import { controlsOfAnyHero } from '../heroes.js';
import { checkTaskOptions, type Progress, START_OPTIONS, TASK_OPTIONS, type TaskOptions } from '../task.js';

/**
 * How far `dodge` has come, counted in attacks, and which case it tries next. While it judges the real fight, `kind` and
 * `attack` are empty, and `distance` is 0.
 */
export interface DodgeProgress extends Progress {
  /** How many playthroughs of the real fight are finished, and how many there are in all. */
  readonly playthroughs: Progress;
  /** The kind of enemy that makes the attack. */
  readonly kind: string;
  /** The attack's name. */
  readonly attack: string;
  /** The distance between the hero and the enemy, in tiles. */
  readonly distance: number;
}

/** The options of `dodge`. */
export interface DodgeOptions extends Omit<StartOptions, 'trace'>, TaskOptions<DodgeProgress> {
  /** The names of the attacks to try. The default is all of them. */
  readonly attacks?: readonly string[];
  /** Seconds from a telegraph's start before the hero may act, up to 20. Default 0.25. */
  readonly reaction?: number;
  /**
   * The distances between the hero and the enemy to try, in tiles, and at most 32 of them. The default is 2, 4, 8 and
   * 16. If an attack misses at all of those, a distance from which it was seen to hit is added. In the real fight, the hero
   * does not walk nearer to an enemy than the least of them.
   */
  readonly distances?: readonly number[];
  /** Controls that the hero may not use. */
  readonly without?: readonly string[];
  /** How many ticks one search may play before its verdict is `unknown`. Default a million in a scene, and less in a game of your own. */
  readonly budget?: number;
  /** The narrowest timing window, in seconds, that an escape may have. It can be up to 1. Default 0.05. */
  readonly minWindow?: number;
  /** Judges only single attacks, and not the real fight. Giving `attacks` does the same. */
  readonly isolated?: boolean;
}

export const MIN_DISTANCE = 0.1;
const OPTION_NAMES = [
  ...START_OPTIONS,
  'attacks',
  'reaction',
  'distances',
  'without',
  'budget',
  'minWindow',
  'isolated',
  ...TASK_OPTIONS,
];

/** The options with their defaults filled in, as plain data that can be sent to another thread. */
export interface CheckedDodgeOptions extends Pick<DodgeOptions, 'attacks' | 'budget'> {
  readonly reaction: number;
  readonly minWindow: number;
  readonly distances: readonly number[];
  readonly areDistancesGiven: boolean;
  readonly without: readonly string[];
  readonly isolated: boolean;
  readonly start: Omit<StartOptions, 'trace'>;
}

export function checkDodgeOptions(scene: GameSpec, options: DodgeOptions): CheckedDodgeOptions {
  inArgument.record(options, 'dodge', OPTION_NAMES);
  checkTaskOptions(options, 'dodge');
  const { reaction = 0.25, minWindow = 0.05, distances = [2, 4, 8, 16], without = [], isolated = false } = options;
  const { attacks, budget, seed, set, level, spawn } = options;
  inArgument.number(minWindow, 'dodge › minWindow', { min: 0, max: 1 });
  inArgument.flag(isolated, 'dodge › isolated');
  inArgument.number(reaction, 'dodge › reaction', { min: 0, max: 20 });
  if (budget !== undefined) inArgument.number(budget, 'dodge › budget', { min: 1, max: 1e8, integer: true });
  if (inArgument.list(distances, 'dodge › distances', 32).length === 0)
    inArgument.wrong(distances, 'dodge › distances', 'at least one distance');
  for (const distance of distances) inArgument.number(distance, 'dodge › distances', { min: MIN_DISTANCE, max: 4096 });
  const controls = controlsOfAnyHero(scene);
  for (const control of inArgument.list(without, 'dodge › without'))
    if (!controls.includes(control as string))
      refuse('argument', 'dodge › without', unknownName('control', control, controls));
  return {
    ...{ reaction, minWindow, distances, without, attacks, budget },
    areDistancesGiven: options.distances !== undefined,
    isolated: isolated || attacks !== undefined,
    start: { seed, set, level, spawn },
  };
}

/** The attacks that the options ask for. It throws if they name an attack that is not among `names`. */
export function selectAttacks(names: ReadonlySet<string>, { attacks }: CheckedDodgeOptions): ReadonlySet<string> {
  if (attacks === undefined) return names;
  if (inArgument.list(attacks, 'dodge › attacks').length === 0)
    inArgument.wrong(attacks, 'dodge › attacks', 'at least one name');
  for (const name of attacks)
    if (!names.has(name)) refuse('argument', 'dodge › attacks', unknownName('attack', name, names));
  return new Set(attacks);
}

/** What a job is told, and what it reports, while it runs. */
export interface JobHooks {
  readonly signal?: AbortSignal;
  /** Is called before each case of the table. Only a job that has all the attacks, as in a user's game, counts them. */
  readonly onCase?: (progress: Pick<DodgeProgress, 'kind' | 'attack' | 'distance'> & Partial<Progress>) => void;
}
