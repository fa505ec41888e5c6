import { isRecord, refuse } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { PLAIN_TILE, type Size, type TileFacts } from '../draft.js';
import { type Files, oncePerFile, type Source } from '../files.js';
import { parsed } from '../schema.js';
import { jsonIn, syntaxOf, xmlIn } from '../syntax.js';
import { type TiledObject, type TiledTile, type TiledTileset, tilesetSchema } from './schema.js';
import { fromXml } from './xml.js';

/** A tile, with what an object that shows it needs. */
export interface SetTile extends TileFacts {
  readonly size: Size;
  /** The point of it that an object's position is, from 0, 0 at its top left to 1, 1. */
  readonly anchor: Point;
  /** Whether, in a tile layer, it is drawn on a cell of this size and no other. */
  readonly fits: (cell: Size) => boolean;
}

export interface Tileset {
  readonly propertyNames: readonly string[];
  readonly tiles: ReadonlyMap<number, SetTile>;
  /** Any tile of which it says nothing. */
  readonly plain: SetTile;
}

export type LoadTileset = (from: Source, given: TiledTileset) => Promise<Tileset>;

const NO_TILE: SetTile = { ...PLAIN_TILE, size: { width: 0, height: 0 }, anchor: { x: 0, y: 1 }, fits: () => true };
/** Shapes are drawn by hand, and miss a tile's edge by up to this share of it. */
const SLACK = 0.07;

/** A tileset's or a template's file, in XML or JSON. */
export function dataIn({ text, file, via }: Source, type: 'tileset' | 'template'): unknown {
  const data = syntaxOf(text, file) === 'xml' ? fromXml(xmlIn(text, file)) : jsonIn(text, file);
  const isRight =
    isRecord(data) && (typeof data.type === 'string' ? data.type.toLowerCase() === type : 'tilewidth' in data);
  return isRight ? data : refuse('level', file, `${via.at(-1)} takes it for a Tiled ${type}, but it is not one.`);
}

export function tilesetLoader(files: Files): LoadTileset {
  const external = oncePerFile(async (from, reference): Promise<Tileset> => {
    const source = await files.follow(from, reference, 'tileset');
    return load(source, parsed(tilesetSchema, dataIn(source, 'tileset'), source.file));
  });
  const load: LoadTileset = async (from, given) => (given.source ? external(from, given.source) : tilesetOf(given));
  return load;
}

/** Finds a tile among tilesets by their first gids. */
export function tileFinder(tilesets: readonly (readonly [first: number, Tileset])[]): (gid: number) => SetTile {
  const rising = tilesets.toSorted(([a], [b]) => a - b);
  return (gid) => {
    let [low, high] = [0, rising.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rising[middle][0] <= gid) low = middle + 1;
      else high = middle;
    }
    const [first, tileset] = rising[low - 1] ?? [0];
    return tileset?.tiles.get(gid - first) ?? tileset?.plain ?? NO_TILE;
  };
}

function tilesetOf(tileset: TiledTileset): Tileset {
  const { tilewidth, tileheight, tileoffset: shift, objectalignment: alignment, tiles, properties } = tileset;
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  const isAligned = alignment !== '' && alignment !== 'unspecified';
  const { x, y } = isAligned ? { x: along('left', 'right'), y: along('top', 'bottom') } : NO_TILE.anchor;
  const sized = (width: number, height: number): Omit<SetTile, keyof TileFacts> => ({
    size: { width, height },
    // The offset is stretched with an object's picture, so it is a share of the tile, as the anchor is.
    anchor: { x: x - (width && shift.x / width), y: y - (height && shift.y / height) },
    fits: (cell) =>
      shift.x === 0 &&
      shift.y === 0 &&
      (tileset.tilerendersize === 'grid' || (width <= cell.width && height <= cell.height)),
  });
  const described = (tile: TiledTile): [number, SetTile] => {
    // A tile's own size is that of the part of its image that it shows.
    const look = sized(tile.width ?? tile.imagewidth ?? tilewidth, tile.height ?? tile.imageheight ?? tileheight);
    const shape = shapeOf(tile.objectgroup?.objects ?? [], look.size);
    return [tile.id, { type: tile.type || tile.class, properties: tile.properties, shape, ...look }];
  };
  return {
    propertyNames: Object.keys(properties),
    tiles: new Map(tiles.map(described)),
    plain: { ...PLAIN_TILE, ...sized(tilewidth, tileheight) },
  };
}

function shapeOf(objects: readonly TiledObject[], tile: Size): TileFacts['shape'] {
  const outlines = objects
    .filter((each) => each.width || each.polygon || each.polyline || each.template)
    .map(outlineOf);
  if (outlines.length === 0) return 'none';
  const isNear = (a: Point, b: Point, axis: 'x' | 'y'): boolean =>
    Math.abs(a[axis] - b[axis]) <= SLACK * (axis === 'x' ? tile.width : tile.height);
  const fillsTile = (outline: readonly Point[]): boolean =>
    cornersOf(tile).every((corner) =>
      outline.some((point) => isNear(point, corner, 'x') && isNear(point, corner, 'y')),
    );
  const slants = (outline: readonly Point[]): boolean =>
    outline.some((point, i) => (['x', 'y'] as const).every((axis) => !isNear(point, outline.at(i - 1) as Point, axis)));
  return outlines.some(fillsTile) ? 'whole' : outlines.some(slants) ? 'slope' : 'part';
}

/** A round or turned shape has no outline here, and so counts as part of a tile. */
function outlineOf({ x, y, width, height, polygon, polyline, ellipse, capsule, rotation }: TiledObject): Point[] {
  if (ellipse || capsule || rotation) return [];
  const points = polygon ?? polyline ?? cornersOf({ width: width ?? 0, height: height ?? 0 });
  return points.map((point) => ({ x: x + point.x, y: y + point.y }));
}

export function cornersOf({ width, height }: Size, anchor: Point = { x: 0, y: 0 }): Point[] {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  return corners.map(([across, down]) => ({ x: (across - anchor.x) * width, y: (down - anchor.y) * height }));
}
