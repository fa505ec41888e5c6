import { hero, patroller, patrollerBrain, patrollerClips } from 'foekit/bestiary';
import { clip, parseLevel } from 'foekit/level';
import { patrol } from 'foekit/scenes';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { steps, traced, until, viewOf } from '../support/worlds.js';

// The hero starts on a shelf out of sight. The guard's floor is at y = 8, from a wall at x = 4 to a ledge at 30.
const YARD = ['.@', '###', '', '', '', '...#', '...#', '...#......P', `...${'#'.repeat(27)}${'.'.repeat(40)}`].join(
  '\n',
);

async function staged({ rows = YARD, set, kind } = {}) {
  const level = parseLevel(rows);
  const world = await (kind ? scene({ name: 'yard', level, hero, cast: { P: kind } }) : patrol).start({
    level,
    set: { 'hero.health': 1000, ...set },
  });
  const [player, guard] = world.actors;
  const entries = traced(world);
  return {
    world,
    player,
    guard,
    entries,
    state: () => guard.brain.states.at(-1),
    reach: (state) => until(world, () => guard.brain.is(state)),
    hang(x, y) {
      player.gravityScale = 0;
      player.teleport(x, y);
    },
    turns(ticks) {
      let count = 0;
      for (let i = 0, { facing } = guard; i < ticks; i++) {
        world.step();
        if (guard.facing !== facing) count++;
        facing = guard.facing;
      }
      return count;
    },
  };
}

describe('on patrol', () => {
  test('it starts idle, facing right, stands 2 s and walks at 1.5', async () => {
    const { world, guard, reach } = await staged();
    expect(viewOf(guard)).toMatchObject({
      width: 0.8,
      height: 1.5,
      health: 3,
      facing: 1,
      states: ['grounded', 'idle'],
    });
    expect(reach('move')).toBe(120);
    steps(world, 59);
    expect(guard.x).toBeCloseTo(12, 9);
  });

  test('each state has its animation exactly while it lasts', async () => {
    const { world, player, guard, state } = await staged();
    const seen = new Set();
    while (!world.outcome) {
      if (world.tick === 150) player.teleport(16, 8);
      world.step(world.tick > 500 ? { slash: true, aimLeft: true } : {});
      seen.add(`${state()}: ${viewOf(guard).clips.map(({ name }) => name)}`);
    }
    expect([...seen].sort()).toEqual([
      'attack: attack',
      'battle: idle',
      'battle: walk',
      'dead: dead',
      'hurt: hurt',
      'idle: idle',
      'move: walk',
    ]);
  });

  test.each([
    [1.5, 1],
    [20, 4],
  ])('at speed %d and time scale %d it turns and idles at a ledge and 0.7 from a wall', async (speed, scale) => {
    const { world, guard, reach } = await staged({ set: { 'patroller.speed': speed } });
    const stride = (speed * scale) / 60;
    world.timeScale = scale;
    reach('move');
    reach('idle');
    expect(guard.facing).toBe(-1);
    expect(guard.x + 0.4 <= 30).toBe(true);
    expect(guard.x + 0.4 >= 30 - stride - 1e-9).toBe(true);
    reach('move');
    reach('idle');
    expect(guard.facing).toBe(1);
    expect(guard.x <= 4.7).toBe(true);
    expect(guard.x >= 4.7 - stride - 1e-9).toBe(true);
    expect(guard.y).toBe(8);
  });

  test('on a one-tile ledge it stays, and turns at most once for each idle', async () => {
    const { guard, entries, turns, world } = await staged({ rows: '.@\n###\n\n\n.......P\n.......#..' });
    const xs = [];
    world.trace(({ actor, x }) => actor === 2 && xs.push(x));
    const count = turns(3000);
    expect(count > 10).toBe(true);
    expect(count <= entries.filter(({ event, name }) => event === 'enter' && name === 'idle').length).toBe(true);
    expect(guard.y).toBe(5);
    expect(Math.min(...xs) >= 7.4 - 1e-9).toBe(true);
    expect(Math.max(...xs) <= 7.6 + 1e-9).toBe(true);
  });
});

