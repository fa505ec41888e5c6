// How actors begin, stop and clear their patterns in a world.
import { pattern } from 'foekit/body';
import { parseLevel } from 'foekit/level';
import { MAX_BULLETS, projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummyBrain, room, steps, traced } from '../../../support/worlds.js';
import { countIn, firing, listOf, range, target, turret } from './range.js';

const bullet = { speed: 1 };
const stream = { repeat: 100, every: 0.25, bullet };
const placesIn = (world) => listOf(world.view().bullets, 'x', 'y');

test("a state's pattern carries the attack's name, and stops with the state", async () => {
  const states = { fire: { attack: 'hail', during: pattern('stream'), after: { seconds: 1, to: 'rest' } }, rest: {} };
  const brain = dummyBrain({ initial: 'wait', states: { wait: { after: { seconds: 0.5, to: 'fire' } }, ...states } });
  const world = await range(turret({ stream }, { brain })).start();
  steps(world, 209);
  expect(placesIn(world).map(([x]) => x)).toEqual([23, 22.75, 22.5, 22.25]);
  expect(world.view().bullets.styles).toEqual([{ name: 'bullet', team: 'foe', attack: 'hail' }]);
  expect(world.actors).toHaveLength(2);
});

test('a pattern follows its shooter and its gaze, unless it is given a place and a direction', async () => {
  const { world, foe } = await firing({ delay: 0.5, bullet });
  foe.firePattern('shot', { at: { x: 5, y: 5 }, toward: { x: 0, y: 5 } });
  foe.teleport(10, 10);
  foe.lookAt({ x: 10, y: 0 });
  steps(world, 90);
  expect(placesIn(world)).toEqual([
    [10, 9],
    [4, 5],
  ]);
});

test('an outer aim holds for a whole inner burst, and an inner aim follows the hero', async () => {
  const burst = { repeat: 2, every: 0.5, bullet };
  const { world, hero } = await firing({
    fire: [
      { aim: 'target', fire: burst },
      { aim: 'target', ...burst },
    ],
  });
  hero.teleport(10, 20);
  steps(world, 60);
  expect(listOf(world.view().bullets, 'vx', 'vy')).toEqual([
    [0, 1],
    [0, 1],
    [0, 1],
    [-1, 0],
  ]);
});

test("a shooter aims at the hero that it has chosen, and a hero's pattern at the nearest enemy", async () => {
  const patterns = { shot: { aim: 'target', bullet } };
  const level = {
    ...parseLevel(`${'.'.repeat(40)}\n`.repeat(40)),
    spawns: [
      { type: '@', x: 20, y: 30.5 },
      { type: '2', x: 17, y: 20.5 },
      { type: 'T', x: 20, y: 20.5 },
    ],
  };
  const config = { level, hero: target({ patterns }), otherHeroes: { 2: target({ name: 'friend' }) } };
  const world = await range(turret(patterns), config).start();
  world.step();
  for (const id of [3, 1]) world.actor(id).firePattern('shot');
  expect(listOf(world.view().bullets, 'vx', 'vy')).toEqual([
    [-1, 0],
    [0, -1],
  ]);
  steps(world, 600);
  expect(world.actors.map(({ health }) => health)).toEqual([1000, 999, 99]);
});

test("in a side view a pattern starts at its shooter's middle, and is mirrored when that faces left", async () => {
  const shot = { angle: -0.5, y: 0.25, bullet: { speed: 3, turn: 0.4 } };
  const world = await room(turret({ shot }, { height: 2 })).start();
  const foe = world.actor(2);
  for (const facing of [1, -1]) Object.assign(foe, { facing }).firePattern('shot');
  steps(world, 60);
  const [right, left] = listOf(world.view().bullets, 'x', 'y', 'vx', 'vy');
  expect(right[0] - 15.5).toBeGreaterThan(2.5);
  expect(right[1]).toBeCloseTo(9 + 0.25 * Math.cos(0.5) - 7.5 * (Math.cos(0.1) - Math.cos(0.5)), 2);
  expect(left).toEqual([expect.closeTo(31 - right[0], 5), right[1], -right[2], right[3]]);
});

