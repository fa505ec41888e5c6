import { routeBetween } from 'foekit/dungeon';
import { findTiles, parseLevel, tileAt } from 'foekit/level';
import { findPath } from 'foekit/nav';
import { propsOf } from 'foekit/physics';
import { dungeon, dungeonPlan } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { steps } from '../support/worlds.ts';

const SEEDS = Array.from({ length: 12 }, (_, i) => i + 1);
const viaJson = (data) => JSON.parse(JSON.stringify(data));
const isIn = (room, { x, y }) => x >= room.x && x < room.x + room.width && y >= room.y && y < room.y + room.height;
const foesIn = (world) => world.actors.filter(({ team, maxHealth }) => team === 'foe' && maxHealth > 0);

function descend(world) {
  const [stairs] = findTiles(world.level, 'stairs');
  world.hero.teleport(stairs.x, stairs.y);
  world.step();
}

/** Walks to each floor's stairs by the controls alone, slashing all the way. */
function walker(world) {
  let [route, level] = [[], undefined];
  return () => {
    const { hero } = world;
    if (level !== world.level || world.tick % 20 === 0) {
      level = world.level;
      route = findPath(hero.level, hero, findTiles(world.level, 'stairs')[0]).points.slice(1);
    }
    if (route.length > 1 && Math.hypot(route[0].x - hero.x, route[0].y - hero.y) < 0.2) route.shift();
    const [dx, dy] = route[0] ? [route[0].x - hero.x, route[0].y - hero.y] : [0, 0];
    return { left: dx < -0.1, right: dx > 0.1, up: dy < -0.1, down: dy > 0.1, slash: true };
  };
}

describe('9: a floor', () => {
  test.each(SEEDS)(
    'of seed %d has its plan’s walls, a safe start, stairs at the exit, props, sun and snow',
    async (seed) => {
      const world = await dungeon.start({ seed });
      const plan = dungeonPlan(world);
      expect(Array.from(world.level.tiles, (tile) => Number(tile === 1))).toEqual([...plan.level.tiles]);
      expect(world.actors.filter((actor) => isIn(plan.rooms[plan.start], actor))).toEqual([world.hero]);
      expect(findTiles(world.level, 'stairs').map((tile) => isIn(plan.rooms[plan.exit], tile))).toEqual([true]);
      expect(new Set(propsOf(world).all.map(({ kind }) => kind))).toEqual(new Set(['crate', 'block']));
      expect(findTiles(world.level, 'empty').length > 0).toBe(true);
      expect(findTiles(world.level, 'snow').length > 0).toBe(true);
      expect(world.isDay).toBe(true);
    },
  );

  test('has more foes far from the start than near it, and each floor has more and tougher ones', async () => {
    const byDistance = [0, 0, 0].map(() => ({ rooms: 0, foes: 0 }));
    const health = [0, 0, 0];
    const kinds = new Set();
    for (const seed of SEEDS) {
      const world = await dungeon.start({ seed });
      const plan = dungeonPlan(world);
      const longest = routeBetween(plan, plan.start, plan.exit).length;
      plan.rooms.forEach((room, i) => {
        const third = byDistance[Math.min(Math.floor((3 * routeBetween(plan, plan.start, i).length) / longest), 2)];
        third.rooms += Number(i !== plan.start);
        third.foes += foesIn(world).filter((foe) => isIn(room, foe)).length;
      });
      for (const floor of [0, 1, 2]) {
        for (const { kind } of world.actors) kinds.add(kind);
        for (const foe of foesIn(world)) health[floor] += foe.maxHealth;
        descend(world);
      }
    }
    const [near, , far] = byDistance.map(({ rooms, foes }) => foes / rooms);
    expect(far).toBeGreaterThan(near * 1.3);
    expect([health[1] > health[0] * 1.2, health[2] > health[1] * 1.2]).toEqual([true, true]);
    expect([...kinds].sort()).toEqual(
      dungeon.kinds
        .filter((kind) => !kind.isProjectile)
        .map(({ name }) => name)
        .sort(),
    );
  });

  test('leaves far rooms as they are until the hero comes', async () => {
    const world = await dungeon.start();
    const far = world.actors.filter(({ x, y }) => Math.hypot(x - world.hero.x, y - world.hero.y) > 25);
    const stateOf = () => far.map(({ x, y, health }) => [x, y, health]);
    const before = stateOf();
    steps(world, 900);
    expect(far.length > 3).toBe(true);
    expect(stateOf()).toEqual(before);
  });
});

describe('the game', () => {
  test('stairs lead to a new floor with a healed hero and nothing of the old, and the third win', async () => {
    const world = await dungeon.start();
    for (const floor of [2, 3]) {
      const [actors, props] = [world.actors.slice(1), propsOf(world).all];
      world.hero.health = 3;
      descend(world);
      expect(world.view().caption).toEqual(`Floor ${floor} of 3`);
      expect(world.outcome).toBeUndefined();
      expect(world.hero.health).toBe(20);
      expect(actors.some(({ id }) => world.actor(id))).toBe(false);
      expect(props.some(({ id }) => propsOf(world).has(id))).toBe(false);
      expect(tileAt(world.level, world.hero.x, world.hero.y)).toBe('shade');
    }
    descend(world);
    expect(world.outcome).toBe('won');
  });

  test('death loses it', async () => {
    const world = await dungeon.start();
    world.hero.health = 0;
    world.step();
    expect(world.outcome).toBe('lost');
  });

  test('can be walked to its end, saved on the way, and replayed', async () => {
    const world = await dungeon.start({ seed: 3, set: { rooms: 6, 'hero.health': 500 } });
    const [recorder, steer] = [record(world), walker(world)];
    let copy;
    while (!world.outcome && world.tick < 6000) {
      if (world.tick % 200 === 0) {
        expect(copy?.hash() ?? world.hash()).toBe(world.hash());
        copy = await dungeon.restore(viaJson(world.save()));
      }
      const input = steer();
      for (const each of [recorder, copy]) each.step(input);
    }
    expect(world.outcome).toBe('won');
    expect(copy.hash()).toEqual(world.hash());
    expect(await playReplay(dungeon, viaJson(recorder.replay()))).toMatchObject({ ok: true, outcome: 'won' });
  });

  test('a rewind goes back up the stairs', async () => {
    const world = await dungeon.start();
    steps(world, 10);
    const snapshot = world.snapshot();
    const future = () => {
      descend(world);
      steps(world, 30, { right: true });
      return world.hash();
    };
    const hash = future();
    world.rewind(snapshot);
    expect(world.view().caption).toBe('Floor 1 of 3');
    expect(future()).toEqual(hash);
  });

  test('options that cannot work are refused at the start, and cannot spoil a later floor', async () => {
    const set = { scatter: 'physics', rooms: 100, cull: 0.8 };
    await expect(dungeon.start({ set })).rejects.toMatchObject({
      kind: 'argument',
      message: expect.stringContaining('200'),
    });
    const world = await dungeon.start({ set: { scatter: 'physics', rooms: 5 } });
    world.step({}, [{ set }]);
    descend(world);
    expect(world.view().caption).toBe('Floor 2 of 3');
  });

  test('a wrong level for changeLevel is refused, and the world stays whole', async () => {
    const world = await dungeon.start();
    const hash = world.hash();
    expect(() => world.changeLevel(parseLevel('@.Q', 'cellar'))).toThrow(
      'cellar, row 1, column 3: no tile or spawn "Q"',
    );
    expect(world.hash()).toBe(hash);
  });
});
