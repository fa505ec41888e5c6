// Checks a playtest's options, and works out which fights they ask for.
import type { TunableValue } from '../../brain/index.js';
import { checkOverrides, inArgument, mapValues, refuse, show, unknownName } from '../../core/index.js';
import { type GameSpec, joinInputs, type RunningGame } from '../../game/internal.js';
import type { StartOptions, World } from '../../world/index.js';
import { inputOf } from '../abilities.js';
import { type BotChoice, botNamesOf, type LiveBotConfig, resolveBot } from '../bots/index.js';
import { severalHeroesOf } from '../heroes.js';
import { checkTaskOptions, type Progress, TASK_OPTIONS, type TaskOptions } from '../task.js';
import type { PlaytestResult, PlaytestSettings, TunableValues } from './result.js';

/** The options that `playtest` and `tune` share. */
export interface FightOptions extends Omit<StartOptions, 'trace'>, TaskOptions<FightProgress> {
  /** How many fights each bot plays, for each combination of the varied values. Default 100. */
  readonly fights?: number;
  /** The seed of the first fight. The seeds of the others count up from it. Default 1. */
  readonly seed?: number;
  /** A fight that lasts this many seconds of game time is a timeout. Default 180, and at most 3600. */
  readonly seconds?: number;
}

/** How far a playtest has come, in fights. */
export interface FightProgress extends Progress {
  /** How many of the finished fights threw an error or never ended a tick. */
  readonly failed: number;
}

/** The options of `playtest`. */
export interface PlaytestOptions<Running extends RunningGame = World> extends FightOptions {
  /** The bots that play. The default is all the built-in bots, and those that the scene or game declares. */
  readonly bots?: readonly BotChoice<Running>[];
  /**
   * The values to sweep over, by the tunable's dotted name. Every combination is played, up to 10,000. They override
   * `set`.
   */
  readonly vary?: Readonly<Record<string, readonly TunableValue[]>>;
}

/** The fights that a playtest will play. */
export interface PlaytestPlan extends Pick<PlaytestResult, 'scene' | 'settings' | 'seeds'> {
  readonly controls: readonly string[];
  readonly bots: readonly LiveBotConfig[];
  /** Each combination of the varied values. If nothing is varied, there is one empty combination. */
  readonly points: readonly TunableValues[];
  /** The number of fights, over all bots and points. */
  readonly total: number;
}

export const FIGHT_OPTIONS = ['fights', 'seed', 'seconds', 'set', 'level', 'spawn', ...TASK_OPTIONS];
export const PLAYTEST_DEFAULTS = { fights: 100, seed: 1, seconds: 180 } as const;
export const PLAYTEST_LIMITS = { fights: 1e9, points: 10_000, seconds: 3600 } as const;

export function planPlaytest<Running extends RunningGame>(
  scene: GameSpec,
  options: PlaytestOptions<Running>,
): PlaytestPlan {
  const at = (option: string): string => `${scene.name} › ${option}`;
  inArgument.record(options, at('playtest'), [...FIGHT_OPTIONS, 'bots', 'vary']);
  const { fights = PLAYTEST_DEFAULTS.fights, seed = PLAYTEST_DEFAULTS.seed } = options;
  inArgument.number(fights, at('fights'), { min: 1, max: PLAYTEST_LIMITS.fights, integer: true });
  inArgument.number(seed, at('seed'), { max: Number.MAX_SAFE_INTEGER - fights, integer: true });
  checkTaskOptions(options, scene.name);

  const given = inArgument.list(options.bots ?? botNamesOf(scene), at('bots'));
  if (given.length === 0) inArgument.wrong(given, at('bots'), 'at least one name');
  const players = [...new Set(given)].map((bot) => resolveBot(bot, scene));
  const duplicate = players.find(({ name }, i) => players.findIndex((other) => other.name === name) < i);
  if (duplicate) refuse('argument', at('bots'), `two are named ${show(duplicate.name)}. Give each its own name.`);

  const settings = settingsOf(scene, options, at);
  const size = Object.values(settings.vary).reduce((product, values) => product * values.length, 1);
  if (size > PLAYTEST_LIMITS.points)
    refuse('argument', at('vary'), `${size} points is over the limit of ${PLAYTEST_LIMITS.points}. Give fewer values.`);
  const total = size * players.length * fights;
  if (total > PLAYTEST_LIMITS.fights)
    refuse('argument', at('fights'), `${total} in all is over the limit of ${PLAYTEST_LIMITS.fights}. Ask for fewer.`);
  const points = Object.entries(settings.vary).reduce<TunableValues[]>(
    (grid, [name, values]) => grid.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );
  const { name, heroes = [scene] } = scene;
  const controls =
    heroes.length > 1 ? Object.keys(joinInputs(heroes.map((hero) => inputOf(hero.controls)))) : scene.controls;
  return { scene: name, controls, settings, seeds: { first: seed, count: fights }, bots: players, points, total };
}

export function botIndex({ bots }: PlaytestPlan, name: string): number {
  return bots.findIndex((bot) => bot.name === name);
}

/** All the tunables that are set at one point of a sweep. */
export function tunablesAt({ settings, points }: PlaytestPlan, point: number): TunableValues {
  return { ...settings.set, ...points[point] };
}

function settingsOf(
  scene: GameSpec,
  options: Omit<PlaytestOptions, 'bots'>,
  at: (option: string) => string,
): PlaytestSettings {
  const tunables = new Map(scene.tunables.map((tunable) => [tunable.name, tunable]));
  const checked = (settings: unknown): TunableValues => checkOverrides(tunables, settings, scene.name);
  const vary = mapValues(inArgument.record(options.vary ?? {}, at('vary')), (values, name) => {
    if (!tunables.has(name)) refuse('tuning', scene.name, unknownName('tunable', name, tunables.keys()));
    const list = inArgument.list(values, at(`vary.${name}`), PLAYTEST_LIMITS.points);
    if (list.length === 0) inArgument.wrong(list, at(`vary.${name}`), 'at least one value');
    return list.map((value) => checked({ [name]: value ?? null })[name]);
  });
  const { seconds = PLAYTEST_DEFAULTS.seconds, set = {}, spawn = {}, level } = options;
  if (
    !(inArgument.number(seconds, at('seconds'), { min: 0, max: PLAYTEST_LIMITS.seconds }) * scene.ticksPerSecond >= 1)
  )
    inArgument.wrong(seconds, at('seconds'), 'at least the time of one tick');
  const { catalog, ticksPerSecond, bots } = scene;
  const kinds = catalog?.names;
  const heroes = severalHeroesOf(scene);
  for (const kind of Object.values(inArgument.record(spawn, at('spawn'))))
    if (kinds && !kinds.includes(kind as string)) refuse('argument', scene.name, unknownName('kind', kind, kinds));
  return {
    set: checked(set),
    vary,
    spawn: { ...spawn },
    level: level?.name ?? null,
    seconds,
    ...(!catalog && { ticksPerSecond }),
    ...(bots.length > 0 && { declaredBots: bots.map(({ name }) => name) }),
    ...(heroes && { heroes }),
  };
}
