// `tune` searches for the value of a tunable that gives a wanted win rate, by running a playtest at each value that it
// tries.
import { inArgument } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type RunningGame } from '../../game/internal.js';
import type { World } from '../../world/index.js';
import type { BotChoice } from '../bots/index.js';
import type { Runner } from './batch.js';
import { FIGHT_OPTIONS, type FightOptions, PLAYTEST_LIMITS, type PlaytestPlan, planPlaytest } from './plan.js';
import { type BotPlay, combinedPlay, tuneWarnings } from './play-quality.js';
import { playtestOn } from './playtest.js';
import { checkedRange, evenValues, type TunableRange, valueBetween } from './range.js';
import type { BotScore, FailedFight, PlaytestResult, PlaytestSettings } from './result.js';
import { MAX_FAILURES } from './tally.js';

/**
 * The options of `tune`. `fights` is the number for each value that is tried, and progress starts again with each
 * value.
 */
export interface TuneOptions<Running extends RunningGame = World> extends FightOptions {
  /** The tunable, and the range to search. */
  readonly vary: TunableRange;
  /** The bot that plays. */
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
  /** The name of the bot that played. */
  readonly bot: string;
  /** The win rate that was asked for. */
  readonly win: number;
  /** The tunable and the range that was searched. */
  readonly vary: TunableRange;
  /** The other options that were used, with their defaults filled in. */
  readonly settings: Omit<PlaytestSettings, 'vary'>;
  /**
   * `found`: a value gave the wanted rate. `unreachable`: every value that was tried wins too often, or every one too
   * seldom. `missed`: some values win too often and some too seldom, but the nearest was not confirmed, as when the
   * rate jumps between two neighbouring values. `stopped`: the search was cut short.
   */
  readonly verdict: 'found' | 'unreachable' | 'missed' | 'stopped';
  /**
   * The value that came nearest, under the tunable's name. It is empty if the search was stopped before any value was
   * tried.
   */
  readonly values: Readonly<Record<string, number>>;
  /** The win rate at that value. It is measured on fresh seeds, unless the search was stopped. */
  readonly winRate: number;
  /** Wilson's 95% interval for `winRate`. */
  readonly interval: readonly [low: number, high: number];
  /** How many fights `winRate` was measured on. */
  readonly fights: number;
  /** Every value that was tried, in the order of playing. */
  readonly probes: readonly Probe[];
  /** How many fights threw an error or never ended a tick. */
  readonly failed: number;
  /** The first 20 of the failed fights. */
  readonly failures: readonly FailedFight[];
  /**
   * Says so if the bot may be unable to play the hero: it dealt no damage, nearly every attack hit it, or it never used
   * a control. The answer may then not hold for a player. A warning does not change `ok`.
   */
  readonly warnings: readonly string[];
  /** For a game of your own: what could not be done in it, at the last value that was tried. */
  readonly notes?: readonly string[];
}

/**
 * Finds the value of one tunable at which a bot has a wanted win rate. It searches by bisection, and then confirms the
 * answer on fresh seeds.
 *
 * @example
 * ```ts
 * import { tune } from 'foekit/lab';
 * import { duel } from 'foekit/scenes';
 *
 * const vary = { name: 'huntress.health', low: 4, high: 12 };
 * const { verdict, values } = await tune(duel, { vary, bot: 'random', win: 0.5, fights: 10 });
 * console.log(verdict, values);
 * ```
 */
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
    warnings: tuner.play ? tuneWarnings(tuner.play) : [],
    ...(tuner.notes && { notes: tuner.notes }),
  };
}

/** One value that `tune` tried, and how the bot did with it. */
export interface Probe extends Pick<BotScore, 'fights' | 'wins' | 'failed' | 'winRate' | 'interval'> {
  /** The tunable's value. */
  readonly value: number;
  /** Whether this was a step of the search, or a check of its answer on seeds that no earlier probe had used. */
  readonly purpose: 'search' | 'confirm';
  /** The seed of the first fight. The seeds of the others count up from it. */
  readonly firstSeed: number;
}

interface Bisection {
  readonly nearest: Probe;
  /** Whether rates on both sides of the wanted one were seen. */
  readonly isInRange: boolean;
  /**
   * The nearest values on each side of the crossing whose rates are clearly wrong. A second search starts from these.
   */
  readonly bracket: readonly number[];
}

/** If a search's answer is not confirmed, the search is made once more with this many times as many fights. */
const RETRY_FIGHT_FACTOR = 2;
/**
 * With steps, no value may give the wanted rate exactly, so the second search passes if its interval comes this near.
 */
const RETRY_TOLERANCE = 0.05;
const STOPPED = Symbol('stopped');

/** Bisects a range, and confirms the nearest value on fresh seeds. */
class Tuner {
  readonly probes: Probe[] = [];
  readonly failures: FailedFight[] = [];
  failed = 0;
  notes: PlaytestResult['notes'];
  /** How the bot has played, over all the values. */
  play: BotPlay | undefined;
  private seeds: PlaytestPlan['seeds'];

