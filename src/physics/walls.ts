// Turns a level's tiles into the shapes that props collide with, and keeps props out of walls.

import { hypot } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { blocksNear, codeAt, codeAtPoint, extentOf, overlaps, type Shape, uprightShape } from '../level/internal.js';
import type { WorldState } from '../world/internal.js';
import { CONTACT_MARGIN } from './collision.js';
import { isDynamic, type PropState, type PropStore, shapeOf } from './store.js';
import { hidesFace, shapesOfBlock, terrainBlocks } from './surfaces.js';

/**
 * A slab is the box that stands for a stretch of wall. It is less than a tile deep, so that its back is never flush
 * with the far face of a thin wall.
 */
const WALL_DEPTH = 0.9;
const PLATFORM_DEPTH = 0.25;
/** The walls at the level's sides go higher than a prop can be thrown. */
const BORDER = { depth: 4000, beyond: 2000 };

/**
 * Makes one slab behind each straight stretch of wall. With a box for each tile, sliding crates would snag on the
 * seams, and Rapier 0.20's voxels panic when a ball bounces off them.
 */
export function wallSlabs(level: Level): Shape[] {
  const { width, height } = level;
  const isFace = (column: number, row: number, dx: number, dy: number): boolean =>
    codeAt(level, column, row) === Tile.solid &&
    codeAt(level, column + dx, row + dy) !== Tile.solid &&
    !hidesFace(level, column + dx, row + dy, dx, dy);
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

/** The walls beyond a level's sides. A top-down level also has walls beyond its top and bottom. */
export function borderSlabs({ width, height }: Level, hasGravity: boolean): Shape[] {
  const half = BORDER.depth / 2;
  const sides = [-half, width + half].map((x) => uprightShape(x, height / 2, BORDER.depth, height + 2 * BORDER.beyond));
  const ends = [-half, height + half].map((y) => uprightShape(width / 2, y, width, BORDER.depth));
  return hasGravity ? sides : [...sides, ...ends];
}

/** The slabs of one-way tiles, and of the places where a ladder can be stood on. */
export function platformSlabs(level: Level): Shape[] {
  const ladderFloors = new Set(
    terrainBlocks(level).flatMap(({ isOneWay, left, top }) => (isOneWay ? top * level.width + left : [])),
  );
  const isFloor = (row: number, column: number): boolean =>
    codeAt(level, column, row) === Tile.oneWay || ladderFloors.has(row * level.width + column);
  return runsOf(level.height, level.width, isFloor).map(({ line, middle, length }) => platformAt(middle, line, length));
}

function platformAt(middle: number, row: number, length: number): Shape {
  return uprightShape(middle, row + PLATFORM_DEPTH / 2, length, PLATFORM_DEPTH);
}

/**
 * The tiles of one type within `margin` of a shape's bounds. In a top-down level, the rows above and below the level
 * count as solid. Slopes and solid moving platforms count as solid too, and the tops of ladders as one-way.
 */
export function tilesNear({ level, motion }: WorldState, shape: Shape, margin: number, type: Tile): Shape[] {
  const [left, right] = spanOf(shape.x, extentOf(shape, 1, 0), margin, level.width);
  const [top, bottom] = spanOf(shape.y, extentOf(shape, 0, 1), margin, level.height);
  const tiles: Shape[] = [];
  for (let row = Math.floor(top); row < bottom; row++) {
    const isOutside = !motion.hasGravity && (row < 0 || row >= level.height);
    for (let column = Math.floor(left); column < right; column++) {
      if ((isOutside ? Tile.solid : codeAt(level, column, row)) !== type) continue;
      tiles.push(type === Tile.oneWay ? platformAt(column + 0.5, row, 1) : uprightShape(column + 0.5, row + 0.5, 1, 1));
    }
  }
  for (const block of blocksNear(level, left, top, right, bottom)) {
    if (!block.isOneWay && type === Tile.solid) tiles.push(...shapesOfBlock(block));
    else if (block.isOneWay && type === Tile.oneWay && block.platform === undefined)
      tiles.push(platformAt((block.left + block.right) / 2, block.top, block.right - block.left));
  }
  return tiles;
}

/**
 * The range of a body along one axis, with a margin. Outside the level a body can meet only the nearest tiles, so the
 * range stops there however large the margin is.
 */
function spanOf(middle: number, extent: number, margin: number, size: number): [from: number, to: number] {
  const [first, last] = [Math.min(middle - extent, 0) - 1, Math.max(middle + extent, size) + 1];
  return [Math.max(middle - (extent + margin), first), Math.min(middle + (extent + margin), last)];
}

/** An unbroken stretch of tiles in one row or column. */
interface TileRun {
  readonly line: number;
  readonly middle: number;
  readonly length: number;
}

/** Finds the unbroken stretches of tiles for which `isIn` is true, in each of some rows or columns. */
function runsOf(lines: number, length: number, isIn: (line: number, at: number) => boolean): TileRun[] {
  const runs: TileRun[] = [];
  for (let line = 0; line < lines; line++) {
    for (let first = 0, at = 0; at <= length; at++) {
      if (at < length && isIn(line, at)) continue;
      if (at > first) runs.push({ line, middle: (first + at) / 2, length: at - first });
      first = at + 1;
    }
  }
  return runs;
}

const MAX_SEARCH_RADIUS = 64;

/** Whether a shape is clear of walls, and of every prop but the one whose id is `ignoredId`. */
export function hasRoom({ world, solids }: PropStore, shape: Shape, ignoredId?: number): boolean {
  const isInWay = (other: Shape): boolean => overlaps(shape, other, CONTACT_MARGIN);
  return (
    codeAtPoint(world.level, shape.x, shape.y) !== Tile.solid &&
    !tilesNear(world, shape, 0, Tile.solid).some(isInWay) &&
    !solids.some((other) => other.prop.id !== ignoredId && isInWay(other.shape))
  );
}

/** Rapier is given only the faces of walls, so a prop that is inside a wall would fall through the rock. */
export function isInsideWall({ level, motion }: WorldState, prop: PropState): boolean {
  const isOutside = !motion.hasGravity && (prop.y < 0 || prop.y >= level.height);
  return isDynamic(prop) && (isOutside || codeAtPoint(level, prop.x, prop.y) === Tile.solid);
}

/** Moves a prop to the nearest free place. The prop is removed if there is no such place, or if it is only a piece. */
export function moveOutOfWall(store: PropStore, prop: PropState): void {
  const { width, height } = store.world.level;
  const shape = shapeOf(prop);
  const nearestHalfTile = (value: number, max: number): number => Math.round(Math.min(Math.max(value, 0), max) * 2) / 2;
  const from = { x: nearestHalfTile(prop.x, width), y: nearestHalfTile(prop.y, height) };
  for (let radius = 0; radius <= MAX_SEARCH_RADIUS && !prop.piece; radius += 0.5) {
    const spot = ringAround(from, radius).find((each) => hasRoom(store, { ...shape, ...each }, prop.id));
    if (!spot) continue;
    store.updateAndWake(prop.id, { ...spot, vx: 0, vy: 0 });
    return;
  }
  store.remove(prop.id);
}

/** The points on the edge of a square, half a tile apart, with those nearest to its centre first. */
function ringAround({ x, y }: Point, radius: number): Point[] {
  const offsets: Point[] = [];
  for (let along = -radius; along <= radius; along += 0.5)
    for (const side of [-radius, radius]) offsets.push({ x: along, y: side }, { x: side, y: along });
  return offsets
    .sort((a, b) => hypot(a.x, a.y) - hypot(b.x, b.y))
    .map((offset) => ({ x: x + offset.x, y: y + offset.y }));
}
