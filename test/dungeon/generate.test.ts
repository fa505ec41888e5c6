import fc from 'fast-check';
import { generateDungeon, routeBetween } from 'foekit/dungeon';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { hashOf } from '../../src/core/index.js';
import { allRoutes, brokenRules, centre, distance } from './rules.mjs';

const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);

function expectSound(options) {
  const dungeon = generateDungeon(options);
  expect(brokenRules(dungeon, options), JSON.stringify(options)).toEqual([]);
  return dungeon;
}

/** Options that put rooms of 4 by 4 exactly at these places. */
const placedAt = (places) => ({
  rooms: places.length,
  cull: 0,
  maxSide: 4,
  scatter: (candidates) => [candidates.map((room, i) => ({ ...room, x: places[i][0], y: places[i][1] }))],
});

afterEach(() => vi.restoreAllMocks());

describe('rooms', () => {
  test('15 are kept of 25 by default, with sides from 4 to 10, and any candidate can be dropped', () => {
    const dungeons = seeds(40).map((seed) => generateDungeon({ seed }));
    expect(dungeons[0].rooms.length).toBe(15);
    expect(dungeons[0].steps.scatter[0].length).toBe(25);
    for (const side of ['width', 'height'])
      expect(new Set(dungeons.flatMap(({ rooms }) => rooms.map((room) => room[side])))).toEqual(
        new Set([4, 5, 6, 7, 8, 9, 10]),
      );
    for (let candidate = 0; candidate < 25; candidate++)
      expect(new Set(dungeons.map(({ steps }) => steps.kept.includes(candidate))).size).toBe(2);
  });

  test('candidates start on one point, or along a line as long as the spread', () => {
    const extent = (spread, axis) => {
      const [first] = generateDungeon({ spread, rooms: 60 }).steps.scatter;
      const places = first.map((room) => Math.floor(centre(room)[axis]));
      return Math.max(...places) - Math.min(...places);
    };
    expect([extent(0, 0), extent(0, 1), extent(200, 1)]).toEqual([0, 0, 0]);
    expect(extent(200, 0)).toBeGreaterThan(180);
    expect(extent(200, 0)).toBeLessThanOrEqual(200);
  });

  test('a large map is compact', () => {
    const { level, rooms } = generateDungeon({ rooms: 1000, cull: 0 });
    const covered = rooms.reduce((sum, { width, height }) => sum + (width + 4) * (height + 4), 0);
    expect(covered / (level.width * level.height)).toBeGreaterThan(0.45);
  });

  test('the limit of 10,000 can be made, also from the most candidates', () => {
    const { level, rooms, steps } = generateDungeon({ rooms: 10_000, cull: 0.8 });
    expect(rooms.length).toEqual(10_000);
    expect(steps.tree.length).toBe(9999);
    expect(steps.scatter[0].length).toEqual(50_000);
    expect(Math.max(level.width, level.height)).toBeLessThanOrEqual(4096);
  });
});

