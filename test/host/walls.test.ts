// Rectangles as a host's walls: off the grid, on it, together with tiles, moving, and without bounds.
import fc from 'fast-check';
import { brainsFor } from 'foekit';
import { archer, chaser, huntress, orrery, patroller, stalker } from 'foekit/bestiary';
import { hostFoes } from 'foekit/host';
import { tileAt } from 'foekit/level';
import { distanceField, findPath, travel } from 'foekit/nav';
import { creature, projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { sized } from '../support/size.js';
import { engine } from './stage.mjs';

const rect = (left, top, width, height, oneWay = false) => ({ left, top, width, height, oneWay });
const spriteAt = (x, y) => ({ x, y, width: 24, height: 24 });
const { machine } = brainsFor()({ name: 'dummy', memory: { trip: null, home: null } });
const dummy = (state = {}, config = {}) =>
  creature({
    brain: machine({ initial: 'only', states: { only: state } }),
    ...{ width: 0.75, height: 1, health: 5, ...config },
  });
const walker = (vx, vy) => dummy({ update: ({ body }) => body.move(vx, vy) });
const follower = dummy({
  update({ body, memory, dt }) {
    memory.trip = travel(body, memory.trip, body.hero, { speed: 8, jumpSpeed: 26 }, dt);
  },
});

/** The hero stands still, with his feet at `heroAt`. */
function game(options, heroAt = [-500, 0]) {
  const hero = { ...spriteAt(...heroAt), health: 1e6 };
  const foes = hostFoes(engine, { hero, ...options });
  const run = (seconds, each = () => {}) => {
    for (let step = 0; step < seconds * 60; step++) {
      each(step);
      foes.step();
    }
  };
  return { foes, hero, run, add: (kind, x, y) => foes.add(kind, spriteAt(x, y)) };
}

const PLATFORMS = [rect(0, 536, 800, 64), rect(400, 384, 400, 32), rect(-150, 234, 400, 32), rect(550, 204, 400, 32)];
const SCREEN = { left: 0, top: 0, width: 800, height: 600 };

describe('rectangles that are off the grid', () => {
  test.each([32, 24, 50])('are stood on and run into exactly, with a unit of %i', (unit) => {
    const { add, run } = game({ unit, walls: [rect(0, 250, 400, 32), rect(301, 100, 4, 150)] });
    const foe = add(walker(500), 50, 200);
    run(1);
    const { left, top, width, height } = foe.box;
    expect([left + width, top + height, foe.body.onFloor]).toEqual([
      expect.closeTo(301, 6),
      expect.closeTo(250, 6),
      true,
    ]);
    expect((foe.body.wallToward(1) - foe.body.x) * unit).toBeCloseTo(width / 2, 6);
    expect(foe.body.floorBelow({ x: foe.body.x, y: foe.body.y - 1 })).toBe(foe.body.y);
  });

  test('a patroller turns at the real ends of its platform', () => {
    const rangeOn = (left, top, oneWay) => {
      const { add, run } = game({ walls: [rect(left, top, 320, 32, oneWay)] });
      const { sprite } = add(patroller, left + 160, top);
      const xs = [];
      run(20, () => xs.push(sprite.x - left));
      return [Math.min(...xs), Math.max(...xs), sprite.y - top];
    };
    const onGrid = rangeOn(0, 256, false);
    expect(onGrid[1] - onGrid[0]).toBeGreaterThan(200);
    for (const oneWay of [false, true])
      expect(rangeOn(13, 250, oneWay)).toEqual(onGrid.map((at) => expect.closeTo(at, 6)));
  });

  test.each([false, true])('a foe climbs every platform, and comes down again (one-way: %s)', (oneWay) => {
    const walls = PLATFORMS.map((each, i) => ({ ...each, oneWay: oneWay && i > 0 }));
    const { add, run, hero } = game({ walls, bounds: SCREEN });
    const { sprite } = add(follower, 100, 536);
    for (const [x, y] of [
      [700, 384],
      [60, 234],
      [750, 204],
      [700, 536],
    ]) {
      Object.assign(hero, { x, y });
      run(6);
      expect([sprite.x, sprite.y]).toEqual([expect.closeTo(x, 1), expect.closeTo(y, 6)]);
    }
  });

  describe.each([
    ['solid', 32, false],
    ['one-way', 8, true],
    ['as thin as a line', 0, false],
  ])('floors that are %s and do not meet exactly', (_name, height, oneWay) => {
    const floors = (tops) => tops.map((top, i) => rect(i * 160, top, 160, height, oneWay));
    const uneven = floors([256.01, 256, 254, 255.5, 253]);

    test.each([
      ['a walker', walker(8)],
      ['a traveller', follower],
    ])('are crossed by %s', (_who, kind) => {
      const { add, run } = game({ walls: uneven }, [760, 253]);
      const { sprite } = add(kind, 40, 256);
      let farthest = 0;
      run(6, () => (farthest = sprite.y <= 256.01 ? Math.max(farthest, sprite.x) : farthest));
      expect(farthest).toBeGreaterThan(720);
    });

    test('are one floor to a patroller', () => {
      const { add, run } = game({ walls: uneven }, [-5000, 0]);
      const { sprite } = add(patroller, 400, 254);
      const xs = [];
      run(60, () => xs.push(sprite.x));
      expect([Math.min(...xs) < 80, Math.max(...xs) > 720, sprite.y < 257]).toEqual([true, true, true]);
    });
  });

  test('a step of more than a tenth of a tile stops a walker, and so does one under a low ceiling', () => {
    for (const obstacles of [[rect(200, 246, 99, 4)], [rect(200, 248, 99, 2), rect(200, 200, 99, 17)]]) {
      const { add, run } = game({ walls: [rect(0, 250, 400, 32), ...obstacles] });
      const { sprite } = add(walker(8), 50, 250);
      run(1);
      expect([sprite.x, sprite.y]).toEqual([expect.closeTo(188), expect.closeTo(250)]);
    }
  });

  test('a foe drops through a one-way rectangle, and not through a solid one', () => {
    const { add, run } = game({ walls: [rect(0, 100, 200, 50, true), rect(0, 203, 200, 4)] });
    const { body, sprite } = add(dummy(), 100, 50);
    run(1);
    expect([sprite.y, body.dropThrough()]).toEqual([expect.closeTo(100), true]);
    run(1);
    expect([sprite.y, body.dropThrough()]).toEqual([expect.closeTo(203), false]);
  });

  test('a teleport into a wall ends flush with it, and a summons beside a wall finds room', () => {
    const helper = creature({ name: 'helper', width: 1, height: 1, health: 1 });
    const { add, run, foes } = game({ walls: [rect(0, 250, 400, 32), rect(301, 0, 50, 250)] });
    const foe = add(dummy({}, { fires: [helper] }), 50, 250);
    foe.body.teleport(foe.body.x + 255 / 32, foe.body.y);
    run(0.1);
    expect(foe.box.left + foe.box.width).toBeCloseTo(301);
    foe.body.fire('helper', { x: foe.body.x + 0.2 });
    expect(foes.all[1].box.left + 32).toBeCloseTo(301);
  });

  describe.each(['side', 'top-down'])('in a %s view, a wall of 4 pixels', (perspective) => {
    const arrow = projectile({ name: 'arrow', width: 0.25, height: 0.25, gravity: 0, walls: 'stick', lifetime: 9 });
    const patterns = { shots: { aim: 'target', count: 24, bullet: { speed: 9 } } };
    const armed = dummy({}, { gravity: 0, fires: [arrow], patterns });
    const stage = (walls) => {
      const hits = [];
      const staged = game({ perspective, walls, onHit: ({ attack }) => hits.push(attack) }, [230, 100]);
      return { ...staged, hits, foe: staged.add(armed, 100, 100) };
    };

    test.each([10, 5000])('stops an arrow at %i tiles a second', (vx) => {
      const { foe, foes, run, hits } = stage([rect(205, -500, 4, 1000)]);
      foe.body.fire('arrow', { vx });
      run(1);
      expect([foes.all[1].box.left + 8, hits]).toEqual([expect.closeTo(205), []]);
    });

    test('stops bullets until it is taken away', () => {
      const walls = [rect(205, -5000, 4, 10_000)];
      const { foe, foes, run, hits } = stage(walls);
      let farthest = 0;
      foe.body.firePattern('shots');
      run(1, () => {
        const { count, x } = foes.bullets();
        farthest = Math.max(farthest, ...x.slice(0, count));
      });
      expect([farthest > 200, farthest <= 205, hits]).toEqual([true, true, []]);
      foe.body.firePattern('shots');
      run(0.1);
      walls.pop();
      run(1);
      expect(hits).toEqual(['shots']);
    });
  });

  test.each([
    ['a traveller', follower],
    ['a chaser', chaser],
  ])('from above, %s finds a narrow door in a thin wall', (_, kind) => {
    // The door is 30 pixels wide, and has the edge of a tile in its middle.
    const walls = [rect(398, 0, 4, 465), rect(398, 495, 4, 105)];
    const { add, run, hero } = game({ perspective: 'top-down', walls, bounds: SCREEN }, [415, 100]);
    const { sprite } = add(kind, 380, 100);
    run(14);
    expect(sprite.x).toBeGreaterThan(402);
    expect(Math.hypot(sprite.x - hero.x, sprite.y - hero.y)).toBeLessThan(50);
  });

  test.each([
    ['travellers', follower],
    ['chasers', chaser],
  ])('from above, a crowd of %s gets through such a door', (_, kind) => {
    const walls = [rect(398, 0, 4, 300), rect(398, 340, 4, 260)];
    const { add, run } = game({ perspective: 'top-down', walls, bounds: SCREEN }, [700, 100]);
    const crowd = Array.from({ length: 16 }, (_, i) => add(kind, 100 + 40 * (i % 4), 100 + 40 * (i >> 2)));
    run(20);
    expect(crowd.filter(({ sprite }) => sprite.x < 402)).toHaveLength(0);
  });

  test('work together with tiles', () => {
    const tiles = { left: 7, top: 3, tileWidth: 16, tileHeight: 20, columns: 30, rows: 20 };
    const at = (_, row) => (row === 19 ? 'solid' : 'empty');
    const walls = [rect(301, 200, 40, 500)];
    const { add, run, foes } = game({ tiles: { ...tiles, at }, walls });
    const foe = add(walker(9), 50, 100);
    run(3);
    expect([foe.box.left + foe.box.width, foe.sprite.y]).toEqual([expect.closeTo(301), expect.closeTo(383)]);
    walls.pop();
    run(3);
    expect([foe.box.left + foe.box.width, foe.sprite.y]).toEqual([expect.closeTo(487), expect.closeTo(383)]);
    expect([tileAt(foes.level, 19, 15), tileAt(foes.level, 19, 19)]).toEqual(['empty', 'solid']);
  });
});

describe('rectangles that are on the grid', () => {
  const WALLS = [
    rect(0, 13, 30, 1),
    rect(0, 0, 1, 13),
    rect(29, 0, 1, 13),
    rect(14, 11, 2, 2),
    rect(5, 10, 5, 1, true),
  ];
  const at = (column, row) => {
    const wall = WALLS.find(
      (w) => column >= w.left && column < w.left + w.width && row >= w.top && row < w.top + w.height,
    );
    return wall ? (wall.oneWay ? 'oneWay' : 'solid') : 'empty';
  };
  const whole = WALLS.map(({ left, top, width, height, oneWay }) =>
    rect(left * 24, top * 24, width * 24, height * 24, oneWay),
  );
  const thirds = whole.flatMap((wall) =>
    [0, 1, 2].map((i) => ({ ...wall, left: wall.left + (i * wall.width) / 3, width: wall.width / 3 })),
  );

  test.each([
    ['side', [patroller, stalker, huntress]],
    ['top-down', [chaser, archer, orrery]],
  ])('give the same fight as tiles in a %s view', (perspective, kinds) => {
    const fight = (options) => {
      const log = [];
      const onHit = ({ attack }) => log.push(attack);
      const { foes, add, run, hero } = game({ perspective, onHit, seed: 3, ...options }, [100, 312]);
      for (const [i, kind] of kinds.entries()) add(kind, 450 + 70 * i, 200);
      run(12, (step) => {
        hero.x = 100 + Math.abs((step % 400) - 200);
        log.push(foes.all.map(({ body, brain }) => [body.x, body.y, brain?.state]));
      });
      return log;
    };
    const expected = fight({ tiles: { tileWidth: 24, tileHeight: 24, columns: 30, rows: 14, at } });
    expect(expected.some((entry) => typeof entry === 'string')).toBe(true);
    for (const walls of [whole, thirds])
      expect(fight({ walls, unit: 24, bounds: { left: 0, top: 0, width: 720, height: 336 } })).toEqual(expected);
  });
});

describe('walls that change', () => {
  test.each([
    [0, -3],
    [0, 7],
    [2, 0],
    [-1.5, -20],
  ])('a lift that moves by (%d, %d) on each step carries a foe', (dx, dy) => {
    for (const oneWay of [false, true]) {
      const lift = rect(100, 301, 90, 8, oneWay);
      const { add, run } = game({ walls: () => [rect(0, 900, 10, 10), { ...lift }] });
      const { sprite, body } = add(dummy(), 140, 301);
      run(1, () => Object.assign(lift, { left: lift.left + dx, top: lift.top + dy }));
      expect([sprite.x - lift.left, sprite.y - lift.top]).toEqual([expect.closeTo(40), expect.closeTo(0)]);
      expect(body.onFloor).toBe(true);
    }
  });

  test('a foe that falls onto a rising one-way lift never falls through it', () => {
    const lift = rect(100, 600, 90, 8, true);
    const { add, run } = game({ walls: [lift] });
    const foes = Array.from({ length: 20 }, (_, i) => add(dummy(), 140, 200 + 7 * i));
    run(2, () => (lift.top -= 5));
    expect(foes.map(({ sprite }) => sprite.y)).toEqual(foes.map(() => expect.closeTo(lift.top)));
  });

  test('a foe falls when its floor is taken from a list, and the others stay where they are', () => {
    const walls = Array.from({ length: 20 }, (_, i) => rect(i * 20, 250, 20, 20));
    const { add, run } = game({ walls });
    const [first, second] = [add(dummy(), 30, 250), add(dummy(), 200, 250)];
    run(0.1);
    walls.splice(0, 3);
    run(0.5);
    expect([first.sprite.x, first.sprite.y > 300, second.sprite.x, second.sprite.y]).toEqual([30, true, 200, 250]);
  });

  test('a traveller goes through a door once it opens', () => {
    const walls = [rect(398, 0, 4, 300), rect(398, 340, 4, 260), rect(398, 300, 4, 40)];
    const { add, run } = game({ perspective: 'top-down', walls, bounds: SCREEN }, [700, 100]);
    const { sprite, brain } = add(follower, 100, 100);
    run(4);
    expect([sprite.x < 398, brain.memory.trip.status]).toEqual([true, 'stranded']);
    walls.pop();
    run(5);
    expect([sprite.x, brain.memory.trip.status]).toEqual([expect.closeTo(700), 'arrived']);
  });

  test('paths after any changes are those of a game that began with the same walls', () => {
    const [at, size] = [fc.integer({ min: 0, max: 300 }), fc.integer({ min: 1, max: 150 })];
    const walls = fc.tuple(at, at, size, size).map((values) => rect(...values));
    const changes = fc.array(fc.tuple(fc.nat(4), fc.option(walls)), { minLength: 6 });
    const options = { perspective: 'top-down', bounds: { left: -80, top: -80, width: 630, height: 630 } };
    const [from, to] = [
      { x: 1.2, y: 1.3 },
      { x: 18, y: 17.1 },
    ];
    const property = fc.property(changes, fc.constantFrom(0.5, 1, 2), (list, width) => {
      const current = [];
      const { foes } = game({ ...options, walls: current });
      const field = distanceField(foes.level, [to], { width });
      for (const [index, wall] of list) {
        current.splice(index, 1, ...(wall ? [wall] : []));
        foes.step();
        const { level } = game({ ...options, walls: current }).foes;
        expect(findPath(foes.level, from, to, { width })).toEqual(findPath(level, from, to, { width }));
        expect(field.distanceAt(from)).toBe(distanceField(level, [to], { width }).distanceAt(from));
      }
    });
    fc.assert(property, { numRuns: sized(15, 500) });
  });

  test('in a wide open area, a distance field knows who is shut in, until the room is opened', () => {
    const walls = [rect(950, 50, 400, 4), rect(950, 50, 4, 400), rect(1350, 50, 4, 404), rect(950, 450, 400, 4)];
    const { foes, add } = game({ perspective: 'top-down', walls });
    const [inside, outside] = [add(dummy(), 1000, 200).body, add(dummy(), 3000, 200).body];
    const field = distanceField(foes.level, [inside.hero]);
    expect([field.distanceAt(inside), field.distanceAt(outside) < 130]).toEqual([Infinity, true]);
    walls.pop();
    foes.step();
    expect(field.distanceAt(inside)).toBeLessThan(70);
  });

  test('walls that are read again in any order leave the level as it is', () => {
    const walls = PLATFORMS.map((each) => ({ ...each }));
    const { foes, run } = game({ walls: () => new Set(walls.reverse().map((each) => ({ ...each }))) });
    const { level } = foes;
    const { revision } = level;
    run(0.1);
    expect([foes.level === level, level.revision]).toEqual([true, revision]);
  });
});

describe('bounds', () => {
  test('that are not a whole number of tiles still hold a foe exactly', () => {
    const { add, run } = game({ perspective: 'top-down', bounds: { left: -5, top: 10, width: 790, height: 600 } });
    const foe = add(walker(50, 50), 100, 100);
    run(1);
    expect([foe.box.left + foe.box.width, foe.box.top + foe.box.height]).toEqual([785, 610]);
  });

  test.each([
    [-3000, -3000],
    [-50_000, -90_000],
    [400_000, 7000],
  ])('are not needed for a level at (%i, %i), whose saves keep their places', (x, y) => {
    const homing = dummy({
      enter: ({ body, memory }) => (memory.home = { x: body.x, y: body.y }),
      update: ({ body }) => body.move(2),
    });
    const walls = [rect(x - 1000, y + 3, 2000, 10)];
    const first = game({ walls }, [x, y]);
    first.add(homing, x + 100, y);
    first.run(1);
    const save = JSON.parse(JSON.stringify(first.foes.save()));

    const second = game({ walls });
    second.foes.restore(save, [homing], () => spriteAt(0, 0));
    second.run(1);
    const [{ sprite, body, brain }] = second.foes.all;
    expect([sprite.x, sprite.y]).toEqual([expect.closeTo(x + 228, 4), expect.closeTo(y + 3, 4)]);
    expect(body.x - brain.memory.home.x).toBeCloseTo(4, 4);
  });

  test('are not needed to follow a hero who walks far', () => {
    const { add, run, hero } = game({ walls: [rect(0, 250, 1e6, 10)] }, [100, 250]);
    const { sprite } = add(dummy({ update: ({ body }) => body.move((body.hero.x - body.x) * 60) }), 50, 250);
    run(5, () => (hero.x += 100));
    run(0.1);
    expect([sprite.x, sprite.y]).toEqual([expect.closeTo(30_100), 250]);
  });

  test('are not needed for a foe to die of a fall, or for a shot to leave', () => {
    const bolt = projectile({ name: 'bolt', width: 0.5, height: 0.5, gravity: 0, lifetime: 100 });
    const { add, run, foes } = game({});
    const foe = add(dummy({ enter: ({ body }) => body.fire('bolt', { vx: 100 }) }, { fires: [bolt] }), 0, 0);
    run(4);
    expect([foe.health, foes.all.length]).toEqual([0, 1]);
  });

  test('are asked for when a foe is added out of reach, unless it is switched off', () => {
    const { add, foes } = game({});
    const kind = dummy();
    add(kind, 0, 0);
    expect(() => add(kind, -9000, 0)).toThrow(/x -9012, y -24, which is too far .* Give hostFoes\(\) the `bounds`/);
    foes.add(kind, { ...spriteAt(-9000, 0), isDisabled: true });
    expect(foes.all).toHaveLength(2);
  });
});

describe('bad input', () => {
  test.each([
    [{ walls: 3 }, /walls: expected a list/],
    [{ walls: () => undefined }, /walls\(\): expected a list of rectangles/],
    [{ walls: [PLATFORMS[0], null] }, /walls\[1\]: expected an object with a left, top, width and height/],
    [{ walls: [{ x: 0, y: 0, width: 9, height: 9 }] }, /walls\[0\]\.left/],
    [{ walls: [rect(0, null, 9, 9)] }, /walls\[0\]\.top/],
    [{ walls: [rect(0, 0, -9, 9)] }, /walls\[0\]\.width/],
    [{ walls: [rect(0, 0, 9, Infinity)] }, /walls\[0\]\.height/],
    [{ walls: [rect(0, 0, 9, 9, 'yes')] }, /walls\[0\]\.oneWay/],
    [{ bounds: { ...SCREEN, width: 0 } }, /bounds\.width/],
    [{ bounds: { ...SCREEN, width: 1e6 } }, /bounds: .* the limit is 4096 a side/],
  ])('%j is refused', (options, message) => {
    expect(() => game(options)).toThrow(message);
  });

  test('a wall that goes bad in a fight is reported, and the others still hold', () => {
    const walls = [rect(0, 250, 400, 32), rect(500, 250, 40, 32)];
    const { add, run, foes } = game({ walls });
    const { sprite } = add(dummy(), 100, 250);
    walls[1].top = Number.NaN;
    expect(() => foes.step()).toThrow(/walls\[1\]\.top/);
    walls[1].top = 250;
    run(1);
    expect(sprite.y).toBe(250);
  });

  test('a save with a bad area is refused', () => {
    const { foes } = game({});
    const save = foes.save();
    save.state.area = { column: 0, row: 0, columns: 1e9, rows: 1 };
    expect(() => foes.restore(save, [], () => spriteAt(0, 0))).toThrow(/area\.columns/);
  });
});
