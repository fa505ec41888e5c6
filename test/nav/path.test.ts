import { moveBox, parseLevel, setTile, tileAt, withTerrain } from 'foekit/level';
import { distanceField, findNearest, findPath, followPath, isWayClear } from 'foekit/nav';
import { describe, expect, test } from 'vitest';
import { RandomStream, streamFor } from '../../src/core/index.js';

const map = (...rows) => withTerrain(parseLevel(rows.join('\n')), { '~': 'water' });
const at = (x, y) => ({ x: x + 0.5, y: y + 0.5 });

function randomMap(random, wallChance) {
  const letter = () => (random.chance(wallChance) ? '#' : random.chance(0.2) ? '~' : '.');
  return map(...Array.from({ length: 14 }, () => Array.from({ length: 14 }, letter).join('')));
}

/** The cost of every tile from one, by relaxing until nothing changes. */
function costsByBruteForce(level, from, { diagonal, costs }) {
  const price = (x, y) =>
    y < 0 || y >= level.height ? Infinity : { empty: 1, solid: Infinity, oneWay: 1, ...costs }[tileAt(level, x, y)];
  const best = Array(level.tiles.length).fill(Infinity);
  best[Math.floor(from.y) * level.width + Math.floor(from.x)] = 0;
  for (let changed = true; changed; ) {
    changed = false;
    best.forEach((cost, i) => {
      const [x, y] = [i % level.width, Math.floor(i / level.width)];
      for (const dx of [-1, 0, 1]) {
        for (const dy of [-1, 0, 1]) {
          if (dx && dy && !(diagonal && price(x + dx, y) + price(x, y + dy) < Infinity)) continue;
          const total = cost + Math.hypot(dx, dy) * price(x + dx, y + dy);
          const next = i + dy * level.width + dx;
          if (!(total < best[next] - 1e-9)) continue;
          best[next] = total;
          changed = true;
        }
      }
    });
  }
  return best;
}

/** Follows points with the real mover, and returns where the body ends. */
function walk(level, from, width, steer) {
  const box = { x: from.x, y: from.y + width / 2, width, height: width };
  const body = {
    get x() {
      return box.x;
    },
    get y() {
      return box.y - width / 2;
    },
    move: (vx, vy) => moveBox(level, box, vx / 60, vy / 60),
  };
  for (let i = 0; i < 3000 && steer(body); i++);
  return { x: expect.closeTo(body.x, 5), y: expect.closeTo(body.y, 5) };
}

function follow(level, from, width, points) {
  let ahead = points;
  return walk(level, from, width, (body) => {
    ahead = followPath(body, ahead, 5, 1 / 60);
    return ahead.length > 0;
  });
}

describe('on random maps', () => {
  test.each([
    [true, 3],
    [false, 3],
    [true, 0.5],
    [true, Infinity],
  ])('paths are optimal, with diagonal %s and water at %d', (diagonal, water) => {
    let found = 0;
    for (let seed = 0; seed < 40; seed++) {
      const level = randomMap(new RandomStream(streamFor(seed)), 0.2);
      setTile(level, 7, 7, 'empty');
      const agent = { diagonal, costs: { water } };
      const field = distanceField(level, [at(7, 7)], agent);
      costsByBruteForce(level, at(7, 7), agent).forEach((best, i) => {
        const there = at(i % 14, Math.floor(i / 14));
        const { status, cost } = findPath(level, at(7, 7), there, agent);
        expect(status === 'complete' ? cost : Infinity).toBeCloseTo(best, 6);
        if (best === Infinity) return;
        expect(field.distanceAt(there)).toBeCloseTo(findPath(level, there, at(7, 7), agent).cost, 6);
        found++;
      });
    }
    expect(found).toBeGreaterThan(2000);
  });

  test.each([
    [0.6, 0.25],
    [1, 0.25],
    [1.4, 0.06],
    [2, 0.06],
  ])('a body %d wide that follows a path arrives, smoothed or not', (width, wallChance) => {
    let walks = 0;
    for (let seed = 0; seed < 150; seed++) {
      const random = new RandomStream(streamFor(seed));
      const level = randomMap(random, wallChance);
      const [from, to] = [0, 1].map(() => at(random.integer(0, 13), random.integer(0, 13)));
      const [plain, smooth] = [false, true].map((smooth) => findPath(level, from, to, { width, smooth }));
      if (plain.status !== 'complete') continue;
      for (const { points } of [plain, smooth]) expect(points.at(-1)).toEqual(follow(level, points[0], width, points));
      expect(smooth.length).toBeLessThanOrEqual(plain.length + 1e-9);
      walks++;
    }
    expect(walks).toBeGreaterThan(40);
  });
});

