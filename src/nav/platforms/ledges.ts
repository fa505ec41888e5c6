// Joins stretches of floor into ledges, and finds the ledge at a point.

import { type Level, type Point, Tile } from '../../level/index.js';
import {
  blocksNear,
  codeAt,
  followFloor,
  groundUnder,
  hasBlocks,
  hasSlopes,
  isGround,
  isInBlock,
  SKIN,
  topBetween,
} from '../../level/internal.js';
import { gripOf, type JumperStats } from './jumper.js';
import { MIN_SLOPE_LENGTH, stretchesInRow } from './stretches.js';
import { clampTo, heightOn, heightOnStretch, type Ledge, type Spot, type Stretch } from './tracks.js';

/** An engine may rest a body this far from its floor. */
export const FLOOR_TOLERANCE = 0.05;
/** In tiles. Stretches whose ends are this near to each other meet. */
const JOINT_TOLERANCE = 4 * MIN_SLOPE_LENGTH;

/** All the ledges of a level for one body. Each row is computed when it is first needed. */
export class Ledges {
  readonly grip: number;
  private readonly rows: (readonly Ledge[] | undefined)[];
  private readonly stretchRows: (readonly Stretch[] | undefined)[];
  /** A stretch on which the body cannot stand safely has no ledge. */
  private readonly ledgesByStretch = new Map<Stretch, Ledge | undefined>();

  /** @param level A level without moving platforms. */
  constructor(
    private readonly level: Level,
    private readonly stats: JumperStats,
  ) {
    this.grip = gripOf(stats);
    this.rows = new Array(level.height);
    this.stretchRows = new Array(level.height);
  }

  /** Returns the ledges that have a part in a row. */
  inRow(row: number): readonly Ledge[] {
    if (row < 0 || row >= this.level.height) return [];
    this.rows[row] ??= [...new Set(this.stretchesIn(row).flatMap((stretch) => this.ledgeOf(stretch) ?? []))];
    return this.rows[row];
  }

  /** Returns the nearest ledge that is level with a point, and no farther to the side than `slack`. */
  at({ x, y }: Point, slack = this.grip, tolerance = FLOOR_TOLERANCE): Ledge | undefined {
    let nearest: Ledge | undefined;
    let minRise = tolerance;
    let minGap = slack + SKIN;
    for (let row = Math.max(Math.floor(y - tolerance), 0); row <= y + tolerance && row < this.level.height; row++)
      for (const ledge of this.inRow(row)) {
        const gap = Math.abs(x - clampTo(ledge, x));
        if (gap > slack + SKIN) continue;
        const rise = Math.abs(y - heightOn(ledge, x));
        // The tops of two blocks can be a pixel apart, and then the height decides which of them a body is on.
        if (rise > minRise || (rise === minRise && gap > minGap)) continue;
        nearest = ledge;
        minRise = rise;
        minGap = gap;
      }
    return nearest;
  }