describe('noticing', () => {
  test('only grounded holds the way into battle', () => {
    const [grounded] = patrollerBrain.describe().root.states;
    const targets = ({ transitions }) =>
      transitions.flatMap(({ branches }) => branches.flatMap((branch) => branch.targets.map(({ to }) => to)));
    expect(targets(grounded)).toEqual(['battle']);
    expect(grounded.states.map(targets)).toEqual([['move'], ['idle']]);
  });

  test.each([
    ['far ahead', 60.9, 8, true],
    ['beyond 50', 61.1, 8, false],
    ['above the ray', 20, 7, false],
    ['behind', 8.4, 8, false],
    ['close behind', 8.6, 8, true],
    ['close above', 10.5, 6.1, true],
  ])('the hero %s', async (_, x, y, notices) => {
    const { world, hang, entries } = await staged();
    hang(x, y);
    steps(world, 5);
    expect(entries.some(({ name }) => name === 'battle')).toBe(notices);
  });

  test('a wall blocks the ray, at once', async () => {
    const { world, hang, state } = await staged();
    world.setTile(15, 7, 'solid');
    hang(20, 8);
    steps(world, 5);
    expect(state()).toBe('idle');
    world.setTile(15, 7, 'empty');
    world.step();
    expect(state()).toBe('battle');
  });
});

describe('in battle', () => {
  async function fighting(options) {
    const stage = await staged(options);
    stage.hang(15, 8);
    stage.reach('battle');
    return stage;
  }

  test("it steers by the hero's x, seen or not", async () => {
    const { world, guard, hang } = await fighting();
    for (const [x, side] of [
      [6, -1],
      [15, 1],
    ]) {
      hang(x, 3);
      world.step();
      expect(guard.vx).toEqual(1.5 * side);
      expect(guard.facing).toEqual(side);
    }
  });

  test.each([4, 8])('it does not flicker with the hero at its own x, at y = %i', async (y) => {
    const { guard, hang, turns } = await fighting();
    hang(guard.x + 0.51, y);
    expect(turns(280)).toBe(0);
  });

  test.each([
    [34, 29.6],
    [2, 4.7],
  ])('with the hero at %i it stops at %d', async (heroX, stop) => {
    const { world, guard, hang, state } = await fighting();
    guard.teleport(stop - Math.sign(heroX - stop) * 2, 8);
    hang(heroX, 8);
    steps(world, 200);
    expect(state()).toBe('battle');
    expect(guard.vx).toBe(0);
    expect(guard.y).toBe(8);
    expect(guard.x).toBeCloseTo(stop, 1);
  });

  test('it attacks nearer than 2, and stands through a cooldown of 0.5 s', async () => {
    const { guard, reach } = await fighting();
    reach('attack');
    const { x } = guard;
    expect([15 - x < 2, 15 - x > 1.97]).toEqual([true, true]);
    expect(reach('battle')).toBe(72);
    expect(reach('attack')).toBe(30);
    expect(guard.x).toEqual(x);
  });

  test('it gives up after 5 s unseen, counted afresh at every sight', async () => {
    const { world, guard, hang, reach } = await fighting();
    hang(guard.x, 3);
    steps(world, 290);
    hang(guard.x + 5, 8);
    world.step();
    hang(guard.x, 3);
    expect(reach('idle')).toBe(300);
    guard.brain.send('hit');
    expect(reach('battle')).toBe(18);
    expect(reach('idle')).toBe(300);
  });

  test('it gives up beyond 10, but only unseen', async () => {
    const { world, hang, reach, state } = await fighting();
    hang(50, 8);
    steps(world, 400);
    expect(state()).toBe('battle');
    hang(50, 3);
    expect(reach('idle')).toBe(1);
  });
});

