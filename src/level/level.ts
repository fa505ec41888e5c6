// What a level is, and how to read and change its tiles.

import { inArgument, type Plain, type Settings } from '../core/index.js';
import type { Note } from './notes.js';
import type { MovingPlatform } from './platforms.js';
import type { Terrain } from './terrain.js';

/** A position in tiles, with y running down. */
export interface Point {
  /** Tiles to the right of the level's left edge. */
  readonly x: number;
  /** Tiles below the level's top edge. */
  readonly y: number;
}

/** An upright box. Its position is the middle of its bottom edge. */
export interface Box {
  /** The x of the box's middle, in tiles. */
  x: number;
  /** The y of the box's bottom edge, in tiles. */
  y: number;
  /** In tiles. The box reaches half of this to each side of `x`. */
  readonly width: number;
  /** In tiles. The box reaches this far up from `y`. */
  readonly height: number;
}

/**
 * The numbers in a level's `tiles`, for code that builds a level or reads the whole grid. A one-way tile stops only
 * bodies that come down onto it.
 */
export const Tile = { empty: 0, solid: 1, oneWay: 2 } as const;
/** A tile's number: `Tile.empty`, `Tile.solid`, `Tile.oneWay`, or 3 and up for a terrain. */
export type Tile = number;

export const BUILT_IN_TILES = Object.keys(Tile);
export const FIRST_TERRAIN = BUILT_IN_TILES.length;

/** The places that a creature visits in turn while it has nothing else to do. */
export interface PatrolRoute {
  /** The places, in tiles. In a side view, a creature that walks goes to the floor below each. */
  readonly points: readonly Point[];
  /** Whether the last place is followed by the first. By default the creature goes back the way it came. */
  readonly loop?: boolean;
}

/** Something that a level places. A scene's cast says what each type becomes. */
export interface Spawn {
  /** The key that a scene's cast looks up. In a text level, this is the spawn's letter. */
  readonly type: string;
  /** The object's name in a map editor. A cast can match the name as well as the type. */
  readonly name?: string;
  /** The x of the middle of the spawn's feet, in tiles. */
  readonly x: number;
  /** The y of the spawn's feet, in tiles. */
  readonly y: number;
  /** In tiles. In a top-down scene, the actor is placed half of this height above `y`. Default 1. */
  readonly height?: number;
  /** The object's custom properties in a map editor. A property that names a tunable of the kind overrides it. */
  readonly properties?: Readonly<Record<string, Plain>>;
  /** Other names by which a cast can match the object: its tile's class, its tags, and what its properties call it. */
  readonly aliases?: readonly string[];
  /** The names of the object's layer and of the groups around it, innermost first. A cast can match these too. */
  readonly layers?: readonly string[];
  /** The route that the actor patrols. */
  readonly route?: PatrolRoute;
  /** How a reader came by the route: which `properties` it used, and what it had to guess, as a sentence for a note. */
  readonly routeSource?: { readonly properties: readonly string[]; readonly guess?: string };
  /** Whether the object is also one of the level's `platforms`. A scene that casts its type or name gets no such platform. */
  readonly isPlatform?: boolean;
  /** Values of tunables that apply to this spawn alone. */
  readonly set?: Settings;
  /** Where the spawn is in the level's file, such as `row 3, column 7`. Error messages use it. */
  readonly where?: string;
}

/** A grid of tiles. x runs right and y down from its top left, in tiles. */
export interface Level {
  /** The name that error messages give the level. */
  readonly name: string;
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** Each tile's `Tile` number, row after row from the top left. */
  readonly tiles: Uint8Array;
  /** Where the hero, creatures and props start. */
  readonly spawns: readonly Spawn[];
  /**
   * The actors that the option `place` has added to a level with `notes`. A `type` is `hero`, `enemy` or anything that
   * a cast knows. A `tile` is a column and a row, and without one the scene finds a free place.
   */
  readonly placements?: readonly { readonly type: string; readonly tile?: Point }[];
  /** The level's terrains. The first one is tile number 3. */
  readonly terrains?: readonly Terrain[];
  /** The level's moving platforms. */
  readonly platforms?: readonly MovingPlatform[];
  /** The seconds for which the platforms have been moving. A world keeps this up to date in its own level. Default 0. */
  time?: number;
  /**
   * The parts of an editor's map that foekit does not model. If a level has this list, a scene does not refuse unknown
   * spawns in it. The scene leaves them out, and reports them in the `notes` of its world's level.
   */
  readonly notes?: readonly Note[];
  /** `setTile` adds 1 to this, so that caches of paths can tell when the tiles have changed. */
  revision?: number;
}

