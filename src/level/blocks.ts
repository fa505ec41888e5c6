// Blocks are the walls of a level that do not fill a whole tile. A game's rectangles are cut along the grid, and each piece
// is kept with its tile, so the cost of a question depends on the tiles that it covers and not on the number of walls.

import { mix } from '../core/index.js';
import { containsPoint, type Edges, SKIN } from './rectangles.js';

/** A wall that is an upright rectangle. The blocks in a `BlockGrid` each lie within one tile. */
export interface Block extends Edges {
  /** Whether only the block's top edge is a wall, and only for what comes down onto it. */
  readonly isOneWay: boolean;
}

export const NO_BLOCKS: readonly Block[] = [];

/** The blocks of a level, by tile. Whoever changes them must also raise the level's `revision`. */
export class BlockGrid {
  /** Identifies the blocks. It does not depend on the order in which they came. */
  hash = 0;
  private readonly byTile = new Map<number, readonly Block[]>();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  get isEmpty(): boolean {
    return this.byTile.size === 0;
  }

  /** Replaces the blocks of the tile that has an index in the level's `tiles`. */
  set(tile: number, blocks: readonly Block[]): void {
    this.hash ^= hashOf(this.byTile.get(tile) ?? NO_BLOCKS) ^ hashOf(blocks);
    if (blocks.length > 0) this.byTile.set(tile, blocks);
    else this.byTile.delete(tile);
  }

  /** Brings a cache's copy of the blocks up to date, and returns the tiles in which it differed. */
  updateCopy(copy: Map<number, readonly Block[]>): number[] {
    const changed: number[] = [];
    for (const tile of copy.keys()) if (!this.byTile.has(tile) && copy.delete(tile)) changed.push(tile);
    for (const [tile, blocks] of this.byTile) {
      if (copy.get(tile) === blocks) continue;
      copy.set(tile, blocks);
      changed.push(tile);
    }
    return changed;
  }

  inTile(column: number, row: number): readonly Block[] {
    if (column < 0 || column >= this.width) return NO_BLOCKS;
    return this.byTile.get(row * this.width + column) ?? NO_BLOCKS;
  }

  /** Returns the blocks of every tile that an area touches. Some of them may be outside the area itself. */
  near(left: number, top: number, right: number, bottom: number): readonly Block[] {
    const { width, height, byTile } = this;
    const firstColumn = Math.max(Math.floor(left), 0);
    let first = NO_BLOCKS;
    let all: Block[] | undefined;
    for (let row = Math.max(Math.floor(top), 0); row <= bottom && row < height; row++)
      for (let column = firstColumn; column <= right && column < width; column++) {
        const blocks = byTile.get(row * width + column);
        if (!blocks) continue;
        if (first === NO_BLOCKS) first = blocks;
        else {
          all ??= first.slice();
          for (const block of blocks) all.push(block);
        }
      }
    return all ?? first;
  }

  /** Returns the block at a point. A solid block is preferred to a one-way block. */
  at(x: number, y: number): Block | undefined {
    let found: Block | undefined;
    for (const block of this.inTile(Math.floor(x), Math.floor(y)))
      if (containsPoint(block, x, y) && (!found || found.isOneWay)) found = block;
    return found;
  }

  /** Returns a solid block that overlaps an area by more than a rounding error, if there is one. */
  solidIn(left: number, top: number, right: number, bottom: number): Block | undefined {
    for (const block of this.near(left, top, right, bottom))
      if (!block.isOneWay && overlapsAlongX(block, left, right) && overlapsAlongY(block, top, bottom)) return block;
    return undefined;
  }
}

/** Returns a level's blocks. They are not part of the public `Level`, and only the level of a host can have any. */
export function blocksOf(level: { readonly tiles: Uint8Array; readonly blocks?: BlockGrid }): BlockGrid | undefined {
  return level.blocks;
}

export function overlapsAlongX(block: Edges, left: number, right: number): boolean {
  return block.left < right - SKIN && block.right > left + SKIN;
}

export function overlapsAlongY(block: Edges, top: number, bottom: number): boolean {
  return block.top < bottom - SKIN && block.bottom > top + SKIN;
}

function hashOf(blocks: readonly Block[]): number {
  let hash = 0;
  for (const { left, top, right, bottom, isOneWay } of blocks)
    for (const value of [left, top, right, bottom, Number(isOneWay)])
      hash = mix((hash + 1) ^ Math.round(value * 65536));
  return hash;
}
