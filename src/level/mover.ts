// Moves upright boxes through a level's tiles and blocks, and out of its walls, and tests what they touch.

import { hypot, inArgument } from '../core/index.js';
import { bottomBetween, overlapsAlongX, overlapsAlongY, sidesBetween, topBetween } from './blocks.js';
import { type Box, type Level, type Point, Tile } from './level.js';
import { blocksNear, hasBlocks, hasSlopes, solidBlockIn } from './level-blocks.js';
import { SKIN } from './rectangles.js';
import { followFloor, MAX_STEP_HEIGHT } from './walking.js';

/** The bit flags that `moveBox` returns, one for each side on which a box can be stopped. */
export const Blocked = { left: 1, right: 2, up: 4, down: 8 } as const;

/** A diagonal move is made in small steps along each axis in turn. It strays at most this far from its line. */
const MAX_SUBSTEP = 0.25;
export const BLOCKED_ALL_ROUND = Blocked.left | Blocked.right | Blocked.up | Blocked.down;

/**
 * Moves a box through a level, and returns the `Blocked` flags of the sides on which it was stopped. The box never
 * passes through a wall, at any speed. It slides along the walls that it meets, unless `stick` is set. A box that
 * stands on the floor and does not rise follows the slopes in that floor.
 *
 * A box that starts in a wall is first moved to the nearest free place. If the level has no such place, the box stays
 * where it is, and is blocked on every side. With `stick`, the box counts as a shot: it stops at the near face of the
 * wall that it starts in, or stays where it is if it is buried deeper than that.
 */
export function moveBox(level: Level, box: Box, dx: number, dy: number, stick = false): number {
  if (!Number.isFinite(dx + dy + box.x + box.y))
    inArgument.wrong(dx + dy + box.x + box.y, 'moveBox', 'a finite position and move');
  if (stick) return moveShot(level, box, dx, dy);
  if (isInWall(level, box)) {
    const place = nearestFreePlace(level, box);
    if (!place) return BLOCKED_ALL_ROUND;
    box.x = place.x;
    box.y = place.y;
  }
  const isOnSlopes = dy >= 0 && hasSlopes(level) && groundUnder(level, box) !== Tile.empty;
  return isOnSlopes ? walkBox(level, box, dx) | sweepBox(level, box, 0, dy) : sweepBox(level, box, dx, dy);
}

/** Moves a box sideways, over the slopes and the small steps in its floor. The box must not start in a wall. */
export function walkBox(level: Level, box: Box, dx: number): number {
  if (dx === 0) return 0;
  if (!hasBlocks(level)) return sweepTilesX(level, box, dx);
  const { x, y, width, height } = box;
  const reach = width / 2 + Math.abs(dx);
  if (blocksNear(level, x - reach, y - height, x + reach, y + MAX_STEP_HEIGHT).length === 0)
    return sweepTilesX(level, box, dx);
  const rest = followFloor(level, box, dx);
  return rest === 0 ? 0 : sweepX(level, box, rest);
}

function moveShot(level: Level, box: Box, dx: number, dy: number): number {
  const { x, y } = box;
  const blocked = sweepBox(level, box, dx, dy, true);
  if (blocked !== 0 && isInWall(level, box)) {
    box.x = x;
    box.y = y;
  }
  return blocked;
}

/** Does the work of `moveBox`, for a caller that knows that the box is not in a wall and that the move is finite. */
export function sweepBox(level: Level, box: Box, dx: number, dy: number, stick = false): number {
  if (dy === 0) return dx === 0 ? 0 : sweepX(level, box, dx);
  return dx === 0 ? sweepY(level, box, dy) : sweepDiagonally(level, box, dx, dy, stick);
}

