// Checks a patrol route that comes from a level or from a save.
import type { Expect } from '../../core/index.js';
import type { PatrolRoute } from '../../level/index.js';
import { PLACEMENT_LIMITS } from '../constants.js';

const MAX_ROUTE_POINTS = 1024;

/** Returns a frozen copy, which snapshots can share. */
export function checkedRoute(source: unknown, expect: Expect, place: string): Required<PatrolRoute> {
  const route = expect.record(source, place, ['points', 'loop']);
  const points = expect.list(route.points, `${place}.points`, MAX_ROUTE_POINTS).map((each, i) => {
    const point = expect.record(each, `${place}.points[${i}]`);
    const [x, y] = ['x', 'y'].map(
      (axis) => expect.number(point[axis], `${place}.points[${i}].${axis}`, PLACEMENT_LIMITS) + 0,
    );
    return Object.freeze({ x, y });
  });
  if (points.length === 0) expect.wrong(route.points, `${place}.points`, 'at least one point');
  return Object.freeze({ points: Object.freeze(points), loop: expect.flag(route.loop ?? false, `${place}.loop`) });
}
