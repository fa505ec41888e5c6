// Finds out whether, and how late, the hero can escape one attack from one start.
import type { Input } from '../../game/internal.js';
import { scaledTicks } from '../game-queries.js';
import type { DodgeCase } from './result.js';
import { EscapeSearch, holdLengths, ROUGH_HOLD, roughSearch, type SearchSettings } from './search.js';
import { type DodgeTrial, type InputHold, NO_INPUT, type TrialSnapshot } from './trial.js';

export type Judgement = Omit<DodgeCase, 'distance' | 'cornered'>;

/** The hero waits for `reaction` ticks, and then plays `moves`. */
interface Escape {
  readonly reaction: number;
  readonly moves: readonly InputHold[];
}

/** The share of the budget that each reaction time gets, other than the one that the user asked about. */
const BUDGET_SHARE = 1 / 20;
/** A simple escape is reported with the first of these holds that is long enough. They are in ticks at 60 a second. */
const SIMPLE_HOLDS = [12, 30, 60];
/** What stands when the rough search is not needed. `failure` is the verdict if no escape comes in time. */
const EXACT_RESULT = { failure: 'none', rough: false } as const;

/** A judgement that has no escape to report. */
export function bareJudgement(verdict: Judgement['verdict'], hitAt: number | null = null): Judgement {
  return { rough: false, hitAt, latestReaction: null, window: null, inputs: [], witness: null, verdict };
}

/** Judges one trial in which a hero who presses nothing is hit. */
export class TrialJudge {
  private readonly search: EscapeSearch;
  /** The escape with the latest reaction that has been found so far. */
  private latest: Escape | undefined;

  /** `idle` is the result of `trial.playIdle()`, so `idle[n]` is where a hero who reacts after n ticks starts from. */
  constructor(
    private readonly trial: DodgeTrial,
    private readonly idle: readonly TrialSnapshot[],
    private readonly settings: SearchSettings,
  ) {
    this.search = new EscapeSearch(trial, settings.choices);
  }

  judge(): Judgement {
    const { trial, idle } = this;
    const { ticksPerSecond } = trial.game.definition;
    const hitAt = idle.length / ticksPerSecond;
    const isExhaustive = trial.game.staging ? this.searchBackFromHit() : this.searchFromSimpleEscape();
    const { failure, rough } = isExhaustive || this.isInTime ? EXACT_RESULT : this.searchRoughly();
    if (!this.latest) return { ...bareJudgement(failure, hitAt), rough };
    const { reaction, moves } = this.latest;
    let earliest = reaction;
    while (earliest > 0 && trial.play(idle[earliest - 1], moves) === 'clear') earliest--;
    return {
      verdict: this.isInTime ? 'escape' : failure,
      rough,
      hitAt,
      latestReaction: reaction / ticksPerSecond,
      window: (reaction - earliest + 1) / ticksPerSecond,
      inputs: describeMoves(moves),
      witness: this.isInTime ? recordWitness(trial, [{ input: NO_INPUT, ticks: reaction }, ...moves]) : null,
    };
  }

  /** Whether an escape has been found for a hero who reacts as late as the user asked. */
  private get isInTime(): boolean {
    return this.latest !== undefined && this.latest.reaction >= this.settings.reaction;
  }

  /** Runs the exact search for one reaction time, and keeps the escape if there is one. */
  private searchAt(reaction: number, budget: number): 'found' | 'none' | 'unknown' {
    if (reaction >= this.idle.length) return 'none';
    this.trial.rewind(this.idle[reaction]);
    const found = budget > 0 ? this.search.find(budget) : 'unknown';
    if (!Array.isArray(found)) return found;
    this.latest = { reaction, moves: found };
    return 'found';
  }

  /**
   * The strategy for a scene: it goes back from the hit, tick by tick, until a search succeeds. It returns false if a
   * search at the asked reaction or later ran out of its budget.
   */
  private searchBackFromHit(): boolean {
    const { search } = this;
    const { reaction: asked, budget } = this.settings;
    const cutShort: number[] = [];
    const attempt = (reaction: number, allowance: number): void => {
      if (this.searchAt(reaction, allowance) === 'unknown' && reaction >= asked) cutShort.push(reaction);
    };
    // Only the reaction that the user asked about may use up the whole budget.
    for (let reaction = this.idle.length - 1; reaction >= 0 && !this.latest; reaction--)
      attempt(reaction, reaction === asked ? budget : Math.min(budget * BUDGET_SHARE, budget - search.spent));
    for (const reaction of cutShort.splice(0)) if (!this.isInTime) attempt(reaction, budget - search.spent);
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
    for (let reaction = idle.length - 1; reaction >= 0 && spent < settings.roughBudget; reaction--) {
      for (const input of settings.choices.slice(1)) {
        const escapes = (ticks: number): boolean => trial.play(idle[reaction], [{ input, ticks }]) === 'clear';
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

  /** The fallback for when the exact search ran out of its budget. The rough search has a budget of its own. */
  private searchRoughly(): { failure: 'none' | 'unknown'; rough: boolean } {
    const { trial, idle, settings } = this;
    // The second start falls between the steps of the first.
    const starts = [settings.reaction, settings.reaction + scaledTicks(trial.game, ROUGH_HOLD / 2)];
    for (const reaction of starts.filter((start) => start < idle.length)) {
      trial.rewind(idle[reaction]);
      const found = roughSearch(trial, settings);
      if (found === 'unknown') return { failure: 'unknown', rough: false };
      if (found === 'none') continue;
      this.latest = { reaction, moves: found };
      return { failure: 'none', rough: true };
    }
    // Coarse steps can miss an escape, so their failure proves nothing.
    return { failure: 'unknown', rough: true };
  }
}

/** Plays an escape from the start of the trial, and returns it as a replay. */
function recordWitness(trial: DodgeTrial, moves: readonly InputHold[]): Judgement['witness'] {
  trial.rewind(trial.start);
  const recorder = trial.game.record();
  trial.play(trial.start, moves, recorder);
  trial.game.verifier?.relyOnPresent();
  const witness = recorder.replay() as Judgement['witness'];
  recorder.stop?.();
  return witness;
}

/** Joins neighbouring holds of the same input, and lists the controls of each by name. */
function describeMoves(moves: readonly InputHold[]): Judgement['inputs'] {
  const runs: { input: Input; ticks: number }[] = [];
  for (const { input, ticks } of moves) {
    const last = runs.at(-1);
    if (last?.input === input) last.ticks += ticks;
    else runs.push({ input, ticks });
  }
  return runs.map(({ input, ticks }) => ({ held: Object.keys(input), ticks }));
}
