import fc from 'fast-check';
import { Blocked, moveBox, Tile } from 'foekit/level';
import { distanceField, findPath, findPlatformPath, isWayClear, travel } from 'foekit/nav';
import { describe, expect, test } from 'vitest';
import { applyGravity, groundUnder, isInWall, moveInSideView } from '../../src/level/internal.js';
import { inParts, levelOfWalls, wall, wallsIn } from '../support/blocks.js';
import { sized } from '../support/size.js';

const DT = 1 / 60;

describe('from above', () => {
  const SIDE = 8;
  const PARTS = 8;
  const boxAt = ({ x, y }, width) => ({ x, y: y + width / 2, width, height: width });
  const fits = (walls, { x, y }, width) =>
    Math.min(x, y, SIDE - x, SIDE - y) >= width / 2 &&
    walls.every(
      ({ left, top, right, bottom, isOneWay }) =>
        isOneWay || Math.max(left - x, x - right, top - y, y - bottom) >= width / 2 - 1e-9,
    );

  /** Every edge is on a lattice of eighths, so a flood of that lattice finds every way, even one that fits exactly. */
  function stepsBetween(walls, from, to, width) {
    const steps = new Map([[`${from.x} ${from.y}`, { ...from, count: 0 }]]);
    for (const { x, y, count } of steps.values())
      for (const [dx, dy] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        const next = { x: x + dx / PARTS, y: y + dy / PARTS, count: count + 1 };
        if (!steps.has(`${next.x} ${next.y}`) && fits(walls, next, width)) steps.set(`${next.x} ${next.y}`, next);
      }
    return steps.get(`${to.x} ${to.y}`)?.count;
  }

  const points = fc.record({ x: inParts(PARTS, 0.5, SIDE - 0.5), y: inParts(PARTS, 0.5, SIDE - 0.5) });
  const check = (numRuns, property) =>
    fc.assert(
      fc.property(wallsIn(SIDE, PARTS, 18), points, points, inParts(4, 0.25, 1.5), (some, from, to, width) => {
        const walls = some.filter((each) => fits([each], from, width) && fits([each], to, width));
        fc.pre(fits(walls, from, width) && fits(walls, to, width));
        const steps = stepsBetween(walls, from, to, width);
        property({ level: levelOfWalls(SIDE, SIDE, walls), walls, from, to, width, steps });
      }),
      { numRuns },
    );

  /** A one-way wall stops what goes down the screen, as a one-way tile does, so bodies are moved without those. */
  function walker(walls, from, width) {
    const level = levelOfWalls(
      SIDE,
      SIDE,
      walls.filter(({ isOneWay }) => !isOneWay),
    );
    const body = { perspective: 'top-down', level, width, ...from };
    body.move = (vx, vy) => {
      const box = boxAt(body, width);
      moveBox(level, box, vx * DT, vy * DT);
      Object.assign(body, { x: box.x, y: box.y - width / 2 });
    };
    return body;
  }

  test('a path is found whenever the body fits through, and it touches no wall', () => {
    check(sized(150, 5000), ({ level, walls, from, to, width, steps }) => {
      for (const options of [{}, { smooth: true }, { diagonal: false }]) {
        const { status, points, length } = findPath(level, from, to, { width, ...options });
        expect(status).toBe(steps === undefined ? 'unreachable' : 'complete');
        if (steps !== undefined) expect(length).toBeLessThan((1.5 * steps) / PARTS + 3);
        const route = [from, ...points, ...(steps === undefined ? [] : [to])];
        for (const [i, b] of route.slice(1).entries()) {
          const a = route[i];
          const samples = Array.from({ length: 20 }, (_, n) => n / 19);
          const along = samples.map((share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }));
          expect(along.every((point) => fits(walls, point, width - 1e-8))).toBe(true);
          expect(isWayClear(level, a, b, { width })).toBe(true);
        }
        if (options.diagonal === false)
          expect(points.slice(1).every(({ x, y }, i) => x === points[i].x || y === points[i].y)).toBe(true);
      }
    });
  });

  test('a traveller arrives whenever it fits through, and is stranded otherwise', () => {
    check(sized(100, 5000), ({ walls, from, to, width, steps }) => {
      const body = walker(walls, from, width);
      let trip = null;
      for (let tick = 0; tick < 900 && (trip?.status ?? 'underway') === 'underway'; tick++)
        trip = travel(body, trip, to, { speed: 6 }, DT);
      expect(trip.status).toBe(steps === undefined ? 'stranded' : 'arrived');
      if (steps !== undefined) expect(Math.hypot(body.x - to.x, body.y - to.y)).toBeLessThan(0.01);
    });
  });

  test('a distance field leads to its goal whenever the body fits through', () => {
    check(sized(100, 5000), ({ walls, from, to, width, steps }) => {
      const body = walker(walls, from, width);
      const field = distanceField(body.level, [to], { width });
      expect(field.distanceAt(from) < Infinity).toBe(steps !== undefined);
      for (let tick = 0, next = field.nextFrom(body); next && tick < 900; tick++, next = field.nextFrom(body)) {
        const rate = Math.min(6 / Math.hypot(next.x - body.x, next.y - body.y), 1 / DT);
        body.move((next.x - body.x) * rate, (next.y - body.y) * rate);
      }
      if (steps !== undefined) expect(isWayClear(body.level, body, to, { width })).toBe(true);
    });
  });

  test('a distance field follows a goal that crosses a thin wall within one tile', () => {
    const level = levelOfWalls(8, 8, [wall(4.45, 0, 0.1, 6)]);
    const field = distanceField(level, [{ x: 4.1, y: 0.5 }], { width: 0.5 });
    expect(field.distanceAt({ x: 3.5, y: 0.5 })).toBeLessThan(1);
    field.aim([{ x: 4.9, y: 0.5 }]);
    expect(field.distanceAt({ x: 3.5, y: 0.5 })).toBeGreaterThan(11);
  });
});

