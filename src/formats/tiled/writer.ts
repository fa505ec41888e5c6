// Writes a level as a Tiled map, and draws the tileset image that the map refers to.

import { encode } from 'fast-png';
import { inArgument, isRecord } from '../../core/index.js';
import { type Level, type MovingPlatform, type Point, type Spawn, Tile } from '../../level/index.js';
import type { Terrain, TilePart } from '../../level/internal.js';
import { checkedMotion, FIRST_TERRAIN, tileNames } from '../../level/internal.js';
import { EXACT } from '../labels.js';
import { cornersOfPart } from '../shapes/tile-shapes.js';

/** Something to mark on a map: a rectangle, or a point if it has no size. */
interface MapObject {
  /** The object's class in Tiled. */
  readonly type: string;
  /** The object's name in Tiled. By default it has none. */
  readonly name?: string;
  /** The left edge, in tiles. */
  readonly x: number;
  /** The top edge, in tiles. */
  readonly y: number;
  /** In tiles. Default 0. */
  readonly width?: number;
  /** In tiles. Default 0. */
  readonly height?: number;
}

/** What goes in a Tiled map besides its level. */
export interface TiledMapOptions {
  /** Where `tilesetImage` is saved, as a path from the map. Default `tiles.png`. */
  readonly image?: string;
  /** More objects for the map's `objects` layer. They come after the level's own spawns. */
  readonly objects?: readonly MapObject[];
}

const TILE_PIXELS = 16;
const FIRST_GID = 1;
const NO_TILE = 0;

/**
 * Writes a level as the text of a Tiled `.tmj` file, with the layers `ground`, `collision` and `objects`. That format
 * cannot hold a picture, so save `tilesetImage(level)` beside it.
 */
export function toTiledMap(level: Level, options: TiledMapOptions = {}): string {
  inArgument.record(level, 'toTiledMap › level');
  inArgument.record(options, 'toTiledMap', ['image', 'objects']);
  const { image = 'tiles.png', objects = [] } = options;
  inArgument.text(image, 'toTiledMap › image');
  inArgument.list(objects, 'toTiledMap › objects');
  const spawns = level.spawns.filter(({ isPlatform }) => !isPlatform);
  const marked = [...spawns.map(spawnObject), ...objects.map(objectFrom)];
  for (const platform of level.platforms ?? []) marked.push(...platformObjects(platform, marked.length + 1));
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
    tiles: names.map((type, id) => {
      const terrain = level.terrains?.[id - FIRST_TERRAIN];
      return { id, type, ...(terrain ? terrainTile(terrain) : { properties: flags[id] }) };
    }),
  };
}

/** Describes a terrain in full, so that nothing is guessed from its name when it is read back. */
function terrainTile({ shape, ladder, damage, hurts }: Terrain): object {
  const values = Object.entries({ [EXACT]: true, ladder, damage, hurts }).filter(([, value]) => value);
  const objects = shape?.map((part, i) => {
    const polygon = cornersOfPart(part).map(({ x, y }) => ({ x: x * TILE_PIXELS, y: y * TILE_PIXELS }));
    return { id: i + 1, name: '', type: '', x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true, polygon };
  });
  const group = { type: 'objectgroup', name: '', draworder: 'index', x: 0, y: 0, opacity: 1, visible: true };
  return {
    properties: values.map(([key, value]) => property(key, value)),
    objectgroup: objects && { ...group, objects },
  };
}

/** Makes a box that stands where the spawn does, so that it is read back at the same place in either perspective. */
function spawnObject({ type, name, x, y, height = 1, properties, set }: Spawn, index: number): object {
  const width = Math.min(height, 1);
  const values = Object.entries({ ...properties, ...set }).filter(([, value]) => value !== undefined);
  return {
    ...objectFrom({ type, name, x: x - width / 2, y: y - height, width, height }, index),
    properties: values.length > 0 ? values.map(([key, value]) => property(key, value)) : undefined,
  };
}

