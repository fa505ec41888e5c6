// The shape tests are compared with an oracle that shares no code with them. It works with corners and edges, and tries a
// move at many moments.
import { describe, expect, test } from 'vitest';
import { RandomStream } from '../../src/core/index.js';
import {
  beamShape,
  boxShape,
  circleShape,
  firstTouch,
  NO_SHAPE_MOVE,
  SWEEP_TOLERANCE,
  shapesOverlap,
} from '../../src/level/hit-shapes.js';
import { sized } from '../support/size.js';

function cornersOf({ x, y, angle, ahead, halfWidth, halfHeight }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([a, b]) => {
    const [along, across] = [ahead + a * halfWidth, b * halfHeight];
    return { x: x + along * cos - across * sin, y: y + along * sin + across * cos };
  });
}

const edgesOf = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % 4]]);
const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
const isInside = (point, corners) => edgesOf(corners).every(([a, b]) => side(a, b, point) > 0);
const cross = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

function distanceToEdge(point, [a, b]) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = Math.min(Math.max(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
  return Math.hypot(a.x + dx * share - point.x, a.y + dy * share - point.y);
}

function oracle(a, b) {
  if (a.radius && b.radius) return Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius;
  if (b.radius) return oracle(b, a);
  const corners = cornersOf(b);
  if (a.radius) return isInside(a, corners) || edgesOf(corners).some((edge) => distanceToEdge(a, edge) < a.radius);
  const own = cornersOf(a);
  const edgesCross = edgesOf(own).some((edge) => edgesOf(corners).some((other) => cross(edge, other)));
  return edgesCross || isInside(own[0], corners) || isInside(corners[0], own);
}

const at = (shape, { dx, dy, turn }, time) => ({
  ...shape,
  x: shape.x - dx * (1 - time),
  y: shape.y - dy * (1 - time),
  angle: shape.angle - turn * (1 - time),
});

const resized = (shape, by) =>
  shape.radius
    ? { ...shape, radius: shape.radius + by }
    : { ...shape, halfWidth: shape.halfWidth + by, halfHeight: shape.halfHeight + by };

function randomShape(random) {
  const [x, y, angle] = [random.between(-3, 3), random.between(-3, 3), random.between(-7, 7)];
  return random.pick([
    () => circleShape(x, y, random.between(0.02, 2)),
    () => boxShape(x, y, random.between(0.04, 4), random.between(0.04, 4), random.pick([0, angle])),
    () => beamShape(x, y, random.between(1, 12), random.between(0.04, 1), angle),
  ])();
}

function randomMove(random) {
  const reach = random.pick([0, 0.3, 8]);
  return {
    dx: random.between(-reach, reach),
    dy: random.between(-reach, reach),
    turn: random.pick([0, random.between(-3, 3)]),
  };
}

test('shapes overlap when the oracle says so', () => {
  const random = new RandomStream(1);
  const counts = { true: 0, false: 0 };
  for (let i = 0; i < sized(20_000, 500_000); i++) {
    const [a, b] = [randomShape(random), randomShape(random)];
    const overlap = oracle(a, b);
    if (shapesOverlap(a, b) !== overlap) expect.fail(`${JSON.stringify([a, b])} should give ${overlap}`);
    counts[overlap]++;
  }
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(4000);
});

test('moving shapes first touch when the oracle says so', () => {
  const random = new RandomStream(2);
  const MOMENTS = 400;
  let touchesInPassing = 0;
  for (let i = 0; i < sized(1500, 50_000); i++) {
    const [a, b, moveA, moveB] = [randomShape(random), randomShape(random), randomMove(random), randomMove(random)];
    const overlapAt = (time, margin) => oracle(resized(at(a, moveA, time), margin), at(b, moveB, time));
    const time = firstTouch(a, moveA, b, moveB);
    const pair = JSON.stringify([a, moveA, b, moveB]);
    if (time <= 1) expect(overlapAt(time, 1e-6), pair).toBe(true);
    for (let moment = 0; moment <= MOMENTS && moment / MOMENTS < time; moment++)
      if (overlapAt(moment / MOMENTS, -SWEEP_TOLERANCE)) expect.fail(`${pair} overlap before ${time}`);
    if (time <= 1 && !overlapAt(0, 0) && !overlapAt(1, 0)) touchesInPassing++;
  }
  expect(touchesInPassing).toBeGreaterThan(100);
});

describe.each([1, 100, 1e4, 1e6])('at %d tiles in a tick', (distance) => {
  const [dot, sliver] = [circleShape(0, 0, 0.005), boxShape(0, 0, 0.01, 1, 0.3)];

  test.each([
    ['circle', (x, y) => circleShape(x, y, 0.005)],
    ['box', (x, y) => boxShape(x, y, 0.01, 0.01, 1)],
  ])('the smallest %s passes through nothing', (_, shapeAt) => {
    const move = { dx: distance, dy: 0, turn: 0 };
    for (const target of [dot, sliver]) {
      expect(firstTouch(shapeAt(distance / 2, 0), move, target, NO_SHAPE_MOVE)).toBeCloseTo(0.5, 1);
      expect(firstTouch(shapeAt(distance / 2, 0.6), move, target, NO_SHAPE_MOVE)).toBe(Infinity);
    }
  });
});

test('a thin beam that makes most of a turn in one tick touches a far dot on its way, and none beside its way', () => {
  const beam = beamShape(0, 0, 1000, 0.01, 5);
  const dotAt = (angle) => circleShape(900 * Math.cos(angle), 900 * Math.sin(angle), 0.005);
  expect(firstTouch(beam, { dx: 0, dy: 0, turn: 5 }, dotAt(2), NO_SHAPE_MOVE)).toBeCloseTo(0.4, 4);
  expect(firstTouch(beam, { dx: 0, dy: 0, turn: 5 }, dotAt(5.5), NO_SHAPE_MOVE)).toBe(Infinity);
});