describe('the attack', () => {
  async function attacking(options) {
    const stage = await staged(options);
    stage.hang(12, 8);
    stage.reach('attack');
    return stage;
  }

  test.each([
    [2.44, 1],
    [2.46, 0],
    [-1, 0],
  ])('0.47 s in, a hero %d ahead takes %i', async (ahead, damage) => {
    const { world, guard, player, hang } = await attacking();
    hang(guard.x + ahead, 8);
    steps(world, 28);
    expect(player.health).toBe(1000);
    expect(viewOf(guard).telegraph).toBe('blow');
    world.step();
    expect(player.health).toEqual(1000 - damage);
    expect(viewOf(guard).telegraph).toBe(null);
  });

  test('it stands still from the first tick, but falls', async () => {
    const { world, guard, state } = await attacking();
    expect(guard.vx).toBe(0);
    world.setTile(10, 8, 'empty');
    steps(world, 10);
    expect(state()).toBe('attack');
    expect(guard.x).toBe(10.5);
    expect(guard.y > 8.5).toBe(true);
  });

  test('a longer clip makes a longer attack', async () => {
    const kind = patroller.variant({
      clips: { ...patrollerClips, attack: clip({ frames: 4, seconds: 2, events: { blow: 2 } }) },
    });
    const { world, player, reach } = await attacking({ kind });
    expect(until(world, () => player.health < 1000)).toBe(60);
    expect(reach('battle')).toBe(60);
  });

  test('a hit knocks it back and cancels its blow, for 0.3 s', async () => {
    const { world, guard, player, reach, state } = await attacking();
    steps(world, 28);
    world.step({ slash: true, aimLeft: true });
    expect(state()).toBe('hurt');
    expect(guard.health).toBe(2);
    expect(reach('battle')).toBe(18);
    expect(player.health).toBe(1000);
    expect(guard.x).toBeLessThan(10);
  });

  test('at 0 health it is dead, and the fight is won when all are', async () => {
    const world = await patrol.start();
    const guards = world.actors.slice(1);
    expect(guards.length).toBeGreaterThan(3);
    for (const guard of guards) {
      expect(world.outcome).toBeUndefined();
      guard.hurt({ attack: 'test', damage: 3 });
      world.step();
      expect(guard.brain.states).toEqual(['dead']);
    }
    expect(world.outcome).toBe('won');
  });
});

test.each([1, -1])('a speed of %i turns it, and its gizmos and blow mirror', async (side) => {
  const { world, guard, player, hang } = await staged();
  guard.move(side);
  const shapes = Object.fromEntries(world.gizmos().map((gizmo) => [gizmo.label, gizmo]));
  expect(shapes).toMatchObject({
    ground: { points: [{ x: 10.5 + 0.4 * side, y: 8 }, { y: 8.6 }], lit: true },
    wall: { points: [{ x: 10.5 }, { x: 10.5 + 0.7 * side }], lit: false },
    sight: { points: [{ x: 10.5 }, { x: side > 0 ? 60.5 : 4 }] },
    reach: { left: side > 0 ? 10.5 : 8.5, width: 2 },
  });
  hang(10.5 + 2 * side, 8);
  guard.strike('blow');
  expect(player.health).toBe(999);
});

test.each([
  [false, 22.5],
  [true, 9.65],
])('with layers.hero.foe %s, the hero runs to %d', async (blocks, x) => {
  const { world, player, guard } = await staged({ set: { 'layers.hero.foe': blocks } });
  guard.thinking = false;
  player.teleport(7.5, 8);
  steps(world, 120, { right: true });
  expect(player.x).toBeCloseTo(x, 9);
  player.teleport(10.5, 4);
  steps(world, 60);
  expect(player.y).toEqual(expect.closeTo(blocks ? 6.5 : 8, 9));
  expect(player.onFloor).toBe(true);
});

test('a second kind of guard is a few tunables and a state away', async () => {
  const brain = patrollerBrain.variant({
    name: 'sentry',
    set: { idleTime: 0.5 },
    replace: { hurt: { after: { seconds: 0.1, to: 'flee' } } },
    add: { flee: { enter: ({ body }) => body.move(-4) } },
  });
  const { guard, reach } = await staged({ kind: patroller.variant({ brain, health: 9 }) });
  expect(guard.kind).toBe('sentry');
  expect(guard.health).toBe(9);
  expect(reach('move')).toBe(30);
  guard.hurt({ attack: 'test', damage: 1 });
  expect(reach('flee')).toBe(6);
  expect(guard.vx).toBe(-4);
});
