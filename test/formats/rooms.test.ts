// The options that keep one room of a map, and that add actors to it.
import { hero, patroller } from 'foekit/bestiary';
import { findPath } from 'foekit/nav';
import { archer, patrol } from 'foekit/scenes';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { at, box, entity, HALL, mapOf, mapText, messages, places, points, projectOf } from './object-support.js';
import { drawn, read } from './support.js';

describe('room', () => {
  const OBJECTS = [
    ...[box('Room', 0, 0, 10, 6, { id: 1, name: 'West' }), box('Room', 10, 1, 12, 4, { id: 2, name: 'Boss Hall' })],
    ...[box('Cell', 22, 0, 3, 6), box('Cell', 25, 0, 3, 6)],
    ...[at('Player', 2, 5), at('Mob', 12, 5, { polyline: points([0, 0], [4, 0]) })],
    ...[
      box('Lift', 2, 2, 2, 1, { id: 8, properties: { dy: 1 } }),
      box('Lift', 14, 2, 2, 1, { id: 9, properties: { dy: 1 } }),
    ],
  ];
  const roomOf = (room) => mapOf(OBJECTS, HALL, {}, { room });

  test('keeps what is in a named rectangle, and the floor below it', async () => {
    const level = await roomOf('boss_hall');
    expect(drawn(level)).toEqual([...Array(4).fill('.'.repeat(12)), '#'.repeat(12)]);
    expect(level).toMatchObject({
      origin: { x: 160, y: 16 },
      spawns: [
        {
          x: 2,
          y: 4,
          route: {
            points: [
              { x: 2, y: 4 },
              { x: 6, y: 4 },
            ],
          },
        },
        { type: 'Lift', isPlatform: true },
      ],
      platforms: [{ left: 4, top: 1 }],
      platformObjects: ['object 9'],
    });
    expect(messages(level).at(-1)).toContain('kept as its floor');
  });

  test('takes tiles, numbered rooms, and the name field of an LDtk entity', async () => {
    expect(drawn(await roomOf('27,4,9,9'))).toEqual(['..#', '###']);
    expect((await roomOf('Cell 2')).origin.x).toBe(400);
    const zone = entity('Zone', 6, 6, { name: 'Vault' }, { width: 64, height: 64 });
    expect(await projectOf([zone], [], { room: 'vault' })).toMatchObject({
      width: 4,
      height: 4,
      origin: { x: 64, y: 32 },
    });
  });

  test.each([
    ['Attic', 'Use one of "West", "Boss Hall", "Cell 1", "Cell 2".'],
    ['Wets', 'Did you mean "West"?'],
    ['Cell', 'Choose from "Cell 1" to "Cell 2".'],
    ['40,0,5,5', 'no tile of the level, which is 30 by 6 tiles'],
    ['1,2,3', 'COLUMN,ROW,WIDTH,HEIGHT'],
  ])('refuses %s', (room, message) => expect(roomOf(room)).rejects.toThrow(message));
});

describe('place', () => {
  const placed = (place, rows = HALL, objects = []) => mapOf(objects, rows, {}, { place });

  test('puts actors at the given tiles, and the hero in place of a Player', async () => {
    const world = await archer.start({
      level: await placed(['hero=4,1', 'enemy=9,2', 'golem = 20,3'], HALL, [at('Player', 2, 2)]),
    });
    expect(places(world)).toEqual([
      ['hero', 4.5, 1.5],
      ['archer', 9.5, 2.5],
      ['golem', 20.5, 3.5],
    ]);
  });

  test('from the side, finds one long floor for the hero and the enemies, and names their tiles', async () => {
    const rows = [
      '.'.repeat(24),
      '.'.repeat(24),
      '####'.padEnd(24, '.'),
      '.'.repeat(24),
      '.'.repeat(24),
      `###..${'#'.repeat(15)}..##`,
    ];
    const world = await patrol.start({ level: await placed(['enemy', 'enemy'], rows) });
    expect(places(world)).toEqual([
      ['hero', 8.5, 5],
      ['patroller', 16.5, 5],
      ['patroller', 14.5, 5],
    ]);
    expect(messages(world.level).slice(0, 2)).toEqual([
      'level: the hero was placed at column 8, row 4.',
      'level: the patroller was placed at column 16, row 4.',
    ]);
  });

  test('from above, prefers a room to the emptiness around it', async () => {
    const ring = (middle) => `......${middle}......`;
    const room = ['#'.repeat(12), ...Array(7).fill(`#${'.'.repeat(10)}#`), '#'.repeat(12)].map(ring);
    const { actors, level } = await archer.start({
      level: await placed(['enemy'], [ring('.'.repeat(12)), ...room, ring('.'.repeat(12))]),
    });
    for (const { x, y } of actors) expect(x > 7 && x < 17 && y > 2 && y < 9).toBe(true);
    expect(findPath(level, actors[0], actors[1]).length).toBeGreaterThan(5);
  });

  test("says so if there is no room on the hero's own floor", async () => {
    const rows = [...Array(3).fill('.'.repeat(12)), '#..#########'];
    const world = await patrol.start({ level: await placed(['enemy'], rows, [at('Player', 0.5, 3)]) });
    expect(messages(world.level)).toEqual([expect.stringContaining('cannot walk from there to the hero')]);
  });

  test('puts the hero beside an enemy whose floor has room', async () => {
    const rows = [...Array(3).fill('.'.repeat(16)), '#..#####..######'];
    const world = await patrol.start({ level: await placed(['hero'], rows, [at('Mob', 0.5, 3), at('Mob', 15.5, 3)]) });
    expect(messages(world.level)).toEqual(['level: the hero was placed at column 10, row 2.']);
  });

  test("works in a Moving AI map, and in a text level with the scene's surfaces", async () => {
    const files = {
      'a.map': `type octile\nheight 2\nwidth 9\nmap\n${'.........\n'.repeat(2)}`,
      'a.txt': '--.......\n.........\n.........\n#########',
    };
    expect((await archer.start({ level: await read('a.map#place=enemy', files) })).actors).toHaveLength(2);
    const yard = scene({
      name: 'yard',
      hero,
      cast: { P: patroller },
      surfaces: { '-': { moves: [{ x: 2 }] } },
      level: '@\n#',
    });
    expect((await yard.start({ level: await read('a.txt#place=enemy', files) })).level.platforms).toHaveLength(1);
  });

  test.each([
    [['enemy=3'], HALL, 'add "=COLUMN,ROW"'],
    [['3,4'], HALL, 'add "=COLUMN,ROW"'],
    [['enemy=30,2'], HALL, 'its columns run from 0 to 29'],
    [['patroler'], HALL, 'Did you mean "patroller"?'],
    [['hero', 'hero=3,3', 'enemy'], HALL, 'more heroes are placed'],
    [['enemy=3,3'], Array(7).fill('#######'), 'no room for the patroller at column 3, row 3'],
    [['enemy'], ['...'], 'no free place for the hero'],
  ])('refuses %j', (place, rows, message) =>
    expect(placed(place, rows).then((level) => patrol.start({ level }))).rejects.toThrow(message),
  );
});

test("a level's name holds its room and its places, and reads the same level again", async () => {
  const files = { 'a.tmj': mapText([box('', 2, 0, 20, 6, { name: '#1' })]) };
  const level = await read('a.tmj', files, { room: '#1', place: ['enemy', 'hero=1,4'] });
  expect(level.name).toBe('a.tmj#room=%231#place=enemy#place=hero=1,4');
  expect(await read(level.name, files)).toEqual(level);
});
