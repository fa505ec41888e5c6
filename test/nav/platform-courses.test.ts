import { Tile } from 'foekit/level';
import { findPlatformPath } from 'foekit/nav';
import { describe, expect, test } from 'vitest';
import { groundUnder } from '../../src/level/internal.js';
import { chase, finish, randomCourse } from '../support/platforms.js';

const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);
const isAt = (body, { x, y }) => body.onFloor && body.y === y && Math.abs(body.x - x) < 0.002;

/** Time scales, of a world's 60 Hz. */
const RATES = {
  '60 Hz': () => 1,
  '30 Hz': () => 2,
  '144 Hz': () => 60 / 144,
  'a steady rate from 30 to 240 Hz': (_, seed) => 0.25 + ((seed * 0.618) % 1.75),
  'uneven ticks': (random) => 0.2 + random.next() * 1.8,
  '15 Hz': () => 4,
};

/** Follows paths on each level, and lists those on which the body did not end where the path did, in good time. */
async function survey(levels, ratesOf, options = {}) {
  const tally = { complete: 0, unreachable: 0, walk: 0, jump: 0, drop: 0, dropThrough: 0, failed: [] };
  for (const seed of seeds(levels)) {
    const course = randomCourse(seed);
    const { random, places } = course;
    const jumper = { ...course.jumper, ...options };
    const run = await chase(course.level, places[0], places[0], jumper);
    const { world, body } = run;
    const start = world.snapshot();
    for (const rate of ratesOf(seed)) {
      const [from, to] = [random.pick(places), random.pick(places)];
      world.rewind(start);
      body.teleport(from.x, from.y);
      world.hero.teleport(to.x, to.y);
      const path = findPlatformPath(world.level, from, to, jumper);
      const used = finish(run, path.cost * (rate === '60 Hz' ? 1.1 : 1.5) + 0.25, () => {
        world.timeScale = RATES[rate](random, seed);
      });
      tally[path.status]++;
      for (const { type } of path.links) tally[type]++;
      const isComplete = path.status === 'complete';
      const hasEnded = run.trip().status === (isComplete ? 'arrived' : 'stranded');
      if (!hasEnded || !isAt(body, isComplete ? to : path.points.at(-1)) || used.includes('fall'))
        tally.failed.push({ seed, rate, from, to });
    }
  }
  return tally;
}

describe('on random platform levels', () => {
  test('the follower ends where each path does, on 200 levels, and never needs saving', async () => {
    const others = Object.keys(RATES).slice(1, -1);
    const tally = await survey(200, (seed) => ['60 Hz', '60 Hz', others[seed % others.length]]);
    expect(tally.failed).toEqual([]);
    expect(tally.complete).toBeGreaterThan(450);
    for (const count of ['unreachable', 'walk', 'jump', 'drop', 'dropThrough'])
      expect(tally[count], count).toBeGreaterThan(50);
  }, 120_000);

  test('it does so at time scale 4, if it is told of such ticks', async () => {
    const tally = await survey(20, () => ['15 Hz', '15 Hz'], { longestTick: 1 / 15 });
    expect(tally.failed).toEqual([]);
    expect(tally.complete).toBeGreaterThan(25);
  }, 60_000);

  test('a path has the very points that a world takes the body through', async () => {
    let compared = 0;
    for (const seed of seeds(10)) {
      const { level, jumper, random, places } = randomCourse(seed);
      const [from, to] = [random.pick(places), random.pick(places)];
      const { points } = findPlatformPath(level, from, to, jumper);
      const run = await chase(level, from, to, jumper);
      finish(run, 30, () => {
        const { x, y, onFloor } = run.body;
        if (onFloor) return;
        compared++;
        expect(points.some((point) => Math.abs(point.x - x) < 0.002 && Math.abs(point.y - y) < 1e-9)).toBe(true);
      });
    }
    expect(compared).toBeGreaterThan(500);
  }, 60_000);

  test('after blows and teleports, it arrives from wherever it lands, if there is a way from there', async () => {
    const tally = { arrived: 0, stranded: 0, lost: 0, inAir: 0 };
    for (const seed of seeds(40)) {
      const { level, jumper, random, places } = randomCourse(seed);
      const to = random.pick(places);
      const run = await chase(level, random.pick(places), to, jumper);
      const { world, body } = run;
      for (let upset = 0; upset < 3; upset++) {
        finish(run, 0.2 + random.next() * 0.5);
        if (!body.onFloor) tally.inAir++;
        const { x, y } = random.pick(places);
        if (random.next() < 0.25) body.teleport(x, y);
        else body.hurt({ attack: 'shove', damage: 1, by: world.hero });
      }
      for (let tick = 0; tick < 20; tick++) world.step();
      finish(run, 15);
      if (body.health === 0) tally.lost++;
      else {
        const { status } = findPlatformPath(world.level, body, to, jumper);
        expect(run.trip().status, `seed ${seed}`).toBe(status === 'complete' ? 'arrived' : 'stranded');
        expect(isAt(body, to)).toBe(status === 'complete');
        tally[run.trip().status]++;
      }
    }
    expect(tally.inAir).toBeGreaterThan(40);
    expect(tally.arrived).toBeGreaterThan(24);
    expect(tally.lost).toBeLessThan(2);
  }, 60_000);

  test('it finds nearly all that a brute-force search of a real body’s moves finds', async () => {
    const tally = { reachable: 0, missed: 0 };
    for (const seed of seeds(20)) {
      const { level, jumper, random, places } = randomCourse(seed, 14, 10);
      const from = random.pick(places);
      const stoodOn = await explore(level, from, jumper);
      for (const to of places.filter(({ x, y }) => stoodOn.has(`${Math.floor(x)} ${y}`))) {
        tally.reachable++;
        if (findPlatformPath(level, from, to, jumper).status !== 'complete') tally.missed++;
      }
    }
    expect(tally.reachable).toBeGreaterThan(150);
    expect(tally.missed / tally.reachable).toBeLessThan(0.02);
  }, 60_000);
});

/** Tries left, right and neither, every three ticks, with two jumps and dropping through. Gives the tiles stood on. */
async function explore(level, from, { speed, jumpSpeed, ...jumper }) {
  const { world, body } = await chase(level, from, from, { speed, jumpSpeed, ...jumper });
  world.step({}, [{ park: body.id }]);
  const seen = new Set();
  const stoodOn = new Set();
  const open = [{ ...from, vy: 0 }];
  for (const { x, y, vy } of open) {
    const ground = vy === 0 ? groundUnder(level, { ...jumper, x, y }) : Tile.empty;
    if (ground !== Tile.empty) stoodOn.add(`${Math.floor(x)} ${y}`);
    const starts = ground === Tile.empty ? [vy] : [0, -jumpSpeed, -jumpSpeed * 0.7, 'through'];
    for (const start of starts) {
      for (const side of [-1, 0, 1]) {
        body.move(side * speed, start === 'through' ? 0 : start);
        body.teleport(x, y);
        if (start === 'through' && !body.dropThrough()) continue;
        for (let tick = 0; tick < 3; tick++) world.step();
        const key = `${Math.round(body.x * 4)} ${Math.round(body.y * 3)} ${Math.round(body.vy / 2)} ${body.onFloor}`;
        if (body.y > level.height || seen.has(key)) continue;
        seen.add(key);
        open.push({ x: body.x, y: body.y, vy: body.vy });
      }
    }
  }
  return stoodOn;
}
