// Finds the tiles in an area of a layer, without looking at the rest of the layer.

import { cos, sin } from '../../core/index.js';
import type { Area } from '../draft.js';
import type { PlacedTile, TileLayer } from './types.js';

/** An item that spans more squares of the index than this is kept in a list that every search looks through. */
const MAX_SQUARES = 64;

function overlaps(a: Area, b: Area): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The upright rectangle around a tile, which may be turned. */
export function boundsOfTile(placed: PlacedTile): Area {
  const { x, y, width, height, turn } = placed;
  if (!turn) return placed;
  const [c, s] = [cos(turn.angle), sin(turn.angle)];
  const [dx, dy] = [x + width / 2 - turn.x, y + height / 2 - turn.y];
  const [across, down] = [Math.abs(width * c) + Math.abs(height * s), Math.abs(width * s) + Math.abs(height * c)];
  const middle = { x: turn.x + dx * c - dy * s, y: turn.y + dx * s + dy * c };
  return { x: middle.x - across / 2, y: middle.y - down / 2, width: across, height: down };
}

/** Makes the contents of a layer from a list of its tiles. `side` is that of a square of the index. */
export function listedTiles(tiles: readonly PlacedTile[], side: number): Pick<TileLayer, 'tilesIn' | 'objects'> {
  const objects = new Map<string, PlacedTile[]>();
  for (const tile of tiles)
    if (tile.object && !objects.get(tile.object.where)?.push(tile)) objects.set(tile.object.where, [tile]);
  return { tilesIn: indexByArea(tiles, boundsOfTile, side), objects };
}

/** Sorts items into squares of a given side. Returns a function that lists those in an area, in their first order. */
export function indexByArea<T>(items: readonly T[], boundsOf: (item: T) => Area, side: number): (area: Area) => T[] {
  const squaresUnder = ({ x, y, width, height }: Area, limit: number): string[] | undefined => {
    const [left, top, right, bottom] = [x, y, x + width, y + height].map((at) => Math.floor(at / side));
    if (!((right - left + 1) * (bottom - top + 1) <= limit)) return undefined;
    const keys: string[] = [];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) keys.push(`${column} ${row}`);
    return keys;
  };
  const squares = new Map<string, number[]>();
  const large: number[] = [];
  items.forEach((item, i) => {
    const keys = squaresUnder(boundsOf(item), MAX_SQUARES);
    if (!keys) large.push(i);
    for (const key of keys ?? []) if (!squares.get(key)?.push(i)) squares.set(key, [i]);
  });
  return (area) => {
    const keys = squaresUnder(area, squares.size) ?? [...squares.keys()];
    return [...new Set([...large, ...keys.flatMap((key) => squares.get(key) ?? [])])]
      .sort((a, b) => a - b)
      .map((i) => items[i])
      .filter((item) => overlaps(boundsOf(item), area));
  };
}
