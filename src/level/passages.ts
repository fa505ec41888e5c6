// The doors and corridors of a top-down level, and the order in which bodies go through them. Steering and travelling
// share this order, so bodies that use either can take turns with each other.

import { hypot } from '../core/index.js';
import { codeAt, type Level, type Point, Tile } from './level.js';
import { codeAtPoint, solidBlockIn } from './level-blocks.js';
import { castRay } from './ray.js';

/** A body that is seen from above. It is a square unless it has a depth. */
export interface Footprint extends Point {
  readonly width?: number;
  /** Its size along y. */
  readonly depth?: number;
  /** The velocity at which the body is trying to move, if that is known. */
  readonly vx?: number;
  readonly vy?: number;
}

/** A body makes way for another once the gap between them is less than this many tiles. */
export const MAKE_WAY_GAP = 0.15;
/**
 * Bodies that block each other take turns within this many tiles of a passage. It is a long way, because the front of a
 * crowd can make room only if the back does.
 */
const BLOCKING_REACH = 8;
/** No passage is wider than this, and none is looked for from farther away. */
const MAX_TILES = 15;
/** A network of corridors is explored up to this many tiles. In a larger one, bodies are ordered by position alone. */
const MAX_EXPLORED = 4096;
/** Bodies that are equally far into a passage are ordered along a slanted line, so that no row or column of them ties. */
const ORDER_SLOPE = 0.7;
const STEPS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
] as const;

/** The narrow tiles that are near a body. */
export interface Passage {
  readonly map: PassageMap;
  /** The middles of the tiles. */
  readonly tiles: readonly Point[];
}

/** How far a tile is from the mouth of its passage, and which way the mouth is. */
interface WayOut {
  readonly depth: number;
  /** The middles of the neighbouring tiles that are a step nearer to the mouth. There is at least one. */
  readonly shallower: Point[];
  /** The middles of the neighbouring tiles that are a step farther from the mouth. */
  readonly deeper: Point[];
}

/** The tiles of a level that are in passages up to some width. All of it is computed on demand. */
class PassageMap {
  /** The results of `near`, by range, row and column. A crowd reads these on every tick, and a `Map` is slower. */
  private readonly nearby: (Passage | null | undefined)[][][] = [];
  private readonly narrow = new Map<number, boolean>();
  private readonly waysOut = new Map<number, WayOut | undefined>();

  constructor(
    private readonly level: Level,
    private readonly maxWidth: number,
  ) {}

  near(column: number, row: number, range: number): Passage | null {
    const known = this.nearby[range]?.[row]?.[column];
    return known === undefined ? this.findNear(column, row, range) : known;
  }

  private findNear(column: number, row: number, range: number): Passage | null {
    const tiles: Point[] = [];
    for (let y = row - range; y <= row + range; y++)
      for (let x = column - range; x <= column + range; x++)
        if (this.isNarrow(x, y)) tiles.push({ x: x + 0.5, y: y + 0.5 });
    const passage = tiles.length > 0 ? { map: this, tiles } : null;
    this.nearby[range] ??= new Array(this.level.height);
    this.nearby[range][row] ??= new Array(this.level.width);
    this.nearby[range][row][column] = passage;
    return passage;
  }

  /** Returns the way out from a point, or undefined if the point is in no passage. */
  wayOutFrom({ x, y }: Point): WayOut | undefined {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    if (!this.isNarrow(column, row)) return undefined;
    const tile = row * this.level.width + column;
    if (!this.waysOut.has(tile)) this.explore(tile);
    return this.waysOut.get(tile);
  }

  /** A tile is narrow if it is open, and no open square that is wider than `maxWidth` covers it. */
  private isNarrow(column: number, row: number): boolean {
    if (isWall(this.level, column, row)) return false;
    const tile = row * this.level.width + column;
    let isNarrow = this.narrow.get(tile);
    if (isNarrow === undefined) {
      isNarrow = true;
      for (let top = row - this.maxWidth; isNarrow && top <= row; top++)
        for (let left = column - this.maxWidth; isNarrow && left <= column; left++)
          isNarrow = !this.isOpenSquare(left, top);
      this.narrow.set(tile, isNarrow);
    }
    return isNarrow;
  }

  private isOpenSquare(left: number, top: number): boolean {
    const { level, maxWidth } = this;
    for (let row = top; row <= top + maxWidth; row++)
      for (let column = left; column <= left + maxWidth; column++) if (isWall(level, column, row)) return false;
    return true;
  }

