// Chooses between the two top-down searches: tile by tile, or corner to corner.

import { hypot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { NavGrid } from '../grid.js';

/** A goal counts as near within this many tiles, or within this fraction of the side of a large level. */
const NEAR_TILES = 32;
const NEAR_FRACTION = 1 / 16;
/** Ground counts as open if a straight line over it meets at most one wall in this many tiles. */
const TILES_PER_WALL = 64;
/** Over open ground, the limit is the area of a square whose side is this fraction of the distance to the goal. */
const OPEN_FRACTION = 1 / 4;

/**
 * Returns how many tiles to search one by one before switching to the corner search. Tiles are faster when the goal is
 * near, and over open ground, where every corner has a wide view to scan. The two searches break ties differently, so
 * this choice must not depend on what is cached.
 */
export function tileSearchLimit(grid: NavGrid, from: Point, to: Point): number {
  const { width, height } = grid.level;
  const near = Math.max(NEAR_TILES, Math.sqrt(width * height) * NEAR_FRACTION);
  const distance = hypot(to.x - from.x, to.y - from.y);
  const side = Math.max(near, distance * OPEN_FRACTION);
  return distance < near || isOpenBetween(grid, from, to, distance) ? Math.ceil(side * side) : 0;
}

function isOpenBetween(grid: NavGrid, from: Point, to: Point, distance: number): boolean {
  const dx = (to.x - from.x) / distance;
  const dy = (to.y - from.y) / distance;
  let wallsAllowed = distance / TILES_PER_WALL;
  for (let along = 0; along < distance && wallsAllowed >= 0; along++)
    if (grid.tileCost(Math.floor(from.x + along * dx), Math.floor(from.y + along * dy)) === Infinity) wallsAllowed--;
  return wallsAllowed >= 0;
}
