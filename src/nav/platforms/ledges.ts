// Finds the stretches of floor on which a side-view body can stand.

import { type Level, type Point, Tile } from '../../level/index.js';
import { blocksNear, codeAt, isGround, mostSolidTileIn, overlapsAlongY, SKIN } from '../../level/internal.js';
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

/** A range of x. */
type Span = [start: number, end: number];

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

  /** Returns the ledges that are on top of a row's tiles, or on blocks within that row. */
  inRow(row: number): readonly Ledge[] {
    if (row < 0 || row >= this.level.height) return [];
    this.rows[row] ??= this.findLedges(row);
    return this.rows[row];
  }

  /** Returns the nearest ledge that is level with a point, and no farther to the side than `slack`. */
  at({ x, y }: Point, slack = this.grip): Ledge | undefined {
    let nearest: Ledge | undefined;
    let minRise = FLOOR_TOLERANCE;
    let minGap = slack + SKIN;
    for (
      let row = Math.max(Math.floor(y - FLOOR_TOLERANCE), 0);
      row <= y + FLOOR_TOLERANCE && row < this.level.height;
      row++
    )
      for (const ledge of this.inRow(row)) {
        const rise = Math.abs(y - ledge.y);
        const gap = Math.abs(x - clampTo(ledge, x));
        // The tops of two blocks can be a pixel apart, and then the height decides which of them a body is on.
        if (rise > minRise || gap > (rise < minRise ? slack + SKIN : minGap)) continue;
        nearest = ledge;
        minRise = rise;
        minGap = gap;
      }
    return nearest;
  }

  /** Returns the y of the first floor at or below something `width` wide, or undefined over a pit. */
  floorUnder({ x, y }: Point, width: number): number | undefined {
    const { level } = this;
    const left = x - width / 2 + SKIN;
    const right = Math.max(x + width / 2 - SKIN, left);
    const first = Math.max(Math.floor(left), 0);
    const last = Math.min(Math.max(Math.ceil(x + width / 2 - SKIN) - 1, Math.floor(x)), level.width - 1);
    const highest = y - FLOOR_TOLERANCE;
    for (let row = Math.max(Math.floor(highest), 0); row < level.height; row++) {
      for (let column = first; row >= highest && column <= last; column++)
        if (isGround(codeAt(level, column, row))) return row;
      let floor = Infinity;
      for (const block of blocksNear(level, left, row, right, row))
        if (block.top >= highest && block.left <= right && block.right > left) floor = Math.min(floor, block.top);
      if (floor < Infinity) return floor;
    }
    return undefined;
  }

  private findLedges(row: number): Ledge[] {
    const { level } = this;
    const floors = new Map([[row, this.spansOfTiles((column) => isGround(codeAt(level, column, row)))]]);
    for (const { left, top, right } of blocksNear(level, 0, row, level.width, row)) {
      // Tops that differ only by a rounding error are one floor.
      const y = [...floors.keys()].find((each) => Math.abs(each - top) <= SKIN) ?? top;
      const spans = floors.get(y) ?? [];
      floors.set(y, spans);
      spans.push([left, right]);
    }
    return [...floors].flatMap(([y, spans]) => (spans.length > 0 ? this.ledgesOn(y, spans) : []));
  }

  /** Returns the ledges on some spans of floor that are all at one height. */
  private ledgesOn(y: number, floors: readonly Span[]): Ledge[] {
    const { width } = this.stats;
    const half = width / 2;
    const ledges: Ledge[] = [];
    for (const [roomStart, roomEnd] of this.roomsAbove(y)) {
      const inRoom = floors
        .filter(([start, end]) => start < roomEnd && end > roomStart)
        .map(([start, end]): Span => [Math.max(start, roomStart), Math.min(end, roomEnd)]);
      // A body walks over any gap that is narrower than itself.
      for (const [start, end] of joined(inRoom, width - 4 * SKIN)) {
        const left = Math.max(start - half + this.grip, roomStart + half);
        const right = Math.min(end + half - this.grip, roomEnd - half);
        if (left <= right + 2 * SKIN) ledges.push(this.ledge(y, left, right));
      }
    }
    return ledges;
  }

  /** Returns the spans in which the body has room to stand with its feet at `y`. */
  private roomsAbove(y: number): Span[] {
    const { level } = this;
    const { width, height } = this.stats;
    const top = Math.max(Math.floor(y - height + SKIN), 0);
    const bottom = Math.ceil(y - SKIN) - 1;
    const walls = this.spansOfTiles((column) => mostSolidTileIn(level, column, column, top, bottom) === Tile.solid);
    for (const block of blocksNear(level, 0, y - height, level.width, y))
      if (!block.isOneWay && overlapsAlongY(block, y - height, y)) walls.push([block.left, block.right]);
    const ends = joined([[-1, 0], ...walls, [level.width, level.width + 1]], SKIN);
    const rooms = ends.slice(1).map(([start], i): Span => [ends[i][1], start]);
    return rooms.filter(([start, end]) => end - start >= width - SKIN);
  }

  /** Returns the runs of columns that pass a test. */
  private spansOfTiles(passes: (column: number) => boolean): Span[] {
    const spans: Span[] = [];
    for (let column = 0; column < this.level.width; column++) {
      if (!passes(column)) continue;
      const last = spans.at(-1);
      if (last?.[1] === column) last[1]++;
      else spans.push([column, column + 1]);
    }
    return spans;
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

/** Returns some spans from left to right. Those that are less than `minGap` apart are joined. */
function joined(spans: readonly Span[], minGap: number): Span[] {
  const result: Span[] = [];
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start - last[1] < minGap) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
