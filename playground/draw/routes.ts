// Draws the paths of moving platforms and the routes that a map gives its creatures.
import type { Level } from 'foekit/level';
import { outline, type Vector } from './maths.js';
import { PALETTE } from './palette.js';
import type { Pen } from './pen.js';

const THICKNESS = 0.05;

export function drawRoutes(pen: Pen, { platforms = [] }: Level, spawns: Level['spawns']): void {
  for (const { left, top, width, height, moves, loop } of platforms) {
    const stops = [{ x: 0, y: 0 }, ...moves];
    for (const { x = 0, y = 0 } of stops)
      pen.frame(left + x, top + y, width, height, THICKNESS / 2, PALETTE.steel, 0.6);
    const middles = stops.flatMap(({ x = 0, y = 0 }) => outline(left + x + width / 2, top + y + height / 2));
    drawRoute(pen, middles, loop, PALETTE.steel);
  }
  for (const { route } of spawns) {
    const points = route?.points.map(({ x, y }): Vector => [x, y]) ?? [];
    drawRoute(pen, points, route?.loop, PALETTE.flame);
  }
}

function drawRoute(pen: Pen, points: readonly Vector[], isLoop: boolean | undefined, colour: number): void {
  if (points.length > 1) pen.line(isLoop ? [...points, points[0]] : points, THICKNESS, colour, 0.8);
  for (const point of points) pen.disc(point, 0.15, PALETTE.night).disc(point, 0.1, colour);
}
