// Loads Tiled tilesets, and works out each tile's size, anchor and collision shape.

import { isRecord, refuse } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { type Dimensions, PLAIN_TILE, type TileFacts } from '../draft.js';
import { type MapFiles, oncePerFile, type SourceFile } from '../files.js';
import { validate } from '../schema.js';
import { parseJsonFile, parseXmlFile, syntaxOf } from '../syntax.js';
import { type TiledTile, type TiledTileset, tilesetSchema } from './schema.js';
import { collisionShapesOf } from './shapes.js';
import { fromXml } from './xml.js';

/** A tile, with the measurements that an object which shows the tile needs. */
export interface TilesetTile extends TileFacts {
  readonly size: Dimensions;
  /** The point of the tile that lies on an object's position, from 0, 0 at the top left to 1, 1 at the bottom right. */
  readonly anchor: Point;
  /** How far the tileset moves the tile's picture, in pixels. */
  readonly shift: Point;
  /** Whether the tile is drawn within a single cell of this size, when it is in a tile layer. */
  readonly fits: (cell: Dimensions) => boolean;
}

export interface Tileset {
  readonly propertyNames: readonly string[];
  readonly tiles: ReadonlyMap<number, TilesetTile>;
  /** Stands for every tile that the tileset does not describe. */
  readonly plain: TilesetTile;
}

export type LoadTileset = (from: SourceFile, given: TiledTileset) => Promise<Tileset>;

const NO_TILE: TilesetTile = {
  ...PLAIN_TILE,
  size: { width: 0, height: 0 },
  anchor: { x: 0, y: 1 },
  shift: { x: 0, y: 0 },
  fits: () => true,
};

/** Parses the file of a tileset or a template, in XML or JSON, and checks that it is of that type. */
export function dataIn({ text, file, via }: SourceFile, type: 'tileset' | 'template'): unknown {
  const data = syntaxOf(text, file) === 'xml' ? fromXml(parseXmlFile(text, file)) : parseJsonFile(text, file);
  const isRight =
    isRecord(data) && (typeof data.type === 'string' ? data.type.toLowerCase() === type : 'tilewidth' in data);
  return isRight ? data : refuse('level', file, `${via.at(-1)} takes it for a Tiled ${type}, but it is not one.`);
}

export function tilesetLoader(files: MapFiles): LoadTileset {
  const external = oncePerFile(async (from, reference): Promise<Tileset> => {
    const source = await files.follow(from, reference, 'tileset');
    return load(source, validate(tilesetSchema, dataIn(source, 'tileset'), source.file));
  });
  const load: LoadTileset = async (from, given) => (given.source ? external(from, given.source) : tilesetOf(given));
  return load;
}

/** Returns a function that finds a tile by its gid, given each tileset's first gid. */
export function tileFinder(tilesets: readonly (readonly [first: number, Tileset])[]): (gid: number) => TilesetTile {
  const sorted = tilesets.toSorted(([a], [b]) => a - b);
  return (gid) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle][0] <= gid) low = middle + 1;
      else high = middle;
    }
    const [first, tileset] = sorted[low - 1] ?? [0];
    return tileset?.tiles.get(gid - first) ?? tileset?.plain ?? NO_TILE;
  };
}

function tilesetOf(tileset: TiledTileset): Tileset {
  const { tilewidth, tileheight, tileoffset: shift, objectalignment: alignment, tiles, properties } = tileset;
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  const isAligned = alignment !== '' && alignment !== 'unspecified';
  const { x, y } = isAligned ? { x: along('left', 'right'), y: along('top', 'bottom') } : NO_TILE.anchor;
  const sized = (width: number, height: number): Pick<TilesetTile, 'size' | 'anchor' | 'fits' | 'shift'> => ({
    size: { width, height },
    shift,
    // The offset is stretched with an object's picture, so it is kept as a fraction of the tile, like the anchor.
    anchor: { x: x - (width && shift.x / width), y: y - (height && shift.y / height) },
    fits: (cell) =>
      shift.x === 0 &&
      shift.y === 0 &&
      (tileset.tilerendersize === 'grid' || (width <= cell.width && height <= cell.height)),
  });
  const described = (tile: TiledTile): [number, TilesetTile] => {
    // A tile's own size is that of the part of its image that it shows.
    const geometry = sized(tile.width ?? tile.imagewidth ?? tilewidth, tile.height ?? tile.imageheight ?? tileheight);
    const shapes = collisionShapesOf(tile.objectgroup?.objects ?? [], geometry.size);
    return [tile.id, { type: tile.type || tile.class, properties: tile.properties, ...shapes, ...geometry }];
  };
  return {
    propertyNames: Object.keys(properties),
    tiles: new Map(tiles.map(described)),
    plain: { ...PLAIN_TILE, ...sized(tilewidth, tileheight) },
  };
}
