import { codeAt, isGround, type Level, Tile } from './level.js';

/** In side view: whether a body of so many tiles fits in a column, with its feet at the top of a row. */
export function hasHeadroom(level: Level, column: number, row: number, tiles: number): boolean {
  for (let above = 1; above <= tiles; above++) if (codeAt(level, column, row - above) === Tile.solid) return false;
  return true;
}

/** Whether it can also stand there. */
export function isStandable(level: Level, column: number, row: number, tiles: number): boolean {
  return isGround(codeAt(level, column, row)) && hasHeadroom(level, column, row, tiles);
}
