// A strategy says what the hero presses in each future of one situation. The hero is not psychic: futures that still looked
// the same one reaction time ago share their inputs, and only after that may he answer each alone.
import type { Input } from '../../../game/internal.js';
import { NO_INPUT } from '../../moves.js';
import { type Attempt, inputAt, survivalOf } from '../random-search.js';
import { earliestStart, type SearchSettings } from '../settings.js';
import { type Future, observe, type Run, runOf } from './future.js';

/** Futures for which no inputs were found. Several futures are listed if each could be escaped alone. */
export interface Conflict {
  /** The first is the one in which the best try is hit. */
  readonly futures: readonly Future[];
  readonly bestTry: Attempt;
}

export function isConflict(result: object): result is Conflict {
  return 'bestTry' in result;
}

/** No more than this many futures are searched together. */
const MAX_TOGETHER = 4;
/** After the strategy has been replaced this many times, the futures that it had before are not checked again. */
const MAX_RECHECKS = 2;
/** The share of the budget in which a future's own answer is searched for, before the shared inputs are changed. */
const BRANCH_SHARE = 1 / 10;
const REPAIR_TICKS = 1000;

export class Strategy {
  private runs: Run[] = [];
  /** The run whose inputs the hero plays after he has seen something. */
  private readonly byLook = new Map<number, Run>();
  /** The futures that have needed the shared inputs to be changed. */
  private hard: Future[] = [];
  private replacements = 0;

  constructor(private readonly settings: SearchSettings) {}

  /** Searches for inputs that escape in one more future, and in the others too. */
  add(future: Future, budget: number): Run | Conflict {
    const { search, window } = this.settings;
    if (future.isHitFirst) return { futures: [future], bestTry: search.attempt(future.trial, future.free, window) };
    const { run, guide } = this.follow(future, this.runs.length === 0 ? budget : budget * BRANCH_SHARE);
    if (!run.attempt.hit) return this.keep(run);
    const alone = guide ? search.improve(search.attempt(future.trial, future.free, window), budget) : run.attempt;
    if (alone.hit || !guide) return { futures: [future], bestTry: alone };

    const others = [...new Set([guide.future, ...this.hard])].slice(0, MAX_TOGETHER - 1);
    const runs = this.searchTogether(runOf(future, alone), others, budget);
    const worst = worstOf(runs);
    if (worst.attempt.hit)
      return { futures: [...new Set([worst, ...runs])].map((each) => each.future), bestTry: worst.attempt };

    this.hard = [future, ...others];
    const dropped = this.runs.map((each) => each.future).filter((each) => !this.hard.includes(each));
    this.runs = [];
    this.byLook.clear();
    for (const each of runs) this.keep(each);
    for (const each of this.replacements++ < MAX_RECHECKS ? dropped : []) {
      const result = this.add(each, budget);
      if (isConflict(result)) return result;
    }
    return runs.find((each) => each.future === future) as Run;
  }

  private keep(run: Run): Run {
    this.runs.push(run);
    for (const look of run.looks) if (!this.byLook.has(look)) this.byLook.set(look, run);
    return run;
  }

  /**
   * Plays a future with the strategy's inputs for as long as it looks like one of the strategy's, and then searches for
   * its own answer. `guide` is the run that it looked like for longest. `own` has inputs that have worked in it before.
   */
  private follow(future: Future, budget: number, own?: Attempt): { run: Run; guide: Run | undefined } {
    const { settings } = this;
    const { search, window } = settings;
    const { trial, free } = future;
    if (this.runs.length === 0) {
      const attempt = search.improve(search.attempt(trial, free, window), budget);
      return { run: runOf(future, attempt), guide: undefined };
    }
    const delay = earliestStart(settings);
    const inputs = Array<Input>(free.tick).fill(NO_INPUT);
    let guide = this.runs[0];
    let branch = Infinity;
    const seen = observe(future, (tick, looks) => {
      const alike = tick < branch ? this.byLook.get(looks[Math.max(tick - delay, 0)]) : undefined;
      if (alike && tick < alike.looks.length - 1) guide = alike;
      else branch = Math.min(branch, tick);
      inputs.push(inputAt(tick >= branch && own ? own : guide.attempt, tick));
      return inputs[tick];
    });
    const first = search.attempt(trial, free, window, inputs);
    if (!first.hit || first.hit.tick <= branch) return { run: { future, attempt: first, ...seen }, guide };
    const bare = search.attempt(trial, free, window, inputs.slice(0, branch));
    const attempt = search.improve(survivalOf(first) > survivalOf(bare) ? first : bare, budget, branch);
    return { run: runOf(future, attempt), guide };
  }

  /** Makes the best strategy that it can for a few futures. Each step changes the run that is hit first. */
  private searchTogether(first: Run, others: readonly Future[], budget: number): Run[] {
    const { search, effort } = this.settings;
    const limit = effort.ticks + budget;
    let runs = this.ledBy(first, others, [], budget * BRANCH_SHARE);
    for (let failures = 0; effort.ticks < limit; failures++) {
      const worst = worstOf(runs);
      if (!worst.attempt.hit) break;
      const { future, attempt } = worst;
      // Each try costs a tick at least, even if the hero is hit before there is anything to change.
      effort.countTick();
      const varied = search.vary(attempt, future.free.tick, failures);
      if (!varied || survivalOf(varied) <= survivalOf(attempt)) continue;
      const rest = runs.filter((run) => run !== worst);
      const leader = runOf(future, search.improve(varied, REPAIR_TICKS, attempt.hit?.tick));
      const next = this.ledBy(
        leader,
        rest.map((run) => run.future),
        rest,
        REPAIR_TICKS,
      );
      const gain = survivalOf(worstOf(next).attempt) - survivalOf(attempt);
      if (gain > 0) failures = 0;
      if (gain >= -this.settings.reaction) runs = next;
    }
    return runs;
  }

  /** The runs of a strategy that has the leader's inputs, and answers each other future once it looks different. */
  private ledBy(leader: Run, others: readonly Future[], before: readonly Run[], budget: number): Run[] {
    const strategy = new Strategy(this.settings);
    strategy.keep(leader);
    for (const [i, future] of others.entries()) strategy.keep(strategy.follow(future, budget, before[i]?.attempt).run);
    return strategy.runs;
  }
}

function worstOf(runs: readonly Run[]): Run {
  return runs.reduce((worst, run) => (survivalOf(run.attempt) < survivalOf(worst.attempt) ? run : worst));
}
