import { inArgument, type Plain, type Settings } from '../core/index.js';
import type { Note } from './notes.js';

/** A position in tiles, with y running down. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The numbers in a level's `tiles`, for code that builds a level or reads it whole. A one-way tile only stops what comes down onto it. */
export const Tile = { empty: 0, solid: 1, oneWay: 2 } as const;
/** One of those, or a number from 3 up for each of a level's terrains, which are all open ground. */
export type Tile = number;

export const BUILT_IN = Object.keys(Tile);
export const FIRST_TERRAIN = BUILT_IN.length;

/** A kind of open ground, such as water, and its letter in a text level. */
export interface Terrain {
  readonly letter: string;
  readonly name: string;
}

/** Something that a level places. A scene's cast says what each type becomes. */
export interface Spawn {
  /** In a text level, its letter. */
  readonly type: string;
  /** An editor's object can be cast by its name too. */
  readonly name?: string;
  /** The middle of its feet. */
  readonly x: number;
  readonly y: number;
  /** From above, it is placed half of this over its feet. Default 1. */
  readonly height?: number;
  /** What an editor's object says of itself. Those that are tunables of its kind override them. */
  readonly properties?: Readonly<Record<string, Plain>>;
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
  /** Row after row, as the numbers of `Tile`. */
  readonly tiles: Uint8Array;
  readonly spawns: readonly Spawn[];
  /** What the tiles from 3 up are. */
  readonly terrains?: readonly Terrain[];
  /**
   * What foekit does not model of a level from an editor. A scene refuses nothing in a level that has this list: it
   * leaves out what it does not know, and says so in the `notes` of its world's level.
   */
  readonly notes?: readonly Note[];
  /** `setTile` counts here, so that what was worked out from the tiles knows when it is stale. */
  revision?: number;
}

/** A tile as its number in `tiles`. */
export function codeAt(level: Level, column: number, row: number): Tile {
  if (column < 0 || column >= level.width) return Tile.solid;
  return row < 0 || row >= level.height ? Tile.empty : level.tiles[row * level.width + column];
}

/**
 * What is at a position, or at a column and row: `empty`, `solid`, `oneWay` or the name of a terrain. Beyond its sides
 * a level is solid, at any height. Above and below it is empty.
 */
export function tileAt(level: Level, x: number, y: number): string {
  if (!Number.isFinite(x + y)) inArgument.wrong(Number.isFinite(x) ? y : x, 'tileAt', 'an x and a y');
  const tile = codeAt(level, Math.floor(x), Math.floor(y));
  return BUILT_IN[tile] ?? level.terrains?.[tile - FIRST_TERRAIN]?.name ?? 'empty';
}

/** The middles of all the tiles of one name, in reading order. With a terrain, this finds the places that a level marks. */
export function findTiles(level: Level, tile: string): Point[] {
  const { width, tiles } = level;
  const names = tileNames(level);
  inArgument.oneOf(tile, `${level.name} › findTiles`, names);
  const found: Point[] = [];
  for (let i = 0; i < tiles.length; i++)
    if (names[tiles[i]] === tile) found.push({ x: (i % width) + 0.5, y: Math.floor(i / width) + 0.5 });
  return found;
}

/** The names of a level's tiles, by number. */
export function tileNames({ terrains = [] }: Level): string[] {
  return [...BUILT_IN, ...terrains.map(({ name }) => name)];
}

/** Changes a tile to `empty`, `solid`, `oneWay` or a terrain. For a world's level, use the world's own `setTile`. */
export function setTile(level: Level, column: number, row: number, tile: string): void {
  const place = `${level.name} › setTile`;
  inArgument.number(column, `${place} › column`, { min: 0, max: level.width - 1, integer: true });
  inArgument.number(row, `${place} › row`, { min: 0, max: level.height - 1, integer: true });
  const names = tileNames(level);
  level.tiles[row * level.width + column] = names.indexOf(inArgument.oneOf(tile, place, names));
  level.revision = (level.revision ?? 0) + 1;
}

/** Where a spawn is, for an error. */
export function placeOfSpawn(level: Level, { where, x, y }: Spawn): string {
  return `${level.name}, ${where ?? `x ${x}, y ${y}`}`;
}

export function isGround(tile: Tile): boolean {
  return tile === Tile.solid || tile === Tile.oneWay;
}

/** The y of the first thing to stand on at or below a point, or of the level's bottom. */
export function floorBelow(level: Level, x: number, y: number): number {
  const column = Math.min(Math.max(Math.floor(x), 0), level.width - 1);
  let row = Math.max(Math.ceil(y), 0);
  while (row < level.height && !isGround(codeAt(level, column, row))) row++;
  return Math.min(row, level.height);
}

/** The x of the first wall's face to one side of a point: -1 for left, 1 for right. */
export function wallBeside(level: Level, x: number, y: number, side: -1 | 1): number {
  const row = Math.floor(y);
  let column = Math.floor(x);
  while (column >= 0 && column < level.width && codeAt(level, column, row) !== Tile.solid) column += side;
  return side > 0 ? column : column + 1;
}
