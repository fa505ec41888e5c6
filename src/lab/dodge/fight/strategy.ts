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
/** The first search for one answer to several futures gets half of this share of the budget, and later ones get less. */
const COMMON_ANSWER_SHARE = 1 / 2;
/** The ticks in which a future's own answer is searched for, each time that other shared inputs are tried. */
const REPAIR_TICKS = 1500;

export class Strategy {
  private runs: Run[] = [];
  /** The run whose inputs the hero plays after he has seen something. */
  private readonly byLook = new Map<number, Run>();
  /** The futures that have needed the shared inputs to be changed. */
  private hard: Future[] = [];
  private replacements = 0;

  /** A patient strategy makes each move as late as it can. */
  constructor(
    private readonly settings: SearchSettings,
    private readonly isPatient = false,
  ) {}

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
   * its own answer. `guide` is the run that it looked like for longest.
   */
  private follow(future: Future, budget: number): { run: Run; guide: Run | undefined } {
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
      inputs.push(inputAt(guide.attempt, tick));
      return inputs[tick];
    });
    const first = search.attempt(trial, free, window, inputs);
    const isSettled = first.hit ? first.hit.tick <= branch : !this.isPatient || branch === Infinity;
    if (isSettled) return { run: { future, attempt: first, ...seen }, guide };
    const bare = search.attempt(trial, free, window, inputs.slice(0, branch));
    const attempt = search.improve(survivalOf(first) > survivalOf(bare) ? first : bare, budget, { earliest: branch });
    return { run: runOf(future, this.isPatient ? search.postpone(attempt, branch) : attempt), guide };
  }

  /**
   * Makes the best strategy that it can for a few futures. In each round one of them leads. Its inputs must also keep the hero
   * unhurt in the others, at least for as long as those look the same. Each of the others is then answered from there.
   */
  private searchTogether(first: Run, others: readonly Future[], budget: number): Run[] {
    const { search, effort, window } = this.settings;
    const limit = effort.ticks + budget;
    const runs = this.ledBy(first, others, budget * BRANCH_SHARE);
    let best = runs;
    if (worstOf(runs).attempt.hit) {
      // The commonest way out is to wait until the futures look different.
      const patient = this.ledBy(first, others, budget * BRANCH_SHARE, true);
      if (!worstOf(patient).attempt.hit) best = patient;
    }
    for (let round = 0; worstOf(best).attempt.hit && effort.ticks < limit; round++) {
      const leader = runs[(round >> 1) % runs.length];
      const rest = runs.filter((run) => run !== leader);
      // Every other round looks for one answer to them all.
      const companions = rest.map((run) => ({
        start: run.future.free,
        until: round % 2 === 0 ? Infinity : this.branchOf(run, leader),
      }));
      const { trial, free } = leader.future;
      const share = budget * (round % 2 === 0 ? COMMON_ANSWER_SHARE / (round + 2) : BRANCH_SHARE);
      const found = search.improve(search.attempt(trial, free, window, [], companions), share, { isFresh: true });
      if (found.hit) continue;
      const run = runOf(leader.future, search.attempt(trial, free, window, found.inputs));
      const next = this.ledBy(
        run,
        rest.map(({ future }) => future),
        REPAIR_TICKS,
        round % 2 === 1,
      );
      if (survivalOf(worstOf(next).attempt) > survivalOf(worstOf(best).attempt)) best = next;
    }
    return best;
  }

  /** The tick from which the hero can tell two runs apart. */
  private branchOf(run: Run, other: Run): number {
    const first = run.looks.findIndex((look, tick) => look !== other.looks[tick]);
    return first < 0 ? Infinity : first + earliestStart(this.settings);
  }

  /** The runs of a strategy that has the leader's inputs, and answers each other future once it looks different. */
  private ledBy(leader: Run, others: readonly Future[], budget: number, isPatient = false): Run[] {
    const strategy = new Strategy(this.settings, isPatient);
    strategy.keep(isPatient ? runOf(leader.future, this.settings.search.postpone(leader.attempt)) : leader);
    for (const future of others) strategy.keep(strategy.follow(future, budget).run);
    return strategy.runs;
  }
}

function worstOf(runs: readonly Run[]): Run {
  return runs.reduce((worst, run) => (survivalOf(run.attempt) < survivalOf(worst.attempt) ? run : worst));
}
