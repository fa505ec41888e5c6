import { hero, stalker } from 'foekit/bestiary';
import { scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { Footing } from '../../playground/draw/footing.js';
import { floorBelow } from '../../playground/draw/tiles.js';
import { interpolateView } from '../../playground/game/interpolation.js';
import { steps } from '../support/worlds.js';

const hill = scene({
  name: 'hill',
  hero,
  cast: { S: stalker },
  surfaces: { '/': 'slopeUp', '-': { moves: [{ x: 4 }], pause: 0 } },
  level: `
    --..........
    ........S...
    .......#....
    ....../#....
    ...../##....
    @.../###....
    ############
  `,
});

test('a shadow lies on a slope, or on a moving platform', async () => {
  const world = await hill.start();
  const floorAt = (x: number, y: number) => floorBelow(world.level, world.view().platforms, { x, y }, 8);
  expect(floorAt(5.25, 1)).toEqual({ y: 4.75, slope: -1 });
  expect(floorAt(1, -1)).toEqual({ y: 0, slope: 0 });
  expect(floorAt(1, 1)).toEqual({ y: 6, slope: 0 });
});

test('a drawing is set down on a slope, and only a long body is turned', async () => {
  const { level } = await hill.start();
  const footingOf = (x: number, y: number, width: number, height: number) => {
    const footing = new Footing();
    footing.update({ x, y, width, height, onFloor: true }, level, [], 0);
    return [footing.drop, footing.tilt];
  };
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 1));
  expect(footingOf(5.5, 3.8, 1.4, 0.95)).toEqual(near(0.7, -Math.PI / 4));
  expect(footingOf(5.5, 4.05, 0.9, 1.9)).toEqual(near(0.45, 0));
  // A body whose middle is past a ledge stays where it is.
  expect(footingOf(8.3, 2, 1.4, 0.95)).toEqual([0, 0]);
});

test('a moving platform is drawn between its places in two ticks', async () => {
  const world = await hill.start();
  steps(world, 10);
  const before = world.view();
  world.step();
  const [from, to] = [before, world.view()].map(({ platforms }) => platforms[0].left);
  expect(to).toBeGreaterThan(from);
  expect(interpolateView(before, world.view(), 0.25).platforms[0].left).toBeCloseTo(from + (to - from) / 4, 9);
});
