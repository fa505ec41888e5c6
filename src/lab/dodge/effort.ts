// Counts the work that `dodge` does. Its limits are in ticks and never in real time, so that a verdict is the same on
// every machine.
import type { LiveGame } from '../../game/internal.js';
import { tickCostOf } from '../tick-cost.js';

/** Thrown out of a search when the user's signal has been aborted. */
class Stopped extends Error {}

/** The signal is read once in this many ticks. */
const CHECK_EVERY = 64;

export class Effort {
  /** How many ticks have been played. A rewind that replays the game counts the ticks that it replays. */
  ticks = 0;
  private steps = 0;

  constructor(
    private readonly game: LiveGame,
    private readonly signal: AbortSignal | undefined,
  ) {}

  get tickCost(): number {
    return tickCostOf(this.game);
  }

  countTick(): void {
    this.ticks++;
    if (++this.steps % CHECK_EVERY === 0 && this.signal?.aborted) throw new Stopped();
  }

  countRewind(): void {
    const { verifier, tick } = this.game;
    if (verifier && !verifier.usesSnapshots) this.ticks += tick;
  }
}

/** Runs `work`, and returns undefined if the user's signal stops it. */
export function unlessStopped<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Stopped) return undefined;
    throw error;
  }
}
