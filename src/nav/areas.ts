// Where a top-down agent fits in a level that has blocks. A block can cut a tile in two, or leave a door that is not on
// the grid, so whole tiles will not do as the nodes of a search. Each wall is grown by half of the agent's width, and what
// is left of a tile is split into rectangles. Those areas are the nodes, and the agent's middle may be anywhere in them.

import { hypot } from '../core/index.js';
import { castRay, type Level, type Point, Tile } from '../level/index.js';
import {
  type Block,
  type BlockGrid,
  codeAt,
  type Edges,
  joinNeighbours,
  mostSolidTileIn,
  SKIN,
  solidBlockIn,
  subtract,
} from '../level/internal.js';
import { changedIndexes, MAX_CHANGED_TILES } from './changed-tiles.js';

/** A rectangle within one tile. Its `x` and `y` are its centre. */
export interface Area extends Edges, Point {
  /** The first area of a tile has the tile's index as its node. The others have numbers beyond the last tile's. */
  readonly node: number;
  readonly column: number;
  readonly row: number;
}

/** A step from the centre of an area to the centre of one that borders on it. */
export interface AreaLink {
  readonly to: Area;
  readonly length: number;
}

const Fit = { unknown: 0, wholeTile: 1, notWholeTile: 2 } as const;
/** An agent that exactly fits a gap has an area that is `SKIN` wide there, or half of that on the edge of a tile. */
const MIN_AREA_SIZE = SKIN / 4;
const MAX_UNUSED_NODES = 10_000;
const OWN_AND_NEXT_TILES = [
  [0, 0],
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;

/** The areas of one level for agents of one width. They are computed on demand, and no route depends on earlier ones. */
export class Areas {
  private readonly fits: Uint8Array;
  private readonly byTile = new Map<number, readonly Area[]>();
  private readonly extraAreas: Area[] = [];
  private unusedNodes = 0;
  private readonly links = new Map<number, readonly AreaLink[]>();

  /** @param margin How far the agent's middle stays from every wall. */
  constructor(
    private readonly level: Level,
    private readonly blocks: BlockGrid,
    private readonly margin: number,
  ) {
    this.fits = new Uint8Array(level.tiles.length);
  }

  /** The nodes of forgotten areas are never used again, so after many changes it is best to start afresh. */
  get hasManyUnusedNodes(): boolean {
    return this.unusedNodes > MAX_UNUSED_NODES;
  }

  /** Forgets the areas that a tile's walls could reach, and those that have links to them. */
  forgetAround(changed: number): void {
    const { width, height } = this.level;
    const [column, row, reach] = [changed % width, Math.floor(changed / width), Math.floor(this.margin) + 2];
    const isNear = (x: number, y: number): boolean => Math.abs(x - column) < reach && Math.abs(y - row) < reach;
    for (let y = Math.max(row - reach, 0); y <= row + reach && y < height; y++)
      for (let x = Math.max(column - reach, 0); x <= column + reach && x < width; x++) {
        const tile = y * width + x;
        const areas = this.byTile.get(tile) ?? [];
        for (const { node } of areas) this.links.delete(node);
        if (!isNear(x, y)) continue;
        this.unusedNodes += Math.max(areas.length - 1, 0);
        this.byTile.delete(tile);
        this.fits[tile] = Fit.unknown;
      }
  }

  /** Whether the agent's middle can be anywhere in a tile. Most tiles are like this, and a search needs no areas there. */
  isWholeTile(column: number, row: number): boolean {
    const { level, fits } = this;
    if (column < 0 || row < 0 || column >= level.width || row >= level.height) return false;
    const tile = row * level.width + column;
    fits[tile] ||= this.isFarFromWalls(column, row) ? Fit.wholeTile : Fit.notWholeTile;
    return fits[tile] === Fit.wholeTile;
  }

  areaOf(node: number): Area {
    const { width, tiles } = this.level;
    if (node >= tiles.length) return this.extraAreas[node - tiles.length];
    return this.inTile(node % width, Math.floor(node / width))[0];
  }

  /** Returns the node that holds a point, or else the nodes from which the agent could cover the point, nearest first. */
  nodesAt(point: Point): number[] {
    const { x, y } = point;
    const [ownColumn, ownRow] = [Math.floor(x), Math.floor(y)];
    if (this.isWholeTile(ownColumn, ownRow)) return [ownRow * this.level.width + ownColumn];
    const own = this.inTile(ownColumn, ownRow).find((area) => isAt(nearestPointIn(area, point), point, 0));
    if (own) return [own.node];

    const reach = this.margin + 2 * SKIN;
    const found: { node: number; distance: number }[] = [];
    for (let row = Math.floor(y - reach); row <= y + reach; row++)
      for (let column = Math.floor(x - reach); column <= x + reach; column++)
        for (const area of this.inTile(column, row)) {
          const nearest = nearestPointIn(area, point);
          if (isAt(nearest, point, reach) && castRay(this.level, nearest, point) > 1 - SKIN)
            found.push({ node: area.node, distance: hypot(nearest.x - x, nearest.y - y) });
        }
    return found.sort((a, b) => a.distance - b.distance).map(({ node }) => node);
  }

  /** Returns the links from an area. Those between two whole tiles are left out, because they are ordinary steps. */
  linksFrom(from: Area): readonly AreaLink[] {
    let links = this.links.get(from.node);
    if (links) return links;
    const isWhole = this.isWholeTile(from.column, from.row);
    links = OWN_AND_NEXT_TILES.flatMap(([dx, dy]) => {
      const [column, row] = [from.column + dx, from.row + dy];
      if (isWhole && this.isWholeTile(column, row)) return [];
      return this.inTile(column, row)
        .filter((to) => to !== from && borderBetween(from, to))
        .map((to) => {
          const [turn = to] = turnsBetween(from, to, true);
          return { to, length: hypot(turn.x - from.x, turn.y - from.y) + hypot(to.x - turn.x, to.y - turn.y) };
        });
    });
    this.links.set(from.node, links);
    return links;
  }

  private inTile(column: number, row: number): readonly Area[] {
    const { width, height, tiles } = this.level;
    if (column < 0 || row < 0 || column >= width || row >= height) return [];
    const tile = row * width + column;
    let areas = this.byTile.get(tile);
    if (areas) return areas;
    const whole = { left: column, top: row, right: column + 1, bottom: row + 1 };
    const parts = joinNeighbours(subtract(whole, this.grownWallsNear(column, row), MIN_AREA_SIZE));
    areas = parts.map(({ left, top, right, bottom }, i) => {
      const node = i === 0 ? tile : tiles.length + this.extraAreas.length;
      const area = { left, top, right, bottom, x: (left + right) / 2, y: (top + bottom) / 2, node, column, row };
      if (i > 0) this.extraAreas.push(area);
      return area;
    });
    this.byTile.set(tile, areas);
    return areas;
  }

  private isFarFromWalls(column: number, row: number): boolean {
    const { level, margin } = this;
    const [left, top, right, bottom] = [column - margin, row - margin, column + 1 + margin, row + 1 + margin];
    if (top < 0 || bottom > level.height) return false;
    const tile = mostSolidTileIn(level, Math.floor(left), Math.floor(right), Math.floor(top), Math.floor(bottom));
    return tile !== Tile.solid && !solidBlockIn(level, left - SKIN, top - SKIN, right + SKIN, bottom + SKIN);
  }

  /** Returns the walls around a tile, each grown by the margin. Everything outside the level is a wall. */
  private grownWallsNear(column: number, row: number): Edges[] {
    const { level, margin } = this;
    const walls: Edges[] = [];
    for (let y = Math.floor(row - margin); y <= row + 1 + margin; y++)
      for (let x = Math.floor(column - margin); x <= column + 1 + margin; x++) {
        if (y < 0 || y >= level.height || codeAt(level, x, y) === Tile.solid)
          walls.push({ left: x, top: y, right: x + 1, bottom: y + 1 });
        else for (const block of this.blocks.inTile(x, y)) if (!block.isOneWay) walls.push(block);
      }
    return walls.map(({ left, top, right, bottom }) => ({
      left: left - margin,
      top: top - margin,
      right: right + margin,
      bottom: bottom + margin,
    }));
  }
}

/**
 * Returns the points at which an agent turns on its way from the centre of one area to the centre of the next, so that it
 * never leaves the two.
 *
 * @param diagonal Whether the agent may move at a slant.
 */
export function turnsBetween(from: Area, to: Area, diagonal: boolean): Point[] {
  const border = borderBetween(from, to);
  if (!border || from.x === to.x || from.y === to.y) return [];
  const isUpright = border.left === border.right;
  const middle = centreOf(border);
  if (!diagonal) {
    const turns = [from, to].map(({ x, y }) => (isUpright ? { x, y: middle.y } : { x: middle.x, y }));
    return turns.filter((turn) => !isAt(turn, from, 0) && !isAt(turn, to, 0));
  }
  const share = isUpright ? (middle.x - from.x) / (to.x - from.x) : (middle.y - from.y) / (to.y - from.y);
  const crossing = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  return isAt(nearestPointIn(border, crossing), crossing, MIN_AREA_SIZE) ? [] : [middle];
}

/** Returns a point from which an agent can go straight to anywhere in either of two neighbouring areas. */
export function pointBetween(from: Area, to: Area): Point {
  return centreOf(borderBetween(from, to) ?? from);
}

/** Whether a point is in an area or on its border, give or take rounding. */
export function touches(area: Area, point: Point): boolean {
  return isAt(nearestPointIn(area, point), point, SKIN);
}

/** Returns the line along which two areas touch, or undefined if they are apart or touch only at a corner. */
function borderBetween(a: Edges, b: Edges): Edges | undefined {
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  const [top, bottom] = [Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
  const isTouching = (left === right && top < bottom) || (top === bottom && left < right);
  return isTouching ? { left, top, right, bottom } : undefined;
}

function centreOf({ left, top, right, bottom }: Edges): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

function nearestPointIn({ left, top, right, bottom }: Edges, { x, y }: Point): Point {
  return { x: Math.min(Math.max(x, left), right), y: Math.min(Math.max(y, top), bottom) };
}

function isAt(a: Point, b: Point, tolerance: number): boolean {
  return Math.abs(a.x - b.x) <= tolerance && Math.abs(a.y - b.y) <= tolerance;
}

/** The areas of one level for each margin, and what the level was like when they were last brought up to date. */
interface AreaCache {
  readonly byMargin: Map<number, Areas>;
  readonly tiles: Uint8Array;
  readonly blocks: Map<number, readonly Block[]>;
  revision: number | undefined;
}

const MAX_CACHED_WIDTHS = 32;
const caches = new WeakMap<BlockGrid, AreaCache>();

/** Returns the areas of a level as it is now. All agents of one width share them. */
export function areasFor(level: Level, blocks: BlockGrid, margin: number): Areas {
  let cache = caches.get(blocks);
  if (!cache || cache.byMargin.size > MAX_CACHED_WIDTHS || !bringUpToDate(cache, level, blocks)) {
    const { tiles, revision } = level;
    cache = { byMargin: new Map(), tiles: tiles.slice(), blocks: new Map(), revision };
    blocks.updateCopy(cache.blocks);
    caches.set(blocks, cache);
  }
  let areas = cache.byMargin.get(margin);
  if (!areas || areas.hasManyUnusedNodes) {
    areas = new Areas(level, blocks, margin);
    cache.byMargin.set(margin, areas);
  }
  return areas;
}

/** A moving wall changes a few tiles on every step, so only the areas near those are dropped. Returns false if all must go. */
function bringUpToDate(cache: AreaCache, level: Level, blocks: BlockGrid): boolean {
  if (cache.revision === level.revision) return true;
  const ofBlocks = blocks.updateCopy(cache.blocks);
  const ofTiles = changedIndexes(cache.tiles, level.tiles);
  if (Math.max(ofBlocks.length, ofTiles.length) > MAX_CHANGED_TILES) return false;
  for (const tile of new Set([...ofBlocks, ...ofTiles])) {
    cache.tiles[tile] = level.tiles[tile];
    for (const areas of cache.byMargin.values()) areas.forgetAround(tile);
  }
  cache.revision = level.revision;
  return true;
}
