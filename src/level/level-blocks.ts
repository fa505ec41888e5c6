// Finds the blocks in a part of a level. The cost depends on the tiles that a question covers, and not on the level's size.

import { type Block, blockGridOf, isInBlock, NO_BLOCKS, overlapsArea } from './blocks.js';
import { isLadderAt } from './ladders.js';
import { codeAt, FIRST_TERRAIN, isGround, type Level, Tile, terrainAt } from './level.js';
import { platformsNear } from './platforms.js';
import type { TilePart } from './terrain.js';

/** In tiles. Only the top of a ladder's floor matters, so it is thin. */
const LADDER_FLOOR_THICKNESS = 0.001;

/** Whether a level can have any blocks. Most have none, and the mover then takes a shorter way. */
export function hasBlocks(level: Level): boolean {
  const { terrains } = level;
  if (blockGridOf(level) !== undefined || level.platforms !== undefined) return true;
  if (terrains !== undefined)
    for (let i = 0; i < terrains.length; i++) if (terrains[i].shape || terrains[i].ladder) return true;
  return false;
}

export function hasSlopes({ terrains }: Level): boolean {
  if (terrains !== undefined) for (let i = 0; i < terrains.length; i++) if (terrains[i].shape) return true;
  return false;
}

/** Returns the blocks of one tile. Moving platforms are not among them. */
export function blocksInTile(level: Level, column: number, row: number): readonly Block[] {
  const ofHost = blockGridOf(level)?.inTile(column, row) ?? NO_BLOCKS;
  const terrain = terrainAt(level, column, row);
  if (terrain?.shape) return terrain.shape.map((part) => blockOfPart(part, column, row));
  if (!terrain?.ladder || !hasLadderFloor(level, column, row)) return ofHost;
  return [{ left: column, top: row, right: column + 1, bottom: row + LADDER_FLOOR_THICKNESS, isOneWay: true }];
}

function blockOfPart({ left, right, top, bottom }: TilePart, column: number, row: number): Block {
  const corners = {
    topLeft: row + top[0],
    topRight: row + top[1],
    bottomLeft: row + bottom[0],
    bottomRight: row + bottom[1],
  };
  return {
    left: column + left,
    top: Math.min(corners.topLeft, corners.topRight),
    right: column + right,
    bottom: Math.max(corners.bottomLeft, corners.bottomRight),
    isOneWay: false,
    corners: top[0] === top[1] && bottom[0] === bottom[1] ? undefined : corners,
  };
}

/** A body can stand on a ladder's top. It can also stand where the ladder passes a floor, so that the floor has no hole. */
function hasLadderFloor(level: Level, column: number, row: number): boolean {
  const isFloor = (beside: number): boolean =>
    isGround(codeAt(level, beside, row)) && codeAt(level, beside, row - 1) !== Tile.solid;
  return !isLadderAt(level, column, row - 1) || isFloor(column - 1) || isFloor(column + 1);
}

/** Returns the blocks that may touch an area, with the moving platforms where they are now. Some may be outside the area. */
export function blocksNear(level: Level, left: number, top: number, right: number, bottom: number): readonly Block[] {
  if (!hasBlocks(level)) return NO_BLOCKS;
  const { tiles, width, height } = level;
  const isCut = blockGridOf(level) !== undefined;
  // Most areas have no blocks, and then no list is made.
  let found: Block[] | undefined;
  const firstColumn = left > 0 ? Math.floor(Math.min(left, width)) | 0 : 0;
  for (let row = top > 0 ? Math.floor(Math.min(top, height)) | 0 : 0; row <= bottom && row < height; row++)
    for (let column = firstColumn; column <= right && column < width; column++) {
      if (!isCut && tiles[row * width + column] < FIRST_TERRAIN) continue;
      for (const block of blocksInTile(level, column, row)) {
        found ??= [];
        found.push(block);
      }
    }
  if (level.platforms !== undefined)
    for (const platform of platformsNear(level, left, top, right, bottom)) {
      const block = platform.blockAt(level.time ?? 0);
      if (block.left > right || block.right < left || block.top > bottom || block.bottom < top) continue;
      found ??= [];
      found.push(block);
    }
  return found ?? NO_BLOCKS;
}

/** Like `blocksNear`, but each solid or one-way tile is given as a block too, and so are the level's sides. */
export function wallsNear(level: Level, left: number, top: number, right: number, bottom: number): Block[] {
  const walls = [...blocksNear(level, left, top, right, bottom)];
  for (let row = Math.floor(top); row <= bottom; row++)
    for (let column = Math.floor(left); column <= right; column++) {
      const tile = codeAt(level, column, row);
      if (isGround(tile))
        walls.push({ left: column, top: row, right: column + 1, bottom: row + 1, isOneWay: tile === Tile.oneWay });
    }
  return walls;
}

/** Returns a solid block that overlaps an area by more than a rounding error, if there is one. */
export function solidBlockIn(
  level: Level,
  left: number,
  top: number,
  right: number,
  bottom: number,
): Block | undefined {
  for (const block of blocksNear(level, left, top, right, bottom))
    if (!block.isOneWay && overlapsArea(block, left, top, right, bottom)) return block;
  return undefined;
}

/** Like `codeAt`, but for an exact point. A point in a block counts as being in a solid or a one-way tile. */
export function codeAtPoint(level: Level, x: number, y: number): Tile {
  let tile = codeAt(level, Math.floor(x), Math.floor(y));
  for (const block of blocksNear(level, x, y, x, y))
    if (tile !== Tile.solid && isInBlock(block, x, y)) tile = block.isOneWay ? Tile.oneWay : Tile.solid;
  return tile;
}
