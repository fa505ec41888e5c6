// Patrol routes: how a map gives them, and how creatures follow them.
import { archer, patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { steps } from '../support/worlds.js';
import { at, cell, entity, link, mapOf, messages, points, projectOf } from './object-support.js';
import { drawn } from './support.js';

const player = at('Player', 2, 5);
const pairsOf = ({ route }) => route?.points.map(({ x, y }) => [x, y]);
const line = (more) => at('', 10, 4, { id: 7, polyline: points([0, 0], [6, 0]), ...more });
const guard = (more) => at('Mob', 10, 5, { id: 1, ...more });
const BLIND = { 'patroller.sight': 0, 'patroller.nearness': 0, 'patroller.idleTime': 0.2 };

describe('a route comes from', () => {
  test.each([
    ['an enemy that is a line', [line({ type: 'Mob' })], false],
    ['an object property of any name', [guard({ properties: [link('beat', 7)] }), line()], false],
    ["a line's name", [guard({ properties: { beat: 'East Wing' } }), line({ name: 'east_wing' })], false],
    ["a line's id", [guard({ properties: { path: 7 } }), line()], false],
    ['a line that refers to the enemy', [guard(), line({ properties: [link('owner', 1)] })], false],
    ['a line that is named after the enemy', [guard({ name: 'Bob' }), line({ name: 'Bob_path' })], true],
    ['a route that begins beside the enemy', [guard(), line({ type: 'Patrol' })], true],
    [
      'a turned line',
      [guard({ properties: [link('path', 7)] }), line({ rotation: -90, polyline: points([0, 0], [0, 6]) })],
      false,
    ],
  ])('%s', async (_, objects, isGuess) => {
    const world = await patrol.start({ level: await mapOf([player, ...objects]) });
    expect(world.actors.map(pairsOf)).toEqual([
      undefined,
      [
        [10, 4],
        [16, 4],
      ],
    ]);
    expect(world.actors[1].x).toBe(10);
    expect(messages(world.level)).toEqual(isGuess ? [expect.stringContaining('its route is the line')] : []);
  });

  test('a chain of points, which may close', async () => {
    const point = (id, x, next) => at('', x, 4, { id, point: true, properties: next ? [link('next', next)] : [] });
    const routeOf = async (last) =>
      (await mapOf([guard({ properties: [link('target', 5)] }), point(5, 12, 6), point(6, 20, last)])).spawns;
    expect(await routeOf()).toMatchObject([{ route: { points: [{ x: 10 }, { x: 12 }, { x: 20 }], loop: false } }]);
    expect(await routeOf(5)).toMatchObject([{ route: { points: [{ x: 12 }, { x: 20 }], loop: true } }]);
  });

  test("an LDtk entity's points and references", async () => {
    const loops = [{ uid: 4, fieldDefs: [{ identifier: 'patrol', editorDisplayMode: 'PointPathLoop' }] }];
    const all = [
      entity('Player', 2, 5),
      entity('Mob', 8.5, 5, { patrol: [cell(12, 4), null, cell(12, 1)], aim: cell(0, 0) }, { defUid: 4 }),
      entity('Mob', 8.5, 5, { far: cell('20', 4) }),
      entity('Mob', 8.5, 5, { path: [{ entityIid: 'w' }] }),
      entity('Waypoint', 3.5, 5, {}, { iid: 'w' }),
    ];
    const world = await patrol.start({ level: await projectOf(all, loops) });
    expect(world.actors.slice(1).map((actor) => [pairsOf(actor), actor.route.loop])).toEqual([
      [
        [
          [8.5, 4.5],
          [12.5, 4.5],
          [12.5, 1.5],
        ],
        true,
      ],
      [
        [
          [8.5, 4.5],
          [20.5, 4.5],
        ],
        false,
      ],
      [
        [
          [8.5, 4.5],
          [3.5, 4.5],
        ],
        false,
      ],
    ]);
    expect(messages(world.level)).toEqual([
      expect.stringContaining('"aim": unknown'),
      'object "Mob": its route is its field "far".',
    ]);
  });

  test('distances, with a note of their unit', async () => {
    const world = await patrol.start({ level: await mapOf([player, guard({ properties: { patrolDistance: 64 } })]) });
    expect(pairsOf(world.actors[1])).toEqual([
      [10, 5],
      [14, 5],
    ]);
    expect(messages(world.level)).toEqual([expect.stringContaining('"patrolDistance" as pixels')]);
  });

  test('no plain number, hero or wall', async () => {
    const level = await mapOf([
      { ...player, id: 2 },
      guard({ properties: [{ name: 'health', type: 'int', value: 7 }, link('target', 2)] }),
      line(),
    ]);
    expect((await patrol.start({ level })).actors[1]).toMatchObject({ route: undefined, health: 7 });
  });
});

test('a route in a collision layer is no wall', async () => {
  const [plain, routed] = await Promise.all([
    mapOf([]),
    mapOf({ collision: [guard({ properties: [link('path', 7)] }), line()] }),
  ]);
  expect(drawn(routed)).toEqual(drawn(plain));
  expect(routed.notes).toEqual([]);
});

test('a long chain of points is followed once, and not again from each of them', async () => {
  const chain = Array.from({ length: 3000 }, (_, i) => at('', 3, 3, { id: i + 1, properties: [link('next', i + 2)] }));
  expect((await mapOf(chain.toReversed())).spawns.map(({ route }) => route.points.length)).toEqual([3000]);
});

test('a route that is too long is refused, with its place', async () => {
  const polyline = Array.from({ length: 1025 }, (_, x) => ({ x, y: 0 }));
  await expect(patrol.start({ level: await mapOf([player, line({ type: 'Mob', polyline })]) })).rejects.toThrow(
    /object 7 › route.points.*1024/,
  );
});

describe('the patroller', () => {
  async function turnsOn(xs, rows = undefined) {
    const route = line({ x: 0, polyline: points(...xs.map((x) => [x, 0])) });
    const level = await mapOf([player, guard({ properties: [link('path', 7)] }), route], rows);
    const world = await patrol.start({ level, set: BLIND });
    const turns = [];
    for (let wasMoving = false; world.tick < 2400; wasMoving = world.actors[1].vx !== 0) {
      world.step();
      if (wasMoving && world.actors[1].vx === 0) turns.push(Math.round(world.actors[1].x));
    }
    return turns.filter((x, i) => x !== turns[i - 1]);
  }

  test('stops only where its route turns', async () => {
    expect((await turnsOn([8, 11, 14, 12])).slice(0, 6)).toEqual([8, 14, 12, 14, 8, 14]);
  });

  test('turns back at a ledge that its route crosses', async () => {
    const rows = [...Array(5).fill('.'.repeat(30)), `${'#'.repeat(14)}...${'#'.repeat(13)}`];
    expect((await turnsOn([10, 20, 25], rows)).slice(0, 4)).toEqual([14, 10, 14, 10]);
  });

  test('stands at a route of one place', async () => {
    expect(await turnsOn([13, 13])).toEqual([13]);
  });
});

describe('a creature that would stroll', () => {
  const FIELD = [
    '@'.padEnd(30, '.'),
    '#'.repeat(30),
    ...Array(3).fill('.'.repeat(30)),
    ...Array(5).fill(`${'.'.repeat(14)}#${'.'.repeat(15)}`),
  ];
  const start = async (kind, corners) => {
    const object = at(kind, 0.5, 0.5, { polygon: points(...corners) });
    return archer.start({
      level: await mapOf([at('Player', 0.5, 0.5), object, at('archer', 29.5, 0.5)], FIELD),
      set: { 'hero.health': 1000 },
    });
  };
  const visitsOf = (world, ticks) => {
    const visits = [];
    for (const walker = world.actors[1]; world.tick < ticks; ) {
      const { waypoint } = walker;
      world.step();
      if (walker.waypoint !== waypoint) visits.push([walker.x, walker.y]);
    }
    return visits;
  };
  // A path ends where the body fits the grid, which for a wide body is a corner of the waypoint's tile.
  const near = (corner) => corner.map((value) => expect.toSatisfy((got) => Math.abs(got - value - 0.5) <= 0.6));
  const CORNERS = [
    [10, 8],
    [18, 8],
    [18, 4],
  ];

  test.each(['archer', 'golem', 'turtle'])('follows its loop round a wall, as the %s does', async (kind) => {
    expect(visitsOf(await start(kind, CORNERS), 5400).slice(0, 4)).toEqual([...CORNERS, CORNERS[0]].map(near));
  });

  test('passes over a waypoint that it cannot reach', async () => {
    const visits = visitsOf(
      await start('golem', [
        [10, 8],
        [10, 0],
        [4, 8],
      ]),
      5400,
    );
    expect(visits).toContainEqual(near([4, 8]));
  });

  test('goes on in the same way after a save and after a rewind', async () => {
    const world = await start('golem', CORNERS);
    steps(world, 1500);
    const [snapshot, again] = [world.snapshot(), await archer.restore(JSON.stringify(world.save()))];
    for (const each of [world, again]) steps(each, 600);
    expect(again.hash()).toBe(world.hash());
    world.rewind(snapshot);
    steps(world, 600);
    expect(world.hash()).toBe(again.hash());
    expect(world.save().state.actors.map((actor) => 'route' in actor)).toEqual([false, true, false]);
  });
});
