// Looks up a level's tiles for drawing. Unlike `tileAt`, these take a whole tile, whatever part of it is solid.
import { type Level, type Point, Tile } from 'foekit/level';
import type { Rect } from 'foekit/world';

export type Terrain = NonNullable<Level['terrains']>[number];
export type TilePart = NonNullable<Terrain['shape']>[number];

const BUILT_IN = Object.keys(Tile);

/** Beside a level the tiles are solid, and above and below it they are empty. */
function codeAt({ width, height, tiles }: Level, column: number, row: number): Tile {
  if (column < 0 || column >= width) return Tile.solid;
  return row < 0 || row >= height ? Tile.empty : tiles[row * width + column];
}

export function terrainAt(level: Level, column: number, row: number): Terrain | undefined {
  const code = codeAt(level, column, row);
  return code < BUILT_IN.length ? undefined : level.terrains?.[code - BUILT_IN.length];
}

export function nameAt(level: Level, column: number, row: number): string {
  return BUILT_IN[codeAt(level, column, row)] ?? terrainAt(level, column, row)?.name ?? 'empty';
}

/** Whether a terrain is a slope, a ladder or a hazard. */
export function isSurface(terrain: Terrain | undefined): terrain is Terrain {
  return Boolean(terrain?.shape || terrain?.ladder || terrain?.damage);
}

/** Whether a body can stand on a ladder's tile, as it can at the ladder's top and where it passes a floor. */
export function isLadderFloor(level: Level, column: number, row: number): boolean {
  const isFloor = (x: number): boolean =>
    x >= 0 &&
    x < level.width &&
    ['solid', 'oneWay'].includes(nameAt(level, x, row)) &&
    nameAt(level, x, row - 1) !== 'solid';
  const isTop = !terrainAt(level, column, row - 1)?.ladder && nameAt(level, column, row - 1) !== 'oneWay';
  return Boolean(terrainAt(level, column, row)?.ladder) && (isTop || isFloor(column - 1) || isFloor(column + 1));
}

/** A floor is still found if it is this far above the point that it is looked for from. */
const FLOOR_TOLERANCE = 0.02;

/** The first floor at or below a point, within `reach` tiles. `slope` is how far it drops for each tile to the right. */
export function floorBelow(
  level: Level,
  platforms: readonly Rect[],
  { x, y }: Point,
  reach: number,
): { readonly y: number; readonly slope: number } | undefined {
  const column = Math.floor(x);
  const across = x - column;
  const floors = platforms
    .filter(({ left, width }) => x >= left && x <= left + width)
    .map(({ top }) => ({ y: top, slope: 0 }));
  for (let row = Math.floor(y - FLOOR_TOLERANCE); row < y + reach; row++) {
    const code = codeAt(level, column, row);
    if (code === Tile.solid || code === Tile.oneWay || isLadderFloor(level, column, row))
      floors.push({ y: row, slope: 0 });
    for (const { left, right, top } of terrainAt(level, column, row)?.shape ?? []) {
      const slope = (top[1] - top[0]) / (right - left);
      if (across >= left && across <= right) floors.push({ y: row + top[0] + slope * (across - left), slope });
    }
  }
  return floors.filter((floor) => floor.y >= y - FLOOR_TOLERANCE && floor.y <= y + reach).sort((a, b) => a.y - b.y)[0];
}