  /**
   * Finds the way out from each narrow tile that is joined to `start`. The mouth is the opening that comes first
   * in reading order. So the result is the same from whichever tile the passage is explored.
   */
  private explore(start: number): void {
    const { width } = this.level;
    const joined = new Set([start]);
    const openings = new Set<number>();
    for (const tile of joined) {
      if (joined.size > MAX_EXPLORED) break;
      for (const next of this.neighboursOf(tile)) {
        if (this.isNarrow(next % width, Math.floor(next / width))) joined.add(next);
        else openings.add(next);
      }
    }
    for (const tile of joined) this.waysOut.set(tile, undefined);
    if (joined.size > MAX_EXPLORED) return;
    const middleOf = (tile: number): Point => ({ x: (tile % width) + 0.5, y: Math.floor(tile / width) + 0.5 });
    const depths = new Map([[Math.min(...(openings.size > 0 ? openings : joined)), 0]]);
    // The mouth of a wide passage is several tiles, and each row must lead straight out to its own.
    for (const [tile] of depths)
      for (const next of this.neighboursOf(tile)) if (openings.has(next)) depths.set(next, 0);
    for (const [tile, depth] of depths) {
      for (const next of this.neighboursOf(tile)) {
        if (!joined.has(next) || (depths.get(next) ?? Infinity) <= depth) continue;
        depths.set(next, depth + 1);
        const way = this.waysOut.get(next) ?? { depth, shallower: [], deeper: [] };
        this.waysOut.set(next, way);
        way.shallower.push(middleOf(tile));
        this.waysOut.get(tile)?.deeper.push(middleOf(next));
      }
    }
  }

  private neighboursOf(tile: number): number[] {
    const { level } = this;
    const [column, row] = [tile % level.width, Math.floor(tile / level.width)];
    return STEPS.filter(([x, y]) => !isWall(level, column + x, row + y)).map(([x, y]) => tile + y * level.width + x);
  }
}

/** The key is the array of tiles, because a level shares that with each actor's own view of the level. */
const caches = new WeakMap<Uint8Array, { readonly revision: number | undefined; readonly byWidth: PassageMap[] }>();

/**
 * Returns the tiles near a body in which there is no room for two such bodies, `spacing` apart. It returns null if there
 * are none within about `reach` tiles.
 */
export function passageNear(level: Level, body: Footprint, spacing = 0, reach = BLOCKING_REACH): Passage | null {
  const column = Math.floor(body.x);
  const row = Math.floor(body.y);
  if (!(column >= 0 && row >= 0 && column < level.width && row < level.height)) return null;
  let cache = caches.get(level.tiles);
  if (!cache || cache.revision !== level.revision) {
    cache = { revision: level.revision, byWidth: [] };
    caches.set(level.tiles, cache);
  }
  const width = body.width ?? 0;
  const maxWidth = Math.min(Math.max(Math.floor(width + Math.max(width, spacing) + 0.5), 1), MAX_TILES);
  cache.byWidth[maxWidth] ??= new PassageMap(level, maxWidth);
  return cache.byWidth[maxWidth].near(column, row, Math.min(reach + maxWidth - 1, MAX_TILES));
}

/** Whether a point is on one of the tiles of a passage. */
export function isIn(passage: Passage | null, point: Point): boolean {
  return passage !== null && distanceToTiles(point, passage.tiles) === 0;
}

/**
 * Whether `other` goes through a passage before `body`. The nearer of the two goes first. If both are inside, the one
 * that is deeper in goes first, and the other backs out. A body that stands still has no turn.
 */
export function goesFirst(other: Footprint, body: Point, { map, tiles }: Passage): boolean {
  if (isStill(other)) return false;
  const lead = distanceToTiles(body, tiles) - distanceToTiles(other, tiles) || depthOf(other, map) - depthOf(body, map);
  return (lead || other.x - body.x + (other.y - body.y) * ORDER_SLOPE) > 0;
}

/**
 * Returns the direction in which a body must move to make way for those of the `near` blockers that go first, or
 * undefined if it need not move.
 */
export function directionToMakeWay(level: Level, body: Footprint, near: readonly Footprint[]): Point | undefined {
  const passage = near.length > 0 && passageNear(level, body);
  if (!passage) return undefined;
  const next = passage.map.wayOutFrom(body)?.shallower[0];
  const exit = next && clearOfWalls(level, next, body.width ?? 0);
  let [x, y] = [0, 0];
  for (const other of near) {
    if (!goesFirst(other, body, passage)) continue;
    const side = sideFacing(other, body);
    const isInItsPath = side.x * (other.vx ?? 0) + side.y * (other.vy ?? 0) > 0;
    const aside = exit ? directionTo(body, exit) : isInItsPath ? directionRound(level, body, other) : { x: 0, y: 0 };
    x += side.x + aside.x;
    y += side.y + aside.y;
  }
  return x === 0 && y === 0 ? undefined : directionTo({ x: 0, y: 0 }, { x, y });
}