/** Returns the number of the tile at a column and row. Beside the level it is solid, and above or below it is empty. */
export function codeAt(level: Level, column: number, row: number): Tile {
  if (column < 0 || column >= level.width) return Tile.solid;
  return row < 0 || row >= level.height ? Tile.empty : level.tiles[row * level.width + column];
}

/** Returns the terrain of the tile at a column and row, if that tile is a terrain. */
export function terrainAt(level: Level, column: number, row: number): Terrain | undefined {
  const tile = codeAt(level, column, row);
  return tile < FIRST_TERRAIN ? undefined : level.terrains?.[tile - FIRST_TERRAIN];
}

/** Returns the centres of all tiles of one name, in reading order. Use it with a terrain to find marked places. */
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
  return [...BUILT_IN_TILES, ...terrains.map(({ name }) => name)];
}

/** Whether two levels have tiles of the same names in the same places, whatever numbers and letters those tiles have. */
export function haveSameTiles(a: Level, b: Level): boolean {
  const [namesOfA, namesOfB] = [tileNames(a), tileNames(b)];
  const isSameSize = a.width === b.width && a.height === b.height;
  return isSameSize && a.tiles.every((tile, i) => namesOfA[tile] === namesOfB[b.tiles[i]]);
}

/** Changes a tile to `empty`, `solid`, `oneWay` or a terrain. For a world's level, use the world's own `setTile`. */
export function setTile(level: Level, column: number, row: number, tile: string): void {
  const code = checkedTile(level, column, row, tile);
  level.tiles[row * level.width + column] = code;
  level.revision = (level.revision ?? 0) + 1;
}

/** Checks the arguments of a `setTile`, and returns the number of the tile that they name. */
export function checkedTile(level: Level, column: number, row: number, tile: string): Tile {
  const place = `${level.name} › setTile`;
  inArgument.number(column, `${place} › column`, { min: 0, max: level.width - 1, integer: true });
  inArgument.number(row, `${place} › row`, { min: 0, max: level.height - 1, integer: true });
  const names = tileNames(level);
  return names.indexOf(inArgument.oneOf(tile, place, names));
}

const changingTiles = new WeakSet<Uint8Array>();

/** Notes that a world writes its changes into an array of tiles, so that no world may be built on that array. */
export function markAsChanging(tiles: Uint8Array): void {
  changingTiles.add(tiles);
}

/** Returns a level, or a copy of it if a world may yet change its tiles. */
export function withLastingTiles(level: Level): Level {
  return changingTiles.has(level.tiles) ? { ...level, tiles: level.tiles.slice() } : level;
}

/** Describes where a spawn is, for an error message. */
export function placeOfSpawn(level: Level, { where, x, y }: Spawn): string {
  return `${level.name}, ${where ?? `x ${x}, y ${y}`}`;
}

/** Whether a body can stand on top of a tile in a side view. */
export function isGround(tile: Tile): boolean {
  return tile === Tile.solid || tile === Tile.oneWay;
}

/** In a side view: whether a body that is `tiles` tall fits in a column, with its feet at the top of a row. */
function hasHeadroom(level: Level, column: number, row: number, tiles: number): boolean {
  for (let above = 1; above <= tiles; above++) if (codeAt(level, column, row - above) === Tile.solid) return false;
  return true;
}

/** In a side view: whether a body that is `tiles` tall can stand on top of a tile. */
export function isStandable(level: Level, column: number, row: number, tiles: number): boolean {
  return isGround(codeAt(level, column, row)) && hasHeadroom(level, column, row, tiles);
}
