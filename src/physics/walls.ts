// Turns a level's tiles into the shapes that props collide with.
import { type Level, Tile } from '../level/index.js';
import { codeAt, extentOf, type Shape, uprightShape } from '../level/internal.js';
import type { WorldState } from '../world/internal.js';

/** A slab is less than a tile deep, so that its back is never flush with the far face of a thin wall. */
const WALL_DEPTH = 0.9;
const PLATFORM_DEPTH = 0.25;
/** The walls at the level's sides go higher than a prop can be thrown. */
const BORDER = { depth: 4000, beyond: 2000 };

/**
 * One slab behind each straight stretch of wall. Sliding crates snag on the seams between a box for each tile, and
 * Rapier 0.20's voxels panic when a ball bounces off them.
 */
export function wallSlabs(level: Level): Shape[] {
  const { width, height } = level;
  const isFace = (column: number, row: number, dx: number, dy: number): boolean =>
    codeAt(level, column, row) === Tile.solid && codeAt(level, column + dx, row + dy) !== Tile.solid;
  return [-1, 1].flatMap((side) => {
    const inset = 0.5 + (side * (1 - WALL_DEPTH)) / 2;
    return [
      ...runsOf(height, width, (row, column) => isFace(column, row, 0, side)).map(({ line, middle, length }) =>
        uprightShape(middle, line + inset, length, WALL_DEPTH),
      ),
      ...runsOf(width, height, (column, row) => isFace(column, row, side, 0)).map(({ line, middle, length }) =>
        uprightShape(line + inset, middle, WALL_DEPTH, length),
      ),
    ];
  });
}

/** The walls beyond a level's sides, and from above, beyond its top and bottom too. */
export function borderSlabs({ width, height }: Level, hasGravity: boolean): Shape[] {
  const half = BORDER.depth / 2;
  const sides = [-half, width + half].map((x) => uprightShape(x, height / 2, BORDER.depth, height + 2 * BORDER.beyond));
  const ends = [-half, height + half].map((y) => uprightShape(width / 2, y, width, BORDER.depth));
  return hasGravity ? sides : [...sides, ...ends];
}

export function platformSlabs(level: Level): Shape[] {
  return runsOf(level.height, level.width, (row, column) => codeAt(level, column, row) === Tile.oneWay).map(
    ({ line, middle, length }) => platformAt(middle, line, length),
  );
}

function platformAt(middle: number, row: number, length: number): Shape {
  return uprightShape(middle, row + PLATFORM_DEPTH / 2, length, PLATFORM_DEPTH);
}

/** The tiles of one sort within `margin` of a shape's bounds. From above, the level's top and bottom are walls too. */
export function tilesNear({ level, motion }: WorldState, shape: Shape, margin: number, sort: Tile): Shape[] {
  const [left, right] = spanOf(shape.x, extentOf(shape, 1, 0), margin, level.width);
  const [top, bottom] = spanOf(shape.y, extentOf(shape, 0, 1), margin, level.height);
  const tiles: Shape[] = [];
  for (let row = Math.floor(top); row < bottom; row++) {
    const isOutside = !motion.hasGravity && (row < 0 || row >= level.height);
    for (let column = Math.floor(left); column < right; column++) {
      if ((isOutside ? Tile.solid : codeAt(level, column, row)) !== sort) continue;
      tiles.push(sort === Tile.oneWay ? platformAt(column + 0.5, row, 1) : uprightShape(column + 0.5, row + 0.5, 1, 1));
    }
  }
  return tiles;
}

/** Outside the level only the nearest tiles can be met, so the range stops there however fast a body is. */
function spanOf(middle: number, extent: number, margin: number, size: number): [from: number, to: number] {
  const [first, last] = [Math.min(middle - extent, 0) - 1, Math.max(middle + extent, size) + 1];
  return [Math.max(middle - (extent + margin), first), Math.min(middle + (extent + margin), last)];
}

interface Run {
  readonly line: number;
  readonly middle: number;
  readonly length: number;
}

function runsOf(lines: number, length: number, isIn: (line: number, at: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (let line = 0; line < lines; line++) {
    for (let first = 0, at = 0; at <= length; at++) {
      if (at < length && isIn(line, at)) continue;
      if (at > first) runs.push({ line, middle: (first + at) / 2, length: at - first });
      first = at + 1;
    }
  }
  return runs;
}
