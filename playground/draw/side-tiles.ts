// Draws the tiles of a level that is seen from the side.
import type { Level } from 'foekit/level';
import { drawRockTile, hasRoof } from './cave.js';
import { noise, outline, range, type Vector } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';
import { cornersOfPart, drawHazard, drawLadder } from './surfaces.js';
import type { TileArt } from './terrain.js';
import { isSurface, nameAt, type TilePart, terrainAt } from './tiles.js';

export const SIDE_TILES: TileArt = { isTopDown: false, drawnTerrains: ['water'], draw: drawSideTile };

function drawSideTile(pen: Pen, level: Level, x: number, y: number): void {
  const tile = tileOf(level, x, y);
  const terrain = terrainAt(level, x, y);
  if (isSurface(terrain)) {
    if (terrain.ladder) drawLadder(pen, level, x, y);
    if (terrain.damage) drawHazard(pen, level, x, y, false);
    for (const part of terrain.shape ?? []) drawSlope(pen, level, part, x, y);
  } else if (tile === 'solid') drawStone(pen, level, x, y);
  else if (tile === 'oneWay') {
    if (terrainAt(level, x, y + 1)?.ladder) drawLadder(pen, level, x, y);
    drawPlank(pen, level, x, y);
  } else if (tile !== 'empty') pen.box(x, y, 1, 1, PALETTE.water, 0.5);
}

/**
 * The tile to draw, also outside the level. The bottom row continues downward and a roof upward, so that screen shake
 * shows no gap.
 */
function tileOf(level: Level, column: number, row: number): string {
  if (row < 0 && hasRoof(level)) return 'solid';
  return nameAt(level, column, Math.min(row, level.height - 1));
}

/** Whether the tile beside, above or below another covers all of their common side. */
function covers(level: Level, x: number, y: number, dx: number, dy: number): boolean {
  if (tileOf(level, x + dx, y + dy) === 'solid') return true;
  const parts = terrainAt(level, x + dx, y + dy)?.shape ?? [];
  const end = dx < 0 ? 1 : 0;
  const lengths = parts.map(({ left, right, top, bottom }) => {
    if (dx !== 0) return (dx < 0 ? right : left) === end ? bottom[end] - top[end] : 0;
    return (dy < 0 ? bottom : top).every((at) => at === (dy < 0 ? 1 : 0)) ? right - left : 0;
  });
  return lengths.reduce((sum, length) => sum + length, 0) > 0.95;
}

function drawSlope(pen: Pen, level: Level, part: TilePart, x: number, y: number): void {
  const corners = cornersOfPart(part, x, y);
  const side = shaded(PALETTE.edge, 0.45);
  pen.within(corners, () => {
    pen.box(x, y, 1, 1, PALETTE.stoneDeep);
    if (hasRoof(level)) drawRockTile(pen, x, y, 0, false);
    else drawBricks(pen, x, y, 0);
    const isWall = (dx: number): boolean =>
      tileOf(level, x + dx, y) === 'solid' || !!terrainAt(level, x + dx, y)?.shape;
    if (!isWall(-1)) pen.box(x, y, 0.08, 1, side);
    if (!isWall(1)) pen.box(x + 0.92, y, 0.08, 1, side);
    if (part.bottom.some((at) => at < 1) || !covers(level, x, y, 0, 1))
      pen.shape(bandOf(part, part.bottom, -0.08, x, y), side);
  });
  if (part.top.some((at) => at > 0) || !covers(level, x, y, 0, -1)) drawSlopeEdge(pen, part, x, y);
}

function drawSlopeEdge(pen: Pen, part: TilePart, x: number, y: number): void {
  pen
    .shape(bandOf(part, part.top, 0.2, x, y), shaded(PALETTE.edge, 0.45))
    .shape(bandOf(part, part.top, 0.08, x, y), PALETTE.edge);
}

/** A strip of some thickness under the top or the bottom of a part. A negative thickness puts it above. */
function bandOf(part: TilePart, ends: TilePart['top'], thickness: number, x: number, y: number): Vector[] {
  const [left, right, from, to] = [x + part.left, x + part.right, y + ends[0], y + ends[1]];
  const drop = thickness * Math.hypot(1, (to - from) / (right - left));
  return outline(left, from, right, to, right, to + drop, left, from + drop);
}

function drawStone(pen: Pen, level: Level, x: number, y: number): void {
  const isOpen = (dx: number, dy: number): boolean => tileOf(level, x + dx, y + dy) !== 'solid';
  const isBare = (dx: number, dy: number): boolean => !covers(level, x, y, dx, dy);
  const isNearAir = (reach: number): boolean =>
    [-reach, 0, reach].some((dx) => [-reach, 0, reach].some((dy) => isOpen(dx, dy)));
  const depth = isNearAir(1) ? 0 : isNearAir(2) ? 0.5 : 0.8;
  pen.box(x, y, 1, 1, PALETTE.stoneDeep);
  if (hasRoof(level)) drawRockTile(pen, x, y, depth, isBare(0, 1));
  else drawBricks(pen, x, y, depth);
  const side = shaded(PALETTE.edge, 0.45);
  if (isBare(-1, 0)) pen.box(x, y, 0.08, 1, side);
  if (isBare(1, 0)) pen.box(x + 0.92, y, 0.08, 1, side);
  if (isBare(0, 1)) pen.box(x, y + 0.92, 1, 0.08, side);
  if (!isBare(0, -1)) {
    // The edge of a slope reaches a little into the tile below it.
    for (const part of terrainAt(level, x, y - 1)?.shape ?? [])
      if (part.top.some((at) => at > 0.7)) drawSlopeEdge(pen, part, x, y - 1);
    return;
  }
  pen.box(x, y, 1, 0.2, side).box(x, y, 1, 0.08, PALETTE.edge);
  if (noise(x, y + 0.3) > 0.45 || terrainAt(level, x, y - 1)?.damage) return;
  const root = x + 0.15 + noise(y, x) * 0.4;
  pen.box(root - 0.12, y, 0.56, 0.14, PALETTE.moss, 1, 0.06);
  for (const i of range(3)) {
    const blade = root + i * 0.12;
    pen.shape(
      [
        [blade, y],
        [blade + (i - 0.6) * 0.1, y - 0.14 - noise(x, i) * 0.22],
        [blade + 0.09, y],
      ],
      PALETTE.moss,
    );
  }
}

function drawBricks(pen: Pen, x: number, y: number, depth: number): void {
  // Two courses of bricks, the lower one offset by half.
  for (const [left, top, width, seed] of [
    [0.03, 0.03, 0.94, x],
    [0, 0.53, 0.47, x + 0.5],
    [0.53, 0.53, 0.47, x + 1.5],
  ]) {
    pen.box(
      x + left,
      y + top,
      width,
      0.44,
      blend(blend(PALETTE.stone, PALETTE.haze, noise(seed, y) * 0.22), PALETTE.stoneDeep, depth),
    );
  }
}

function drawPlank(pen: Pen, level: Level, x: number, y: number): void {
  const wood = shaded(PALETTE.edge, 0.45);
  pen
    .box(x, y, 1, 0.26, wood)
    .box(x, y, 1, 0.08, PALETTE.edge)
    .box(x + 0.97, y + 0.08, 0.03, 0.18, PALETTE.stoneDeep);
  const isEnd = [-1, 1].some((dx) => tileOf(level, x + dx, y) !== 'oneWay');
  if (isEnd)
    pen.shape(
      [
        [x + 0.25, y + 0.26],
        [x + 0.75, y + 0.26],
        [x + 0.5, y + 0.62],
      ],
      shaded(wood, 0.25),
    );
}
