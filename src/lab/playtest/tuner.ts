import type { FightOptions, PlaytestPlan } from './plan.js';
import { evenValues, type TunableRange, valueBetween } from './range.js';
import type { BotScore, FailedFight, PlaytestResult } from './result.js';
import type { TuneResult } from './tune.js';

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
export const RETRY_FIGHT_FACTOR = 2;
/** Steps can keep every value off the wanted rate, so a second try passes if its interval comes this near. */
const RETRY_TOLERANCE = 0.05;
const STOPPED = Symbol('stopped');

/** Bisects a range, and confirms the nearest value on fresh seeds. */
export class Tuner {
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
        if (this.intervalIncludesTarget(probe, isInRange && !isFirstTry ? RETRY_TOLERANCE : 0)) return { verdict: 'found', probe };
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
