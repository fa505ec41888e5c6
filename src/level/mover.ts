import { inArgument } from '../core/index.js';
import { type Level, Tile } from './level.js';

/** An upright box. Its position is the middle of its bottom edge. */
export interface Box {
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
}

/** The sides on which a box was stopped: the bits of what `moveBox` returns. */
export const Blocked = { left: 1, right: 2, up: 4, down: 8 } as const;

/** Boxes that touch, give or take rounding, do not overlap. */
const SKIN = 1e-9;
/** How far a slanted move may stray from its straight line. */
const LONGEST_STAIR = 0.25;

/**
 * Moves a box through a level, and returns the sides on which it was blocked. It passes through nothing at any speed.
 * It slides along what it meets, unless `stick` is set.
 */
export function moveBox(level: Level, box: Box, dx: number, dy: number, stick = false): number {
  if (!Number.isFinite(dx + dy + box.x + box.y))
    inArgument.wrong(dx + dy + box.x + box.y, 'moveBox', 'a finite position and move');
  if (dy === 0) return dx === 0 ? 0 : sweepX(level, box, dx);
  return dx === 0 ? sweepY(level, box, dy) : sweepAslant(level, box, dx, dy, stick);
}

function sweepAslant(level: Level, box: Box, dx: number, dy: number, stick: boolean): number {
  const stairs = Math.max(1, Math.ceil(Math.min(Math.abs(dx), Math.abs(dy)) / LONGEST_STAIR));
  const stairX = dx / stairs;
  const stairY = dy / stairs;
  let blocked = 0;
  for (let left = stairs; left > 0; left--) {
    const inX = stairX === 0 ? 0 : sweepX(level, box, stairX);
    if (inX && stick) return inX;
    const inY = stairY === 0 ? 0 : sweepY(level, box, stairY);
    blocked = inX | inY;
    if (blocked === 0) continue;
    if (stick || left === 1 || (inX && inY)) break;
    return blocked | (inX ? sweepY(level, box, stairY * (left - 1)) : sweepX(level, box, stairX * (left - 1)));
  }
  return blocked;
}

/** What a box stands on: solid if any of it is, else one-way, else empty. */
export function groundUnder(level: Level, { x, y, width }: Box): Tile {
  const row = Math.round(y);
  if (Math.abs(y - row) > SKIN) return Tile.empty;
  return mostSolidTileIn(level, Math.floor(x - width / 2 + SKIN), Math.ceil(x + width / 2 - SKIN) - 1, row, row);
}

/** Whether a box overlaps a solid tile, or a side of the level. */
export function isInWall(level: Level, { x, y, width, height }: Box): boolean {
  const left = Math.floor(x - width / 2 + SKIN);
  const right = Math.ceil(x + width / 2 - SKIN) - 1;
  return mostSolidTileIn(level, left, right, Math.floor(y - height + SKIN), Math.ceil(y - SKIN) - 1) === Tile.solid;
}

/** The firmest tile in some columns and rows, with both ends included. */
export function mostSolidTileIn(level: Level, left: number, right: number, top: number, bottom: number): Tile {
  if (left < 0 || right >= level.width) return Tile.solid;
  let firmest: Tile = Tile.empty;
  const { tiles, width, height } = level;
  if (top >= height || bottom < 0) return firmest;
  // Now that they are known to be in the level, they can be integers.
  const lastRow = Math.min(bottom, height - 1) | 0;
  for (let row = Math.max(top, 0) | 0; row <= lastRow; row++) {
    for (let column = left | 0; column <= right; column++) {
      const tile = tiles[row * width + column];
      if (tile === Tile.solid) return tile;
      if (tile === Tile.oneWay) firmest = tile;
    }
  }
  return firmest;
}

// Sweeps start at the box's middle, not its edge, so that a shot made partly inside a wall stops at the near face.

function sweepX(level: Level, box: Box, dx: number): number {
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

function sweepY(level: Level, box: Box, dy: number): number {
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
    for (
      let row = Math.min(Math.ceil(middle), level.height) - 1;
      row + 1 > box.y - box.height + dy && row >= 0;
      row--
    ) {
      if (mostSolidTileIn(level, left, right, row, row) !== Tile.solid) continue;
      box.y = row + 1 + box.height;
      return Blocked.up;
    }
  }
  box.y += dy;
  return 0;
}
