import { inArgument } from '../../core/index.js';
import { checkedGame, type Game, type GameSpec, type RunningGame } from '../../game/internal.js';
import type { World } from '../../world/index.js';
import type { BotChoice } from '../bots/index.js';
import type { Runner } from './batch.js';
import { FIGHT_OPTIONS, type FightOptions, PLAYTEST_LIMITS, type PlaytestPlan, planPlaytest } from './plan.js';
import { playtestOn } from './playtest.js';
import { checkedRange, evenValues, type TunableRange, valueBetween } from './range.js';
import type { BotScore, FailedFight, PlaytestResult, PlaytestSettings } from './result.js';
import { MAX_FAILURES } from './tally.js';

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

/** One value that was tried. */
export interface Probe extends Pick<BotScore, 'fights' | 'wins' | 'failed' | 'winRate' | 'interval'> {
  readonly value: number;
  /** A confirmation is played on seeds that no earlier probe has seen. */
  readonly purpose: 'search' | 'confirm';
  /** The others count up from it. */
  readonly firstSeed: number;
}

interface Bisection {
  readonly nearest: Probe;
  /** Whether rates on both sides of the wanted one were seen. */
  readonly isInRange: boolean;
  /** The closest values around the crossing whose rates are clearly off, where another search can start. */
  readonly bracket: readonly number[];
}

/** A search that is not confirmed is made once more, with this many times the fights. */
const RETRY_FIGHT_FACTOR = 2;
/** Steps can keep every value off the wanted rate, so a second try passes if its interval comes this near. */
const RETRY_TOLERANCE = 0.05;
const STOPPED = Symbol('stopped');

/** Bisects a range, and confirms the nearest value on fresh seeds. */
class Tuner {
  readonly probes: Probe[] = [];
  readonly failures: FailedFight[] = [];
  failed = 0;
  notes: PlaytestResult['notes'];
  private seeds: PlaytestPlan['seeds'];

  constructor(
    private readonly plan: PlaytestPlan,
    private readonly range: TunableRange,
    private readonly wanted: number,
    private readonly play: (probe: FightOptions) => Promise<PlaytestResult>,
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

  /** All its probes play the same seeds, so that they differ by the value and less by luck. */
  private async search(firstValues: readonly number[]): Promise<Bisection> {
    const tried: Probe[] = [];
    const { low, high } = this.range;
    // The values between the ends are tried only if the ends fall on one side, in case the rate rises and falls.
    const scan = new Set([...firstValues, low, high, ...evenValues(this.range)]);
    for (const value of scan) {
      tried.push(await this.probe(value, 'search'));
      if (this.crossingIn(tried)) break;
    }
    for (let pair = this.crossingIn(tried); pair; pair = this.crossingIn(tried)) {
      const value = valueBetween(this.range, pair[0].value, pair[1].value);
      if (value === undefined) break;
      tried.push(await this.probe(value, 'search'));
      // A hit ends the search, but for 0 and 1, where it is the edge that is wanted.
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

  /** The lowest two neighbours of which one reaches the wanted rate and the other does not. */
  private crossingIn(probes: readonly Probe[]): [Probe, Probe] | undefined {
    const sorted = probes.toSorted((a, b) => a.value - b.value);
    const isAbove = ({ winRate }: Probe): boolean => winRate > 0 && winRate >= this.wanted;
    const i = sorted.findIndex((probe) => isAbove(probe) !== isAbove(sorted[0]));
    return i < 0 ? undefined : [sorted[i - 1], sorted[i]];
  }

  private async probe(value: number, purpose: Probe['purpose']): Promise<Probe> {
    const { first: firstSeed, count } = this.seeds;
    const { name } = this.range;
    // A list, such as of rests to draw from, becomes a list of that one value.
    const set = { ...this.plan.settings.set, [name]: String(value) };
    const result = await this.play({ seed: firstSeed, fights: count, set });
    this.notes = result.notes;
    this.failures.push(...result.failures);
    const [{ fights, wins, failed, winRate, interval }] = result.bots;
    this.failed += failed;
    if (!result.complete || fights === 0) throw STOPPED;
    const probe = { value, purpose, firstSeed, fights, wins, failed, winRate, interval };
    this.probes.push(probe);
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
