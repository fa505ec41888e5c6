// Chooses places for actors that were added to a level without a tile, so that they can walk to each other.
import { type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, FIRST_TERRAIN, isGround } from '../../level/internal.js';
import type { Size } from '../definitions/scene.js';
import type { MotionStrategy } from '../state/state.js';

/** An actor is put about this many steps from the one that it should meet. */
const DISTANCE = 8;
/** An area of this many places has room enough for a fight, in a side view and from above. */
const ROOMY = { side: 2 * DISTANCE, topDown: DISTANCE * DISTANCE };
/** An area with fewer places than this is too small to share. */
const MIN_SHARED = 3;
/** Two actors are kept this many tiles apart, if there is room. */
const SPACING = 2;
/** The most places that are compared for one actor. */
const MAX_CANDIDATES = 2048;

/** A place for an actor, and whether it can walk from there to the actor that it should meet. */
export interface FoundPlace {
  readonly spot: Point;
  readonly isConnected: boolean;
}

/**
 * Knows the cells of a level in which a body has room to stand. A cell is the bottom left tile of the body. In a side
 * view, two cells are joined only along a level floor, since not every creature can jump.
 */
export class PlaceFinder {
  private readonly fits: Uint8Array;
  private readonly columns: number;

  constructor(
    private readonly level: Level,
    private readonly motion: MotionStrategy,
    size: Size,
  ) {
    const { width, height, tiles, terrains = [] } = level;
    const { hasGravity } = motion;
    const isHarmless = [true, false, hasGravity, ...terrains.map(({ shape, damage }) => !shape && !damage)];
    const columns = Math.max(Math.ceil(size.width), 1);
    const rows = hasGravity ? Math.max(Math.ceil(size.height), 1) : columns;
    this.columns = columns;
    this.fits = new Uint8Array(tiles.length);
    /** For each column, how many open tiles end at the present row. */
    const headroom = new Uint16Array(width);
    for (let row = 0; row < height; row++) {
      let run = 0;
      for (let column = 0; column < width; column++) {
        const tile = tiles[row * width + column];
        headroom[column] = isHarmless[tile] ? headroom[column] + 1 : 0;
        const isFloor =
          !hasGravity || (isGround(codeAt(level, column, row + 1)) && (tile === Tile.empty || tile >= FIRST_TERRAIN));
        run = isFloor && headroom[column] >= rows ? run + 1 : 0;
        if (run >= columns) this.fits[row * width + column - columns + 1] = 1;
      }
    }
  }

  /** Returns a place for the first actor in the roomiest area, or undefined if a body can stand nowhere. */
  first(): Point | undefined {
    const { width, height } = this.level;
    const { hasGravity } = this.motion;
    const seen = new Uint8Array(this.fits.length);
    let best: { cell: number; score: number } | undefined;
    for (let start = 0; start < seen.length; start++) {
      if (!this.fits[start] || seen[start]) continue;
      const cells = this.joinedTo(start, seen).flat();
      let [x, y, isAtEdge] = [0, 0, false];
      for (const cell of cells) {
        const [column, row] = [cell % width, Math.floor(cell / width)];
        x += column / cells.length;
        y += row / cells.length;
        isAtEdge ||= column === 0 || column === width - this.columns || row === height - 1;
      }
      // From above, an area that reaches the level's edge is often the emptiness around its rooms.
      const room =
        Math.min(cells.length, hasGravity ? ROOMY.side : ROOMY.topDown) * (isAtEdge && !hasGravity ? 0.5 : 1);
      const tieBreak = hasGravity
        ? -(Math.abs(x / width - 0.5) + Math.abs(y / height - 0.5))
        : cells.length / seen.length;
      const score = room + tieBreak / 4;
      if (best && best.score >= score) continue;
      // The first actor is put to one side of the middle, which leaves room for the second on the other side.
      const offset = (cell: number): number =>
        Math.abs((cell % width) - (x - DISTANCE / 2)) + Math.abs(Math.floor(cell / width) - y);
      best = { cell: cells.reduce((a, b) => (offset(b) < offset(a) ? b : a)), score };
    }
    return best && this.spotOf(best.cell);
  }

