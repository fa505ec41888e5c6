// The shapes that stand for a level's slopes, ladder tops and moving platforms when props collide with them.

import { hypot } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { type Block, blocksInTile, type Shape, SKIN, terrainAt, uprightShape } from '../level/internal.js';

/**
 * In tiles. A sliding prop would catch on any corner that is near the surface. So each straight run of slopes has one slab
 * of this depth, and the parts under it are cut down by as much.
 */
const SLAB_DEPTH = 0.35;
/** In tiles. This is the depth of the box that stands for one edge of a slope. */
const EDGE_DEPTH = 0.1;

/** Returns the blocks of all of a level's slopes and ladders. */
export function terrainBlocks(level: Level): Block[] {
  const blocks: Block[] = [];
  if (!level.terrains?.some(({ shape, ladder }) => shape || ladder)) return blocks;
  for (let column = 0; column < level.width; column++)
    for (let row = 0; row < level.height; row++)
      if (terrainAt(level, column, row)) blocks.push(...blocksInTile(level, column, row));
  return blocks;
}

/** Returns the corners of a block, clockwise from its top left. */
function cornersOf({ left, top, right, bottom, corners }: Block): Point[] {
  const { topLeft = top, topRight = top, bottomLeft = bottom, bottomRight = bottom } = corners ?? {};
  return [
    { x: left, y: topLeft },
    { x: right, y: topRight },
    { x: right, y: bottomRight },
    { x: left, y: bottomLeft },
  ];
}

/** Returns convex outlines for a level's slopes: one for each solid part, and a slab for each straight run of them. */
export function slopeOutlines(level: Level): Point[][] {
  const parts = terrainBlocks(level)
    .filter(({ isOneWay }) => !isOneWay)
    .map(cornersOf);
  const runs: { from: Point; to: Point }[] = [];
  const runsByEnd = new Map<string, (typeof runs)[number]>();
  for (const [from, to] of parts) {
    if (from.y === to.y) continue;
    const keyOf = ({ x, y }: Point): string =>
      [x, y, (to.y - from.y) / (to.x - from.x)].map((n) => n.toFixed(4)).join();
    const run = runsByEnd.get(keyOf(from)) ?? { from, to };
    if (run.from === from) runs.push(run);
    run.to = to;
    runsByEnd.set(keyOf(to), run);
  }
  const slabs = runs.map(({ from, to }) => [from, to, lowered(to), lowered(from)]);
  return [...parts.map(belowSlab).filter((outline) => outline.length > 0), ...slabs];
}

function lowered({ x, y }: Point): Point {
  return { x, y: y + SLAB_DEPTH };
}

/** Returns what is left of a part's outline under the slab that covers its top. A part with a level top has no slab. */
function belowSlab([topLeft, topRight, bottomRight, bottomLeft]: readonly Point[]): Point[] {
  const hasSlab = topLeft.y !== topRight.y;
  const [left, right] = hasSlab ? [lowered(topLeft), lowered(topRight)] : [topLeft, topRight];
  const [atLeft, atRight] = [bottomLeft.y - left.y, bottomRight.y - right.y];
  if (Math.max(atLeft, atRight) < EDGE_DEPTH / 10) return [];
  if (atLeft > 0 && atRight > 0) return [left, right, bottomRight, bottomLeft];
  const share = atLeft / (atLeft - atRight);
  const tip = { x: left.x + (right.x - left.x) * share, y: left.y + (right.y - left.y) * share };
  return atLeft > 0 ? [left, tip, bottomLeft] : [tip, right, bottomRight];
}

/** Whether the slope in a tile hides the whole face of a wall beside it. `dx` and `dy` lead from that wall to the tile. */
export function hidesFace(level: Level, column: number, row: number, dx: number, dy: number): boolean {
  const parts = terrainAt(level, column, row)?.shape;
  if (!parts) return false;
  if (dx !== 0) {
    const end = dx > 0 ? 0 : 1;
    return parts.some(
      ({ left, right, top, bottom }) => [left, right][end] === end && top[end] === 0 && bottom[end] === 1,
    );
  }
  const touching = parts.filter(({ top, bottom }) => (dy > 0 ? top : bottom).every((y) => y === (dy > 0 ? 0 : 1)));
  return touching.reduce((width, { left, right }) => width + right - left, 0) > 1 - SKIN;
}

export function shapeOfRectangle({ left, top, right, bottom }: Block): Shape {
  return uprightShape((left + right) / 2, (top + bottom) / 2, right - left, bottom - top);
}

/** Returns boxes for a solid block. One that is not a rectangle has a thin box behind each of its edges. */
export function shapesOfBlock(block: Block): Shape[] {
  if (!block.corners) return [shapeOfRectangle(block)];
  return cornersOf(block).flatMap((from, i, corners) => {
    const to = corners[(i + 1) % corners.length];
    const length = hypot(to.x - from.x, to.y - from.y);
    if (length <= 4 * EDGE_DEPTH) return [];
    const [cos, sin, halfHeight] = [(to.x - from.x) / length, (to.y - from.y) / length, EDGE_DEPTH / 2];
    const [x, y] = [(from.x + to.x) / 2 - sin * halfHeight, (from.y + to.y) / 2 + cos * halfHeight];
    // The box is shorter than its edge, so that it does not jut out of a sharp corner.
    return { x, y, halfWidth: length / 2 - EDGE_DEPTH, halfHeight, cos, sin, isRound: false };
  });
}
