// Cuts rectangular walls of any size along a level's grid, into whole tiles and blocks.

import { type Block, NO_BLOCKS } from './blocks.js';
import { Tile } from './level.js';
import { type Edges, joinNeighbours, SKIN, subtract } from './rectangles.js';

/** What walls make of one tile. It does not depend on the order in which they came. */
export interface CutTile {
  /** Solid or one-way if the walls act as a whole tile of that sort, and otherwise empty. */
  readonly tile: Tile;
  readonly blocks: readonly Block[];
}

/** In tiles. A wall that is only a line is given this thickness. */
const MIN_THICKNESS = 1e-6;
const UNTOUCHED: CutTile = { tile: Tile.empty, blocks: NO_BLOCKS };
const SOLID: CutTile = { tile: Tile.solid, blocks: NO_BLOCKS };

/** Keeps track of which walls touch which tiles, so that a change to one wall costs only as much as that wall's size. */
export class WallCutter {
  private readonly wallsByTile = new Map<number, Block[]>();
  private changed = new Set<number>();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** Adds a wall. Any part of it that is outside the level is left out. */
  add(wall: Block): void {
    for (const index of this.tilesUnder(wall)) {
      const walls = this.wallsByTile.get(index);
      if (walls) walls.push(wall);
      else this.wallsByTile.set(index, [wall]);
      this.changed.add(index);
    }
  }

  /** Removes a wall, which must be the same object that was added. */
  remove(wall: Block): void {
    for (const index of this.tilesUnder(wall)) {
      const others = this.wallsByTile.get(index)?.filter((each) => each !== wall) ?? [];
      if (others.length > 0) this.wallsByTile.set(index, others);
      else this.wallsByTile.delete(index);
      this.changed.add(index);
    }
  }

  /** Returns each tile that walls have come to or left since the last call, with its index in the level's `tiles`. */
  *takeChanges(): Generator<[index: number, cut: CutTile]> {
    const { changed } = this;
    this.changed = new Set();
    for (const index of changed) yield [index, this.cut(index)];
  }

  private *tilesUnder(wall: Block): Generator<number> {
    if (wall.left === wall.right && (wall.isOneWay || wall.top === wall.bottom)) return;
    const { left, top, right, bottom } = thickened(wall);
    // Only the top of a one-way wall stops anything.
    const endRow = Math.min(wall.isOneWay ? Math.floor(top) + 1 : bottom, this.height);
    for (let row = Math.max(Math.floor(top), 0); row < endRow; row++)
      for (let column = Math.max(Math.floor(left), 0); column < right && column < this.width; column++)
        yield row * this.width + column;
  }

  private cut(index: number): CutTile {
    const walls = this.wallsByTile.get(index);
    if (!walls) return UNTOUCHED;
    const [left, top] = [index % this.width, Math.floor(index / this.width)];
    const square = { left, top, right: left + 1, bottom: top + 1 };
    const piecesOf = (isOneWay: boolean): Edges[] =>
      walls
        .filter((wall) => wall.isOneWay === isOneWay)
        .map((wall) => clipped(thickened(wall), square))
        .sort((a, b) => a.top - b.top || a.left - b.left || a.bottom - b.bottom || a.right - b.right);

    const open = subtract(square, piecesOf(false), SKIN);
    if (open.length === 0) return SOLID;
    // Cutting the open parts out again gives solid blocks that do not overlap.
    const solids = joinNeighbours(subtract(square, open, SKIN)).map((edges) => blockOf(edges, false));
    const platforms = piecesOf(true);
    const onTop = platforms.filter((each) => each.top === top).map((each) => ({ ...each, bottom: square.bottom }));
    const isOneWayTile = subtract(square, onTop, SKIN).length === 0;
    const rest = platforms.filter((each) => !isOneWayTile || each.top !== top).map((edges) => blockOf(edges, true));
    return { tile: isOneWayTile ? Tile.oneWay : Tile.empty, blocks: [...solids, ...rest] };
  }
}

function thickened({ left, top, right, bottom }: Edges): Edges {
  return { left, top, right: Math.max(right, left + MIN_THICKNESS), bottom: Math.max(bottom, top + MIN_THICKNESS) };
}

function clipped(edges: Edges, square: Edges): Edges {
  return {
    left: Math.max(edges.left, square.left),
    top: Math.max(edges.top, square.top),
    right: Math.min(edges.right, square.right),
    bottom: Math.min(edges.bottom, square.bottom),
  };
}

function blockOf({ left, top, right, bottom }: Edges, isOneWay: boolean): Block {
  return { left, top, right, bottom, isOneWay };
}
