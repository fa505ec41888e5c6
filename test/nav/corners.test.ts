import fc from 'fast-check';
import { parseLevel, setTile, Tile, withTerrain } from 'foekit/level';
import { findPath } from 'foekit/nav';
import { describe, expect, test, vi } from 'vitest';
import { RandomStream, streamFor } from '../../src/core/index.js';
import { CornerGraph } from '../../src/nav/corners/graph.js';
import { Landmarks } from '../../src/nav/corners/landmarks.js';

// Over open ground `findPath` would search the tiles first, and leave the corners untested.
vi.mock('../../src/nav/corners/tile-limit.js', () => ({ tileSearchLimit: () => 0 }));

const WATER = 3;
const { terrains } = withTerrain(parseLevel('~'), { '~': 'water' });

function openLevel(width, height) {
  return { name: 'field', width, height, tiles: new Uint8Array(width * height), spawns: [], terrains };
}

/** Walls, ponds and specks, on a level whose sides are no multiple of 4. */
function randomLevel(random, blocks, largest) {
  const level = openLevel(75, 41);
  for (let i = 0; i < blocks; i++) {
    const [x, y, tile] = [random.integer(0, 74), random.integer(0, 40), random.chance(0.2) ? WATER : Tile.solid];
    const [wide, high] = [random.integer(1, largest), random.integer(1, largest)];
    for (let row = y; row < Math.min(y + high, 41); row++)
      level.tiles.fill(tile, row * 75 + x, row * 75 + Math.min(x + wide, 75));
  }
  return level;
}

function anyJourney(random) {
  return [0, 1].map(() => ({ x: random.integer(0, 74) + 0.5, y: random.integer(0, 40) + 0.5 }));
}

/** What it costs to stand with the top left of the body on a tile, and to step from there. */
function rulesOf(level, { width = 1, diagonal = true, costs = {} }) {
  const prices = [costs.empty ?? 1, Infinity, 1, costs.water ?? 1];
  const priceAt = (x, y) => {
    if (x < 0 || y < 0 || x + width > level.width || y + width > level.height) return Infinity;
    let price = 0;
    for (let i = 0; i < width * width; i++)
      price = Math.max(price, prices[level.tiles[(y + Math.floor(i / width)) * level.width + x + (i % width)]]);
    return price;
  };
  return (x, y, dx, dy) => {
    if (Math.max(Math.abs(dx), Math.abs(dy)) !== 1) return Infinity;
    if (dx && dy && !(diagonal && priceAt(x + dx, y) + priceAt(x, y + dy) < Infinity)) return Infinity;
    return Math.hypot(dx, dy) * priceAt(x + dx, y + dy);
  };
}

function dijkstra(level, agent, start, to) {
  const stepCost = rulesOf(level, agent);
  const covers = (corner, point) => corner <= point && point < corner + (agent.width ?? 1);
  const settled = new Set();
  const open = new Map([[start.y * level.width + start.x, 0]]);
  while (open.size > 0) {
    let [node, cost] = [0, Infinity];
    open.forEach((each, at) => {
      if (each < cost) [node, cost] = [at, each];
    });
    const [x, y] = [node % level.width, Math.floor(node / level.width)];
    if (covers(x, to.x) && covers(y, to.y)) return cost;
    open.delete(node);
    settled.add(node);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const next = node + dy * level.width + dx;
        const total = settled.has(next) ? Infinity : cost + stepCost(x, y, dx, dy);
        if (total < (open.get(next) ?? Infinity)) open.set(next, total);
      }
    }
  }
  return Infinity;
}

/** Returns whether there was a way. */
function expectOptimal(level, from, to, agent) {
  const { status, points, cost, length } = findPath(level, from, to, agent);
  if (points.length === 0) return false;
  const half = (agent.width ?? 1) / 2;
  const tiles = points.map(({ x, y }) => ({ x: x - half, y: y - half }));
  expect(status === 'complete' ? cost : Infinity).toBeCloseTo(dijkstra(level, agent, tiles[0], to), 6);
  const stepCost = rulesOf(level, agent);
  const total = (measure) =>
    tiles.slice(1).reduce((sum, { x, y }, i) => sum + measure(tiles[i], x - tiles[i].x, y - tiles[i].y), 0);
  expect(total(({ x, y }, dx, dy) => stepCost(x, y, dx, dy))).toBeCloseTo(cost, 6);
  expect(total((_, dx, dy) => Math.hypot(dx, dy))).toBeCloseTo(length, 6);
  if (status !== 'complete') return false;
  expect(Math.max(Math.abs(points.at(-1).x - to.x), Math.abs(points.at(-1).y - to.y))).toBeLessThan(half);
  return true;
}

/** Searches on so many other levels that all that was kept is dropped. */
function forgetAll() {
  for (let i = 0; i < 16; i++) findPath(openLevel(40 + i, 1), { x: 0, y: 0 }, { x: 39, y: 0 });
}

