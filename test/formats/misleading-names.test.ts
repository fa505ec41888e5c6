// Maps whose names suggest one thing while the map, the scene or the user says another.
import { archer, patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { at, box, mapOf, messages, places, points } from './object-support.js';
import { drawn, flag, objects, read, readTmj, tiles } from './support.js';

const SIZE = { width: 12, height: 5 };
const EMPTY = '.'.repeat(12);
const FLOOR = [EMPTY, EMPTY, EMPTY, EMPTY, '1'.repeat(12)];
const LEDGE = [EMPTY, EMPTY, '...222......', EMPTY, '1'.repeat(12)];
const ACTORS = [at('Player', 1.5, 4), at('Mob', 9.5, 4)];

const layer = (name, rows) =>
  tiles(
    name,
    [...rows.join('')].map((digit) => Number(digit) || 0),
  );
const text = (name, value) => [{ name, type: 'string', value }];
const notesIn = (level) => messages(level).join('\n');

/** `second` describes the tile that is drawn as `2`. */
function levelOf(layers, second = {}, options = undefined) {
  const tileset = { firstgid: 1, tilewidth: 16, tileheight: 16, tiles: [{ id: 1, ...second }] };
  return readTmj(layers, { ...SIZE, tilesets: [tileset] }, options);
}

describe('a solid tile is not taken for an actor', () => {
  test.each([
    ['by a word in its class', 'collision', { type: 'boss_brick' }],
    ['by a property beside "collides"', 'art', { properties: [...flag('collides'), ...flag('player')] }],
    ['if a flag names it', 'art', { type: 'Enemy' }, { solid: ['Enemy'] }],
    ['if a flag names its layer', 'Enemies', {}, { solid: ['Enemies'] }],
  ])('%s', async (_, name, tile, options) => {
    const level = await levelOf([layer(name, LEDGE)], tile, options);
    expect([drawn(level)[2], level.spawns]).toEqual(['...###......', []]);
  });

  test('by the name of its group', async () => {
    const level = await levelOf([{ type: 'group', name: 'Player', layers: [layer('collision', FLOOR)] }]);
    expect([drawn(level)[4], level.spawns]).toEqual(['############', []]);
  });

  test('unless its class says only that it is an enemy', async () => {
    const level = await levelOf([layer('collision', LEDGE)], { type: 'Enemy' });
    expect([drawn(level)[2], level.spawns.length]).toEqual([EMPTY, 3]);
  });
});

describe('a tile in a layer of collisions', () => {
  test.each(['wall_climb', 'ClimbableWall', 'brick_damage_2'])('stays solid if its class is %s', async (type) => {
    expect(drawn(await levelOf([layer('collision', LEDGE)], { type }))[2]).toBe('...###......');
  });

  test.each([
    ['Sky', '--empty Sky'],
    ['deep_water', '--empty deep_water'],
    ['NonSolid', '--empty NonSolid'],
    ['Platform', '--one-way Platform'],
  ])('gets a note if its class is %s', async (type, advice) => {
    const level = await levelOf([layer('collision', LEDGE)], { type });
    expect(drawn(level)[2]).toBe('...###......');
    expect(notesIn(level)).toMatch(new RegExp(`its layer makes it solid.*${advice}`));
  });
});

test.each([
  ['platform', '...===......', false],
  ['Top', '...===......', false],
  ['full', '...###......', false],
  ['none', EMPTY, false],
  ['east', EMPTY, true],
])('a "collision" of %s is read or listed', async (value, row, isListed) => {
  const level = await levelOf([layer('solid', FLOOR), layer('art', LEDGE)], { properties: text('collision', value) });
  expect([drawn(level)[2], notesIn(level).includes('property "collision"')]).toEqual([row, isListed]);
});

test('an IntGrid layer that is called NoCollision is open', async () => {
  const grid = (__identifier, intGridCsv) => ({
    ...{ __identifier, __type: 'IntGrid', __cWid: 2, __cHei: 1, __gridSize: 8 },
    intGridCsv,
  });
  const layerInstances = [grid('NoCollision', [1, 0]), grid('Ground', [0, 1])];
  const project = {
    jsonVersion: '1.5.3',
    defs: {},
    levels: [{ identifier: 'A', pxWid: 16, pxHei: 8, layerInstances }],
  };
  expect(drawn(await read('a.ldtk', { 'a.ldtk': JSON.stringify(project) }))).toEqual(['.#']);
});

test.each([
  ['its type, beside walls with no type', { type: 'Platform' }, '', 1, '='],
  ['its type, beside walls with a type', { type: 'Platform' }, 'Ground', 1, '#'],
  ['only its name', { name: 'platform' }, '', 1, '#'],
  ['the type of a thick block', { type: 'Platform' }, '', 2, '#'],
  ['the type of a lift with no path', { type: 'Elevator' }, '', 1, '#'],
])('among the colliders, a platform is read by %s', async (_, names, floorType, height, letter) => {
  const all = [box(floorType, 0, 4, 12, 1), box('', 3, 1, 3, height, names)];
  const level = await levelOf([objects(all, { name: 'collision' })]);
  expect([drawn(level)[1][4], level.platforms]).toEqual([letter, undefined]);
});

describe('an object that a scene casts', () => {
  const lifts = [box('Lift', 4, 3, 2, 1, { id: 1 }), box('Elevator', 14, 3, 2, 1, { id: 2 })];

  test('is no moving platform', async () => {
    const level = await mapOf([at('Player', 2, 5), ...lifts]);
    const world = await patrol.start({ level, spawn: { Lift: 'patroller' } });
    expect(places(world)[1]).toEqual(['patroller', 5, 4]);
    expect(world.level.platforms).toMatchObject([{ left: 14 }]);
    expect(world.level.notes.map(({ name }) => name)).toEqual(['Elevator']);
  });

  test('is no hazard, even if it is numbered', async () => {
    const level = await mapOf([at('Player', 2, 5), box('Spike1', 8, 4, 1, 1)]);
    const world = await patrol.start({ level, spawn: { Spike1: 'patroller' } });
    expect(places(world)[1]).toEqual(['patroller', 8.5, 5]);
    expect(world.level.terrains.filter(({ damage }) => damage)).toEqual([]);
  });
});

test('in a layer of enemies, a coin is no enemy, and a line with no name is the route of the enemy beside it', async () => {
  const line = at('', 10.5, 5, { polyline: points([0, 0], [4, 0]) });
  const level = await mapOf({
    things: [at('Player', 2, 5)],
    Enemies: [box('Goon', 10, 4, 1, 1), line, box('GoldCoin', 20, 4, 1, 1)],
  });
  const world = await patrol.start({ level });
  expect(places(world).slice(1)).toEqual([['patroller', 10.5, 5]]);
  expect(world.actors[1].route.points.map(({ x }) => x)).toEqual([10.5, 14.5]);
});

describe('a layer that is called "wall"', () => {
  const wall = layer('wall', [EMPTY, ...Array(3).fill('........222.'), EMPTY]);

  test('is a backdrop if an enemy stands on the ground in front of it', async () => {
    const level = await levelOf([wall, layer('ground', FLOOR), objects(ACTORS)]);
    expect(drawn(level)).toEqual([EMPTY, EMPTY, EMPTY, EMPTY, '############']);
    expect(notesIn(level)).toMatch(/"wall".*backdrop.*--solid wall/);
  });

  test('stays solid round an enemy in a map that is seen from above', async () => {
    const floor = layer('floor', ['1'.repeat(12), ...Array(3).fill('11111111...1'), '1'.repeat(12)]);
    expect(drawn(await levelOf([wall, floor, objects(ACTORS)]))[2]).toBe('........###.');
  });
});

test('a note says when the few solid tiles cannot be all of the walls', async () => {
  const art = layer('Tiles', [EMPTY, EMPTY, EMPTY, '1'.repeat(12), '1'.repeat(12)]);
  const level = await levelOf([art, objects([box('Wall', 2, 1, 1, 1), box('Wall', 6, 1, 1, 1)])]);
  expect(notesIn(level)).toMatch(/only 2 of its tiles are solid.*--solid Tiles/);
});

test.each([
  [[], true],
  [[box('Lift', 6, 4, 2, 1, { properties: [{ name: 'dx', type: 'int', value: -5 }] })], false],
])('a note says when the hero starts over a shaft that no platform crosses', async (more, isNoted) => {
  const ground = layer('solid', [EMPTY, EMPTY, EMPTY, EMPTY, '...111111111']);
  const world = await patrol.start({ level: await levelOf([ground, objects([...ACTORS, ...more])]) });
  expect(notesIn(world.level).includes('no ground below it')).toBe(isNoted);
});

describe('from above', () => {
  const rowsWith = async (...corners) => {
    const wall = objects([at('', 0, 0, { polygon: points(...corners) })], { name: 'collision' });
    const world = await archer.start({ level: await levelOf([wall, objects(ACTORS)]) });
    return drawn(world.level);
  };

  test("a wall's thin, slanted edges are rounded away", async () => {
    const rows = await rowsWith([2.8, 0.8], [7, 1], [7, 3.2], [3, 3]);
    expect(rows).toEqual([EMPTY, '...####.....', '...####.....', EMPTY, EMPTY]);
  });

  test('a thin, slanted wall has no holes', async () => {
    const rows = await rowsWith([0, 0.5], [12, 2.3], [12, 2.5], [0, 0.7]);
    for (let column = 0; column < 12; column++) expect(rows.map((row) => row[column])).toContain('#');
  });
});

test.each(['lslope', 'RSLOPE', 'slopel'])(
  'a tile whose class is %s is a slope towards the wall beside it',
  async (type) => {
    const level = await levelOf([layer('collision', [EMPTY, EMPTY, EMPTY, '...21.......', FLOOR[4]])], { type });
    expect(level.terrains.map(({ name }) => name)).toEqual(['slopeUp']);
  },
);