function sweepDiagonally(level: Level, box: Box, dx: number, dy: number, stick: boolean): number {
  const substeps = Math.max(1, Math.ceil(Math.min(Math.abs(dx), Math.abs(dy)) / MAX_SUBSTEP));
  const stepX = dx / substeps;
  const stepY = dy / substeps;
  let blocked = 0;
  for (let remaining = substeps; remaining > 0; remaining--) {
    const blockedX = stepX === 0 ? 0 : sweepX(level, box, stepX);
    if (blockedX && stick) return blockedX;
    const blockedY = stepY === 0 ? 0 : sweepY(level, box, stepY);
    blocked = blockedX | blockedY;
    if (blocked === 0) continue;
    if (stick || remaining === 1 || (blockedX && blockedY)) break;
    const rest = remaining - 1;
    return blocked | (blockedX ? sweepY(level, box, stepY * rest) : sweepX(level, box, stepX * rest));
  }
  return blocked;
}

/** Returns what a box stands on: solid if anything under it is solid, otherwise one-way, otherwise empty. */
export function groundUnder(level: Level, box: Box): Tile {
  const tile = tileUnder(level, box);
  return tile === Tile.solid || !hasBlocks(level) ? tile : blockUnder(level, box) || tile;
}

function blockUnder(level: Level, { x, y, width }: Box): Tile {
  const left = x - width / 2;
  const right = x + width / 2;
  let ground: Tile = Tile.empty;
  for (const block of blocksNear(level, left, y - SKIN, right, y + SKIN)) {
    if (Math.abs(topBetween(block, left, right) - y) > SKIN || !overlapsAlongX(block, left, right)) continue;
    if (!block.isOneWay) return Tile.solid;
    ground = Tile.oneWay;
  }
  return ground;
}

function tileUnder(level: Level, { x, y, width }: Box): Tile {
  const row = Math.round(y);
  if (Math.abs(y - row) > SKIN) return Tile.empty;
  return mostSolidTileIn(level, Math.floor(x - width / 2 + SKIN), Math.ceil(x + width / 2 - SKIN) - 1, row, row);
}

/** Whether a box overlaps a solid tile, a solid block, or a side of the level. */
export function isInWall(level: Level, { x, y, width, height }: Box): boolean {
  // Every creature is tested on every tick, so this does not call `mostSolidTileIn`, and rounds only by `| 0`.
  const left = x - width / 2 + SKIN;
  const right = x + width / 2 - SKIN;
  const { tiles, width: columns, height: rows } = level;
  if (left < 0 || right > columns) return true;
  const top = y - height + SKIN;
  if (top >= rows) return false;
  for (let row = top > 0 ? top | 0 : 0; row < y - SKIN && row < rows; row++)
    for (let column = left | 0; column < right; column++) if (tiles[row * columns + column] === Tile.solid) return true;
  return hasBlocks(level) && solidBlockIn(level, x - width / 2, y - height, x + width / 2, y) !== undefined;
}

/** From above, a level's top and bottom are walls too. This tests whether a box reaches past either of them. */
export function isPastTopOrBottom(level: Level, { y, height }: Box): boolean {
  return y - height < -SKIN || y > level.height + SKIN;
}

/** For each level, the searches that have failed. Without this, a buried body would search the whole level on every tick. */
const failedSearches = new WeakMap<Level, { readonly revision: number | undefined; readonly keys: Set<string> }>();

/**
 * Returns the nearest position at which a box is in no wall, or undefined if the level has no room for the box. The box is
 * never put onto the level's roof or under its floor, although those are open in a side view.
 *
 * @param isClosed Whether the level's top and bottom are walls, as they are from above.
 */