describe('from the side', () => {
  const jumper = { width: 0.8, height: 1.3, speed: 6, jumpSpeed: 19 };

  /** Runs a trip with the motion of a world, and returns its last status and where the body is then. */
  function follow(level, from, to) {
    const body = { level, ...from, width: jumper.width, height: jumper.height, vx: 0, vy: 0, onFloor: true };
    body.move = (vx, vy = body.vy) => Object.assign(body, { vx, vy });
    body.dropThrough = () =>
      groundUnder(level, body) === Tile.oneWay && Boolean(Object.assign(body, { y: body.y + 0.001, onFloor: false }));
    let trip = null;
    for (let tick = 0; tick < 1800 && (trip?.status ?? 'underway') === 'underway'; tick++) {
      trip = travel(body, trip, to, jumper, DT);
      moveInSideView(level, body, body.vx * DT, applyGravity(body, 49, DT));
    }
    return { status: trip.status, x: body.x, y: body.y };
  }

  test('a traveller ends wherever its path does', () => {
    const floor = wall(0, 11.37, 12, 0.4);
    const starts = fc.record({ x: inParts(997, 0.5, 11.5), y: inParts(997, 2, 11) });
    let withLeaps = 0;
    fc.assert(
      fc.property(wallsIn(12, 997, 12), starts, starts, (walls, ...ends) => {
        const level = levelOfWalls(12, 12, [...walls, floor]);
        const [from, to] = ends.map((end) => {
          const box = { ...end, width: jumper.width, height: jumper.height };
          fc.pre(!isInWall(level, box) && moveBox(level, box, 0, 20) === Blocked.down);
          return { x: box.x, y: box.y };
        });
        const path = findPlatformPath(level, from, to, jumper);
        fc.pre(path.status === 'complete');
        if (path.links.some(({ type }) => type !== 'walk')) withLeaps++;
        const end = path.points.at(-1);
        expect(follow(level, from, to)).toEqual({ status: 'arrived', x: expect.closeTo(end.x, 2), y: end.y });
      }),
      { numRuns: sized(100, 5000) },
    );
    expect(withLeaps).toBeGreaterThan(10);
  });

  test.each([
    ['a step of one pixel', [wall(6.1, 9.27, 5.9, 1)], 9.27],
    ['a thin fence', [wall(6.1, 7.2, 0.05, 2.1)], 9.3],
    ['stairs of one-way platforms', [wall(8.2, 6.4, 3, 0.2, true), wall(8.2, 3.55, 3, 0.2, true)], 3.55],
    ['a gap in a ceiling', [wall(0, 6.6, 4.45, 0.3), wall(5.55, 6.6, 6.45, 0.3)], 6.6],
    ['a tunnel that is just high enough', [wall(4.2, 0, 2, 8)], 9.3],
  ])('a traveller gets past %s, both ways', (_, walls, y) => {
    const level = levelOfWalls(12, 12, [wall(0, 9.3, 12, 1), ...walls]);
    const [start, end] = [
      { x: 1.5, y: 9.3 },
      { x: 10, y },
    ];
    expect(follow(level, start, end)).toEqual({ status: 'arrived', x: expect.closeTo(10), y });
    expect(follow(level, end, start)).toEqual({ status: 'arrived', x: expect.closeTo(1.5), y: 9.3 });
  });

  test('a tunnel that is a little too low is no way', () => {
    const level = levelOfWalls(12, 12, [wall(0, 9.3, 12, 1), wall(4.2, 0, 2, 8.01)]);
    expect(findPlatformPath(level, { x: 1.5, y: 9.3 }, { x: 10, y: 9.3 }, jumper).status).toBe('unreachable');
  });
});
