// Questions about a point of a level: what is there, and where the nearest floor or wall is.

import { inArgument } from '../core/index.js';
import { sidesBetween, topBetween } from './blocks.js';
import { BUILT_IN_TILES, codeAt, FIRST_TERRAIN, isGround, type Level, Tile, terrainAt } from './level.js';
import { blocksNear, codeAtPoint } from './level-blocks.js';
import { withoutPlatforms } from './platforms.js';
import { SKIN } from './rectangles.js';

/**
 * Returns the name of the tile at a position, or at a column and row: `empty`, `solid`, `oneWay` or the name of a
 * terrain, such as `slopeUp`. Beyond its sides a level is solid, at any height. Above and below, it is empty.
 */
export function tileAt(level: Level, x: number, y: number): string {
  if (!Number.isFinite(x + y)) inArgument.wrong(Number.isFinite(x) ? y : x, 'tileAt', 'an x and a y');
  const terrain = terrainAt(level, Math.floor(x), Math.floor(y));
  if (terrain?.shape || terrain?.ladder) return terrain.name;
  const tile = codeAtPoint(withoutPlatforms(level), x, y);
  return tile < FIRST_TERRAIN ? BUILT_IN_TILES[tile] : (terrain?.name ?? 'empty');
}

/** Returns the y of the first floor at or below a point, or of the level's bottom if there is no floor. */
export function floorBelow(level: Level, x: number, y: number): number {
  const column = Math.min(Math.max(Math.floor(x), 0), level.width - 1);
  let row = Math.max(Math.ceil(y), 0);
  while (row < level.height && !isGround(codeAt(level, column, row))) row++;
  let floor = Math.min(row, level.height);
  const inside = Math.min(Math.max(x, 0), level.width - SKIN);
  for (const block of blocksNear(level, inside, y - SKIN, inside, floor)) {
    const top = topBetween(block, inside, inside);
    if (block.left <= inside && inside < block.right && top >= y - SKIN) floor = Math.min(floor, top);
  }
  return floor;
}

/** Returns the x of the face of the first wall beside a point. `side` is -1 for left and 1 for right. */
export function wallBeside(level: Level, x: number, y: number, side: -1 | 1): number {
  const row = Math.floor(y);
  let column = Math.floor(x);
  while (column >= 0 && column < level.width && codeAt(level, column, row) !== Tile.solid) column += side;
  let face = side > 0 ? column : column + 1;
  for (const block of blocksNear(level, Math.min(x, face), y, Math.max(x, face), y)) {
    if (block.isOneWay || y < block.top || y >= block.bottom) continue;
    const { left, right } = sidesBetween(block, y, y);
    if (side > 0 && right > x) face = Math.min(face, left);
    if (side < 0 && left <= x) face = Math.max(face, right);
  }
  return face;
}
