import { parseLevel } from 'foekit/level';
import { describe, expect, test } from 'vitest';
import { dummy, room, steps, traced, until, viewOf } from '../support/worlds.js';

const startsOf = (entries, state) =>
  entries.filter(({ event, name }) => event === 'enter' && name === state).map(({ tick }) => tick);

describe('running and jumping', () => {
  test('he is 0.9 by 1.9, runs at 7.5, and is a state machine', async () => {
    const world = await room().start();
    steps(world, 60, { right: true });
    expect(viewOf(world.hero)).toMatchObject({
      width: 0.9,
      height: 1.9,
      x: 13,
      states: expect.arrayContaining(['run']),
    });
    world.step({ left: true });
    world.step();
    expect(viewOf(world.hero)).toMatchObject({ x: 12.875, facing: -1, states: expect.arrayContaining(['stand']) });
  });

  test.each([1, 0.35])('he jumps at 19.5, as high at time scale %d, and once for each press', async (scale) => {
    const world = await room().start();
    world.timeScale = scale;
    let top = 10;
    for (let i = 0; i < 200; i++) {
      world.step({ jump: true });
      top = Math.min(top, world.hero.y);
    }
    expect(10 - top).toBeCloseTo((19.5 * 19.5) / (2 * 49), 2);
    expect(world.hero.y).toBe(10);
  });

  test.each([
    [0.5, true],
    [3, false],
  ])('a press %d above the floor is kept for the landing: %s', async (height, kept) => {
    const world = await room().start();
    world.hero.move(0, 10);
    world.hero.teleport(5.5, 10 - height);
    steps(world, 20, { jump: true });
    expect(world.hero.y < 9).toBe(kept);
  });

  test.each([
    [3, true],
    [8, false],
  ])('%i ticks past a ledge he can still jump: %s', async (late, can) => {
    const world = await room().start({ level: parseLevel('.@.......D\n###.....##') });
    until(world, () => !world.hero.onFloor, { right: true });
    steps(world, late);
    world.step({ jump: true });
    expect(world.hero.vy < 0).toBe(can);
  });

  test('down with jump drops through a one-way tile, and he jumps back up through it', async () => {
    const world = await room().start({ level: parseLevel('.@....\n===...\n......\n.....D\n######') });
    steps(world, 60, { down: true, jump: true });
    expect(world.hero.y).toBe(4);
    world.step();
    steps(world, 60, { jump: true });
    expect(world.hero.y).toBe(1);
  });
});

describe('rolling', () => {
  test('goes 20 for 0.35 s, and he cannot be hit from its first tick to its last', async () => {
    const world = await room(dummy({ contactDamage: 1, width: 28 })).start();
    world.step({ roll: true });
    steps(world, 20);
    expect(world.hero.health).toBe(10);
    expect(world.hero.brain.is('roll')).toBe(true);
    expect(world.hero.x).toBeCloseTo(5.5 + 7, 9);
    world.step();
    expect(world.hero.health).toBe(9);
    expect(world.hero.brain.is('roll')).toBe(false);
  });

  test('starts every 0.75 s at most, and only on the floor', async () => {
    const world = await room().start();
    const entries = traced(world);
    steps(world, 100, { roll: true });
    expect(startsOf(entries, 'roll')).toEqual([1, 46, 91]);
    steps(world, 60);
    world.step({ jump: true });
    steps(world, 40, { roll: true });
    expect(startsOf(entries, 'roll')).toHaveLength(3);
  });
});

describe('slashing', () => {
  test.each([
    [{}, 1.9, 0],
    [{ left: true }, -1.9, 0],
    [{ up: true }, 0, -1.9],
    [{ down: true }, 0, 1.9],
    [{ right: true, aimLeft: true }, -1.9, 0],
    [{ up: true, aimDown: true }, 0, 1.9],
  ])('with %j it is a square of 3.75, %d across and %d down, for 0.3 s', async (aim, dx, dy) => {
    const world = await room().start();
    const { hero } = world;
    world.step({ ...aim, slash: true, jump: true });
    steps(world, 5, { right: true });
    const [box] = viewOf(hero).hitboxes;
    expect(box.width).toBe(3.75);
    expect(box.height).toBe(3.75);
    expect(hero.vx).toBe(7.5);
    expect(hero.onFloor).toBe(false);
    expect(box.left + 1.875 - hero.x).toBeCloseTo(dx, 9);
    expect(box.top + 1.875 - (hero.y - 0.95)).toBeCloseTo(dy, 9);
    expect(until(world, () => viewOf(hero).hitboxes.length === 0)).toBe(13);
  });

  test('starts every 0.5 s at most, and hits a victim once', async () => {
    const world = await room().start();
    const entries = traced(world);
    world.hero.teleport(13, 10);
    steps(world, 80, { slash: true });
    expect(startsOf(entries, 'slash')).toEqual([1, 31, 61]);
    expect(world.actors[1].health).toBe(97);
  });
});

test('bullet time eases the whole world to 0.35 and back, linearly over 30 steps', async () => {
  const world = await room().start();
  const scales = (input) => Array.from({ length: 40 }, () => world.step(input) && world.timeScale);
  const eased = (i) => (0.65 * Math.min(i + 1, 30)) / 30;
  expect(scales({ slow: true })).toEqual(Array.from({ length: 40 }, (_, i) => expect.closeTo(1 - eased(i), 12)));
  const foe = world.actors[1];
  foe.move(1);
  steps(world, 60, { slow: true, right: true });
  expect([world.hero.x, foe.x]).toEqual([expect.closeTo(5.5 + 7.5 * 0.35, 9), expect.closeTo(15.85, 9)]);
  expect(scales({})).toEqual(Array.from({ length: 40 }, (_, i) => expect.closeTo(0.35 + eased(i), 12)));
  expect(world.timeScale).toBe(1);
});
