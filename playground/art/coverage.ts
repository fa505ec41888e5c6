// Works out which of a level's tiles its art does not show, so that nothing which stops or hurts a body is invisible.
import { type Level, Tile } from 'foekit/level';
import { type ArtTile, boundsOfTile, type LevelArt } from '../../src/formats/art/index.js';
import { isSurface, nameAt, terrainAt } from '../draw/tiles.js';
import type { PlayedMap } from './level-art.js';
import { inLayer, inMap, isBlank } from './painter.js';
import { pictures } from './pictures.js';

/** A `plain` tile is drawn as in a level with no art. A `marked` one is outlined over the art. */
export type TileNeed = 'plain' | 'marked' | undefined;

/** How many tiles around a square are also looked at. */
const SURROUNDINGS = 6;
/** A picture covers a tile if it reaches in by this share of the tile each way. */
const MIN_REACH = 0.2;
const MIN_OPACITY = 0.15;
/** Art that is more tiles across than this is a painted scene, and says nothing about any one tile. */
const MAX_ART_SIDE = 12;
/**
 * Along the edges of the walls, a wall's picture is almost always on the solid side, while a background is on both. A
 * picture is taken for a wall's if at least this share of its uses there are on the solid side.
 */
const MIN_SHARE_ON_WALLS = 0.6;
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/** Whether the game has changed a tile since the level began. */
export function isChanged({ played }: PlayedMap, level: Level, x: number, y: number): boolean {
  return nameAt(played, x, y) !== nameAt(level, x, y);
}

/** Whether a tile does anything to a body. */
export function matters(level: Level, x: number, y: number): boolean {
  const tile = level.tiles[y * level.width + x];
  return tile === Tile.solid || tile === Tile.oneWay || isSurface(terrainAt(level, x, y));
}

/** Returns a function that says what each tile of a square of the level needs besides the art. */
export function needsIn(
  map: PlayedMap,
  art: LevelArt,
  level: Level,
  square: { readonly left: number; readonly top: number; readonly side: number },
): (x: number, y: number) => TileNeed {
  const { played, read } = map;
  const { width, height } = level;
  const { origin, tileSize } = read;
  const [left, top] = [square.left, square.top].map((at) => Math.max(at - SURROUNDINGS, 0));
  const right = Math.min(square.left + square.side + SURROUNDINGS, width);
  const bottom = Math.min(square.top + square.side + SURROUNDINGS, height);
  if (left >= right || top >= bottom) return () => undefined;
  const isInside = (x: number, y: number): boolean => x >= 0 && x < width && y >= 0 && y < height;
  const mattersAt = (cell: number): boolean => matters(played, cell % width, Math.floor(cell / width));
  const isOnEdge = (cell: number): boolean => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const isSolid = played.tiles[cell] === Tile.solid;
    if (!isSolid && mattersAt(cell)) return true;
    return SIDES.some(([dx, dy]) => {
      if (!isInside(x + dx, y + dy)) return false;
      return isSolid ? played.tiles[cell + dx + dy * width] !== Tile.solid : mattersAt(cell + dx + dy * width);
    });
  };

  const area = {
    x: origin.x + left * tileSize.width,
    y: origin.y + top * tileSize.height,
    width: (right - left) * tileSize.width,
    height: (bottom - top) * tileSize.height,
  };
  const [shown, painted, missing] = [new Set<number>(), new Set<number>(), new Set<number>()];
  let hasPainting = false;
  for (const layer of art.layers) {
    if (layer.parallax.x !== 1 || layer.parallax.y !== 1) continue;
    if ('picture' in layer) {
      hasPainting ||= pictures.get(layer.picture.name) !== undefined;
      continue;
    }
    const cellsOfTiles = new Map<ArtTile, number[]>();
    for (const placed of layer.tilesIn(inLayer(area, layer))) {
      if (layer.opacity * (placed.opacity ?? 1) < MIN_OPACITY || !map.isScenery(placed, layer)) continue;
      const isMissing = !pictures.get(placed.tile.picture.name);
      if (!isMissing && isBlank(placed.tile)) continue;
      const box = inMap(boundsOfTile(placed), layer);
      const [x, y] = [(box.x - origin.x) / tileSize.width, (box.y - origin.y) / tileSize.height];
      const [across, down] = [box.width / tileSize.width, box.height / tileSize.height];
      const cells: number[] = [];
      for (let row = Math.max(Math.floor(y + MIN_REACH), top); row < Math.min(y + down - MIN_REACH, bottom); row++)
        for (let i = Math.max(Math.floor(x + MIN_REACH), left); i < Math.min(x + across - MIN_REACH, right); i++)
          cells.push(row * width + i);
      for (const cell of cells) (isMissing ? missing : painted).add(cell);
      if (isMissing || Math.max(across, down) > MAX_ART_SIDE) continue;
      // An object or a large tile, such as a tree, is wider than the part of it that is solid.
      if (placed.object || across * down >= 2) for (const cell of cells) shown.add(cell);
      else if (!cellsOfTiles.get(placed.tile)?.push(...cells)) cellsOfTiles.set(placed.tile, cells);
    }
    for (const cells of cellsOfTiles.values()) {
      const onEdge = cells.filter(isOnEdge);
      if (onEdge.filter(mattersAt).length >= MIN_SHARE_ON_WALLS * onEdge.length)
        for (const cell of cells) shown.add(cell);
    }
  }
  const showsNoWall = ![...shown].some(mattersAt);

  return (x, y) => {
    if (!isInside(x, y)) return undefined;
    const cell = y * width + x;
    if (isChanged(map, level, x, y)) return 'plain';
    if (!mattersAt(cell)) return missing.has(cell) && !painted.has(cell) && !hasPainting ? 'plain' : undefined;
    if (shown.has(cell)) return undefined;
    if (missing.has(cell) || (showsNoWall && !painted.has(cell) && !hasPainting)) return 'plain';
    return isOnEdge(cell) ? 'marked' : undefined;
  };
}
