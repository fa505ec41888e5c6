// Blocks are the walls and floors of a level that are not whole tiles: the parts of a slope, the top of a ladder, a moving
// platform, and the pieces into which a host's walls are cut. This file has their geometry. level-blocks.ts finds them.

import { mix } from '../core/index.js';
import { type Edges, fractionToReach, SKIN } from './rectangles.js';

/** The y of each corner of a block that is not a rectangle. */
export interface Corners {
  readonly topLeft: number;
  readonly topRight: number;
  readonly bottomLeft: number;
  readonly bottomRight: number;
}

/** A wall with upright sides. Every block but a moving platform lies within one tile. */
export interface Block extends Edges {
  /** Whether only the block's top edge is a wall, and only for what comes down onto it. Such a block never slopes. */
  readonly isOneWay: boolean;
  /** Only a block whose top or bottom slopes has these. Its `top` and `bottom` are then its highest and lowest points. */
  readonly corners?: Corners;
  /** If the block is a moving platform, this is its index in the level's `platforms`. */
  readonly platform?: number;
}

export const NO_BLOCKS: readonly Block[] = [];

/** Returns the y of the highest point of a block between two x's. An x that is beside the block counts as its nearest end. */
export function topBetween(block: Block, left: number, right: number): number {
  if (!block.corners) return block.top;
  const { topLeft, topRight } = block.corners;
  return yAlong(block, topLeft, topRight, topLeft < topRight ? left : right);
}

/** Like `topBetween`, but for the block's lowest point. */
export function bottomBetween(block: Block, left: number, right: number): number {
  if (!block.corners) return block.bottom;
  const { bottomLeft, bottomRight } = block.corners;
  return yAlong(block, bottomLeft, bottomRight, bottomLeft > bottomRight ? left : right);
}

function yAlong({ left, right }: Edges, atLeft: number, atRight: number, x: number): number {
  if (x <= left) return atLeft;
  return x >= right ? atRight : atLeft + ((atRight - atLeft) * (x - left)) / (right - left);
}

/** Returns how far a block reaches to each side between two y's, which must overlap it. */
export function sidesBetween(block: Block, top: number, bottom: number): Pick<Edges, 'left' | 'right'> {
  if (!block.corners) return block;
  const { topLeft, topRight, bottomLeft, bottomRight } = block.corners;
  const xAt = (y: number, atLeft: number, atRight: number): number =>
    block.left + ((block.right - block.left) * (y - atLeft)) / (atRight - atLeft);
  let { left, right } = block;
  if (topLeft > bottom) left = xAt(bottom, topLeft, topRight);
  if (topRight > bottom) right = xAt(bottom, topLeft, topRight);
  if (bottomLeft < top) left = Math.max(left, xAt(top, bottomLeft, bottomRight));
  if (bottomRight < top) right = Math.min(right, xAt(top, bottomLeft, bottomRight));
  return { left, right };
}

export function overlapsAlongX(block: Edges, left: number, right: number): boolean {
  return block.left < right - SKIN && block.right > left + SKIN;
}

export function overlapsAlongY(block: Edges, top: number, bottom: number): boolean {
  return block.top < bottom - SKIN && block.bottom > top + SKIN;
}

/** Whether a block overlaps an area by more than a rounding error. */
export function overlapsArea(block: Block, left: number, top: number, right: number, bottom: number): boolean {
  return (
    overlapsAlongX(block, left, right) &&
    topBetween(block, left, right) < bottom - SKIN &&
    bottomBetween(block, left, right) > top + SKIN
  );
}

/** Whether a point is in a block. As with a tile, the left and top edges are inside and the other two are outside. */
export function isInBlock(block: Block, x: number, y: number): boolean {
  return x >= block.left && x < block.right && y >= topBetween(block, x, x) && y < bottomBetween(block, x, x);
}

/** Returns the fraction of a move at which a point first meets a block, or `Infinity` if it never does. */
export function fractionToBlock(block: Block, x: number, y: number, dx: number, dy: number): number {
  const toBounds = fractionToReach(block, x, y, dx, dy);
  if (!block.corners || toBounds === Infinity) return toBounds;
  const { left, right, corners } = block;
  let enters = toBounds;
  let leaves = dx === 0 ? Infinity : ((dx > 0 ? right : left) - x) / dx;
  for (const [inward, atLeft, atRight] of [
    [1, corners.topLeft, corners.topRight],
    [-1, corners.bottomLeft, corners.bottomRight],
  ]) {
    const gradient = (atRight - atLeft) / (right - left);
    // A point that only grazes the edge, as a line of sight along a slope does, is not stopped.
    const depth = inward * (y - atLeft - gradient * (x - left)) - SKIN;
    const closing = inward * (dy - gradient * dx);
    if (closing > 0) enters = Math.max(enters, -depth / closing);
    else if (closing < 0) leaves = Math.min(leaves, -depth / closing);
    else if (depth < 0) return Infinity;
  }
  return leaves > 0 && enters <= leaves ? enters : Infinity;
}

/** The blocks into which a host's walls are cut, by tile. Whoever changes them must also raise the level's `revision`. */
export class BlockGrid {
  /** Identifies the blocks. It does not depend on the order in which they came. */
  hash = 0;
  private readonly byTile = new Map<number, readonly Block[]>();

  constructor(private readonly width: number) {}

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
}

/** Returns the blocks of a host's walls. They are not part of the public `Level`, and no other level has any. */
export function blockGridOf(level: { readonly tiles: Uint8Array; readonly blocks?: BlockGrid }): BlockGrid | undefined {
  return level.blocks;
}

function hashOf(blocks: readonly Block[]): number {
  let hash = 0;
  for (const { left, top, right, bottom, isOneWay } of blocks)
    for (const value of [left, top, right, bottom, Number(isOneWay)])
      hash = mix((hash + 1) ^ Math.round(value * 65536));
  return hash;
}
