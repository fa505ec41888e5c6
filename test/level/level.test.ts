import fc from 'fast-check';
import { Blocked, clip, frameAt, moveBox, parseLevel, setTile, Tile, tileAt } from 'foekit/level';
import { describe, expect, test } from 'vitest';
import { groundUnder, isInWall, nearestFreePlace, rowsOf } from '../../src/level/internal.js';

describe('text levels', () => {
  const rows = ['#..=.', '#@ P', '#####'];
  const read = (text) => {
    const level = parseLevel(text);
    return { rows: rowsOf(level), spawns: level.spawns.map(({ type, x, y }) => [type, x, y]) };
  };

  test.each([
    ['plain', rows.join('\n')],
    ['CRLF', `${rows.join('\r\n')}\r\n`],
    ['CR', rows.join('\r')],
    ['a byte-order mark', `\ufeff${rows.join('\n')}`],
    ['blank lines and trailing space', `\n\n${rows.join(' \t \n')}\n\n`],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual({
      rows: ['#..=.', '#....', '#####'],
      spawns: [
        ['@', 1.5, 2],
        ['P', 3.5, 2],
      ],
    });
  });

  test.each([
    ['\n#\t#', 'cave, row 2, column 2: "\\t" is not one tile wide'],
    ['#🐺#', 'row 1, column 2: "🐺"'],
    [' \n', 'cave: it is empty'],
    ['#'.repeat(5000), 'at most 4096'],
    ['#\n'.repeat(1e6), 'at most 4096'],
  ])('bad text %#', (text, message) => expect(() => parseLevel(text, 'cave')).toThrow(message));

  test('its sides are walls, and above and below are open', () => {
    const level = parseLevel('..');
    expect(
      [
        [-1, -99],
        [2, 0],
        [0, -1],
        [0, 1],
      ].map(([x, y]) => tileAt(level, x, y)),
    ).toEqual(['solid', 'solid', 'empty', 'empty']);
  });
});

