// Where a level's ladders are, and whether a body can climb one.

import { type Box, codeAt, type Level, Tile, terrainAt } from './level.js';
import { SKIN } from './rectangles.js';

export function hasLadders({ terrains = [] }: Level): boolean {
  return terrains.some(({ ladder }) => ladder);
}

/** A one-way tile that is right above a ladder counts as part of it, so that the ladder leads up onto that tile. */
export function isLadderAt(level: Level, column: number, row: number): boolean {
  const own = codeAt(level, column, row) === Tile.oneWay ? row + 1 : row;
  return terrainAt(level, column, own)?.ladder === true;
}

/** Whether the tile at a box's feet, or the one that its feet rest on, is a ladder. */
export function hasLadderUnderfoot(level: Level, { x, y }: Readonly<Box>): boolean {
  return isLadderAt(level, Math.floor(x), Math.floor(y + SKIN));
}

/** Whether a ladder is behind the middle of a box, at any height from its feet to its head. */
export function overlapsLadder(level: Level, { x, y, height }: Readonly<Box>): boolean {
  for (let row = Math.max(Math.floor(y - height + SKIN), 0); row < y - SKIN && row < level.height; row++)
    if (isLadderAt(level, Math.floor(x), row)) return true;
  return false;
}

/** Whether a box can hold on to a ladder where it is. */
export function reachesLadder(level: Level, box: Readonly<Box>): boolean {
  return overlapsLadder(level, box) || hasLadderUnderfoot(level, box);
}
