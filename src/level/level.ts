import type { Settings } from '../core/index.js';

/** What a tile can be. A one-way tile only stops what comes down onto it. */
export const Tile = { empty: 0, solid: 1, oneWay: 2 } as const;
export type Tile = (typeof Tile)[keyof typeof Tile];

/** Something that a level places. A scene's cast says what each type becomes. */
export interface Spawn {
  /** In a text level, its letter. */
  readonly type: string;
  /** The middle of its feet. */
  readonly x: number;
  readonly y: number;
  /** Tunables for this one alone. */
  readonly set?: Settings;
  /** Where the level has it, for errors. */
  readonly where?: string;
}

/** A grid of tiles. x runs right and y down from its top left, in tiles. */
export interface Level {
  /** Errors call it this. */
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** Row after row. */
  readonly tiles: Uint8Array;
  readonly spawns: readonly Spawn[];
}

/** Beyond its sides a level is solid, at any height. Above and below it is empty. */
export function tileAt(level: Level, column: number, row: number): Tile {
  if (column < 0 || column >= level.width) return Tile.solid;
  return row < 0 || row >= level.height ? Tile.empty : (level.tiles[row * level.width + column] as Tile);
}

/** The y of the first thing to stand on at or below a point, or of the level's bottom. */
export function floorBelow(level: Level, x: number, y: number): number {
  const column = Math.min(Math.max(Math.floor(x), 0), level.width - 1);
  let row = Math.max(Math.ceil(y), 0);
  while (row < level.height && tileAt(level, column, row) === Tile.empty) row++;
  return Math.min(row, level.height);
}

/** The x of the first wall's face to one side of a point: -1 for left, 1 for right. */
export function wallBeside(level: Level, x: number, y: number, side: -1 | 1): number {
  const row = Math.floor(y);
  let column = Math.floor(x);
  while (column >= 0 && column < level.width && tileAt(level, column, row) !== Tile.solid) column += side;
  return side > 0 ? column : column + 1;
}
