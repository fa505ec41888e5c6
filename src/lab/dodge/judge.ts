// Finds out whether, how late, and with how wide a timing window the hero can escape one attack from one start.
import { scaledTicks } from '../game-queries.js';
import { holdsOf, type InputHold, inputsOf, NO_INPUT } from '../moves.js';
import { ExactSearch, holdLengths } from './exact-search.js';
import { type Attempt, movesOf } from './random-search.js';
import type { DodgeCase } from './result.js';
import { earliestStart, type SearchSettings } from './settings.js';
import type { DodgeTrial, TrialSnapshot } from './trial.js';

export type Judgement = Omit<DodgeCase, 'distance' | 'cornered'>;

/** The hero waits for `reaction` ticks, and then plays `moves`. */
interface Escape {
  readonly reaction: number;
  readonly moves: readonly InputHold[];
  /** Whether the random search found it. */
  readonly isRandom?: boolean;
}

/** The share of the budget that each reaction time gets, other than the one that the user asked about. */
const BUDGET_SHARE = 1 / 20;
/** A simple escape is reported with the first of these holds that is long enough. They are in ticks at 60 a second. */
const SIMPLE_HOLDS = [12, 30, 60];
/** The share of its budget that the random search gets before the exact search has ended. */
const FIRST_TRY_SHARE = 1 / 4;
/** The share of its budget that the random search gets for a later escape, or for a wider window. */
const RANDOM_SHARE = 1 / 25;
/** A random search with fewer ticks than this says nothing by finding no escape. */
const MIN_TELLING_BUDGET = 2000;
/** No wider window is searched for once one is this wide, in ticks at 60 a second. */
const AMPLE_WINDOW = 12;

/** A judgement that has no escape to report. */
export function bareJudgement(verdict: Judgement['verdict'], hitAt: number | null = null): Judgement {
  const noEscape = { latestReaction: null, window: null, widestWindow: null, narrow: false, inputs: [] };
  return { verdict, rough: false, hitAt, ...noEscape, witness: null, failureWitness: null };
}

/** Judges one trial in which a hero who presses nothing is hit. */
export class TrialJudge {
  private readonly exact: ExactSearch;
  /** The escape with the latest reaction that has been found so far. */
  private latest: Escape | undefined;
  /** The random search's best attempt at the asked reaction. */
  private bestTry: Attempt | undefined;

  /** `idle` is the result of `trial.playIdle()`, so `idle[n]` is where a hero who reacts after n ticks starts from. */
  constructor(
    private readonly trial: DodgeTrial,
    private readonly idle: readonly TrialSnapshot[],
    private readonly settings: SearchSettings,
  ) {
    this.exact = new ExactSearch(trial, settings.choices);
  }

  judge(): Judgement {
    const { trial, idle, settings } = this;
    const { ticksPerSecond } = trial.game.definition;
    const isExhaustive = trial.game.staging ? this.searchBackFromHit() : this.searchFromSimpleEscape();
    if (!this.isInTime) this.searchRandomly(settings.randomBudget);
    const isRandom = this.latest?.isRandom ?? false;
    const widest = this.isInTime ? this.findWidestWindow() : undefined;
    const { latest, isInTime } = this;
    const record = (moves: readonly InputHold[]) => trial.record(trial.start, moves) as Judgement['witness'];
    const verdict = isInTime ? 'escape' : isExhaustive ? 'none' : 'unknown';
    const judgement: Judgement = {
      ...bareJudgement(verdict, idle.length / ticksPerSecond),
      rough: isInTime ? isRandom : !isExhaustive && settings.randomBudget >= MIN_TELLING_BUDGET,
      failureWitness: isInTime ? null : record(this.bestTry ? movesOf(this.bestTry) : []),
    };
    if (!latest) return judgement;
    const after = (ticks: number): InputHold[] => [{ input: NO_INPUT, ticks }, ...latest.moves];
    const narrow = widest !== undefined && widest < settings.window;
    return {
      ...judgement,
      latestReaction: latest.reaction / ticksPerSecond,
      window: this.windowOf(latest) / ticksPerSecond,
      widestWindow: widest === undefined ? null : widest / ticksPerSecond,
      narrow,
      inputs: holdsOf(inputsOf(latest.moves)).map(({ input, ticks }) => ({ held: Object.keys(input), ticks })),
      witness: isInTime ? record(after(latest.reaction)) : null,
      ...(narrow && { failureWitness: record(after(latest.reaction + 1)) }),
    };
  }

  /** Whether an escape has been found for a hero who reacts as late as the user asked. */
  private get isInTime(): boolean {
    return this.latest !== undefined && this.latest.reaction >= this.settings.reaction;
  }

  private escapes({ reaction, moves }: Escape): boolean {
    return reaction >= 0 && reaction < this.idle.length && this.trial.play(this.idle[reaction], moves) === 'clear';
  }

  /** On how many ticks in a row, ending at its own, an escape's moves can begin. */
  private windowOf({ reaction, moves }: Escape): number {
    let width = 1;
    while (this.escapes({ reaction: reaction - width, moves })) width++;
    return width;
  }

  /** Runs the exact search for one reaction time, and keeps the escape if there is one. */
  private searchAt(reaction: number, budget: number): 'found' | 'none' | 'unknown' {
    if (reaction >= this.idle.length) return 'none';
    this.trial.rewind(this.idle[reaction]);
    const found = budget > 0 ? this.exact.find(budget) : 'unknown';
    if (!Array.isArray(found)) return found;
    this.latest = { reaction, moves: found };
    return 'found';
  }