describe('the rules hold', () => {
  test('for a sample of seeds', () => {
    for (const seed of seeds(500)) expectSound({ seed });
  });

  test('for any options', () => {
    const options = fc.record({
      seed: fc.maxSafeInteger(),
      rooms: fc.integer({ min: 1, max: 40 }),
      cull: fc.double({ min: 0, max: 0.85, noNaN: true }),
      loops: fc.double({ min: 0, max: 1, noNaN: true }),
      spread: fc.constantFrom(0, 7.5, 60, 500),
      corridorWidth: fc.integer({ min: 1, max: 4 }),
      minSide: fc.integer({ min: 4, max: 6 }),
      maxSide: fc.integer({ min: 6, max: 20 }),
    });
    fc.assert(
      fc.property(options, (given) => void expectSound(given)),
      { numRuns: 150, seed: 1 },
    );
  });

  test('for one room, and for two', () => {
    expect(expectSound({ rooms: 1 })).toMatchObject({ links: [], doors: [], start: 0, exit: 0 });
    const two = expectSound({ rooms: 2, loops: 1 });
    expect(two.links).toEqual([[0, 1]]);
    expect(two.doors.length).toBe(4);
    expect(two.start + two.exit).toBe(1);
  });

  test.each([
    ['across', 1, 0],
    ['down', 0, 1],
    ['aslant', 1, -2],
  ])('for rooms in one line %s', (_, dx, dy) => {
    const { links } = expectSound({ ...placedAt([30, 0, 20, 10].map((at) => [at * dx, at * dy])), loops: 1 });
    expect(links.map(String).sort()).toEqual(['0,2', '1,3', '2,3']);
  });

  test('for rooms packed on a lattice, where every four centres are on a circle', () => {
    expectSound({ ...placedAt(seeds(49).map((i) => [(i % 7) * 8, Math.floor(i / 7) * 8])), loops: 1 });
  });

  test('and the check notices a cut corridor, a hole in the wall and a lost door', () => {
    const dungeon = generateDungeon({ loops: 0 });
    const changed = (cells, tile) => {
      const level = { ...dungeon.level, tiles: dungeon.level.tiles.slice() };
      for (const { x, y } of cells) level.tiles[y * level.width + x] = tile;
      return brokenRules({ ...dungeon, level }, { loops: 0 });
    };
    expect(changed(dungeon.doors, 1)).toContain('all floor is connected');
    expect(changed([{ x: 0, y: 5 }], 0)).toContain('walls all round');
    expect(brokenRules({ ...dungeon, doors: dungeon.doors.slice(1) }, { loops: 0 })).toEqual([
      'every opening is a door',
    ]);
  });
});

describe('links', () => {
  test('the edges have that of every triangle with no room in or on its circle', () => {
    const { rooms, steps } = generateDungeon({ rooms: 30 });
    const points = rooms.map(centre);
    const isOutside = (corners, [px, py]) => {
      const [[ax, ay], [bx, by], [cx, cy]] = corners.map((i) => [points[i][0] - px, points[i][1] - py]);
      const [ab, bc, ca] = [ax * by - bx * ay, bx * cy - cx * by, cx * ay - ax * cy];
      return ((ax * ax + ay * ay) * bc + (bx * bx + by * by) * ca + (cx * cx + cy * cy) * ab) * (ab + bc + ca) < 0;
    };
    const edges = new Set();
    for (let c = 0; c < 30; c++)
      for (let b = 0; b < c; b++)
        for (let a = 0; a < b; a++)
          if (points.every((point, i) => [a, b, c].includes(i) || isOutside([a, b, c], point)))
            edges.add(`${a},${b}`).add(`${b},${c}`).add(`${a},${c}`);
    expect(steps.edges.map(String).sort()).toEqual([...edges].sort());
  });

  test('loops add edges, and move no room', () => {
    const [none, all] = [0, 1].map((loops) => generateDungeon({ loops }));
    expect(none.links.length).toBe(14);
    expect(all.links.length).toEqual(all.steps.edges.length);
    const layout = ({ rooms }) => rooms.map((room) => distance(room, rooms[0]));
    expect(layout(all)).toEqual(layout(none));
  });
});

describe('routes', () => {
  test('each is the shortest over the links', () => {
    const dungeon = generateDungeon({ rooms: 25, loops: 0.3 });
    const links = dungeon.links.flatMap(([a, b]) => [`${a},${b}`, `${b},${a}`]);
    for (const [a, row] of allRoutes(dungeon).entries()) {
      for (const [b, shortest] of row.entries()) {
        const { rooms, length } = routeBetween(dungeon, a, b);
        const hops = rooms.slice(1).map((room, i) => [rooms[i], room]);
        expect(rooms[0]).toEqual(a);
        expect(rooms.at(-1)).toEqual(b);
        expect(hops.filter((hop) => !links.includes(String(hop)))).toEqual([]);
        expect(hops.reduce((sum, [p, q]) => sum + distance(dungeon.rooms[p], dungeon.rooms[q]), 0)).toBeCloseTo(
          length,
          9,
        );
        expect(length).toBeCloseTo(shortest, 9);
      }
    }
  });

  test.each([0, 0.15, 1])('start and exit have the longest, with loops %d', (loops) => {
    for (const seed of seeds(100)) {
      const dungeon = generateDungeon({ seed, loops, rooms: seed });
      const table = allRoutes(dungeon);
      expect(table[dungeon.start][dungeon.exit]).toBeCloseTo(Math.max(...table.flat()), 9);
    }
  });

  test('there is none once its links are taken away, and an unknown room is refused', () => {
    const dungeon = generateDungeon();
    expect(routeBetween({ ...dungeon, links: [] }, 0, 1)).toEqual({ rooms: [], length: Infinity });
    expect(() => routeBetween(dungeon, 0, 15)).toThrow('routeBetween › b: expected a whole number from 0 to 14');
  });
});

