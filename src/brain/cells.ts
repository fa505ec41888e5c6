import { refuse } from '../core/index.js';

/** In place of a cell's number: there is no such cell. In a cell: no time, or no child. */
export const NONE = -1;

/** The due time of a timer or cue that is spent. */
export const NEVER = Infinity;

/** The due time of one that a save lacked, until a tick has asked its function how long it is. */
export const UNRESOLVED = Number.MAX_VALUE;

/** The first cell is the brain's own time. */
export const CLOCK_CELL = 0;

/** The second is its time when it was last given its clips. Until then it is infinite. */
export const CLIPS_CELL = 1;

const MAX_PARTS = 10_000;

/** Hands out the cells of one kind of brain. */
export class CellLayout {
  // Having held a fraction makes this, and every copy of it, an array of unboxed doubles.
  readonly initialCells: number[] = [0.5, Infinity];
  private readonly named = new Map<string, number>();
  private parts = 0;

  constructor() {
    this.initialCells[CLOCK_CELL] = 0;
  }

  addCell(initial: number): number {
    return this.initialCells.push(initial) - 1;
  }

  /** Counts a state, goal or node. */
  countPart(place: string): void {
    if (++this.parts <= MAX_PARTS) return;
    const cause = `a brain can have at most ${MAX_PARTS} states, goals and nodes. One that is shared counts in each place.`;
    refuse('definition', place, cause);
  }

  /** One cell for all who ask by this name. */
  sharedCell(name: string, initial: number): number {
    if (!this.named.has(name)) this.named.set(name, this.addCell(initial));
    return this.named.get(name) as number;
  }
}
