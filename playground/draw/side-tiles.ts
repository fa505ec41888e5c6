// Draws the tiles of a level that is seen from the side.
import { type Level, tileAt } from 'foekit/level';
import { drawRockTile, hasRoof } from './cave.js';
import { noise, range } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';
import type { TileArt } from './terrain.js';

export const SIDE_TILES: TileArt = { drawnTerrains: ['water'], draw: drawSideTile };

function drawSideTile(pen: Pen, level: Level, x: number, y: number): void {
  const tile = tileOf(level, x, y);
  if (tile === 'solid') drawStone(pen, level, x, y);
  else if (tile === 'oneWay') drawPlank(pen, level, x, y);
  else if (tile !== 'empty') pen.box(x, y, 1, 1, PALETTE.water, 0.5);
}

/**
 * The tile to draw, also outside the level. The bottom row continues downward and a roof upward, so that screen shake
 * shows no gap.
 */
function tileOf(level: Level, column: number, row: number): string {
  if (row < 0 && hasRoof(level)) return 'solid';
  return tileAt(level, column, Math.min(row, level.height - 1));
}

function drawStone(pen: Pen, level: Level, x: number, y: number): void {
  const isOpen = (dx: number, dy: number): boolean => tileOf(level, x + dx, y + dy) !== 'solid';
  const isNearAir = (reach: number): boolean =>
    [-reach, 0, reach].some((dx) => [-reach, 0, reach].some((dy) => isOpen(dx, dy)));
  const depth = isNearAir(1) ? 0 : isNearAir(2) ? 0.5 : 0.8;
  pen.box(x, y, 1, 1, PALETTE.stoneDeep);
  if (hasRoof(level)) drawRockTile(pen, x, y, depth, isOpen(0, 1));
  else drawBricks(pen, x, y, depth);
  const side = shaded(PALETTE.edge, 0.45);
  if (isOpen(-1, 0)) pen.box(x, y, 0.08, 1, side);
  if (isOpen(1, 0)) pen.box(x + 0.92, y, 0.08, 1, side);
  if (isOpen(0, 1)) pen.box(x, y + 0.92, 1, 0.08, side);
  if (!isOpen(0, -1)) return;
  pen.box(x, y, 1, 0.2, side).box(x, y, 1, 0.08, PALETTE.edge);
  if (noise(x, y + 0.3) > 0.45) return;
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