/** Moves the middle of a tile away from the walls beside it, so that a body wider than a tile has room there. */
function clearOfWalls(level: Level, { x, y }: Point, width: number): Point {
  if (width <= 1) return { x, y };
  const wallAt = (dx: number, dy: number): number => Number(isWall(level, Math.floor(x + dx), Math.floor(y + dy)));
  const shift = (Math.ceil(width) - 1) / 2;
  return { x: x + (wallAt(-1, 0) - wallAt(1, 0)) * shift, y: y + (wallAt(0, -1) - wallAt(0, 1)) * shift };
}

function directionTo(from: Point, to: Point): Point {
  const length = hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** Returns the direction along the side of `other` that leads to its nearer corner, unless a wall leaves no room there. */
export function directionRound(level: Level, body: Footprint, other: Footprint): Point {
  const side = sideFacing(other, body);
  const [x, y] = [-side.y, side.x];
  const nearer = (body.x - other.x) * x + (body.y - other.y) * y < 0 ? -1 : 1;
  const reach =
    (y === 0 ? (other.width ?? 0) / 2 + (body.width ?? 0) : footprintDepth(other) / 2 + footprintDepth(body)) * nearer;
  const sign = isWall(level, Math.floor(other.x + x * reach), Math.floor(other.y + y * reach)) ? -nearer : nearer;
  return { x: x * sign, y: y * sign };
}

/** Returns the outward direction of the side of `other` that faces `body`. */
export function sideFacing(other: Footprint, body: Footprint): Point {
  const [x, y] = [body.x - other.x, body.y - other.y];
  const extraDepth = (footprintDepth(other) - (other.width ?? 0) + (footprintDepth(body) - (body.width ?? 0))) / 2;
  return Math.abs(x) >= Math.abs(y) - extraDepth ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) };
}

/** Returns the gap between two bodies. It is negative if they overlap. */
export function gapBetween(a: Footprint, b: Footprint): number {
  const gapX = Math.abs(a.x - b.x) - ((a.width ?? 0) + (b.width ?? 0)) / 2;
  return Math.max(gapX, Math.abs(a.y - b.y) - (footprintDepth(a) + footprintDepth(b)) / 2);
}

export function footprintDepth({ width = 0, depth = width }: Omit<Footprint, 'x' | 'y'>): number {
  return depth;
}

export function isStill({ vx, vy }: Footprint): boolean {
  return !vx && !vy;
}

/**
 * Whether a tile is solid, or outside the level. Passages are made of whole tiles, so blocks are rounded: a tile is a wall if
 * a block covers its middle, or if a thin block parts its middle from that of the open tile to the right or below.
 */
function isWall(level: Level, column: number, row: number): boolean {
  if (row < 0 || row >= level.height || codeAt(level, column, row) === Tile.solid) return true;
  return solidBlockIn(level, column, row, column + 1.5, row + 1.5) !== undefined && roundsToWall(level, column, row);
}

function roundsToWall(level: Level, column: number, row: number): boolean {
  const middle = { x: column + 0.5, y: row + 0.5 };
  const isCovered = ({ x, y }: Point): boolean => codeAtPoint(level, x, y) === Tile.solid;
  const nextMiddles = [
    { x: middle.x + 1, y: middle.y },
    { x: middle.x, y: middle.y + 1 },
  ];
  return isCovered(middle) || nextMiddles.some((next) => !isCovered(next) && castRay(level, middle, next) < 1);
}

/** Returns how far a point is from the mouth of its passage. It grows steadily along every row and round every bend. */
function depthOf(point: Point, map: PassageMap): number {
  const way = map.wayOutFrom(point);
  if (!way) return 0;
  const distancesTo = (tiles: Point[]): number[] => tiles.map(({ x, y }) => hypot(x - point.x, y - point.y));
  const behind = distancesTo(way.shallower).reduce((sum, each) => sum + each) / way.shallower.length;
  return way.depth + (way.deeper.length > 0 ? 1 + (behind - Math.min(...distancesTo(way.deeper))) / 2 : behind);
}

/** Returns the distance from a point to the nearest of some tiles. It is 0 inside one of them. */
function distanceToTiles({ x, y }: Point, tiles: readonly Point[]): number {
  let nearest = Infinity;
  for (const tile of tiles) {
    const distance = hypot(Math.max(Math.abs(tile.x - x) - 0.5, 0), Math.max(Math.abs(tile.y - y) - 0.5, 0));
    nearest = Math.min(nearest, distance);
  }
  return nearest;
}