export function nearestFreePlace(level: Level, box: Box, isClosed = false): Point | undefined {
  const { width, height } = box;
  if (width > level.width || (isClosed && height > level.height)) return undefined;
  const highest = isClosed ? height : 1;
  const x = Math.min(Math.max(box.x, width / 2), level.width - width / 2);
  const y = isClosed ? Math.min(Math.max(box.y, highest), level.height) : box.y;

  let nearest: Point | undefined;
  let distance = Infinity;
  const searchAlong = (bottom: number): void => {
    for (const side of [-1, 1]) {
      const freeX = firstFreeX(level, { x, y: bottom, width, height }, side, distance);
      if (freeX === undefined || hypot(freeX - x, bottom - y) >= distance) continue;
      nearest = { x: freeX, y: bottom };
      distance = hypot(freeX - x, bottom - y);
    }
  };
  searchAlong(y);
  const [key, failed] = [`${width} ${height} ${isClosed}`, failedSearches.get(level)];
  const failedKeys = failed && failed.revision === level.revision ? failed.keys : new Set<string>();
  if (failedKeys.has(key)) return nearest;

  // A place that is higher up has the box's bottom on the edge of a row, and one that is lower down has its top there.
  let floor = Math.min(Math.ceil(y) - 1, level.height);
  let ceiling = Math.max(Math.floor(y - height) + 1, 1);
  for (; ; floor--, ceiling++) {
    const mayGoUp = floor >= highest && y - floor < distance;
    if (mayGoUp) searchAlong(floor);
    const mayGoDown = ceiling + height <= level.height && ceiling + height - y < distance;
    if (mayGoDown) searchAlong(ceiling + height);
    if (!mayGoUp && !mayGoDown) break;
  }
  for (const bottom of bottomsAgainstBlocks(level, { x, y, width, height }, distance)) {
    const isInside = bottom > y ? bottom <= level.height : bottom > 0 && (!isClosed || bottom >= height);
    if (isInside && Math.abs(bottom - y) < distance) searchAlong(bottom);
  }
  if (!nearest) failedSearches.set(level, { revision: level.revision, keys: failedKeys.add(key) });
  return nearest;
}

/** Returns each y at which a box would rest on a block within `reach` of it, or hang under one. The nearest comes first. */
function bottomsAgainstBlocks(level: Level, { x, y, width, height }: Box, reach: number): number[] {
  const [left, right] = [x - width / 2, x + width / 2];
  const solids = blocksNear(level, left - reach, y - height - reach, right + reach, y + reach).filter(
    ({ isOneWay }) => !isOneWay,
  );
  const bottoms = new Set(
    solids.flatMap((block) => [topBetween(block, left, right), bottomBetween(block, left, right) + height]),
  );
  return [...bottoms].sort((a, b) => Math.abs(a - y) - Math.abs(b - y));
}

/** Returns the first x at which a box is in no wall, going from its own x to one side for at most `limit` tiles. */
function firstFreeX(level: Level, box: Box, side: number, limit: number): number | undefined {
  const half = box.width / 2;
  let x = firstXClearOfTiles(level, box, side, limit);
  while (x !== undefined) {
    const block = solidBlockIn(level, x - half, box.y - box.height, x + half, box.y);
    if (!block) return x;
    const { left, right } = sidesBetween(block, box.y - box.height, box.y);
    const past = side > 0 ? right + half : left - half;
    const rest = limit - Math.abs(past - box.x);
    x = rest < 0 ? undefined : firstXClearOfTiles(level, { ...box, x: past }, side, rest);
  }
  return undefined;
}

function firstXClearOfTiles(
  level: Level,
  { x, y, width, height }: Box,
  side: number,
  limit: number,
): number | undefined {
  const half = width / 2;
  const [top, bottom] = [Math.floor(y - height + SKIN), Math.ceil(y - SKIN) - 1];
  let freeX = x;
  let column = side > 0 ? Math.floor(x - half + SKIN) : Math.ceil(x + half - SKIN) - 1;
  for (; side > 0 ? column < freeX + half - SKIN : column + 1 > freeX - half + SKIN; column += side) {
    if (mostSolidTileIn(level, column, column, top, bottom) !== Tile.solid) continue;
    freeX = side > 0 ? column + 1 + half : column - half;
    if (column < 0 || column >= level.width || Math.abs(freeX - x) > limit) return undefined;
  }
  return freeX;
}

/** Returns solid if any tile in a range is solid, otherwise one-way, otherwise empty. All four bounds are inclusive. */
export function mostSolidTileIn(level: Level, left: number, right: number, top: number, bottom: number): Tile {
  if (left < 0 || right >= level.width) return Tile.solid;
  let mostSolid: Tile = Tile.empty;
  const { tiles, width, height } = level;
  if (top >= height || bottom < 0) return mostSolid;
  // The bounds are known to be inside the level here, so `| 0` can safely make the loop counters integers.
  const lastRow = Math.min(bottom, height - 1) | 0;
  for (let row = Math.max(top, 0) | 0; row <= lastRow; row++) {
    for (let column = left | 0; column <= right; column++) {
      const tile = tiles[row * width + column];
      if (tile === Tile.solid) return tile;
      if (tile === Tile.oneWay) mostSolid = tile;
    }
  }
  return mostSolid;
}

