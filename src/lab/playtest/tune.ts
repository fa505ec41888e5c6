import { inArgument } from '../../core/index.js';
import type { Scene } from '../../world/index.js';
import { FIGHT_OPTIONS, type FightOptions, PLAYTEST_LIMITS, type Plan, planOf } from './plan.js';
import { playtest } from './playtest.js';
import { checkedRange, evenValues, type TunableRange, valueBetween } from './range.js';
import type { BotScore, FailedFight, PlaytestSettings } from './result.js';
import { MOST_FAILURES } from './tally.js';

/** What `tune` takes. `fights` is for each value that it tries, and progress starts again with each. */
export interface TuneOptions extends FightOptions {
  readonly vary: TunableRange;
  readonly bot: string;
  /** The wanted win rate, from 0 to 1. */
  readonly win: number;
}

/** One value that was tried. */
export interface Probe extends Pick<BotScore, 'fights' | 'wins' | 'failed' | 'winRate' | 'interval'> {
  readonly value: number;
  /** A confirmation is played on seeds that no earlier probe has seen. */
  readonly purpose: 'search' | 'confirm';
  readonly firstSeed: number;
}

/** What `tune` found, as plain JSON data. */
export interface TuneResult {
  readonly scene: string;
  readonly bot: string;
  readonly wanted: number;
  readonly range: TunableRange;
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
}

interface Search {
  readonly nearest: Probe;
  /** Whether rates on both sides of the wanted one were seen. */
  readonly isInRange: boolean;
  /** The closest values around the crossing whose rates are clearly off, where another search can start. */
  readonly bracket: readonly number[];
}

/** A search that is not confirmed is made once more, with this many times the fights. */
const SECOND_TRY = 2;
/** Steps can keep every value off the wanted rate, so a second try passes if its interval comes this near. */
const NEAR_ENOUGH = 0.05;
const STOPPED = Symbol('stopped');

/** Finds, by bisection, the value of one tunable at which a bot wins as often as is wanted. */
export async function tune(scene: Scene, options: TuneOptions): Promise<TuneResult> {
  inArgument.record(options, 'tune', [...FIGHT_OPTIONS, 'vary', 'bot', 'win']);
  const { vary, bot, win, ...shared } = options;
  const plan = planOf(scene, { ...shared, bots: [inArgument.text(bot, 'tune › bot')] });
  inArgument.number(win, 'tune › win', { min: 0, max: 1 });
  inArgument.number(plan.seeds.count, 'tune › fights', { max: PLAYTEST_LIMITS.fights / SECOND_TRY });
  const range = checkedRange(scene, vary);
  const tuner = new Tuner(scene, plan, range, win, shared);

  const { verdict, probe } = await tuner.run();
  const { vary: _, ...settings } = plan.settings;
  return {
    scene: scene.name,
    bot,
    wanted: win,
    range: range.step ? range : { name: range.name, low: range.low, high: range.high },
    settings,
    verdict,
    values: probe ? { [range.name]: probe.value } : {},
    winRate: probe?.winRate ?? 0,
    interval: probe?.interval ?? [0, 1],
    fights: probe?.fights ?? 0,
    probes: tuner.probes,
    failed: tuner.failed,
    failures: tuner.failures.slice(0, MOST_FAILURES),
  };
}

class Tuner {
  readonly probes: Probe[] = [];
  readonly failures: FailedFight[] = [];
  failed = 0;
  private seeds: Plan['seeds'];

  constructor(
    private readonly scene: Scene,
    private readonly plan: Plan,
    private readonly range: TunableRange,
    private readonly wanted: number,
    private readonly options: FightOptions,
  ) {
    this.seeds = plan.seeds;
  }

  async run(): Promise<{ verdict: TuneResult['verdict']; probe: Probe | undefined }> {
    try {
      let search: Search | undefined;
      for (let isFirstTry = true; ; isFirstTry = false) {
        search = await this.search(search?.bracket ?? []);
        const { nearest, isInRange } = search;
        this.takeFreshSeeds(1);
        const probe = await this.probe(nearest.value, 'confirm');
        if (this.allows(probe, isInRange && !isFirstTry ? NEAR_ENOUGH : 0)) return { verdict: 'found', probe };
        if (!isInRange && !this.allows(nearest, 0)) return { verdict: 'unreachable', probe };
        if (!isFirstTry) return { verdict: isInRange ? 'missed' : 'unreachable', probe };
        this.takeFreshSeeds(SECOND_TRY);
      }
    } catch (error) {
      if (error !== STOPPED) throw error;
      return { verdict: 'stopped', probe: this.nearestOf(this.probes) };
    }
  }

  /** All its probes play the same seeds, so that they differ by the value and less by luck. */
  private async search(firstValues: readonly number[]): Promise<Search> {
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
    const clear = tried.filter((probe) => !this.allows(probe, 0)).map(({ value }) => value);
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
    const result = await playtest(this.scene, {
      ...this.options,
      bots: this.plan.bots,
      seed: firstSeed,
      fights: count,
      set,
    });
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

  private allows({ interval: [low, high] }: Probe, margin: number): boolean {
    return low - margin <= this.wanted && this.wanted <= high + margin;
  }

  private nearestOf(probes: readonly Probe[]): Probe | undefined {
    return probes.toSorted((a, b) => this.errorOf(a) - this.errorOf(b))[0];
  }

  private errorOf({ winRate }: Probe): number {
    return Math.abs(winRate - this.wanted);
  }
}