/** Makes a platform's rectangle, which will have the id that is given, and the line that it follows. */
function platformObjects(platform: MovingPlatform, id: number): object[] {
  const { left, top, width, height } = platform;
  const { moves, speed, pause, loop, solid, crushDamage } = checkedMotion(
    platform,
    inArgument,
    'toTiledMap › platform',
  );
  const values = Object.entries({ tilesPerSecond: speed, pauseSeconds: pause, loop, solid, crushDamage });
  const box = objectFrom({ type: 'MovingPlatform', x: left, y: top, width, height }, id);
  const properties = [...values.map(([key, value]) => property(key, value)), flag(EXACT)];
  if (moves.length === 0) return [{ ...box, properties }];
  // A line that ends at its start is read as a loop without its last point, so that point is then written twice.
  const points = [{}, ...moves].map(({ x = 0, y = 0 }: Partial<Point>) => ({ x, y }));
  const last = points[moves.length];
  if (last.x === 0 && last.y === 0) points.push(last);
  const line = objectFrom({ type: 'Path', x: left + width / 2, y: top + height / 2 }, id);
  return [
    { ...box, properties: [...properties, { name: 'path', type: 'object', value: id + 1 }] },
    { ...line, point: undefined, polyline: points.map(({ x, y }) => ({ x: x * TILE_PIXELS, y: y * TILE_PIXELS })) },
  ];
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

const COLOURS: Readonly<Record<number, number>> = {
  [Tile.empty]: 0xc9c3b2,
  [Tile.solid]: 0x2b3050,
  [Tile.oneWay]: 0x8a6a52,
};
const TERRAIN_COLOURS = [0x4a86c5, 0x6faa6a, 0xe8eef7, 0xd39a54, 0x9a7bd0, 0xc9687a];
const HAZARD_COLOUR = 0xc23b3b;
const EDGE_SHADE = 0.88;

/** Returns the colour of a tile's picture at a point, in pixels. */
function colourAt(level: Level, tile: Tile, x: number, y: number): number {
  const { shape, ladder, damage } = level.terrains?.[tile - FIRST_TERRAIN] ?? {};
  const covers = ({ left, right, top, bottom }: TilePart): boolean => {
    const along = (x / TILE_PIXELS - left) / (right - left);
    const [from, to] = [top, bottom].map(([start, end]) => (start + (end - start) * along) * TILE_PIXELS);
    return along >= 0 && along < 1 && y >= from && y <= to;
  };
  const fromMiddle = Math.abs(x - TILE_PIXELS / 2);
  const isRailOrRung = fromMiddle < 6 && (fromMiddle > 4 || y % 4 > 3);
  const isInSpike = y > TILE_PIXELS / 4 + 3 * Math.abs((x % 8) - 4);
  if (shape?.some(covers)) return COLOURS[Tile.solid];
  if (ladder && isRailOrRung) return COLOURS[Tile.oneWay];
  if (damage && isInSpike) return HAZARD_COLOUR;
  if (shape || ladder || damage) return COLOURS[Tile.empty];
  return COLOURS[tile] ?? TERRAIN_COLOURS[(tile - FIRST_TERRAIN) % TERRAIN_COLOURS.length];
}

/**
 * Returns the PNG file for the tileset of `toTiledMap`. It is one row, with a plain tile for each of the level's tile
 * numbers.
 */
export function tilesetImage(level: Level): Uint8Array {
  const width = tileNames(level).length * TILE_PIXELS;
  const data = new Uint8Array(width * TILE_PIXELS * 3);
  for (let y = 0; y < TILE_PIXELS; y++) {
    for (let x = 0; x < width; x++) {
      const tile = Math.floor(x / TILE_PIXELS);
      const colour = colourAt(level, tile, (x % TILE_PIXELS) + 0.5, y + 0.5);
      const shade = y === 0 || x % TILE_PIXELS === 0 ? EDGE_SHADE : 1;
      const channels = [16, 8, 0].map((shift) => ((colour >> shift) & 0xff) * shade);
      data.set(channels, (y * width + x) * 3);
    }
  }
  return encode({ width, height: TILE_PIXELS, channels: 3, data });
}
