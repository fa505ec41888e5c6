import { inArgument } from '../core/index.js';
import { type Block, fractionToBlock } from './blocks.js';
import { codeAt, type Level, type Point, Tile } from './level.js';
import { blocksInTile, hasBlocks } from './level-blocks.js';
import { clearFraction, type ObstructedLevel, uprightShape } from './obstacle.js';
import { platformsNear } from './platforms.js';

/**
 * Returns the fraction of the way from `from` to `to`, from 0 to 1, at which a ray meets a wall or a slope. 1 means that
 * nothing is in the way. A ray does not slip between two walls that touch at a corner. In an actor's `level`, props
 * stop rays too.
 */
export function castRay(level: Level, from: Point, to: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  if (!Number.isFinite(dx + dy)) inArgument.wrong(dx + dy, 'castRay', 'two finite points');
  const { obstacles } = level as ObstructedLevel;
  const toTile = fractionBeforeWall(level, from, dx, dy);
  const toWall = level.platforms ? Math.min(toTile, fractionBeforePlatform(level, from, to)) : toTile;
  return obstacles ? Math.min(toWall, clearFraction(obstacles, uprightShape(from.x, from.y, 0, 0), dx, dy)) : toWall;
}

function fractionBeforeWall(level: Level, from: Point, dx: number, dy: number): number {
  const stepX = Math.sign(dx);
  const stepY = Math.sign(dy);
  let column = Math.floor(from.x);
  let row = Math.floor(from.y);
  let fraction = 0;
  const readsBlocks = hasBlocks(level);
  // Above and below the level only its side walls can stop the ray, so the empty rows there are skipped in one step.
  while (codeAt(level, column, row) !== Tile.solid) {
    if (readsBlocks) {
      const toBlock = fractionBeforeBlock(blocksInTile(level, column, row), from, dx, dy);
      if (toBlock < 1) return toBlock;
    }
    const isLeaving = stepY > 0 ? row >= level.height : row < 0;
    const nextRow = stepY > 0 ? Math.max(row + 1, 0) : Math.min(row - 1, level.height - 1);
    const atColumn = dx === 0 ? Infinity : (column + (stepX > 0 ? 1 : 0) - from.x) / dx;
    const atRow = dy === 0 || isLeaving ? Infinity : (nextRow + (stepY > 0 ? 0 : 1) - from.y) / dy;
    fraction = Math.min(atColumn, atRow);
    if (fraction >= 1) return 1;
    if (atColumn <= atRow) column += stepX;
    else row = nextRow;
  }
  return fraction;
}

function fractionBeforePlatform(level: Level, from: Point, to: Point): number {
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const near = platformsNear(level, left, Math.min(from.y, to.y), right, Math.max(from.y, to.y));
  const blocks = near.map((platform) => platform.blockAt(level.time ?? 0));
  return fractionBeforeBlock(blocks, from, to.x - from.x, to.y - from.y);
}

function fractionBeforeBlock(blocks: readonly Block[], { x, y }: Point, dx: number, dy: number): number {
  let fraction = 1;
  for (const block of blocks) if (!block.isOneWay) fraction = Math.min(fraction, fractionToBlock(block, x, y, dx, dy));
  return fraction;
}