  /** Returns the ledge on the floor at a point, where something `width` wide rests that need not be this body. */
  onFloorAt(point: Point, width: number, slack: number): Ledge | undefined {
    const { level, stats } = this;
    const ledge = this.at(point, slack);
    if (ledge || !hasSlopes(level)) return ledge;
    // On a slope, bodies of different widths rest at different heights. A text level's spawn is half a tile lower still.
    const reach = Math.max(stats.width, width) / 2;
    const near = blocksNear(level, point.x - reach, point.y - 1, point.x + reach, point.y + reach);
    return near.some(({ corners }) => corners) ? this.at(point, slack, reach + 0.5 + FLOOR_TOLERANCE) : undefined;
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
      for (const block of blocksNear(level, left, row, right, row)) {
        // A point that is inside a slope is taken to be on it.
        const top = topBetween(block, left, right);
        const isBelow = top >= highest || (block.corners !== undefined && isInBlock(block, x, y - SKIN));
        if (isBelow && block.left <= right && block.right > left) floor = Math.min(floor, top);
      }
      if (floor < Infinity) return floor;
    }
    return undefined;
  }

  /**
   * Returns the first spot that a body comes to if it walks on past one end of a ledge. There is such a spot where a slope
   * comes up through a one-way floor: the body can walk up onto that floor, but not back down.
   */
  spotBeyond(ledge: Ledge, side: number): Spot | undefined {
    const last = ledge.stretches[side < 0 ? 0 : ledge.stretches.length - 1];
    const next = this.stretchAfter(last, side);
    const spots = (next && this.ledgeOf(next)?.spots) ?? [];
    return side < 0 ? spots.findLast(({ x }) => x < last.left) : spots.find(({ x }) => x > last.right);
  }

  private stretchesIn(row: number): readonly Stretch[] {
    if (row < 0 || row >= this.level.height) return [];
    this.stretchRows[row] ??= stretchesInRow(this.level, this.stats, row);
    return this.stretchRows[row];
  }

  /** Finds the stretch that follows another by walking a body over the joint, so that the two cannot disagree. */
  private stretchAfter(stretch: Stretch, side: number): Stretch | undefined {
    const { level, stats } = this;
    if (!hasBlocks(level)) return undefined;
    const end = side < 0 ? stretch.left : stretch.right;
    const x = clampTo(stretch, end - side * MIN_SLOPE_LENGTH);
    const box = { x, y: heightOnStretch(stretch, x), width: stats.width, height: stats.height };
    if (followFloor(level, box, end + side * MIN_SLOPE_LENGTH - x) !== 0) return undefined;
    // A hole that is exactly as wide as the body is not a joint, since a body that stops there falls in.
    const isHole = [heightOnStretch(stretch, end), box.y].every(
      (y) => groundUnder(level, { ...box, x: end, y }) === Tile.empty,
    );
    if (isHole) return undefined;
    const isUnderBox = (other: Stretch): boolean =>
      other !== stretch &&
      box.x >= other.left - SKIN &&
      box.x <= other.right + SKIN &&
      Math.abs(heightOnStretch(other, box.x) - box.y) < MIN_SLOPE_LENGTH / 64;
    const row = Math.floor(box.y);
    return this.stretchesIn(row).find(isUnderBox) ?? this.stretchesIn(row - 1).find(isUnderBox);
  }

  /** Returns the stretches that lead on from one, to one side, for as long as the body could also walk back. */
  private stretchesFrom(first: Stretch, side: number): Stretch[] {
    const chain: Stretch[] = [];
    for (let last = first; ; ) {
      const next = this.stretchAfter(last, side);
      const gap = next ? (side < 0 ? last.left - next.right : next.left - last.right) : Infinity;
      if (!next || Math.abs(gap) > JOINT_TOLERANCE || this.stretchAfter(next, -side) !== last) return chain;
      chain.push(next);
      last = next;
    }
  }

  private ledgeOf(stretch: Stretch): Ledge | undefined {
    if (!this.ledgesByStretch.has(stretch)) {
      const stretches = [...this.stretchesFrom(stretch, -1).reverse(), stretch, ...this.stretchesFrom(stretch, 1)];
      const ledge = this.makeLedge(stretches);
      for (const each of stretches) this.ledgesByStretch.set(each, ledge);
    }
    return this.ledgesByStretch.get(stretch);
  }

  private makeLedge(stretches: readonly Stretch[]): Ledge | undefined {
    const [first, last] = [stretches[0], stretches[stretches.length - 1]];
    // A ledge that leads on to another stops short of it, so that no spot is on both.
    const left = this.stretchAfter(first, -1) ? first.left + this.grip : first.safeLeft;
    const right = this.stretchAfter(last, 1) ? last.right - this.grip : last.safeRight;
    if (left > right + 2 * SKIN) return undefined;
    // This offset lines each spot up with the narrowest shaft that the body fits down.
    const offset = Math.ceil(this.stats.width - SKIN) / 2;
    const xs = [left];
    for (let x = Math.floor(left - offset + SKIN) + 1 + offset; x < right - SKIN; x++) xs.push(x);
    if (right > left + SKIN) xs.push(right);
    const spots: Spot[] = [];
    const bottom = stretches.reduce((lowest, { leftY, rightY }) => Math.max(lowest, leftY, rightY), -Infinity);
    const ledge = { type: 'ledge', left, right, bottom, stretches, spots } as const;
    for (const x of xs) spots.push({ x, y: heightOn(ledge, x), track: ledge, index: spots.length });
    return ledge;
  }
}