describe('the mover', () => {
  const level = parseLevel(
    ['..........', '..###.....', '......#...', '..==..#...', '......#...', '##########'].join('\n'),
  );
  const moved = (x, y, dx, dy, stick) => {
    const box = { x, y, width: 0.5, height: 0.5 };
    return [moveBox(level, box, dx, dy, stick), box.x, box.y];
  };

  test.each([10, 1000, 1e9])('a move of %d stops at the near face of a one-tile wall', (speed) => {
    expect(moved(1, 5, speed, 0)).toEqual([Blocked.right, 5.75, 5]);
    expect(moved(9, 5, -speed, 0)).toEqual([Blocked.left, 7.25, 5]);
    expect(moved(3, -50, 0, speed + 50)).toEqual([Blocked.down, 3, 1]);
    expect(moved(3, 5, 0, -speed)).toEqual([Blocked.up, 3, 2.5]);
  });

  test.each([5.75, 5.9, 6.2])('also point-blank, from %d', (x) =>
    expect(moved(x, 5, 10, 0)).toEqual([Blocked.right, 5.75, 5]),
  );

  test('a slanted move follows its line, and does not go round a corner', () => {
    const [blocked, x, y] = moved(4, -1, 6, 8, true);
    expect({ blocked, y }).toEqual({ blocked: Blocked.down, y: 2 });
    expect(x).toBeCloseTo(6.3, 0);
  });

  test('it slides along what it meets', () => {
    const [blocked, x, y] = moved(0.5, 4.5, 4, 4);
    expect({ blocked, y }).toEqual({ blocked: Blocked.down, y: 5 });
    expect(x).toBeCloseTo(4.5, 9);
  });

  test('a one-way tile stops only what comes from above', () => {
    expect(moved(3, 2.6, 0, 2)).toEqual([Blocked.down, 3, 3]);
    expect(moved(3, 3.1, 0, 1)[0]).toBe(0);
    expect(moved(3, 5, 0, -2)).toEqual([0, 3, 3]);
    expect(moved(1, 4, 4, 0)).toEqual([0, 5, 4]);
    expect([3, 3.5, 5].map((y) => groundUnder(level, { x: 3, y, width: 1, height: 1 }))).toEqual([
      Tile.oneWay,
      Tile.empty,
      Tile.solid,
    ]);
  });

  test('no run of moves ends in a wall, or out of a closed room', () => {
    const closed = parseLevel(
      [
        '############',
        '#....#.....#',
        '#..........#',
        '#..#...##..#',
        '#......#...#',
        '#.#..=.....#',
        '############',
      ].join('\n'),
    );
    const move = fc.double({ min: -30, max: 30, noNaN: true });
    fc.assert(
      fc.property(
        fc.constantFrom(0.1, 0.9, 1, 1.25),
        fc.constantFrom(0.1, 1, 1.9),
        fc.array(fc.tuple(move, move), { minLength: 20, maxLength: 40 }),
        (width, height, moves) => {
          const box = { x: 2, y: 3, width, height };
          for (const [dx, dy] of moves) {
            moveBox(closed, box, dx, dy);
            expect(isInWall(closed, box) || box.y < 1 || box.y > 6).toBe(false);
          }
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('a move that is not a number is refused', () => expect(() => moved(1, 1, Number.NaN, 0)).toThrow('moveBox'));
});

describe('a box in a wall', () => {
  const ROCK = '########\n#..#####\n########';

  test.each([-0.1, 0, 0.1])('is moved to the nearest free place, and stays there with moves of %d', (dx) => {
    const [level, box] = [parseLevel(ROCK), { x: 6.5, y: 2, width: 1, height: 1 }];
    for (let i = 0; i < 100; i++) moveBox(level, box, dx, 0.1);
    expect([box.x, box.y]).toEqual([dx < 0 ? 1.5 : 2.5, 2]);
  });

  test('stays where it is if it is a shot', () => {
    const box = { x: 6.5, y: 2, width: 0.5, height: 0.5 };
    for (let i = 0; i < 100; i++) expect(moveBox(parseLevel(ROCK), box, -1, 0, true)).toBe(Blocked.left);
    expect(box.x).toBe(6.5);
  });

  test('is blocked all round while the level has no room for it, and the level is searched only once', () => {
    const level = parseLevel(`${'#'.repeat(100)}\n`.repeat(100));
    let reads = 0;
    const count = (tiles, key) => {
      reads++;
      return tiles[key];
    };
    level.tiles = new Proxy(level.tiles, { get: count, set: (tiles, key, tile) => Reflect.set(tiles, key, tile) });
    const box = { x: 50, y: 50, width: 1, height: 1 };
    for (let i = 0; i < 50; i++) expect(moveBox(level, box, 1, 1)).toBe(15);
    expect(box).toMatchObject({ x: 50, y: 50 });
    expect(reads).toBeLessThan(3 * 100 * 100);
    setTile(level, 2, 90, 'empty');
    moveBox(level, box, 0, 0);
    expect(box).toMatchObject({ x: 2.5, y: 91 });
  });

  test('has no free place that is nearer than the one that is found', () => {
    const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((count) => count / 4);
    const tiles = fc.array(fc.constantFrom(0, 1, 1, 2), { minLength: 64, maxLength: 64 });
    const box = fc.record({
      x: quarters(2, 6),
      y: quarters(3, 8),
      width: quarters(1, 4).map((w) => w / 2),
      height: quarters(0.25, 3),
    });
    const holds = (codes, box, isClosed) => {
      const level = { name: 'rock', width: 8, height: 8, tiles: Uint8Array.from(codes), spawns: [] };
      const away = (place) => (place ? (place.x - box.x) ** 2 + (place.y - box.y) ** 2 : Infinity);
      let least = Infinity;
      for (let y = isClosed ? box.height : 1; y <= 8; y += 1 / 4)
        for (let x = 0; x <= 8; x += 1 / 16)
          if (!isInWall(level, { ...box, x, y })) least = Math.min(least, away({ x, y }));
      const place = nearestFreePlace(level, box, isClosed);
      expect(away(place)).toBe(least);
      expect(place !== undefined && isInWall(level, { ...box, ...place })).toBe(false);
    };
    fc.assert(fc.property(tiles, box, fc.boolean(), holds), { seed: 1, numRuns: 500 });
  });
});

describe('clips', () => {
  test('events sit at the start of their frames, and stretch with the clip', () => {
    expect(clip({ frames: [0.1, 0.3, 0.1], seconds: 1, events: { late: 2, step: [0, 1] } }).events).toEqual([
      { name: 'step', seconds: 0 },
      { name: 'step', seconds: 0.2 },
      { name: 'late', seconds: 0.8 },
      { name: 'clipEnd', seconds: 1 },
    ]);
  });

  test('a loop wraps, and any other clip holds its last frame', () => {
    const frames = (loop) =>
      [0, 0.1, 0.29, 0.3, 0.45].map((time) => frameAt(clip({ frames: 3, seconds: 0.3, loop }), time));
    expect([frames(true), frames(false)]).toEqual([
      [0, 1, 2, 0, 1],
      [0, 1, 2, 2, 2],
    ]);
  });

  test.each([
    [{ frames: 3 }, 'clip › seconds'],
    [{ frames: [] }, 'number of frames'],
    [{ frames: [1], events: { blow: 1 } }, 'the frame of "blow"'],
  ])('%j is refused', (config, message) => {
    expect(() => clip(config)).toThrow(message);
  });
});
