// The floor of an observatory, which is inlaid with a chart of the stars. It is dark and plain, so that bullets stand out.
import { type Level, tileAt } from 'foekit/level';
import { along, circle, noise, range, TURN, type Vector } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';
import type { TileArt } from './terrain.js';
import { TOP_DOWN_TILES } from './top-down-tiles.js';

const FLOOR = blend(PALETTE.stoneDeep, PALETTE.near, 0.7);
const RAIL = shaded(PALETTE.wood, 0.2);
const INLAY = blend(FLOOR, PALETTE.haze, 0.5);
const FAINT_INLAY = blend(FLOOR, PALETTE.haze, 0.24);

export const OBSERVATORY_TILES: TileArt = {
  isTopDown: true,
  drawnTerrains: TOP_DOWN_TILES.drawnTerrains,
  drawFloor: drawStarChart,
  draw(pen: Pen, level: Level, x: number, y: number): void {
    if (isWall(level, x, y)) drawWall(pen, level, x, y);
    else if (tileAt(level, x, y) !== 'empty') TOP_DOWN_TILES.draw(pen, level, x, y);
  },
};

function isWall(level: Level, x: number, y: number): boolean {
  return y < 0 || y >= level.height || tileAt(level, x, y) === 'solid';
}

/** A riveted panel, with a brass rail on each side that faces the floor. */
function drawWall(pen: Pen, level: Level, x: number, y: number): void {
  const isOpen = (dx: number, dy: number): boolean => !isWall(level, x + dx, y + dy);
  pen.box(x, y, 1, 1, PALETTE.night);
  if (![-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isOpen(dx, dy)))) return;
  pen.box(x + 0.03, y + 0.03, 0.94, 0.94, shaded(PALETTE.stone, noise(x, y) * 0.2), 1, 0.06);
  if ((x + y) % 2 === 0) pen.disc([x + 0.5, y + 0.5], 0.07, shaded(RAIL, 0.35));
  if (isOpen(-1, 0)) pen.box(x, y, 0.1, 1, RAIL);
  if (isOpen(1, 0)) pen.box(x + 0.9, y, 0.1, 1, RAIL);
  if (isOpen(0, -1)) pen.box(x, y, 1, 0.1, RAIL);
  if (isOpen(0, 1)) pen.box(x, y + 0.9, 1, 0.1, RAIL);
}

function drawStarChart(pen: Pen, { width, height }: Level): void {
  const centre: Vector = [width / 2, height / 2];
  const radius = Math.min(width, height) / 2 - 1.6;
  const ring = (size: number, thickness: number, colour: number): Pen =>
    pen.line(circle(centre, size, 120), thickness, colour);
  pen.box(0, 0, width, height, FLOOR);
  for (let x = centre[0] % 2; x < width; x += 2) pen.box(x - 0.02, 0, 0.04, height, shaded(FLOOR, 0.6));
  for (let y = centre[1] % 2; y < height; y += 2) pen.box(0, y - 0.02, width, 0.04, shaded(FLOOR, 0.6));
  if (radius < 2) return;

  pen.disc(centre, radius, blend(FLOOR, PALETTE.dusk, 0.14)).glow(centre, radius * 0.8, PALETTE.haze, 0.12);
  for (const share of [0.26, 0.48, 0.68]) ring(radius * share, 0.04, FAINT_INLAY);
  for (const share of [1.28, 1.62]) ring(radius * share, 0.06, FAINT_INLAY);
  ring(radius, 0.1, INLAY);
  ring(radius * 0.9, 0.04, INLAY);
  for (const i of range(72)) {
    const spoke = (from: number, to: number): Vector[] =>
      [from, to].map((share) => along(centre, (i * TURN) / 72, radius * share));
    pen.line(spoke(i % 6 === 0 ? 0.9 : 0.96, 1), 0.05, INLAY);
    if (i % 6 === 0) pen.line(spoke(0.26, 0.9), 0.03, FAINT_INLAY);
  }
  pen
    .star(centre, 4, radius * 0.17, radius * 0.04, TURN / 8, FAINT_INLAY)
    .star(centre, 4, radius * 0.25, radius * 0.04, 0, INLAY);
  for (const i of range(12)) {
    const stars = [along(centre, ((i + 0.3) * TURN) / 12, radius * (0.52 + noise(i, 1) * 0.22))];
    for (const n of range(3))
      stars.push(along(stars[n], ((i + 3) * TURN) / 12 + (noise(i, n + 2) - 0.5) * 3.4, radius * 0.08));
    pen.line(stars, 0.03, INLAY);
    for (const star of stars) pen.star(star, 4, 0.15, 0.05, 0, INLAY);
  }
}
