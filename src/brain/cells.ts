// Apart from its memory, all of a brain's changing state is one array of numbers, called its cells. Compiled states,
// goals and nodes hold only indexes into that array, so all brains of a kind share them, and a snapshot is a copy of
// the array.
import { refuse } from '../core/index.js';

/** As an index: there is no such cell. As a cell's value: there is no time, or no active child. */
export const NONE = -1;

/** The due time of a timer or cue that has already fired. */
export const NEVER = Infinity;

/**
 * The due time of a timer or cue that a save lacked, and whose length is a function. Restoring runs none of the user's
 * code, so the next tick calls the function.
 */
export const UNRESOLVED = Number.MAX_VALUE;

/** Holds the brain's own time, in flicks. */
export const CLOCK_CELL = 0;

/** Holds the time at which clip events were last sent, or Infinity if they never were. */
export const CLIPS_CELL = 1;

const MAX_PARTS = 10_000;

/** Allocates the cells of one definition while it is compiled. */
export class CellLayout {
  // Once this array has held a fraction, V8 stores it, and every copy of it, as unboxed doubles.
  readonly initialCells: number[] = [0.5, Infinity];
  private readonly named = new Map<string, number>();
  private parts = 0;

  constructor() {
    this.initialCells[CLOCK_CELL] = 0;
  }

  /** Allocates a cell, and returns its index. */
  addCell(initial: number): number {
    return this.initialCells.push(initial) - 1;
  }

  /** Counts a state, goal or node, and throws if the brain has too many. */
  countPart(place: string): void {
    if (++this.parts <= MAX_PARTS) return;
    const cause = `a brain can have at most ${MAX_PARTS} states, goals and nodes. One that is shared counts in each place.`;
    refuse('definition', place, cause);
  }

  /** Returns the same cell to every caller that gives the same name. */
  sharedCell(name: string, initial: number): number {
    if (!this.named.has(name)) this.named.set(name, this.addCell(initial));
    return this.named.get(name) as number;
  }
}
