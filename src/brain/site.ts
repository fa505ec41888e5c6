import { type MemoryShape, refuse, type Tunables } from '../core/index.js';
import type { Behaviour } from './behaviour.js';

/** What a kit declares, which all behaviours of one brain share. */
export interface Declared {
  readonly name: string;
  readonly tunables: Tunables;
  readonly memory: MemoryShape;
}

/** The first cell is the brain's own time. */
export const CLOCK_CELL = 0;
/** The second is its time when it was last given its clips. Until then it is infinite. */
export const CLIPS_CELL = 1;

const MOST_PARTS = 10_000;

/** Hands out the cells of one kind of brain. */
export class Layout {
  // Having held a fraction makes this, and every copy of it, an array of unboxed doubles.
  readonly blank: number[] = [0.5, Infinity];
  private readonly named = new Map<string, number>();
  private parts = 0;

  constructor() {
    this.blank[CLOCK_CELL] = 0;
  }

  cell(initial: number): number {
    return this.blank.push(initial) - 1;
  }

  /** Counts a state, goal or node. */
  admit(place: string): void {
    if (++this.parts <= MOST_PARTS) return;
    const cause = `a brain can have at most ${MOST_PARTS} states, goals and nodes. One that is shared counts in each place.`;
    refuse('definition', place, cause);
  }

  /** One cell for all who ask by this name. */
  sharedCell(name: string, initial: number): number {
    if (!this.named.has(name)) this.named.set(name, this.cell(initial));
    return this.named.get(name) as number;
  }
}

/** Where in a brain a behaviour is compiled. `name` is the start of the places in its errors. */
export interface Site extends Declared {
  readonly layout: Layout;
  /** The attack of the state or goal that runs it. */
  readonly attack?: string;
}

/** Compiles a behaviour. A definition is compiled once for itself, and again for each place that runs it. */
export type Blueprint = (site: Site) => Behaviour;