// Sweeps start at the box's middle rather than its edge, so that a shot which starts partly inside a wall stops at the
// wall's near face. A box is first swept through the tiles, and then taken back to the first block that it has passed.

function sweepX(level: Level, box: Box, dx: number): number {
  if (!hasBlocks(level)) return sweepTilesX(level, box, dx);
  const middle = box.x;
  let blocked = sweepTilesX(level, box, dx);
  const half = box.width / 2;
  const top = box.y - box.height;
  for (const block of blocksNear(level, Math.min(middle, box.x - half), top, Math.max(middle, box.x + half), box.y)) {
    if (block.isOneWay || !overlapsAlongY(block, top, box.y)) continue;
    const { left, right } = sidesBetween(block, top, box.y);
    if (dx > 0 && right > middle && left - half < box.x) {
      box.x = left - half;
      blocked = Blocked.right;
    } else if (dx < 0 && left < middle && right + half > box.x) {
      box.x = right + half;
      blocked = Blocked.left;
    }
  }
  return blocked;
}

function sweepY(level: Level, box: Box, dy: number): number {
  if (!hasBlocks(level)) return sweepTilesY(level, box, dy);
  const { y: feet, height } = box;
  const middle = feet - height / 2;
  let blocked = sweepTilesY(level, box, dy);
  const left = box.x - box.width / 2;
  const right = box.x + box.width / 2;
  for (const block of blocksNear(level, left, Math.min(middle, box.y - height), right, Math.max(middle, box.y))) {
    if (!overlapsAlongX(block, left, right)) continue;
    const top = topBetween(block, left, right);
    const bottom = bottomBetween(block, left, right);
    if (dy > 0 && (block.isOneWay ? top >= feet - SKIN : bottom > middle) && top < box.y) {
      box.y = top;
      blocked = Blocked.down;
    } else if (dy < 0 && !block.isOneWay && top < middle && bottom + height > box.y) {
      box.y = bottom + height;
      blocked = Blocked.up;
    }
  }
  return blocked;
}

function sweepTilesX(level: Level, box: Box, dx: number): number {
  const half = box.width / 2;
  const top = Math.floor(box.y - box.height + SKIN);
  const bottom = Math.ceil(box.y - SKIN) - 1;
  if (dx > 0) {
    for (let column = Math.floor(box.x); column < box.x + half + dx; column++) {
      if (mostSolidTileIn(level, column, column, top, bottom) !== Tile.solid) continue;
      box.x = column - half;
      return Blocked.right;
    }
  } else {
    for (let column = Math.ceil(box.x) - 1; column + 1 > box.x - half + dx; column--) {
      if (mostSolidTileIn(level, column, column, top, bottom) !== Tile.solid) continue;
      box.x = column + 1 + half;
      return Blocked.left;
    }
  }
  box.x += dx;
  return 0;
}

function sweepTilesY(level: Level, box: Box, dy: number): number {
  const left = Math.floor(box.x - box.width / 2 + SKIN);
  const right = Math.ceil(box.x + box.width / 2 - SKIN) - 1;
  const middle = box.y - box.height / 2;
  if (dy > 0) {
    for (let row = Math.max(Math.floor(middle), 0); row < box.y + dy && row < level.height; row++) {
      const tile = mostSolidTileIn(level, left, right, row, row);
      if (tile === Tile.empty || (tile === Tile.oneWay && row < box.y - SKIN)) continue;
      box.y = row;
      return Blocked.down;
    }
  } else {
    const first = Math.min(Math.ceil(middle), level.height) - 1;
    for (let row = first; row + 1 > box.y - box.height + dy && row >= 0; row--) {
      if (mostSolidTileIn(level, left, right, row, row) !== Tile.solid) continue;
      box.y = row + 1 + box.height;
      return Blocked.up;
    }
  }
  box.y += dy;
  return 0;
}
