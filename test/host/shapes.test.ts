import { expect, test } from 'vitest';
import { wallsOfPolygon } from '../../src/host/shapes.js';
import { Transforms } from '../../src/host/transforms.js';

const pointsOf = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const boxesOf = (points) =>
  wallsOfPolygon(points, false, 10).map(({ left, top, width, height }) => [left, top, width, height]);

test('a rectangle is one wall, a line is one pixel thick, and a point is nothing', () => {
  expect(boxesOf(pointsOf([5, 5], [45, 5], [45, 8], [5, 8]))).toEqual([[5, 5, 40, 3]]);
  expect(boxesOf(pointsOf([5, 5], [45, 5]))).toEqual([[5, 5, 40, 1]]);
  expect(boxesOf(pointsOf([5, 5]))).toEqual([]);
});

test('strips cover a sloped polygon, with the corners that lie inside them', () => {
  expect(boxesOf(pointsOf([0, 0], [15, -15], [30, 0], [15, 30]))).toEqual([
    [0, -10, 10, 30],
    [10, -15, 10, 45],
    [20, -10, 10, 30],
  ]);
});

test.each([false, true])(
  'a sprite moves by the distance asked for inside turned and stretched parents (scaled last: %s)',
  (isScaledLast) => {
    const transforms = new Transforms(({ radians }) => radians, isScaledLast);
    const outer = { pos: { x: 7, y: -3 }, scale: { x: -2, y: 3 }, radians: 0.7, parent: null };
    const inner = { pos: { x: 1, y: 2 }, scale: { x: 0.5, y: 4 }, radians: -2, parent: outer };
    const sprite = { pos: { x: 5, y: 6 }, radians: 1, parent: inner };
    const before = transforms.toWorld(sprite);
    [sprite.pos.x, sprite.pos.y] = transforms.movedBy(sprite, 3, -4);
    expect(transforms.toWorld(sprite)).toEqual({
      x: expect.closeTo(before.x + 3, 8),
      y: expect.closeTo(before.y - 4, 8),
    });
  },
);