  /** Returns a place some way from the first of the others whose floor has room, and clear of the places that are taken. */
  near(others: readonly Point[], taken: readonly Point[]): FoundPlace | undefined {
    if (others.length === 0) return undefined;
    const seen = new Uint8Array(this.fits.length);
    let rings: number[][] = [];
    const met = others.find((each) => {
      const under = this.cellUnder(each);
      rings = under === undefined ? [] : this.joinedTo(under, seen, MAX_CANDIDATES);
      return rings.flat().length >= MIN_SHARED;
    });
    const [other, isConnected] = [met ?? others[0], met !== undefined];
    if (!isConnected) rings = this.nearestArea(other, seen);
    const around = taken.filter(({ x, y }) => Math.abs(x - other.x) + Math.abs(y - other.y) <= MAX_CANDIDATES);
    const isClear = ({ x, y }: Point, gap: number): boolean =>
      around.every((each) => Math.abs(each.x - x) >= gap || Math.abs(each.y - y) >= gap);
    const wanted = isConnected ? DISTANCE : SPACING;
    const order = [...rings.keys()].sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    // Of the places at one distance, those nearer to the level's middle are less often outside its rooms.
    const { width, height } = this.level;
    const offCentre = ({ x, y }: Point): number => Math.abs(x - width / 2) + Math.abs(y - height / 2);
    const spots = order.flatMap((steps) =>
      rings[steps].map((cell) => this.spotOf(cell)).sort((a, b) => offCentre(a) - offCentre(b)),
    );
    const spot = spots.find((each) => isClear(each, SPACING)) ?? spots.find((each) => isClear(each, 1));
    return spot && { spot, isConnected };
  }

  private spotOf(cell: number): Point {
    const { columns, level, motion } = this;
    const y = Math.floor(cell / level.width) + 1 - motion.spawnOffset * columns;
    return { x: (cell % level.width) + columns / 2, y };
  }

  /** Returns the cell in which an actor stands, or in a side view the one onto which it will fall. */
  private cellUnder({ x, y }: Point): number | undefined {
    const { columns, level, motion, fits } = this;
    const lefts = [0, -1, 1]
      .map((step) => Math.round(x - columns / 2) + step)
      .filter((left) => left >= 0 && left < level.width);
    for (let row = Math.max(Math.ceil(y + motion.spawnOffset * (columns - 1)) - 1, 0); row < level.height; row++) {
      const left = lefts.find((each) => fits[row * level.width + each]);
      if (left !== undefined) return row * level.width + left;
      if (!motion.hasGravity || isGround(codeAt(level, Math.floor(x), row + 1))) break;
    }
    return undefined;
  }

  /** Lists the cells that can be walked to from one, by their number of steps, and marks them as seen. */
  private joinedTo(start: number, seen: Uint8Array, limit = Infinity): number[][] {
    const { fits, level, motion } = this;
    const steps = motion.hasGravity ? [1, -1] : [1, -1, level.width, -level.width];
    const rings: number[][] = [];
    seen[start] = 1;
    for (let ring = [start], count = 0; ring.length > 0 && count < limit; count += rings[rings.length - 1].length) {
      rings.push(ring);
      const next: number[] = [];
      for (const cell of ring) {
        for (let i = 0; i < steps.length; i++) {
          const neighbour = cell + steps[i];
          const wraps = i < 2 && Math.floor(neighbour / level.width) !== Math.floor(cell / level.width);
          if (wraps || !fits[neighbour] || seen[neighbour]) continue;
          seen[neighbour] = 1;
          next.push(neighbour);
        }
      }
      ring = next;
    }
    return rings;
  }

  /** Spreads from a point through open tiles, and returns the first area that is large enough to share. */
  private nearestArea({ x, y }: Point, seen: Uint8Array): number[][] {
    const { width, height, tiles } = this.level;
    const clamp = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);
    const queue = [clamp(Math.ceil(y) - 1, height) * width + clamp(Math.floor(x), width)];
    const queued = new Uint8Array(tiles.length);
    for (const cell of queue) {
      const rings = this.fits[cell] && !seen[cell] ? this.joinedTo(cell, seen, MAX_CANDIDATES) : [];
      if (rings.flat().length >= MIN_SHARED) return rings;
      const column = cell % width;
      for (const next of [column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1, cell - width, cell + width]) {
        if (queued[next] !== 0 || tiles[next] === Tile.solid) continue;
        queued[next] = 1;
        queue.push(next);
      }
    }
    return [];
  }
}
