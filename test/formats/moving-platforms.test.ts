// The objects of a map that become moving platforms.
import { patrol } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { steps } from '../support/worlds.js';
import { at, box, cell, entity, HALL, link, mapOf, messages, points, projectOf } from './object-support.js';
import { drawn } from './support.js';

const lift = (properties, more = {}) => box('Lift', 4, 3, 2, 0.5, { id: 1, properties, ...more });
const movesOf = ({ platforms }) => platforms.map(({ moves }) => moves.map(({ x, y }) => [x, y]));
const track = (x, y, shape, pairs) => at('', x, y, { id: 7, [shape]: points(...pairs) });

test.each([
  ['things', { type: 'MovingPlatform' }],
  ['things', { type: '', name: 'elevator_2' }],
  ['things', { type: 'Platform' }],
  ['Moving Platforms', { type: '' }],
  ['collision', { type: 'lift' }],
  ['Platforms', { type: '' }],
])('in the layer %s, %j with a distance is a platform, and no wall', async (layer, names) => {
  const level = await mapOf({ [layer]: [lift({ dx: 6 }, names)] });
  expect(level).toMatchObject({ spawns: [{ isPlatform: true }], objects: 1, platformObjects: ['object 1'] });
  expect(level.platforms).toEqual([
    { left: 4, top: 3, width: 2, height: 0.5, moves: [{ x: 6, y: 0 }], loop: false, solid: false },
  ]);
  expect(drawn(level)).toEqual(HALL);
});

test('a plain platform with no path is not one, and a lift with no path stands still', async () => {
  expect(
    (await mapOf([lift({}, { type: 'Platform' }), lift({ dx: 3 }, { type: 'LiftButton' })])).platforms,
  ).toBeUndefined();
  const level = await mapOf([lift({})]);
  expect(movesOf(level)).toEqual([[]]);
  expect(messages(level)).toEqual([expect.stringContaining('no path')]);
});

test.each([
  [{ moveX: 64, moveY: -8 }, [[4, -0.5]], '"moveX" and "moveY" as pixels'],
  [{ distance: 3, direction: 'Up' }, [[0, -3]], '"distance" as tiles'],
  [{ range: '32', vertical: true }, [[0, 2]], '"range" as pixels'],
  [{ distanceInTiles: 20 }, [[20, 0]], 'as tiles to the right'],
  [{ endX: 160 }, [[6, 0]], 'as a place in the map'],
  [
    { offNeg: 1, offPos: 3 },
    [
      [3, 0],
      [-1, 0],
    ],
    'as tiles',
  ],
  [
    { boundary_left: 32, boundary_right: 160 },
    [
      [4, 0],
      [-2, 0],
    ],
    'as places in the map',
  ],
  [
    { boundary_top: 80, boundary_bottom: 24 },
    [
      [0, 1],
      [0, -2],
    ],
    'with y running up',
  ],
])('%j gives the moves %j, with a note', async (properties, moves, note) => {
  const level = await mapOf([lift(properties)]);
  expect(movesOf(level)).toEqual([moves]);
  expect(messages(level)).toEqual([expect.stringContaining(note), expect.stringContaining('no speed')]);
});

test.each([
  [{ speed: 48 }, { speed: 3 }, 'pixels a second'],
  [{ speed: 1.5 }, { speed: 1.5 }, 'tiles a second'],
  [{ speed: 9000 }, { speed: 30 }, 'beyond the limits'],
  [{ speed: 0 }, { moves: [] }, 'a second'],
  [{ duration: 1500 }, { speed: 4 }, 'milliseconds for one way'],
  [{ waitTime: 2, loop: true, solid: true }, { pause: 2, loop: true, solid: true }, '"waitTime" as seconds'],
  [{ speed: 'fast' }, { solid: false }, '"speed": unknown on a moving platform'],
])('%j gives %j, with a note', async (properties, expected, note) => {
  const level = await mapOf([lift({ dx: 6, ...properties })]);
  expect(level.platforms).toMatchObject([expected]);
  expect(messages(level).join()).toContain(note);
});

test.each([
  [
    'a line that starts on it',
    track(5, 3, 'polyline', [
      [0, 0],
      [5, 0],
      [5, -2],
    ]),
    4,
    [
      [5, 0],
      [5, -2],
    ],
    false,
  ],
  [
    'a line that ends on it',
    track(10, 3, 'polyline', [
      [0, 0],
      [-5, 0],
    ]),
    4,
    [[5, 0]],
    false,
  ],
  [
    'a line elsewhere',
    track(15, 3, 'polyline', [
      [0, 0],
      [5, 0],
    ]),
    14,
    [[5, 0]],
    false,
  ],
  [
    'a polygon',
    track(9, 3, 'polygon', [
      [0, 0],
      [-4, 0],
      [0, -2],
    ]),
    4,
    [
      [4, -2],
      [4, 0],
    ],
    true,
  ],
  ['a point above its corner', at('', 4, 1, { id: 7 }), 4, [[0, -2]], false],
  ['a point above its middle', at('', 5, 1, { id: 7 }), 4, [[0, -2]], false],
])('a platform follows %s', async (_, path, left, moves, loop) => {
  const level = await mapOf([lift([link('path', 7)]), path]);
  expect(level).toMatchObject({ platforms: [{ left, loop }], spawns: [{ isPlatform: true }] });
  expect(movesOf(level)).toEqual([moves]);
});

test('a platform that is drawn as a line gets a size', async () => {
  const level = await mapOf([
    {
      ...track(10, 3, 'polyline', [
        [0, 0],
        [5, 0],
      ]),
      type: 'MovingPlatform',
    },
  ]);
  expect(level.platforms).toMatchObject([{ left: 8.5, width: 3, moves: [{ x: 5, y: 0 }] }]);
});

test("an LDtk platform moves from its own cell to its points' cells", async () => {
  const level = await projectOf([
    entity('Platform', 4, 3, { path: [cell(10, 3), cell(10, 1)] }, { __pivot: [0, 0], width: 48, height: 8 }),
  ]);
  expect(level.platforms).toMatchObject([{ left: 4, top: 3, width: 3 }]);
  expect(movesOf(level)).toEqual([
    [
      [6, 0],
      [6, -2],
    ],
  ]);
});

test('a platform past the limits gets a note, and too many are refused', async () => {
  expect(messages(await mapOf([lift({ dx: 1e9 })]))).toContainEqual(expect.stringContaining("a platform's limits"));
  await expect(mapOf(Array(1025).fill(lift({ dx: 1 })))).rejects.toThrow('over 1024 moving platforms');
});

test("a map's platform carries the hero", async () => {
  const level = await mapOf([at('Player', 5, 3), at('Mob', 28, 5), lift({ dx: 6, speed: 3, pause: 1 })]);
  const world = await patrol.start({ level });
  steps(world, 200);
  expect([world.hero.x, world.hero.y]).toEqual([expect.closeTo(11), expect.closeTo(3)]);
});
