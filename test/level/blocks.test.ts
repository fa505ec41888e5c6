import fc from 'fast-check';
import { groundAhead, steer } from 'foekit/body';
import { Blocked, castRay, moveBox, Tile, tileAt } from 'foekit/level';
import { describe, expect, test } from 'vitest';
import {
  floorBelow,
  groundUnder,
  isInWall,
  nearestFreePlace,
  WallCutter,
  wallBeside,
} from '../../src/level/internal.js';
import { inParts, levelOfWalls, wall, wallsIn } from '../support/blocks.js';
import { sized } from '../support/size.js';

const SIDE = 8;
const SKIN = 1e-9;
const runs = { numRuns: sized(400, 20_000) };

// The oracles go through the whole rectangles one by one, and know nothing of tiles.
const sides = [wall(-100, -1e9, 100, 2e9), wall(SIDE, -1e9, 100, 2e9)];
const solidsOf = (walls) => [...walls.filter(({ isOneWay }) => !isOneWay), ...sides];
const sharesX = (each, { x, width }) => each.left < x + width / 2 - SKIN && each.right > x - width / 2 + SKIN;
const sharesY = (each, { y, height }) => each.top < y - SKIN && each.bottom > y - height + SKIN;
const overlapsAny = (walls, box) => solidsOf(walls).some((each) => sharesX(each, box) && sharesY(each, box));
const holds = (each, x, y) => x >= each.left && x < each.right && y >= each.top && y < each.bottom;

/** Eighths make many boxes touch exactly, and parts of 997 make hardly any. */
describe.each([8, 997])('among rectangles whose edges are at parts of 1/%i', (parts) => {
  const walls = wallsIn(SIDE, parts);
  const at = inParts(parts, 0.01, SIDE - 0.01);
  const size = inParts(parts, 0.1, 2.5);
  const boxes = fc.record({ x: at, y: at, width: size, height: size });
  const moves = fc.oneof(inParts(parts, -1, 1), inParts(parts, -500, 500));
  const check = (arbitraries, property) =>
    fc.assert(
      fc.property(walls, ...arbitraries, (list, ...rest) => {
        property(levelOfWalls(SIDE, SIDE, list), list, ...rest);
      }),
      runs,
    );

  test('a box is in a wall only if it overlaps one', () => {
    check([boxes], (level, list, box) => expect(isInWall(level, box)).toBe(overlapsAny(list, box)));
  });

  test('a box that moves sideways stops at the first wall, at any speed', () => {
    check([boxes, moves], (level, list, box, dx) => {
      fc.pre(!overlapsAny(list, box));
      const ahead = solidsOf(list).filter((each) => sharesY(each, box) && (each.left - box.x) * dx > 0);
      const gaps = ahead.map((each) => (dx > 0 ? each.left - box.x : box.x - each.right) - box.width / 2);
      const gap = Math.min(...gaps);
      const moved = { ...box };
      const blocked = moveBox(level, moved, dx, 0);
      expect(moved.x).toBeCloseTo(box.x + Math.sign(dx) * Math.min(gap, Math.abs(dx)), 9);
      if (Math.abs(gap - Math.abs(dx)) > SKIN)
        expect(blocked).toBe(gap > Math.abs(dx) ? 0 : dx > 0 ? Blocked.right : Blocked.left);
    });
  });

  test('a box that rises stops under a solid wall, and one that falls stands on a wall of either sort', () => {
    check([boxes, moves], (level, list, box, dy) => {
      fc.pre(!overlapsAny(list, box));
      const head = box.y - box.height;
      const ahead = list
        .filter((each) => sharesX(each, box))
        .filter((each) => (dy > 0 ? each.top >= box.y - SKIN : !each.isOneWay && each.bottom <= head + SKIN));
      const gap = Math.min(...ahead.map((each) => (dy > 0 ? each.top - box.y : head - each.bottom)));
      const moved = { ...box };
      moveBox(level, moved, 0, dy);
      expect(moved.y).toBeCloseTo(box.y + Math.sign(dy) * Math.min(gap, Math.abs(dy)), 9);
      const under = list.filter((each) => sharesX(each, box) && Math.abs(each.top - moved.y) <= SKIN);
      const ground = under.some(({ isOneWay }) => !isOneWay) ? Tile.solid : under.length > 0 ? Tile.oneWay : Tile.empty;
      expect(groundUnder(level, moved)).toBe(ground);
    });
  });

  test('no run of slanted moves ends in a wall, or beyond a thin one', () => {
    const fence = wall(4.3, 0, 0.01, SIDE);
    const lids = [wall(0, 0, SIDE, 0.01), wall(0, SIDE - 0.01, SIDE, 0.01)];
    check([boxes, fc.array(fc.tuple(moves, moves), { maxLength: 8 })], (_, some, box, steps) => {
      const list = [...some, fence, ...lids];
      fc.pre(!overlapsAny(list, box));
      const [level, moved] = [levelOfWalls(SIDE, SIDE, list), { ...box }];
      for (const [dx, dy] of steps) {
        moveBox(level, moved, dx, dy);
        expect([overlapsAny(list, moved), moved.x < fence.left]).toEqual([false, box.x < fence.left]);
        expect(moved.y > 0 && moved.y < SIDE).toBe(true);
      }
    });
  });

  test('the nearest free place is the nearest of all that are flush with walls', () => {
    check([boxes], (level, list, box) => {
      const { width, height } = box;
      const isInside = ({ x, y }) => x >= width / 2 && x <= SIDE - width / 2 && y >= height && y <= SIDE;
      fc.pre(isInside(box));
      const xs = [box.x, ...solidsOf(list).flatMap((each) => [each.left - width / 2, each.right + width / 2])];
      const ys = [box.y, ...list.flatMap((each) => [each.top, each.bottom + height])];
      const places = xs.flatMap((x) => ys.map((y) => ({ ...box, x, y })));
      const distanceTo = ({ x, y }) => Math.hypot(x - box.x, y - box.y);
      const least = Math.min(...places.filter((each) => isInside(each) && !overlapsAny(list, each)).map(distanceTo));
      const found = nearestFreePlace(level, box, true);
      if (least < Infinity) expect(distanceTo(found)).toBeCloseTo(least, 8);
      if (found) expect(overlapsAny(list, { ...box, ...found })).toBe(false);
    });
  });

  test('a ray is clear up to where it stops, and stops on a wall', () => {
    const points = fc.record({ x: at, y: at });
    check([points, points], (level, list, from, to) => {
      const fraction = castRay(level, from, to);
      const isInWallAt = (share, margin) => {
        const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
        return overlapsAny(list, { x, y: y + margin, width: 2 * margin, height: 2 * margin });
      };
      if (fraction < 1) expect(isInWallAt(fraction, 1e-7)).toBe(true);
      const samples = Array.from({ length: fraction > 0 ? 300 : 0 }, (_, i) => (fraction * i) / 300);
      expect(samples.filter((share) => isInWallAt(share, 0))).toEqual([]);
    });
  });

  test('probes find the real floors, faces and edges', () => {
    check([at, at], (level, list, x, y) => {
      const isSolid = solidsOf(list).some((each) => holds(each, x, y));
      expect(tileAt(level, x, y) === 'solid').toBe(isSolid);
      fc.pre(!isSolid);
      const floors = list.filter((each) => holds(each, x, each.top) && each.top >= y).map(({ top }) => top);
      const floor = Math.min(...floors, SIDE);
      expect(floorBelow(level, x, y)).toBeCloseTo(floor, 9);
      const inLine = solidsOf(list).filter((each) => holds(each, each.left, y));
      expect(wallBeside(level, x, y, 1)).toBe(Math.min(...inLine.map(({ left }) => left).filter((left) => left > x)));
      expect(wallBeside(level, x, y, -1)).toBe(Math.max(...inLine.map(({ right }) => right).filter((at) => at <= x)));
      if (floor < SIDE) expect(groundAhead({ level, x, y: floor, facing: 1 }, 0, 0)).toBe(true);
    });
  });

  test('the cut does not depend on the order of the walls, or on walls that have come and gone', () => {
    check([walls], (_, list, passing) => {
      const [plain, busy] = [new WallCutter(SIDE, SIDE), new WallCutter(SIDE, SIDE)];
      for (const each of list) plain.add(each);
      for (const each of [...passing, ...[...list].reverse()]) busy.add(each);
      for (const each of passing) busy.remove(each);
      const cutOf = (cutter) => new Map([...cutter.takeChanges()].filter(([, cut]) => cut.tile || cut.blocks.length));
      expect(cutOf(busy)).toEqual(cutOf(plain));
    });
  });
});

