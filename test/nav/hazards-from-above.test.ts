// From above, paths keep out of hazards where there is another way.
import { distanceField, findPath, isWayClear, travel } from 'foekit/nav';
import { expect, test } from 'vitest';
import { hazardTouching } from '../../src/level/hazards.ts';
import { levelOf } from '../support/surfaces.ts';

const ROWS = ['....^^....', '....^^....', '....^^....', '....^^....', '..........'];
const [level, blocked] = [levelOf(ROWS), levelOf([...ROWS.slice(0, 4), '....^.....'])];
const [from, to] = [
  { x: 1.5, y: 0.5 },
  { x: 8.5, y: 0.5 },
];
const isHurtAt = ({ x, y }, where = level) =>
  hazardTouching(where, { x, y: y + 0.4, width: 0.8, height: 0.8 }) !== undefined;

function walk(where, options = {}) {
  const body = {
    ...from,
    width: 0.8,
    perspective: 'top-down',
    level: where,
    move: (vx, vy) => Object.assign(body, { vx, vy }),
  };
  let [trip, wasHurt] = [null, false];
  for (let tick = 0; tick < 600 && trip?.status !== 'arrived'; tick++) {
    trip = travel(body, trip, to, { speed: 4, ...options }, 1 / 60);
    Object.assign(body, { x: body.x + body.vx / 60, y: body.y + body.vy / 60 });
    wasHurt ||= isHurtAt(body, where);
  }
  return [trip.status, wasHurt];
}

test('a path goes round a hazard, unless costs allow it or there is no other way', () => {
  const hazardsOn = (where, options) =>
    findPath(where, from, to, options).points.filter((point) => isHurtAt(point, where)).length;
  expect([hazardsOn(level), hazardsOn(level, { costs: { hazard: 1 } }), hazardsOn(blocked)]).toEqual([0, 2, 1]);
  expect([isWayClear(level, from, to), isWayClear(level, from, to, { costs: { hazard: 2 } })]).toEqual([false, true]);
  expect(isWayClear(level, { x: 4.5, y: 0.5 }, to)).toBe(true);
});

test('a travelling body does not brush the corner of a hazard', () => {
  expect(walk(level)).toEqual(['arrived', false]);
  expect(walk(level, { costs: { hazard: 1 } })).toEqual(['arrived', true]);
  expect(walk(blocked)).toEqual(['arrived', true]);
});

test.each([
  [level, false],
  [blocked, true],
])('a distance field leads round a hazard if it can (%#)', (where, isHurt) => {
  const field = distanceField(where, [to], { width: 0.8 });
  let [at, wasHurt] = [from, false];
  for (let step = 0, next = field.nextFrom(at); next && step < 600; step++, next = field.nextFrom(at)) {
    const share = 0.1 / Math.hypot(next.x - at.x, next.y - at.y);
    at = { x: at.x + (next.x - at.x) * share, y: at.y + (next.y - at.y) * share };
    wasHurt ||= isHurtAt(at, where);
  }
  expect([Math.floor(at.x), Math.floor(at.y), wasHurt]).toEqual([8, 0, isHurt]);
});
