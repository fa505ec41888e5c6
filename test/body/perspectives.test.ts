import { hero, topDownHero } from 'foekit/bestiary';
import {
  angleTo,
  canSee,
  faceHero,
  halt,
  hear,
  middleOf,
  moveToward,
  outlineOfSight,
  spread,
  steer,
  turnGaze,
} from 'foekit/body';
import { findTiles, parseLevel, setTile, tileAt, withTerrain } from 'foekit/level';
import { scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { dummy } from '../support/worlds.js';

const QUARTER = Math.PI / 2;
const CONE = { range: 9, angle: QUARTER };
const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });

async function dummyIn(perspective, level) {
  const player = perspective === 'side' ? hero : topDownHero;
  return (await scene({ name: 'yard', perspective, level, hero: player, cast: { D: dummy() } }).start()).actors[1];
}

test('from above, a cone follows the gaze, which faceHero and turnGaze turn', async () => {
  const body = await dummyIn('top-down', '...\n.D.\n...\n.@.');
  body.move(3, 0);
  const sees = () => canSee(body, body.hero, CONE);
  expect(sees()).toBe(false);
  expect(canSee(body, body.hero, { range: 9 })).toBe(true);
  faceHero({ body });
  expect(body.gaze).toEqual(near(0, 1));
  expect(sees()).toBe(true);
  turnGaze(body, QUARTER);
  expect(body.gaze).toEqual(near(-1, 0));
  expect(sees()).toBe(false);
});

test('from the side, sight goes from middle to middle, the way that the body faces', async () => {
  const body = await dummyIn('side', '.\n.\n.@..D.\n######');
  expect(middleOf(body)).toEqual({ x: 4.5, y: 2 });
  expect(canSee(body, body.hero, CONE)).toBe(true);
  body.facing = 1;
  expect(canSee(body, body.hero, CONE)).toBe(false);
  expect(angleTo(body, { x: 4.5, y: 7, height: 2 })).toBeCloseTo(QUARTER);
  expect(angleTo(body, { x: 5.5, y: 2 })).toBe(0);
});

test.each([
  ['side', 2],
  ['top-down', 0],
])('halt, %s, leaves a vy of %d', async (perspective, vy) => {
  const body = await dummyIn(perspective, '.\n@.D\n###');
  body.move(3, 2);
  halt({ body });
  expect([body.vx, body.vy]).toEqual([0, vy]);
});

test('a body does not hear itself', async () => {
  const body = await dummyIn('top-down', '@.D');
  body.sound('cough', { carries: 9 });
  expect([body, body.hero].map((each) => hear(each, body.world.noises)?.name)).toEqual([undefined, 'cough']);
});

test('an outline of sight is closed, and stops at walls', () => {
  const eye = { level: parseLevel('......\n......\n...#..\n......\n......'), x: 1, y: 2.5, gaze: { x: 1, y: 0 } };
  const cone = outlineOfSight(eye, { range: 3, angle: QUARTER });
  const edge = 3 / Math.SQRT2;
  expect([cone[0], cone[1], cone[(cone.length - 1) / 2], cone.at(-2), cone.at(-1)]).toEqual([
    near(1, 2.5),
    near(1 + edge, 2.5 - edge),
    near(3, 2.5),
    near(1 + edge, 2.5 + edge),
    near(1, 2.5),
  ]);
  const ring = outlineOfSight(eye, { range: 0.5 });
  expect([ring[0], ring.at(-1)]).toEqual([near(1.5, 2.5), near(1.5, 2.5)]);
});

test('spread makes rings and fans', () => {
  const shots = (options) => spread({ speed: 2, ...options }).map(({ vx, vy }) => ({ x: vx, y: vy }));
  expect(shots({ count: 4 })).toEqual([near(2, 0), near(0, 2), near(-2, 0), near(0, -2)]);
  expect(shots({ count: 3, angle: QUARTER, arc: Math.PI })).toEqual([near(2, 0), near(0, 2), near(-2, 0)]);
  expect([shots({ count: 1, angle: QUARTER, arc: 1 }), shots({ count: 0 })]).toEqual([[near(0, 2)], []]);
});

test('tiles are read, found and set by the same names', () => {
  const level = withTerrain(parseLevel('x.#\n=.x'), { x: 'post' });
  expect(findTiles(level, 'post')).toEqual([near(0.5, 0.5), near(2.5, 1.5)]);
  for (const [x, y] of [
    [0.9, 0.1],
    [2, 0],
    [0, 1.5],
    [1, 1],
  ]) {
    setTile(level, 1, 0, tileAt(level, x, y));
    expect(level.tiles[1]).toBe(level.tiles[Math.floor(y) * 3 + Math.floor(x)]);
  }
});

const level = parseLevel('...');
const dot = { level, x: 1, y: 0.5, vx: 0, vy: 0, move() {} };
const steering = () => steer(dot, { speed: 1, acceleration: 1 }, 0.1);

test.each([
  ...['seek', 'flee', 'arrive', 'pursue', 'evade'].map((wish) => [
    `steer › ${wish}: expected a point or a body`,
    () => steering()[wish](undefined),
  ]),
  ...['separate', 'align', 'cohere'].map((wish) => [
    `steer › ${wish}: expected a list`,
    () => steering()[wish](undefined, 1),
  ]),
  ['steer › body', () => steer(undefined, {}, 0.1)],
  ['a speed and an acceleration', () => steer(dot, undefined, 0.1)],
  ['moveToward › point', () => moveToward(dot, null, 1)],
  ['angleTo › target', () => angleTo(dot, undefined)],
  ['canSee › target', () => canSee(dot, undefined, { range: 1 })],
  ['canSee › range', () => canSee(dot, dot)],
  ['canSee › angle: expected radians', () => canSee(dot, dot, { range: 1, angle: 90 })],
  ['canSee › direction', () => canSee(dot, dot, CONE)],
  ['hear › body.level', () => hear({ x: 0, y: 0 }, [])],
  ['spread › arc: expected radians', () => spread({ count: 3, speed: 1, arc: 45 })],
  ['spread › count', () => spread({ count: 1e9, speed: 1 })],
  ['findTiles', () => findTiles(level, 'exit')],
  ['tileAt: expected an x and a y', () => tileAt(level, dot)],
  ['other than empty, solid and oneWay', () => withTerrain(level, { x: 'solid' })],
])('bad input is refused: %s', (message, call) => expect(call).toThrow(message));