describe('time', () => {
  test.each([0.25, 4, 120])('at a world scale of %d gives the same bullets', async (scale) => {
    const split = { repeat: 2, every: 0.13, count: 3, bullet: { speed: 2, turn: 1 } };
    const shot = { repeat: 9, every: 0.17, spin: 0.4, bullet: { speed: 3, lifetime: 0.71, split } };
    const [usual, scaled] = [await firing(shot), await firing(shot)];
    scaled.world.timeScale = scale;
    steps(usual.world, 120);
    steps(scaled.world, 120 / scale);
    expect(placesIn(scaled.world).toSorted()).toEqual(placesIn(usual.world).toSorted());
    expect(countIn(usual.world)).toBeGreaterThan(40);
  });

  test.each([
    [{ timeScale: 0.5 }, 2],
    [{ timeScale: 2 }, 8],
    [{ thinking: false }, 1],
  ])('of a shooter with %o paces its pattern, but not its bullets', async (change, count) => {
    const { world, foe } = await firing(stream);
    Object.assign(foe, change);
    steps(world, 60);
    expect([countIn(world), placesIn(world)[0]]).toEqual([count, [21, 20]]);
  });
});

describe('what ends a pattern', () => {
  const splitting = { ...stream, bullet: { speed: 1, lifetime: 0.1, split: { delay: 0.5, bullet } } };

  test.each([
    ['stopPattern', ({ foe }) => foe.stopPattern('shot'), 1],
    ['death', ({ foe }) => Object.assign(foe, { health: 0 }), 1],
    ['removal', ({ foe }) => foe.remove(), 1],
    ['clearBullets', ({ foe }) => foe.clearBullets(), 0],
    [
      'another level',
      ({ world }) =>
        world.changeLevel(
          parseLevel(
            '@'
              .padEnd(40, '.')
              .padEnd(41, '\n')
              .padEnd(41 + 60, '.\n'),
          ),
        ),
      0,
    ],
    ['another perspective', ({ world }) => Object.assign(world, { perspective: 'side' }), 0],
  ])('%s', async (_, end, left) => {
    const fight = await firing(splitting);
    steps(fight.world, 10);
    end(fight);
    steps(fight.world, 60);
    expect(countIn(fight.world)).toBe(left);
    expect('bullets' in fight.world.save().state).toBe(left > 0);
  });

  test("clearBullets leaves another shooter's bullets", async () => {
    const { world, foe } = await firing(stream);
    world.spawn('turret', { x: 5, y: 5 }).firePattern('shot');
    foe.clearBullets();
    steps(world, 30);
    expect(placesIn(world)).toEqual([
      [5.5, 5],
      [5.25, 5],
    ]);
  });

  test("a pattern from a projectile's `die` goes on without it, under the name of the attack", async () => {
    const die = ({ body }) => body.firePattern('burst');
    const patterns = { burst: { repeat: 3, every: 0.2, bullet } };
    const shell = projectile({ name: 'shell', width: 0.2, height: 0.2, lifetime: 0.1, patterns, die });
    const world = await range(turret({}, { fires: [shell] })).start();
    world.actor(2).fire('shell', { vx: 10 });
    steps(world, 60);
    expect(world.view().bullets).toMatchObject({ count: 3, styles: [{ attack: 'shell', team: 'foe' }] });
  });
});

describe('the bullets of a projectile that is gone', () => {
  async function burstShell() {
    const die = ({ body }) => body.firePattern('burst');
    const patterns = { burst: { aim: 'target', repeat: 2, every: 0.5, bullet: { speed: 20 } } };
    const shell = projectile({ name: 'shell', width: 0.2, height: 0.2, lifetime: 0.1, patterns, die });
    const world = await range(turret({}, { fires: [shell] })).start();
    world.actor(2).fire('shell', { vx: 10 });
    steps(world, 15);
    return world.scene.restore(world.save());
  }

  test('are credited to the actor that fired it', async () => {
    const world = await burstShell();
    const entries = traced(world);
    expect(world.staging.bullets.isAnyFlying(2)).toBe(true);
    steps(world, 90);
    expect(entries.filter(({ event }) => event === 'hit')).toMatchObject([{ attacker: 2 }, { attacker: 2 }]);
  });

  test('are cleared with those of that actor', async () => {
    const world = await burstShell();
    world.actor(2).clearBullets();
    steps(world, 90);
    expect(world.hero.health).toBe(1000);
  });
});