  /**
   * The strategy for a scene: it goes back from the hit, tick by tick, until a search succeeds. It returns false if a
   * search at the asked reaction or later ran out of its budget.
   */
  private searchBackFromHit(): boolean {
    const { exact } = this;
    const { reaction: asked, budget } = this.settings;
    const cutShort: number[] = [];
    const attempt = (reaction: number, allowance: number): void => {
      if (this.searchAt(reaction, allowance) === 'unknown' && reaction >= asked) cutShort.push(reaction);
    };
    let hasTriedRandomly = false;
    for (let reaction = this.idle.length - 1; reaction >= 0 && !this.latest; reaction--) {
      // Only the reaction that the user asked about may use up the whole budget.
      attempt(reaction, reaction === asked ? budget : Math.min(budget * BUDGET_SHARE, budget - exact.spent));
      // Once the exact search has become costly, the random one often finds an escape far sooner.
      if (this.latest || hasTriedRandomly || exact.spent < budget * BUDGET_SHARE) continue;
      hasTriedRandomly = true;
      this.searchRandomly(this.settings.randomBudget * FIRST_TRY_SHARE);
    }
    for (const reaction of cutShort.splice(0)) if (!this.isInTime) attempt(reaction, budget - exact.spent);
    return cutShort.length === 0;
  }

  /**
   * The strategy for a user's game, where searching is slow. It finds the latest reaction at which holding one input is
   * enough, and then searches only for later ones. It returns false if the budget ran out at the asked reaction.
   */
  private searchFromSimpleEscape(): boolean {
    const { reaction: asked, budget } = this.settings;
    this.latest = this.findSimpleEscape();
    // The search holds each input for several ticks, so a start a tick or two later may succeed where the first fails.
    const offsets = Math.min(...holdLengths(this.trial.game));
    for (let offset = 0; offset < offsets && !this.isInTime; offset++)
      if (this.searchAt(asked + offset, budget) === 'unknown') return false;
    let canBeLater = this.isInTime;
    while (canBeLater)
      canBeLater = this.searchAt((this.latest as Escape).reaction + 1, budget * BUDGET_SHARE) === 'found';
    return true;
  }

  /** Finds the latest reaction at which holding a single input escapes. */
  private findSimpleEscape(): Escape | undefined {
    const { trial, idle, settings } = this;
    let spent = 0;
    for (let reaction = idle.length - 1; reaction >= 0 && spent < settings.randomBudget; reaction--) {
      for (const input of settings.choices.slice(1)) {
        const escapes = (ticks: number): boolean => this.escapes({ reaction, moves: [{ input, ticks }] });
        const isEscape = escapes(Infinity);
        const longest = trial.tick - reaction;
        spent += longest;
        if (!isEscape) continue;
        const holds = SIMPLE_HOLDS.map((ticks) => scaledTicks(trial.game, ticks));
        const ticks = holds.find((hold) => hold < longest && escapes(hold)) ?? longest;
        return { reaction, moves: [{ input, ticks }] };
      }
    }
    return undefined;
  }

  /** Searches with all of the hero's controls at the asked reaction, and then at later ones for as long as that works. */
  private searchRandomly(budget: number): void {
    const { reaction, randomBudget } = this.settings;
    let found = this.findRandomly(reaction, 1, budget);
    while (found) found = this.findRandomly(found.reaction + 1, 1, randomBudget * RANDOM_SHARE);
  }

  /**
   * Searches for an escape that can begin on each of `window` ticks in a row, none of them before `earliest`. It returns
   * the escape begun as late as it can be, and keeps it if it is the latest so far.
   */
  private findRandomly(earliest: number, window: number, budget: number): Escape | undefined {
    const { trial, idle, settings } = this;
    if (earliest + window > idle.length) return undefined;
    const best = settings.search.improve(settings.search.attempt(trial, idle[earliest], window), budget);
    this.bestTry ??= best;
    if (best.hit) return undefined;
    const first = best.inputs.findIndex((input) => input !== NO_INPUT);
    const moves = holdsOf(best.inputs.slice(first, best.inputs.findLastIndex((input) => input !== NO_INPUT) + 1));
    let reaction = first + window - 1;
    while (this.escapes({ reaction: reaction + 1, moves })) reaction++;
    if (reaction > (this.latest?.reaction ?? -1)) this.latest = { reaction, moves, isRandom: true };
    return { reaction, moves };
  }

  /** The latest escape is often a tight one, so this looks for others that leave more room. It returns ticks. */
  private findWidestWindow(): number {
    const { reaction, window: needed, randomBudget } = this.settings;
    const ample = Math.max(scaledTicks(this.trial.game, AMPLE_WINDOW), needed);
    let widest = this.windowOf(this.latest as Escape);
    const widen = (window: number, budget: number): boolean => {
      const found = this.findRandomly(earliestStart({ reaction, window }), window, budget);
      if (found) widest = this.windowOf(found);
      return found !== undefined;
    };
    if (widest < needed) widen(needed, randomBudget);
    while (widest < ample && widen(widest + 1, randomBudget * RANDOM_SHARE));
    return widest;
  }
}