const agents = fc.record({
  width: fc.constantFrom(1, 1, 2, 3),
  diagonal: fc.boolean(),
  costs: fc.constantFrom({}, { water: Infinity }, { water: 3 }, { empty: 2, oneWay: 2, water: 2 }),
});
const clutter = fc.constantFrom([0, 1], [6, 14], [25, 7], [60, 1], [120, 3], [600, 1]);

describe('a path from corner to corner', () => {
  test("is as cheap as Dijkstra's, while tiles change", () => {
    let found = 0;
    const property = fc.property(fc.nat(), clutter, agents, (seed, [blocks, largest], agent) => {
      const random = new RandomStream(streamFor(seed));
      const level = randomLevel(random, blocks, largest);
      for (let i = 0; i < 6; i++) {
        if (expectOptimal(level, ...anyJourney(random), agent)) found++;
        for (let changes = random.integer(0, 12); changes > 0; changes--)
          setTile(level, random.integer(0, 74), random.integer(0, 40), random.chance(0.5) ? 'solid' : 'empty');
      }
    });
    fc.assert(property, { numRuns: 120, seed: 1 });
    expect(found).toBeGreaterThan(300);
  });

  test('is the same on a new level, a much searched one, and one that was changed and changed back', () => {
    const improve = vi.spyOn(Landmarks.prototype, 'improve');
    let steered = 0;
    const property = fc.property(fc.nat(), clutter, agents, (seed, [blocks, largest], agent) => {
      const random = new RandomStream(streamFor(seed));
      const level = randomLevel(random, blocks, largest);
      const journeys = Array.from({ length: 12 }, () => anyJourney(random));
      const answerTo = (journey, on = level) => JSON.stringify(findPath(on, ...journey, agent));
      const fresh = journeys.map((journey) => {
        forgetAll();
        return answerTo(journey);
      });
      for (let pass = 0; pass < 12; pass++) {
        expect(journeys.map((journey) => answerTo(journey))).toEqual(fresh);
        if (improve.mock.results.some(({ value }, i) => value > improve.mock.calls[i][0])) steered++;
        improve.mockClear();
      }

      const changed = { ...level, tiles: level.tiles.slice() };
      for (let i = 0; i < 30; i++) setTile(changed, random.integer(0, 74), random.integer(0, 40), 'solid');
      const followed = journeys.map((journey) => answerTo(journey, changed));
      expect(journeys.map((journey) => answerTo(journey))).toEqual(fresh);
      forgetAll();
      expect(journeys.map((journey) => answerTo(journey, changed))).toEqual(followed);
    });
    fc.assert(property, { numRuns: 40, seed: 1 });
    improve.mockRestore();
    expect(steered).toBeGreaterThan(50);
  });

  test('sees a wall that is put far along an open line, and its removal', () => {
    const level = openLevel(700, 5);
    setTile(level, 690, 2, 'solid');
    const length = () => findPath(level, { x: 0, y: 2 }, { x: 699, y: 2 }, { diagonal: false }).length;
    expect(length()).toBe(701);
    for (const row of [1, 2, 3]) setTile(level, 400, row, 'solid');
    expect(length()).toBe(703);
    setTile(level, 400, 1, 'empty');
    expect(length()).toBe(701);
  });

  test('goes through no wall that was written straight into the tiles', () => {
    const level = openLevel(60, 3);
    const length = () => findPath(level, { x: 0, y: 0 }, { x: 59, y: 0 }, { diagonal: false }).length;
    expect(length()).toBe(59);
    level.tiles[30] = Tile.solid;
    expect(length()).toBe(61);
  });

  test('is found on tiles that are a view into a larger buffer', () => {
    const level = { ...openLevel(61, 3), tiles: new Uint8Array(200).subarray(1, 184) };
    const length = () => findPath(level, { x: 0, y: 2 }, { x: 60, y: 2 }, { diagonal: false }).length;
    expect(length()).toBe(60);
    setTile(level, 59, 2, 'solid');
    expect(length()).toBe(62);
  });

  test('on a level that keeps changing looks only at corners near its way', () => {
    const level = openLevel(400, 400);
    for (let y = 2; y < 400; y += 5) for (let x = 2; x < 400; x += 5) setTile(level, x, y, 'solid');
    const link = vi.spyOn(CornerGraph.prototype, 'link');
    for (let i = 0; i < 50; i++) {
      link.mockClear();
      setTile(level, 399, 399, i % 2 ? 'solid' : 'empty');
      expect(findPath(level, { x: 0, y: 102 }, { x: 60, y: 102 }).status).toBe('complete');
      expect(link.mock.calls.length).toBeGreaterThan(0);
      expect(link.mock.calls.length).toBeLessThan(200);
    }
    link.mockRestore();
  });
});
