import { parseLevel } from 'foekit/level';
import { projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummy, ofKind, room, steps, until } from '../../support/worlds.js';

describe('projectiles', () => {
  const TEN_A_TICK = 600;
  const gunner = (config) => dummy({ fires: [projectile({ name: 'shot', width: 0.4, height: 0.4, ...config })] });
  const walled = parseLevel('.........#..........\n.....@...#.....D....\n####################');

  test.each([15.5, 10.5, 10.1])('a shot at 10 tiles a tick, from %d, stops at the near face of a wall', async (x) => {
    const world = await room(gunner()).start({ level: walled });
    world.actors[1].fire('shot', { x, vx: -TEN_A_TICK });
    expect(steps(world, 3)).toMatchObject([{ type: 'break', x: 10.2 }]);
    expect(world.hero.health).toBe(10);
    expect(ofKind(world, 'shot')).toEqual([]);
  });

  test('it passes through no body, and hits only the first', async () => {
    const world = await room(gunner()).start();
    const near = world.spawn('dummy', { x: 9, y: 10 });
    world.hero.fire('shot', { vx: TEN_A_TICK * 2 });
    steps(world, 3);
    expect(near.health).toBe(99);
    expect(world.actors[1].health).toBe(100);
    expect(ofKind(world, 'shot')).toEqual([]);
  });

  test('one that pierces hits each body once', async () => {
    const world = await room(gunner({ pierces: true })).start();
    const near = world.spawn('dummy', { x: 9, y: 10 });
    world.hero.fire('shot', { vx: 10 });
    steps(world, 100);
    expect(near.health).toBe(99);
    expect(world.actors[1].health).toBe(99);
  });

  test('one that is lobbed out of the level comes back, and one at rest goes in time', async () => {
    const world = await room(gunner({ gravity: 1 })).start();
    world.actors[1].fire('shot', { vy: -60 });
    expect(steps(world, 200)).toMatchObject([{ type: 'break', y: 10 }]);
    const still = await room(gunner({ lifetime: 2 })).start();
    still.actors[1].fire('shot');
    expect(until(still, () => still.actors[1].shotsOut('shot') === 0)).toBe(120);
  });
});

describe("a projectile's die", () => {
  async function thrown(config, shot, afterwards = () => {}) {
    const ends = [];
    const die = ({ body }, hit) => ends.push([Math.round(body.x), hit?.attack].join(' ').trim());
    const stone = projectile({ name: 'stone', width: 0.2, height: 0.2, lifetime: 3, die, ...config });
    const world = await room(dummy({ fires: [stone] })).start();
    ofKind(world, 'dummy')[0].fire('stone', { x: 15, ...shot });
    steps(world, 6);
    afterwards(ofKind(world, 'stone')[0]);
    steps(world, 600);
    expect(ofKind(world, 'stone')).toEqual([]);
    return ends;
  }

  test.each([
    ['at a wall', {}, { vx: 20 }, ['30']],
    ['as it sticks', { walls: 'stick' }, { vx: 20 }, ['30']],
    ['on a victim', {}, { vx: -20 }, ['6']],
    ['at the end of its lifetime', {}, { vx: 1 }, ['18']],
    ['never, if it leaves the level', {}, { vy: -20 }, []],
  ])('runs %s', async (_, config, shot, ends) => expect(await thrown(config, shot)).toEqual(ends));

  test('gets the hit that broke it, and does not run for one that is removed', async () => {
    const smash = (stone) => stone.hurt({ attack: 'smash', damage: 1 });
    expect(await thrown({ health: 1 }, {}, smash)).toEqual(['15 smash']);
    expect(await thrown({}, {}, (stone) => stone.remove())).toEqual([]);
  });

  test('can burst into more', async () => {
    const shard = projectile({ name: 'shard', width: 0.2, height: 0.2 });
    const die = ({ body }) => body.fire('shard', { vy: -1 });
    const bomb = projectile({ name: 'bomb', width: 0.2, height: 0.2, lifetime: 0.5, fires: [shard], die });
    const world = await room(dummy({ fires: [bomb] })).start();
    ofKind(world, 'dummy')[0].fire('bomb');
    steps(world, 30);
    expect(world.actors.map(({ kind }) => kind).slice(2)).toEqual(['shard']);
  });
});