test("the lab is told of a firing on one tick only, even if it comes after that tick's bullets have moved", async () => {
  const states = { wait: { on: { struck: 'fire' } }, fire: { enter: ({ body }) => body.firePattern('slow') } };
  const patterns = { slow: { bullet }, quick: { aim: 'target', bullet: { speed: 100 } } };
  const world = await range(turret(patterns, { brain: dummyBrain({ initial: 'wait', states }) })).start();
  world.actor(2).firePattern('quick');
  const ticks = [];
  while (steps(world, 1) && world.tick < 20) if (world.staging.bullets.hasJustFired(2)) ticks.push(world.tick);
  expect(ticks).toEqual([1, 6]);
});

test('each repeat of a pattern homes from the moment at which it is fired', async () => {
  const homing = [
    [0.1, 5],
    [0.1, 0],
  ];
  const { world } = await firing({ repeat: 3, every: 0.205, bullet: { speed: 1, homing } });
  steps(world, 60);
  const { vx, vy } = world.view().bullets;
  expect([0, 1, 2].map((i) => Math.atan2(vy[i], vx[i]))).toEqual(Array(3).fill(expect.closeTo(0.5, 6)));
});

describe('the limit on live bullets', () => {
  test('cuts a volley short, counts only live bullets, and lets the world be saved', async () => {
    const { world, foe } = await firing({ count: 60_000, x: 1, bullet: { speed: 6 } });
    foe.firePattern('shot');
    foe.firePattern('shot');
    expect(countIn(world)).toBe(MAX_BULLETS);
    const restored = await world.scene.restore(JSON.stringify(world.save()));
    for (const each of [world, restored]) {
      each.timeScale = 200;
      each.step();
      expect(MAX_BULLETS - countIn(each)).toBeGreaterThan(10_000);
      expect(MAX_BULLETS - countIn(each)).toBeLessThan(60_000);
      each.actor(2).firePattern('shot');
      expect(countIn(each)).toBe(MAX_BULLETS);
    }
    expect(restored.hash()).toBe(world.hash());
  });

  test('can be reached with single bullets, and then saved', async () => {
    const { world } = await firing({ repeat: 2 * MAX_BULLETS, spin: 0.001, bullet });
    expect(countIn(await world.scene.restore(JSON.stringify(world.save())))).toBe(MAX_BULLETS);
  });
});

test('a view has only the bullets in its area, and later steps do not change it', async () => {
  const { world } = await firing({ count: 4, x: 5, bullet: { speed: 1, radius: 0.5 } });
  const { bullets } = world.view({ left: 25.25, top: 0, width: 10, height: 40 });
  steps(world, 30);
  expect(listOf(bullets, 'x', 'y', 'radius', 'style')).toEqual([[25, 20, 0.5, 0]]);
  expect((await room().start()).view().bullets).toMatchObject({ count: 0, styles: [] });
});

test("a view's arrays can be transferred to a worker, whether or not it has any bullet", async () => {
  const { world } = await firing({ delay: 0.03, bullet });
  const counts = [0, 1, 2].map(() => {
    const { bullets } = world.view();
    const transfer = ['x', 'y', 'vx', 'vy', 'radius', 'style'].map((key) => bullets[key].buffer);
    world.step();
    return structuredClone(bullets, { transfer }).x.length;
  });
  expect(counts).toEqual([0, 0, 1]);
});

test('wrong use gets a message, and fires nothing', async () => {
  const world = await range(turret({ stream })).start();
  const [foe, entries] = [world.actor(2), traced(world)];
  expect(() => foe.firePattern('straem')).toThrow('turret: no pattern "straem". Did you mean "stream"?');
  expect(() => world.hero.stopPattern('stream')).toThrow('target: no pattern "stream". There are none.');
  expect(() => foe.firePattern('stream', { at: { x: Number.NaN, y: 0 } })).toThrow('firePattern › at');
  expect(() => foe.firePattern('stream', { from: foe })).toThrow('firePattern: no option "from"');
  expect([countIn(world), entries]).toEqual([0, []]);
});
