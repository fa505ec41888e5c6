// Turns the shapes of an engine's colliders into the boxes and walls that a host takes.
import type { Point } from '../level/index.js';
import type { Rect } from '../world/index.js';
import type { Wall } from './api.js';

/** Distances below this many pixels come from rounding. */
export const ROUNDING = 1e-6;
const MAX_STRIPS = 64;

/** Returns the four corners of a box, in order. */
export function cornersOf({ left, top, width, height }: Rect): Point[] {
  const [right, bottom] = [left + width, top + height];
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** Returns the smallest box that holds some points. */
export function boxAround(points: readonly Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * Returns the walls that cover a convex polygon or a line. An upright rectangle is one wall. Any other shape is cut into
 * upright strips of at most about `stripWidth`, so a slope becomes stairs. A line is given a thickness of one pixel.
 */
export function wallsOfPolygon(points: readonly Point[], oneWay: boolean, stripWidth: number): Wall[] {
  const edges = points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));
  const box = boxAround(points);
  const isSloped = edges.some(({ from, to }) => Math.min(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) > ROUNDING);
  if (!isSloped) {
    const isPoint = !(box.width > 0 || box.height > 0);
    return isPoint ? [] : [{ ...box, width: box.width || 1, height: box.height || 1, oneWay }];
  }
  const count = Math.min(Math.ceil(box.width / stripWidth), MAX_STRIPS);
  const width = box.width / count;
  return Array.from({ length: count }, (_, i) => {
    const left = box.left + i * width;
    const inStrip = points.filter(({ x }) => x >= left - ROUNDING && x <= left + width + ROUNDING);
    for (const { from, to } of edges)
      for (const x of [left, left + width])
        if ((from.x - x) * (to.x - x) < 0)
          inStrip.push({ x, y: from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x) });
    const { top, height } = boxAround(inStrip);
    return { left, top, width, height: height || 1, oneWay };
  });
}
