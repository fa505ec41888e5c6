// The exact search for an escape. It tries every sequence of a few inputs at two hold lengths, so it can show that none
// of them escapes.
import type { Input, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../game-queries.js';
import { type InputHold, NO_INPUT } from '../moves.js';
import type { DodgeTrial } from './trial.js';

/** The moves that escape, or `none` if the search tried everything, or `unknown` if it ran out of its budget. */
type SearchResult = InputHold[] | 'none' | 'unknown';

/**
 * The numbers of ticks for which the exact search holds an input. The long hold is first, so that escapes tend to be
 * simple.
 */
export function holdLengths(game: LiveGame): number[] {
  return [...new Set([12, 3].map((ticks) => scaledTicks(game, ticks)))];
}

/**
 * The exact search, which is depth-first. It remembers states that have no escape, so later searches of the same trial
 * skip them.
 */
export class ExactSearch {
  /** How many ticks have been played, in all the searches together. */
  spent = 0;
  private limit = 0;
  private readonly holds: readonly number[];
  private readonly deadEnds = new Set<number>();

  /** The first of the `choices` must be `NO_INPUT`. */
  constructor(
    private readonly trial: DodgeTrial,
    private readonly choices: readonly Input[],
  ) {
    this.holds = holdLengths(trial.game);
  }

  /** Searches from the trial's present tick, and plays about `budget` ticks at most. */
  find(budget: number): SearchResult {
    this.limit = this.spent + budget;
    const moves = this.explore(0);
    if (!moves) return this.spent >= this.limit ? 'unknown' : 'none';
    while (moves.at(-1)?.input === NO_INPUT) moves.pop();
    return moves;
  }

  private explore(depth: number): InputHold[] | undefined {
    const { trial } = this;
    const key = trial.key();
    if (key !== undefined && this.deadEnds.has(key)) return undefined;
    const here = trial.save();
    // Beginning with no input is only a later reaction, so it is tried last.
    const choices = depth === 0 ? [...this.choices.slice(1), NO_INPUT] : this.choices;
    for (const ticks of this.holds) {
      for (const input of choices) {
        if (this.spent >= this.limit) return undefined;
        trial.rewind(here);
        const status = trial.hold(input, ticks);
        this.spent += trial.tick - here.tick;
        const rest = status === 'going' ? this.explore(depth + 1) : status === 'clear' ? [] : undefined;
        if (rest) return [{ input, ticks }, ...rest];
      }
    }
    if (key !== undefined && this.spent < this.limit) this.deadEnds.add(key);
    return undefined;
  }
}