describe('paths', () => {
  test('no corner is cut', () => {
    expect(findPath(map('.#', '..'), at(0, 0), at(1, 1)).length).toBe(2);
    expect(findPath(map('.#', '#.'), at(0, 0), at(1, 1)).status).toBe('unreachable');
  });

  test('a body two tiles wide takes the long way round a one-tile shortcut, and arrives', () => {
    const level = map('...#...', '.......', '...#...', '...#...', '...#...', '.......', '.......');
    const [from, to] = [
      { x: 1, y: 1 },
      { x: 6, y: 1 },
    ];
    const { points, length } = findPath(level, from, to, { width: 2, smooth: true });
    expect(findPath(level, from, to).length).toBe(5);
    expect(length > 12).toBe(true);
    expect(points.at(-1)).toEqual(follow(level, from, 2, points));
    expect(Math.hypot(points.at(-1).x - to.x, points.at(-1).y - to.y)).toBeLessThan(1.5);
  });

  test('smoothing straightens a route, but not through more costly ground', () => {
    expect(findPath(map('......', '......', '......'), at(0, 0), at(5, 2), { smooth: true }).points).toEqual([
      at(0, 0),
      at(5, 2),
    ]);
    const lake = map('.....', '.~~~.', '.~~~.');
    const { points } = findPath(lake, at(0, 2), at(4, 2), { smooth: true, costs: { water: 9 }, width: 0.5 });
    expect(points.some(({ y }) => y < 1)).toBe(true);
  });

  test('each agent has its own costs and forbidden tiles', () => {
    const level = map('.~.', '.~.', '...');
    const length = (options) => findPath(level, at(0, 0), at(2, 0), options).length;
    expect([
      length(),
      length({ costs: { water: Infinity } }),
      length({ costAt: (x, y) => (x === 1 && y === 0 ? Infinity : 1) }),
    ]).toEqual([2, 6, 4]);
  });

  test('the result says complete, partial or unreachable, and leads as near as it can', () => {
    const level = map('........#.');
    expect(findPath(level, at(0, 0), at(7, 0), { limit: 3 })).toMatchObject({
      status: 'partial',
      expanded: 3,
      length: 3,
    });
    expect(findPath(level, at(0, 0), at(9, 0))).toMatchObject({ status: 'unreachable', length: 7 });
    expect(findPath(level, at(2, 0), at(2, 0))).toMatchObject({ status: 'complete', points: [at(2, 0)] });
  });

  test.each([
    [at(1, 0), at(0, 0), 'the start is in a wall'],
    [at(0, 0), at(1, 0), 'the goal is in a wall'],
    [at(0, -5), at(0, 0), 'the start is outside the level, which is 3 by 1'],
    [at(0, 0), at(1e8, 0), 'the goal is outside the level, which is 3 by 1'],
  ])('from %j to %j', (from, to, reason) =>
    expect(findPath(map('.#.'), from, to)).toMatchObject({ status: 'unreachable', reason, points: [] }),
  );

  test.each([
    [{ costs: { lava: 2 } }, 'no terrain "lava"'],
    [{ costs: { water: -1 } }, 'costs.water'],
    [{ costAt: () => Number.NaN }, 'costAt'],
    [{ widht: 2 }, 'Did you mean "width"?'],
  ])('%j is refused', (options, message) =>
    expect(() => findPath(map('..'), at(0, 0), at(1, 0), options)).toThrow(message),
  );

  test('a changed tile takes effect at once', () => {
    const level = map('...');
    const field = distanceField(level, [at(2, 0)]);
    const answers = () => [
      findPath(level, at(0, 0), at(2, 0)).status,
      field.distanceAt(at(0, 0)),
      isWayClear(level, at(0, 0), at(2, 0)),
    ];
    expect(answers()).toEqual(['complete', 2, true]);
    setTile(level, 1, 0, 'solid');
    expect(answers()).toEqual(['unreachable', Infinity, false]);
  });

  test('a short search reads only the tiles near it', () => {
    const level = map(...Array(500).fill('.'.repeat(500)));
    let reads = 0;
    const tiles = new Proxy(level.tiles, {
      get: (target, key) => {
        reads++;
        return target[key];
      },
    });
    expect(findPath({ ...level, tiles }, at(5, 5), at(9, 9)).status).toBe('complete');
    expect(reads).toBeLessThan(100);
  });

  test('a goal that looks near is reached the long way round, or else come as near to as can be', () => {
    const level = map(...Array(41).fill('.'.repeat(200)));
    for (let x = 0; x < 199; x++) setTile(level, x, 20, 'solid');
    const path = (from) => findPath(level, from, at(0, 21), { diagonal: false });
    expect(path(at(0, 19))).toMatchObject({ status: 'complete', length: 400, expanded: 400 });
    expect(findPath(level, at(0, 19), at(0, 21), { smooth: true }).points).toEqual([
      at(0, 19),
      at(199, 19),
      at(199, 21),
      at(0, 21),
    ]);
    setTile(level, 199, 20, 'solid');
    expect(path(at(100, 19))).toMatchObject({ status: 'unreachable', length: 100 });
  });

  test('a long search over open ground does not read the whole level', () => {
    const level = map(...Array(500).fill('.'.repeat(500)));
    setTile(level, 250, 250, 'solid');
    let reads = 0;
    const tiles = new Proxy(level.tiles, {
      get: (target, key) => {
        reads++;
        return target[key];
      },
    });
    expect(findPath({ ...level, tiles }, at(150, 250), at(350, 250)).status).toBe('complete');
    expect(reads).toBeLessThan(10_000);
  });

  test('the nearest of a sort is the nearest by route, and a search may run inside another', () => {
    const level = map('~#.....~', '.#......', '........');
    const isWater = ({ x, y }) =>
      findPath(level, at(0, 0), at(7, 2)).status === 'complete' &&
      tileAt(level, Math.floor(x), Math.floor(y)) === 'water';
    expect(findNearest(level, at(2, 0), isWater).points.at(-1)).toEqual(at(7, 0));
    expect(findNearest(level, at(2, 0), isWater, { range: 4 }).status).toBe('unreachable');
  });
});

test('a crowd shares one distance field, which is searched again only when its goal changes tile', () => {
  const level = map('.....#...', '.###.#.#.', '...#...#.');
  let asked = 0;
  const field = distanceField(level, [at(8, 2)], {
    costAt: () => {
      asked++;
      return 1;
    },
  });
  field.distanceAt(at(0, 0));
  const once = asked;
  field.aim([{ x: 8.9, y: 2.1 }]);
  for (let x = 0; x < 5; x++) field.distanceAt(at(x, 0));
  expect(asked).toBe(once);
  for (const start of [at(0, 0), at(2, 2), at(6, 0)]) {
    const { x, y } = walk(
      level,
      start,
      0.8,
      (body) => field.nextFrom(body) && followPath(body, [field.nextFrom(body)], 5, 1 / 60),
    );
    expect([x.sample, y.sample].map(Math.floor)).toEqual([8, 2]);
  }
  field.aim([at(0, 0)]);
  expect(field.distanceAt(at(4, 0))).toBe(4);
});
