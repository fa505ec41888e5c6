// Finds the stretches of floor on which a side-view body can stand.

import { type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, isGround } from '../../level/internal.js';
import type { JumperStats } from './jumper.js';

/** A stretch of floor that a body can walk from end to end. `left` and `right` are the limits of the body's middle. */
export interface Ledge {
  readonly y: number;
  readonly left: number;
  readonly right: number;
  /** The ledge's spots from left to right: one at each end, and about one for each tile between. */
  readonly spots: readonly Spot[];
}

/** A point on a ledge at which links start and end. Spots are the nodes of a side-view search. */
export interface Spot extends Point {
  readonly ledge: Ledge;
  readonly index: number;
}

type ColumnRange = [start: number, end: number];

/** The same allowance for rounding errors as in `moveBox`, so that boxes which only touch do not overlap. */
export const SKIN = 1e-9;
/** An engine may rest a body this far from its floor. */
const FLOOR_TOLERANCE = 0.05;

/** All the ledges of a level for one body. Each row is computed when it is first needed. */
export class Ledges {
  readonly grip: number;
  private readonly rows: (readonly Ledge[] | undefined)[];

  constructor(
    private readonly level: Level,
    private readonly stats: JumperStats,
  ) {
    this.grip = gripOf(stats);
    this.rows = new Array(level.height);
  }

  inRow(row: number): readonly Ledge[] {
    if (row < 0 || row >= this.level.height) return [];
    this.rows[row] ??= this.findLedges(row);
    return this.rows[row];
  }

  /** Returns the nearest ledge that is level with a point, and no farther to the side than `slack`. */
  at({ x, y }: Point, slack = this.grip): Ledge | undefined {
    const row = Math.round(y);
    if (Math.abs(y - row) > FLOOR_TOLERANCE) return undefined;
    let nearest: Ledge | undefined;
    let minGap = slack + SKIN;
    for (const ledge of this.inRow(row)) {
      const gap = Math.abs(x - clampTo(ledge, x));
      if (gap > minGap) continue;
      nearest = ledge;
      minGap = gap;
    }
    return nearest;
  }

  /** Returns the row of the first floor at or below something `width` wide, or undefined over a pit. */
  floorUnder({ x, y }: Point, width: number): number | undefined {
    const { level } = this;
    const first = Math.max(Math.floor(x - width / 2 + SKIN), 0);
    const last = Math.min(Math.max(Math.ceil(x + width / 2 - SKIN) - 1, Math.floor(x)), level.width - 1);
    for (let row = Math.max(Math.ceil(y - FLOOR_TOLERANCE), 0); row < level.height; row++)
      for (let column = first; column <= last; column++) if (isGround(codeAt(level, column, row))) return row;
    return undefined;
  }

  private findLedges(row: number): Ledge[] {
    const { level } = this;
    const { width, height } = this.stats;
    const half = width / 2;
    const top = Math.max(Math.floor(row - height + SKIN), 0);
    const hasRoom = (column: number): boolean => {
      for (let above = row - 1; above >= top; above--) if (codeAt(level, column, above) === Tile.solid) return false;
      return true;
    };
    return runsOf([0, level.width], hasRoom, 1)
      .filter(([start, end]) => end - start >= width - SKIN)
      .flatMap((room) =>
        // A body walks over any gap that is narrower than itself.
        runsOf(room, (column) => isGround(codeAt(level, column, row)), width - 4 * SKIN).map(([start, end]) =>
          this.ledge(
            row,
            Math.max(start - half + this.grip, room[0] + half),
            Math.min(end + half - this.grip, room[1] - half),
          ),
        ),
      );
  }

  private ledge(y: number, left: number, right: number): Ledge {
    // This offset lines each spot up with the narrowest shaft that the body fits down.
    const offset = Math.ceil(this.stats.width - SKIN) / 2;
    const xs = [left];
    for (let x = Math.floor(left - offset + SKIN) + 1 + offset; x < right - SKIN; x++) xs.push(x);
    if (right > left + SKIN) xs.push(right);
    const spots: Spot[] = [];
    const ledge = { y, left, right, spots };
    for (const x of xs) spots.push({ x, y, ledge, index: spots.length });
    return ledge;
  }
}

/** Returns the width of the part of a body that stays on the floor when it stands at a ledge's end. */
export function gripOf({ width }: JumperStats): number {
  return Math.min(0.25, width / 2);
}

export function clampTo({ left, right }: Ledge, x: number): number {
  return Math.min(Math.max(x, left), right);
}

export function spotNearest({ spots }: Ledge, x: number): Spot {
  return spots.reduce((best, spot) => (Math.abs(spot.x - x) < Math.abs(best.x - x) ? spot : best));
}

/** Returns the runs of columns that pass a test. Runs that are less than `minGap` apart are joined. */
function runsOf([start, end]: ColumnRange, passes: (column: number) => boolean, minGap: number): ColumnRange[] {
  const runs: ColumnRange[] = [];
  for (let column = start; column < end; column++) {
    if (!passes(column)) continue;
    const last = runs.at(-1);
    if (last && column - last[1] < minGap) last[1] = column + 1;
    else runs.push([column, column + 1]);
  }
  return runs;
}
