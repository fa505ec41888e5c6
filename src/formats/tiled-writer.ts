import { inArgument, isRecord } from '../core/index.js';
import { type Level, type Spawn, Tile } from '../level/index.js';
import { tileNames } from '../level/internal.js';
import { TILE_PIXELS } from './tile-art.js';

/** Something to mark on a map, in tiles: a rectangle from its top left or, with no size, a point. */
interface MapObject {
  readonly type: string;
  readonly name?: string;
  readonly x: number;
  readonly y: number;
  readonly width?: number;
  readonly height?: number;
}

/** What goes in a Tiled map besides its level. */
export interface TiledMapOptions {
  /** Where `tilesetImage` is saved, as a path from the map. Default `tiles.png`. */
  readonly image?: string;
  /** They come after the level's own spawns. */
  readonly objects?: readonly MapObject[];
}

const FIRST_GID = 1;
const NO_TILE = 0;

/**
 * A level as the text of a Tiled `.tmj` file, with the layers `ground`, `collision` and `objects`.
 * That format cannot hold a picture, so save `tilesetImage(level)` beside it.
 */
export function toTiledMap(level: Level, options: TiledMapOptions = {}): string {
  inArgument.record(level, 'toTiledMap › level');
  inArgument.record(options, 'toTiledMap', ['image', 'objects']);
  const { image = 'tiles.png', objects = [] } = options;
  inArgument.text(image, 'toTiledMap › image');
  inArgument.list(objects, 'toTiledMap › objects');
  const marked = [...level.spawns.map(spawnObject), ...objects.map(objectFrom)];
  const layers = [
    { name: 'ground', ...tileLayer(level, (tile) => tile !== Tile.solid) },
    { name: 'collision', properties: [flag('solid')], ...tileLayer(level, (tile) => tile === Tile.solid) },
    {
      name: 'objects',
      type: 'objectgroup',
      draworder: 'index',
      objects: marked.map((object, i) => ({ id: i + 1, ...object })),
    },
  ];
  const map = {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    renderorder: 'right-down',
    infinite: false,
    width: level.width,
    height: level.height,
    tilewidth: TILE_PIXELS,
    tileheight: TILE_PIXELS,
    nextlayerid: layers.length + 1,
    nextobjectid: marked.length + 1,
    tilesets: [tileset(level, image)],
    layers: layers.map((layer, i) => ({ id: i + 1, x: 0, y: 0, opacity: 1, visible: true, ...layer })),
  };
  return `${JSON.stringify(map)}\n`;
}

function flag(name: string): object {
  return property(name, true);
}

function tileLayer({ width, height, tiles }: Level, holds: (tile: Tile) => boolean): object {
  const data = Array.from(tiles, (tile) => (holds(tile) ? FIRST_GID + tile : NO_TILE));
  return { type: 'tilelayer', width, height, data };
}

function tileset(level: Level, image: string): object {
  const names = tileNames(level);
  const flags: Record<Tile, object[]> = { [Tile.solid]: [flag('collides')], [Tile.oneWay]: [flag('oneway')] };
  return {
    firstgid: FIRST_GID,
    name: 'foekit',
    image,
    imagewidth: names.length * TILE_PIXELS,
    imageheight: TILE_PIXELS,
    tilewidth: TILE_PIXELS,
    tileheight: TILE_PIXELS,
    tilecount: names.length,
    columns: names.length,
    margin: 0,
    spacing: 0,
    tiles: names.map((type, id) => ({ id, type, properties: flags[id] })),
  };
}

/** A box that stands where the spawn does, so that it is in the same place from the side and from above. */
function spawnObject({ type, name, x, y, height = 1, properties, set }: Spawn, index: number): object {
  const width = Math.min(height, 1);
  const values = Object.entries({ ...properties, ...set }).filter(([, value]) => value !== undefined);
  return {
    ...objectFrom({ type, name, x: x - width / 2, y: y - height, width, height }, index),
    properties: values.length > 0 ? values.map(([key, value]) => property(key, value)) : undefined,
  };
}

function property(name: string, value: unknown): object {
  if (isRecord(value)) return { name, type: 'class', value };
  if (typeof value === 'boolean') return { name, type: 'bool', value };
  if (typeof value === 'number') return { name, type: 'float', value };
  return { name, type: 'string', value: typeof value === 'string' ? value : JSON.stringify(value) };
}

function objectFrom(object: MapObject, index: number): object {
  const place = `toTiledMap › object ${index}`;
  inArgument.record(object, place);
  const pixels = (key: 'x' | 'y' | 'width' | 'height', fallback?: number): number =>
    inArgument.number(object[key] ?? fallback, `${place} › ${key}`, { min: fallback }) * TILE_PIXELS;
  const [width, height] = [pixels('width', 0), pixels('height', 0)];
  return {
    name: inArgument.text(object.name ?? '', `${place} › name`),
    type: inArgument.text(object.type, `${place} › type`),
    x: pixels('x'),
    y: pixels('y'),
    width,
    height,
    point: width === 0 && height === 0 ? true : undefined,
    rotation: 0,
    visible: true,
  };
}
