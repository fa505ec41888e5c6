import { inArgument } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type RunningGame } from '../../game/internal.js';
import type { World } from '../../world/index.js';
import type { BotChoice } from '../bots/index.js';
import type { Runner } from './batch.js';
import { FIGHT_OPTIONS, type FightOptions, PLAYTEST_LIMITS, planPlaytest } from './plan.js';
import { playtestOn } from './playtest.js';
import { checkedRange, type TunableRange } from './range.js';
import type { FailedFight, PlaytestSettings } from './result.js';
import { MAX_FAILURES } from './tally.js';
import { type Probe, RETRY_FIGHT_FACTOR, Tuner } from './tuner.js';

/** What `tune` takes. `fights` is for each value that it tries, and progress starts again with each. */
export interface TuneOptions<Running extends RunningGame = World> extends FightOptions {
  /** The tunable, and the range to search. */
  readonly vary: TunableRange;
  /** Who plays. */
  readonly bot: BotChoice<Running>;
  /** The wanted win rate, from 0 to 1. */
  readonly win: number;
}

/** What `tune` found, as plain JSON data. */
export interface TuneResult {
  /** The name of the scene or the game. */
  readonly scene: string;
  /** Whether a value was found, and no fight failed. */
  readonly ok: boolean;
  /** These three are what was asked for. */
  readonly bot: string;
  readonly win: number;
  readonly vary: TunableRange;
  readonly settings: Omit<PlaytestSettings, 'vary'>;
  /**
   * `unreachable`: every value tried wins too often, or every one too seldom. `missed`: some do each, but the
   * nearest did not hold up, as when the rate jumps between two neighbours. `stopped`: the search was cut short.
   */
  readonly verdict: 'found' | 'unreachable' | 'missed' | 'stopped';
  /** The nearest value, by the tunable's name. Empty if it was stopped before any was tried. */
  readonly values: Readonly<Record<string, number>>;
  /** These three are of that value, on fresh seeds unless it was stopped. */
  readonly winRate: number;
  readonly interval: readonly [low: number, high: number];
  readonly fights: number;
  /** In the order that they were played. */
  readonly probes: readonly Probe[];
  /** How many fights threw or never ended a tick, and the first 20 of those. */
  readonly failed: number;
  readonly failures: readonly FailedFight[];
  /** For a game of your own: what could not be done in it, at the last value that was tried. */
  readonly notes?: readonly string[];
}

/** Finds, by bisection, the value of one tunable at which a bot wins as often as is wanted. */
export function tune<Running extends RunningGame = World>(
  game: Game<Running>,
  options: TuneOptions<Running>,
): Promise<TuneResult> {
  return tuneOn(undefined, game, options);
}

export async function tuneOn<Running extends RunningGame>(
  runner: Runner | undefined,
  given: Game<Running> | GameSpec,
  options: TuneOptions<Running>,
): Promise<TuneResult> {
  const scene = checkedGame(given, 'tune');
  inArgument.record(options, 'tune', [...FIGHT_OPTIONS, 'vary', 'bot', 'win']);
  const { vary, bot, win, ...shared } = options;
  const plan = planPlaytest(scene, { ...shared, bots: [bot] });
  inArgument.number(win, 'tune › win', { min: 0, max: 1 });
  inArgument.number(plan.seeds.count, 'tune › fights', { max: PLAYTEST_LIMITS.fights / RETRY_FIGHT_FACTOR });
  const range = checkedRange(scene, vary);
  const tuner = new Tuner(plan, range, win, (probe) => playtestOn(runner, scene, { ...shared, ...probe, bots: [bot] }));

  const { verdict, probe } = await tuner.run();
  const { vary: _, ...settings } = plan.settings;
  return {
    scene: scene.name,
    ok: verdict === 'found' && tuner.failed === 0,
    bot: plan.bots[0].name,
    win,
    vary: range.step ? range : { name: range.name, low: range.low, high: range.high },
    settings,
    verdict,
    values: probe ? { [range.name]: probe.value } : {},
    winRate: probe?.winRate ?? 0,
    interval: probe?.interval ?? [0, 1],
    fights: probe?.fights ?? 0,
    probes: tuner.probes,
    failed: tuner.failed,
    failures: tuner.failures.slice(0, MAX_FAILURES),
    ...(tuner.notes && { notes: tuner.notes }),
  };
}
