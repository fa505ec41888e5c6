import { type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, isGround } from '../../level/internal.js';
import type { Figures } from './jumper.js';

/** A stretch of floor that one body can walk from end to end. `left` and `right` bound its middle. */
export interface Ledge {
  readonly y: number;
  readonly left: number;
  readonly right: number;
  /** From left to right: both ends, and about one for each tile. */
  readonly spots: readonly Spot[];
}

/** A place where links start and end. */
export interface Spot extends Point {
  readonly ledge: Ledge;
  readonly index: number;
}

type Run = [start: number, end: number];

/** As in the mover: boxes that touch, give or take rounding, do not overlap. */
export const SKIN = 1e-9;
/** An engine may rest a body this far from its floor. */
const SAG = 0.05;

/** Where a body can stand. Each row is worked out when it is first asked for. */
export class Ledges {
  readonly grip: number;
  private readonly rows: (readonly Ledge[] | undefined)[];

  constructor(
    private readonly level: Level,
    private readonly figures: Figures,
  ) {
    this.grip = gripOf(figures);
    this.rows = new Array(level.height);
  }

  inRow(row: number): readonly Ledge[] {
    if (row < 0 || row >= this.level.height) return [];
    this.rows[row] ??= this.survey(row);
    return this.rows[row];
  }

  /** The nearest ledge that is level with a point, and no further to the side than `slack`. */
  at({ x, y }: Point, slack = this.grip): Ledge | undefined {
    const row = Math.round(y);
    if (Math.abs(y - row) > SAG) return undefined;
    let nearest: Ledge | undefined;
    let least = slack + SKIN;
    for (const ledge of this.inRow(row)) {
      const gap = Math.abs(x - clampTo(ledge, x));
      if (gap > least) continue;
      nearest = ledge;
      least = gap;
    }
    return nearest;
  }

  /** The row of the first floor at or below something `width` wide, unless it is over a pit. */
  floorUnder({ x, y }: Point, width: number): number | undefined {
    const { level } = this;
    const first = Math.max(Math.floor(x - width / 2 + SKIN), 0);
    const last = Math.min(Math.max(Math.ceil(x + width / 2 - SKIN) - 1, Math.floor(x)), level.width - 1);
    for (let row = Math.max(Math.ceil(y - SAG), 0); row < level.height; row++)
      for (let column = first; column <= last; column++) if (isGround(codeAt(level, column, row))) return row;
    return undefined;
  }

  private survey(row: number): Ledge[] {
    const { level } = this;
    const { width, height } = this.figures;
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
    // These line the body up with the narrowest shaft that it fits.
    const offset = Math.ceil(this.figures.width - SKIN) / 2;
    const xs = [left];
    for (let x = Math.floor(left - offset + SKIN) + 1 + offset; x < right - SKIN; x++) xs.push(x);
    if (right > left + SKIN) xs.push(right);
    const spots: Spot[] = [];
    const ledge = { y, left, right, spots };
    for (const x of xs) spots.push({ x, y, ledge, index: spots.length });
    return ledge;
  }
}

/** How much of a body stays on the floor at a ledge's end. */
export function gripOf({ width }: Figures): number {
  return Math.min(0.25, width / 2);
}

export function clampTo({ left, right }: Ledge, x: number): number {
  return Math.min(Math.max(x, left), right);
}

export function spotNearest({ spots }: Ledge, x: number): Spot {
  return spots.reduce((best, spot) => (Math.abs(spot.x - x) < Math.abs(best.x - x) ? spot : best));
}

/** The runs of columns that pass a test. Only a gap of at least `parting` divides two. */
function runsOf([start, end]: Run, passes: (column: number) => boolean, parting: number): Run[] {
  const runs: Run[] = [];
  for (let column = start; column < end; column++) {
    if (!passes(column)) continue;
    const last = runs.at(-1);
    if (last && column - last[1] < parting) last[1] = column + 1;
    else runs.push([column, column + 1]);
  }
  return runs;
}