describe('the same dungeon everywhere', () => {
  test.each([
    [{}, 'ec1b1b11e8e29db1'],
    [{ seed: -7, rooms: 300, loops: 0.5, spread: 120, corridorWidth: 3 }, 'eb50d53a13cb6ee5'],
  ])('%j', (options, hash) => {
    const dungeon = generateDungeon(options);
    expect(hashOf({ ...dungeon, level: [...dungeon.level.tiles] })).toBe(hash);
  });

  test('a slow clock changes nothing, and another seed does', () => {
    const usual = generateDungeon({ seed: 5 });
    let now = 0;
    for (const clock of [Date, performance]) vi.spyOn(clock, 'now').mockImplementation(() => (now += 60_000));
    const slow = generateDungeon({ seed: 5 });
    vi.restoreAllMocks();
    expect(slow).toEqual(usual);
    expect(generateDungeon({ seed: 6 }).rooms).not.toEqual(usual.rooms);
  });

  test('all but its level survives JSON', () => {
    const { level: _, ...plain } = generateDungeon();
    expect(JSON.parse(JSON.stringify(plain))).toEqual(plain);
  });
});

describe('bad input', () => {
  test.each([
    ...[0, -1, 2.5, Number.NaN, '15', null, 10_001].map((rooms) => [{ rooms }, 'rooms']),
    ...[1, -0.1, Number.NaN, '0.4', 0.9999].map((cull) => [{ cull }, 'cull']),
    ...[-0.1, 1.1, Number.NaN].map((loops) => [{ loops }, 'loops']),
    ...[-1, Infinity, 4090].map((spread) => [{ spread }, 'spread']),
    ...[0, 1.5, 5].map((corridorWidth) => [{ corridorWidth }, 'corridorWidth']),
    [{ corridorWidth: 9, minSide: 10 }, 'corridorWidth'],
    [{ seed: 0.5 }, 'seed'],
    [{ minSide: 11 }, 'minSide'],
    [{ maxSide: 65 }, 'maxSide'],
    [{ rooms: 10_000, maxSide: 64 }, 'rooms'],
    [{ scatter: 'physics' }, 'scatter'],
  ])('%j is refused before any scattering, and names %s', (options, name) => {
    const scatter = vi.fn();
    expect(() => generateDungeon({ scatter, ...options })).toThrow(`dungeon › ${name}: `);
    expect(scatter).not.toHaveBeenCalled();
  });

  test('a misspelt option is refused, and an undefined one takes its default', () => {
    expect(() => generateDungeon({ room: 3 })).toThrow('Did you mean "rooms"?');
    expect(generateDungeon({ rooms: undefined })).toEqual(generateDungeon());
  });

  test.each([
    [() => undefined, 'expected a list'],
    [() => [], 'a list of all 25 candidates'],
    [(rooms) => [rooms], 'candidate 1 ends less than the gap of 4 tiles from another'],
    [(rooms) => [rooms.map((room) => ({ ...room, x: Number.NaN }))], 'candidate 0 must end on whole tiles'],
    [(rooms) => [rooms.map((room, i) => ({ ...room, x: i * 1000 }))], 'the limit is 4096 a side'],
  ])('a faulty scatter is caught: %#', (scatter, message) => {
    expect(() => generateDungeon({ scatter })).toThrow(message);
  });
});
