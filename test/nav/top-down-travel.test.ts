import { brainsFor, slot } from 'foekit';
import { hero, topDownHero } from 'foekit/bestiary';
import { moveBox, parseLevel, setTile, tileAt, withTerrain } from 'foekit/level';
import { findPath, findReachable, pointsAhead, travel, travelling } from 'foekit/nav';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { RandomStream } from '../../src/core/index.js';
import { throughJson } from '../support/brains.js';
import { steps, until } from '../support/worlds.js';

const DT = 1 / 60;
const HOOK = '.....\n.###.\n...#.\n####.';
const FAR = { x: 4.5, y: 3.5 };

/** A body of another engine, which the level's own mover moves. */
function walker(level, x, y, width = 0.8) {
  const body = { level, x, y, width, perspective: 'top-down', vx: 0, vy: 0, trip: null };
  body.move = (vx, vy) => Object.assign(body, { vx, vy });
  body.go = (target, options, ticks = 2000, each = () => {}) => {
    for (let tick = 0; tick < ticks; tick++) {
      body.trip = throughJson(travel(body, body.trip, target, { speed: 6, ...options }, DT));
      if (body.trip.status !== 'underway') break;
      const box = { x: body.x, y: body.y + width / 2, width, height: width };
      moveBox(level, box, body.vx * DT, body.vy * DT);
      Object.assign(body, { x: box.x, y: box.y - width / 2 });
      each();
    }
    return body.trip.status;
  };
  return body;
}

const near = ({ x, y }) => ({ x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) });

describe('travel from above', () => {
  test.each([0.5, 1, 1.4])('a body %d wide arrives wherever there is a path, and is stranded elsewhere', (width) => {
    const random = new RandomStream(3);
    const seen = new Set();
    for (let round = 0; round < 40; round++) {
      const row = () => Array.from({ length: 12 }, () => (random.chance(width > 1 ? 0.1 : 0.33) ? '#' : '.')).join('');
      const level = parseLevel(Array.from({ length: 10 }, row).join('\n'));
      for (const tile of [0, 1, 12, 13]) level.tiles[tile] = 0;
      const body = walker(level, 0.9, 0.8, width);
      const target = { x: random.between(0, 12), y: random.between(0, 10) };
      const isThere = findPath(level, body, target, { width }).status === 'complete';
      seen.add(body.go(target));
      expect(body.trip.status).toEqual(isThere ? 'arrived' : 'stranded');
      expect(body.vx).toBe(0);
      expect(body.vy).toBe(0);
      if (isThere) expect(Math.hypot(body.x - target.x, body.y - target.y)).toBeLessThan(Math.ceil(width) * 0.71);
    }
    expect(seen.size).toBe(2);
  });

  test('it ends on the very point, follows that within a tile, and comes back when it is moved', () => {
    const body = walker(parseLevel(HOOK), 2.5, 2.5, 0.4);
    for (const target of [
      { x: 4.3, y: 3.3 },
      { x: 4.7, y: 3.6 },
      { x: 4.95, y: 3.5 },
    ]) {
      body.go(target);
      expect(body).toMatchObject(near(target.x > 4.9 ? FAR : target));
    }
    Object.assign(body, { x: 2.5, y: 2.5 });
    expect(body.go({ x: 4.95, y: 3.5 })).toBe('arrived');
    expect(body).toMatchObject(near(FAR));
  });

  test('a wall that goes up strands it, and it goes on when that comes down', () => {
    const level = parseLevel(HOOK);
    const body = walker(level, 2.5, 2.5);
    body.go(FAR, {}, 5);
    setTile(level, 3, 0, 'solid');
    expect(body.go(FAR)).toBe('stranded');
    expect(body.trip.path).toBe('unreachable');
    setTile(level, 3, 0, 'empty');
    for (let tick = 0; tick < 32; tick++) body.go(FAR);
    expect(body).toMatchObject(near(FAR));
  });

  test.each([
    ['in a wall', 0.8, { x: 6.5, y: 1.5 }, 5.5],
    ['outside the level', 0.8, { x: 20, y: 0.5 }, 7.5],
    ['in a gap that is too narrow', 1.4, { x: 7.5, y: 0.5 }, 5],
  ])('it goes as near as it can to a target %s', (_, width, target, x) => {
    const body = walker(parseLevel('........\n......##\n......##'), 1, 1.5, width);
    expect(body.go(target)).toBe('stranded');
    expect(body.trip.path).toBe('unreachable');
    expect(body.x).toBeCloseTo(x);
  });

  test('it heeds costs, and a limit makes it go in stages', () => {
    const pond = withTerrain(parseLevel('..~~..\n..~~..\n......'), { '~': 'water' });
    const body = walker(pond, 0.5, 0.5);
    const trodden = new Set();
    body.go({ x: 5.5, y: 0.5 }, { costs: { water: Infinity } }, 500, () => trodden.add(tileAt(pond, body.x, body.y)));
    expect(body.trip.status).toBe('arrived');
    expect([...trodden]).toEqual(['empty']);

    const runner = walker(parseLevel('.'.repeat(30)), 0.5, 0.5);
    const end = { x: 29.5, y: 0.5 };
    runner.go(end, { limit: 4 }, 1);
    expect(runner.trip.path).toBe('partial');
    expect(runner.go(end, { limit: 4 })).toBe('arrived');
    expect(walker(parseLevel(HOOK), 2.5, 2.5).go(FAR, { limit: 2 })).toBe('stranded');
  });

  test('pointsAhead has the corners, and a trip from the other perspective is planned afresh', () => {
    const body = walker(parseLevel(HOOK), 4.5, 0.5);
    body.go({ x: 0.5, y: 2.5 }, {}, 1);
    expect(pointsAhead(body, body.trip, { speed: 6 }).slice(1)).toEqual([
      { x: 0.5, y: 0.5 },
      { x: 0.5, y: 2.5 },
    ]);
    const standing = { ...body, perspective: 'side', x: 1.5, y: 1, height: 0.8, onFloor: true };
    body.trip = travel(standing, body.trip, { x: 2.5, y: 1 }, { speed: 6, jumpSpeed: 0 }, DT);
    expect(body.trip.link).toBe('walk');
    expect(body.go(FAR)).toBe('arrived');
  });
});

