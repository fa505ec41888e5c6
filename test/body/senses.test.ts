import fc from 'fast-check';
import { canSee, distanceBetween, groundAhead, hear, recall, seesAhead, spatialIndex, wallAhead } from 'foekit/body';
import { castRay, parseLevel, tileAt, withTerrain } from 'foekit/level';
import { describe, expect, test } from 'vitest';

const level = parseLevel(['..........', '....#.....', '..........', '##=.######'].join('\n'));

describe('rays', () => {
  test('stop at the near face of a wall, and pass one-way tiles', () => {
    expect(castRay(level, { x: 0, y: 1.5 }, { x: 8, y: 1.5 })).toBe(0.5);
    expect(castRay(level, { x: 9, y: 1.5 }, { x: 1, y: 1.5 })).toBe(0.5);
    expect(castRay(level, { x: 4.5, y: -1e9 }, { x: 4.5, y: 1e9 })).toBeCloseTo(0.5, 6);
    expect(castRay(level, { x: 2.5, y: 0 }, { x: 2.5, y: 1e12 })).toBe(1);
  });

  test('do not slip between walls that touch at a corner', () => {
    expect(castRay(parseLevel('.#\n#.'), { x: 0.5, y: 0.5 }, { x: 1.5, y: 1.5 })).toBe(0.5);
  });

  test('agree with walking the line in small steps', () => {
    const point = fc.record({
      x: fc.integer({ min: 1, max: 999 }).map((n) => n / 100 + 0.001),
      y: fc.integer({ min: -300, max: 700 }).map((n) => n / 100 + 0.003),
    });
    fc.assert(
      fc.property(point, point, (from, to) => {
        const isWall = (share) =>
          tileAt(level, Math.floor(from.x + (to.x - from.x) * share), Math.floor(from.y + (to.y - from.y) * share)) ===
          'solid';
        const share = castRay(level, from, to);
        for (let step = 0; step < share - 1e-6; step += 0.01) expect(isWall(step)).toBe(false);
        if (share < 1) expect(isWall(share + 1e-7)).toBe(true);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test('a cone has a range and an angle, and walls block it', () => {
  const sees = (x, y) =>
    canSee({ level, x: 1, y: 1.5 }, { x, y }, { range: 6, direction: { x: 2, y: 0 }, angle: Math.PI / 2 });
  expect([sees(3, 1.5), sees(2, 0.6), sees(2, 0.4), sees(0.5, 1.5), sees(6, 1.5), sees(6, -1), sees(7, -1)]).toEqual([
    true,
    true,
    false,
    false,
    false,
    true,
    false,
  ]);
});

test('probes and the level ray mirror with the body', () => {
  const body = (x, facing) => ({ level, x, y: 3, width: 0.8, height: 1.5, facing });
  expect([wallAhead(body(5.6, -1), 0.7), wallAhead(body(5.8, -1), 0.7), wallAhead(body(5.6, 1), 0.7)]).toEqual([
    true,
    false,
    false,
  ]);
  expect([
    groundAhead(body(2.7, 1), 0.4, 0.6),
    groundAhead(body(2.7, -1), 0.4, 0.6),
    groundAhead({ ...body(1, 1), y: 2.3 }, 0.4, 0.6),
  ]).toEqual([false, true, false]);
  const other = (x, y = 3) => ({ x, y, width: 1, height: 2 });
  expect([
    seesAhead(body(1, 1), other(8), 50),
    seesAhead(body(1, -1), other(8), 50),
    seesAhead(body(1, 1), other(8), 5),
    seesAhead(body(1, 1), other(8, 2), 50),
  ]).toEqual([true, false, false, false]);
});

test('the clearest noise is heard, and a wall halves its reach', () => {
  const noise = (name, x, y, carries) => ({ name, x, y, carries, source: 1 });
  const heard = (...noises) => hear({ level, x: 2, y: 1.5 }, noises)?.name;
  expect([
    heard(noise('muffled', 7, 1.5, 9)),
    heard(noise('loud', 7, 1.5, 11)),
    heard(noise('faint', 1, 1.5, 2), noise('clear', 2, -3, 9)),
  ]).toEqual([undefined, 'loud', 'clear']);
});

test('a sighting keeps its place and time until patience runs out', () => {
  const seen = recall(null, { x: 1, y: 2, more: true }, 10, 3);
  expect([seen, recall(seen, undefined, 12.9, 3), recall(seen, undefined, 13, 3)]).toEqual([
    { x: 1, y: 2, time: 10 },
    seen,
    null,
  ]);
});

describe('the spatial index', () => {
  test('agrees with a scan', () => {
    const point = fc.record({ x: fc.integer({ min: -60, max: 60 }), y: fc.integer({ min: -60, max: 60 }) });
    fc.assert(
      fc.property(
        fc.array(point, { minLength: 60, maxLength: 200 }),
        point,
        fc.constantFrom(0, 3, 12, 40, Infinity),
        (items, from, radius) => {
          const scanned = items
            .filter((item) => distanceBetween(from, item) <= radius)
            .sort((a, b) => distanceBetween(from, a) - distanceBetween(from, b));
          const index = spatialIndex(items);
          expect(index.within(from, radius)).toEqual(scanned);
          expect(index.nearest(from, radius, ({ x }) => x % 3 === 0)).toBe(scanned.find(({ x }) => x % 3 === 0));
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  test('measures only to what is near', () => {
    const index = spatialIndex(
      Array.from({ length: 10_000 }, (_, i) => ({ x: (i % 100) * 3, y: Math.floor(i / 100) * 3 })),
    );
    let measured = 0;
    expect(
      index.nearest(
        {
          get x() {
            measured++;
            return 151;
          },
          y: 150,
        },
        16,
      ),
    ).toEqual({ x: 150, y: 150 });
    expect(measured).toBeLessThan(100);
  });
});

test('letters become terrain, and a spawn takes the terrain that lies all round it', () => {
  const field = withTerrain(parseLevel('***.\n*A*B\n***.'), { '*': 'snow' });
  expect(field.spawns.map(({ type }) => type)).toEqual(['A', 'B']);
  expect(tileAt(field, 0.5, 0.5)).toBe('snow');
  expect(tileAt(field, 1.5, 1.5)).toBe('snow');
  expect(tileAt(field, 3.5, 1.5)).toBe('empty');
});
