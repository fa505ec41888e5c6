import { hypot } from '../core/index.js';
import type { Point } from '../level/index.js';

/** What following a path asks of a body that is seen from above. */
interface Walker extends Point {
  move(vx: number, vy: number): void;
}

const ARRIVED = 1e-6;

/**
 * Sets a body's velocity for one tick along some points, and returns those still ahead: the same list until one is
 * reached, so it can be kept in a brain's memory. With none left, the body is stopped.
 */
export function followPath(body: Walker, points: readonly Point[], speed: number, dt: number): readonly Point[] {
  let reached = 0;
  while (reached < points.length && hypot(points[reached].x - body.x, points[reached].y - body.y) < ARRIVED) reached++;
  if (reached === points.length) body.move(0, 0);
  else {
    const dx = points[reached].x - body.x;
    const dy = points[reached].y - body.y;
    // It lands on each point, because turning early would catch the corner that the point is there to avoid.
    const rate = Math.min(speed / hypot(dx, dy), 1 / dt);
    body.move(dx * rate, dy * rate);
  }
  return reached === 0 ? points : points.slice(reached);
}
