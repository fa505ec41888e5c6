import type { Input, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';
import { type DodgeTrial, NO_INPUT } from './bout.js';

/** An input, held. */
export interface InputHold {
  readonly input: Input;
  readonly ticks: number;
}

/** Long holds come first, so that what is found is simple to do. */
export function holdLengths(game: LiveGame): number[] {
  return [...new Set([12, 3].map((ticks) => scaledTicks(game, ticks)))];
}

/** A depth-first search for inputs that get the hero through a bout. What it has ruled out stays so for its next search. */
export class EscapeSearch {
  /** In ticks played. */
  spent = 0;
  private limit = 0;
  private readonly holds: readonly number[];
  private readonly deadEnds = new Set<number>();

  /** The first of the chords is to hold nothing. */
  constructor(
    private readonly trial: DodgeTrial,
    private readonly inputChoices: readonly Input[],
  ) {
    this.holds = holdLengths(trial.game);
  }

  /** From where the bout now is. */
  find(budget: number): InputHold[] | 'none' | 'unknown' {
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
    // Doing nothing at first would only be a later reaction, so it is tried last.
    const inputChoices = depth === 0 ? [...this.inputChoices.slice(1), NO_INPUT] : this.inputChoices;
    for (const ticks of this.holds) {
      for (const input of inputChoices) {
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