  constructor(
    private readonly plan: PlaytestPlan,
    private readonly range: TunableRange,
    private readonly wanted: number,
    private readonly playtest: (probe: FightOptions) => Promise<PlaytestResult>,
  ) {
    this.seeds = plan.seeds;
  }

  async run(): Promise<{ verdict: TuneResult['verdict']; probe: Probe | undefined }> {
    try {
      let search: Bisection | undefined;
      for (let isFirstTry = true; ; isFirstTry = false) {
        search = await this.search(search?.bracket ?? []);
        const { nearest, isInRange } = search;
        this.takeFreshSeeds(1);
        const probe = await this.probe(nearest.value, 'confirm');
        if (this.intervalIncludesTarget(probe, isInRange && !isFirstTry ? RETRY_TOLERANCE : 0))
          return { verdict: 'found', probe };
        if (!isInRange && !this.intervalIncludesTarget(nearest, 0)) return { verdict: 'unreachable', probe };
        if (!isFirstTry) return { verdict: isInRange ? 'missed' : 'unreachable', probe };
        this.takeFreshSeeds(RETRY_FIGHT_FACTOR);
      }
    } catch (error) {
      if (error !== STOPPED) throw error;
      return { verdict: 'stopped', probe: this.nearestOf(this.probes) };
    }
  }

  /**
   * All the probes of one search play the same seeds, so that their results differ because of the value and less by
   * luck.
   */
  private async search(firstValues: readonly number[]): Promise<Bisection> {
    const tried: Probe[] = [];
    const { low, high } = this.range;
    // If both ends fall on the same side of the wanted rate, values between them are tried too, in case the rate rises
    // and falls.
    const scan = new Set([...firstValues, low, high, ...evenValues(this.range)]);
    for (const value of scan) {
      tried.push(await this.probe(value, 'search'));
      if (this.crossingIn(tried)) break;
    }
    for (let pair = this.crossingIn(tried); pair; pair = this.crossingIn(tried)) {
      const value = valueBetween(this.range, pair[0].value, pair[1].value);
      if (value === undefined) break;
      tried.push(await this.probe(value, 'search'));
      // An exact match ends the search. A wanted rate of 0 or 1 is the exception, as the answer is then the value at
      // which that rate begins.
      if (this.errorOf(tried.at(-1) as Probe) === 0 && this.wanted % 1 !== 0) break;
    }
    const crossing = this.crossingIn(tried);
    const nearest = this.nearestOf(tried.filter((probe) => crossing?.includes(probe) ?? true)) as Probe;
    if (!crossing) return { nearest, isInRange: false, bracket: [] };
    const clear = tried.filter((probe) => !this.intervalIncludesTarget(probe, 0)).map(({ value }) => value);
    const bracket = [
      Math.max(low, ...clear.filter((value) => value <= crossing[0].value)),
      Math.min(high, ...clear.filter((value) => value >= crossing[1].value)),
    ];
    return { nearest, isInRange: true, bracket };
  }

  /** The lowest pair of neighbouring probes of which one reaches the wanted rate and the other does not. */
  private crossingIn(probes: readonly Probe[]): [Probe, Probe] | undefined {
    const sorted = probes.toSorted((a, b) => a.value - b.value);
    const isAbove = ({ winRate }: Probe): boolean => winRate > 0 && winRate >= this.wanted;
    const i = sorted.findIndex((probe) => isAbove(probe) !== isAbove(sorted[0]));
    return i < 0 ? undefined : [sorted[i - 1], sorted[i]];
  }

  private async probe(value: number, purpose: Probe['purpose']): Promise<Probe> {
    const { first: firstSeed, count } = this.seeds;
    const { name } = this.range;
    // The value is given as text, so that a tunable that is a list becomes a list of this one value.
    const set = { ...this.plan.settings.set, [name]: String(value) };
    const result = await this.playtest({ seed: firstSeed, fights: count, set });
    this.notes = result.notes;
    this.failures.push(...result.failures);
    const [{ fights, wins, failed, winRate, interval }] = result.bots;
    this.failed += failed;
    if (!result.complete || fights === 0) throw STOPPED;
    const probe = { value, purpose, firstSeed, fights, wins, failed, winRate, interval };
    this.probes.push(probe);
    this.play = combinedPlay(this.play, result.bots[0]);
    return probe;
  }

  private takeFreshSeeds(times: number): void {
    const { first, count } = this.seeds;
    this.seeds = { first: first + count, count: count * times };
  }

  private intervalIncludesTarget({ interval: [low, high] }: Probe, margin: number): boolean {
    return low - margin <= this.wanted && this.wanted <= high + margin;
  }

  private nearestOf(probes: readonly Probe[]): Probe | undefined {
    return probes.toSorted((a, b) => this.errorOf(a) - this.errorOf(b))[0];
  }

  private errorOf({ winRate }: Probe): number {
    return Math.abs(winRate - this.wanted);
  }
}