test('walls that fill a tile between them become that tile', () => {
  const quarters = [0, 0.5].flatMap((x) => [0, 0.5].map((y) => wall(x, y, 0.5, 0.5)));
  const level = levelOfWalls(3, 1, [...quarters, wall(1, 0, 0.4, 0.1, true), wall(1.4, 0, 0.6, 0, true)]);
  expect([[...level.tiles], level.blocks.isEmpty]).toEqual([[Tile.solid, Tile.oneWay, Tile.empty], true]);
});

test('a wall that is only a line stops a box, and a point does not', () => {
  const level = levelOfWalls(8, 2, [wall(2.5, 0.5, 0, 0), wall(5, 0, 0, 2)]);
  const box = { x: 1, y: 1, width: 1, height: 1 };
  moveBox(level, box, 9, 0);
  expect(box.x).toBe(4.5);
});

test('a ray does not slip between two rectangles that touch at a corner', () => {
  const level = levelOfWalls(4, 4, [wall(0.7, 0.7, 0.6, 0.6), wall(1.3, 1.3, 0.6, 0.6)]);
  expect(castRay(level, { x: 0.3, y: 2.3 }, { x: 2.3, y: 0.3 })).toBeCloseTo(0.5, 9);
});

test('the ground ahead ends at the edge of a rectangle, and counts only within the depth', () => {
  const level = levelOfWalls(8, 8, [wall(0, 3.3, 2.6, 1), wall(2.6, 3.9, 2, 0.1, true)]);
  const body = { level, x: 2, y: 3.3, facing: 1 };
  const probes = [groundAhead(body, 0.59, 0.5), groundAhead(body, 0.61, 0.5), groundAhead(body, 0.61, 0.7)];
  expect(probes).toEqual([true, false, true]);
});

test('steering is pushed by a wall of many rectangles as it is by a wall of tiles', () => {
  const pushFrom = (walls, x) => {
    const body = { perspective: 'top-down', x, y: 10.2, vx: 0, vy: 0, width: 0.5, move: (...v) => (body.to = v) };
    steer(body, { speed: 1, acceleration: 1000 }, 1)
      .avoidWalls(levelOfWalls(20, 20, walls), 1)
      .go();
    return body.to;
  };
  const bricks = Array.from({ length: 50 }, (_, i) => wall(10.25, i * 0.4, 2, 0.4));
  expect(pushFrom([wall(10, 0, 2, 20)], 9.25)).toEqual([-0.5, 0]);
  expect(pushFrom(bricks, 9.5)).toEqual([-0.5, 0]);
});
