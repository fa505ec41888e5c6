import type { Input, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';
import { type Bout, NO_INPUT } from './bout.js';

/** An input, held. */
export interface Move {
  readonly input: Input;
  readonly ticks: number;
}

/** Long holds come first, so that what is found is simple to do. */
export function holdsIn(game: LiveGame): number[] {
  return [...new Set([12, 3].map((ticks) => scaledTicks(game, ticks)))];
}

/** A depth-first search for inputs that get the hero through a bout. What it has ruled out stays so for its next search. */
export class EscapeSearch {
  /** In ticks played. */
  spent = 0;
  private limit = 0;
  private readonly holds: readonly number[];
  private readonly hopeless = new Set<number>();

  /** The first of the chords is to hold nothing. */
  constructor(
    private readonly bout: Bout,
    private readonly chords: readonly Input[],
  ) {
    this.holds = holdsIn(bout.game);
  }

  /** From where the bout now is. */
  find(budget: number): Move[] | 'none' | 'unknown' {
    this.limit = this.spent + budget;
    const moves = this.explore(0);
    if (!moves) return this.spent >= this.limit ? 'unknown' : 'none';
    while (moves.at(-1)?.input === NO_INPUT) moves.pop();
    return moves;
  }

  private explore(depth: number): Move[] | undefined {
    const { bout } = this;
    const key = bout.key();
    if (key !== undefined && this.hopeless.has(key)) return undefined;
    const here = bout.moment();
    // Doing nothing at first would only be a later reaction, so it is tried last.
    const chords = depth === 0 ? [...this.chords.slice(1), NO_INPUT] : this.chords;
    for (const ticks of this.holds) {
      for (const input of chords) {
        if (this.spent >= this.limit) return undefined;
        bout.rewind(here);
        const status = bout.hold(input, ticks);
        this.spent += bout.tick - here.tick;
        const rest = status === 'going' ? this.explore(depth + 1) : status === 'clear' ? [] : undefined;
        if (rest) return [{ input, ticks }, ...rest];
      }
    }
    if (key !== undefined && this.spent < this.limit) this.hopeless.add(key);
    return undefined;
  }
}