describe('travelling', () => {
  async function errand(perspective, level, target = ({ body }) => body.hero) {
    const { machine, tuned } = brainsFor()({ name: 'page', tuning: { speed: 4 }, memory: { trip: slot(null) } });
    const go = { during: travelling(target, { speed: tuned.speed, jumpSpeed: 16 }), done: 'there', failed: 'lost' };
    const brain = machine({ initial: 'go', states: { go, there: {}, lost: {} } });
    const cast = { P: creature({ brain, width: 0.8, height: 0.8, health: 1 }) };
    const player = perspective === 'side' ? hero : topDownHero;
    const world = await scene({ name: 'errand', perspective, level, hero: player, cast }).start();
    return { world, page: world.actors[1] };
  }

  test.each([
    ['top-down', 'P.#.@\n.....', 'there'],
    ['top-down', 'P.#.@', 'lost'],
    ['side', '.\n.\nP.#.@\n#####', 'there'],
    ['side', 'P.............@\n##..........###', 'lost'],
  ])('%s in %j ends %s, at rest', async (perspective, level, state) => {
    const { world, page } = await errand(perspective, level);
    until(world, () => !page.brain.is('go'));
    expect(page.brain.is(state)).toBe(true);
    expect(page.vx).toBe(0);
    expect(page.vy).toBe(0);
    expect(page.brain.memory.trip).toBe(null);
  });

  test('it fails with no target, and a save goes on alike', async () => {
    const idle = await errand('top-down', 'P.@', () => null);
    steps(idle.world, 2);
    expect(idle.page.brain.is('lost')).toBe(true);

    const { world } = await errand('top-down', 'P.#.@\n.....');
    steps(world, 20);
    const again = await world.scene.restore(throughJson(world.save()));
    for (const each of [world, again]) steps(each, 30);
    expect(again.hash()).toBe(world.hash());
  });

  test('bad arguments are refused when it is defined', () => {
    expect(() => travelling({ x: 1, y: 1 }, { speed: 1 })).toThrow('travelling › target: expected a function');
    expect(() => travelling(() => null, { sped: 1 })).toThrow('Did you mean "speed"');
    expect(() => travelling(() => null, {})).toThrow('travelling › speed: expected a number');
  });
});

test('findReachable goes by the way round, nearest first', () => {
  const level = parseLevel('.#.\n...');
  const reach = (range) => findReachable(level, { x: 0.2, y: 0.2 }, { range }).map(({ x, y }) => `${x} ${y}`);
  expect([reach(0), reach(3)]).toEqual([['0.5 0.5'], ['0.5 0.5', '0.5 1.5', '1.5 1.5', '2.5 1.5']]);
  expect(findReachable(level, { x: 1.5, y: 0.5 }, { range: 3 })).toEqual([]);
  expect(() => findReachable(level, { x: 0, y: 0 }, {})).toThrow('findReachable › range');
});
