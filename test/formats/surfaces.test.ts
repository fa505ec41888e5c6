import fc from 'fast-check';
import { toTiledMap } from 'foekit/formats';
import { parseLevel, tileAt, withSurfaces } from 'foekit/level';
import { patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { flag, objects, read, readTmj, tiles } from './support.js';

const [ACROSS, DOWN, DIAGONAL] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
const pointsOf = (text) => text.split(' ').map((pair) => ({ x: +pair.split(',')[0], y: +pair.split(',')[1] }));
const polygon = (text, more = {}) => ({ polygon: pointsOf(text), ...more });
const polyline = (text, more = {}) => ({ polyline: pointsOf(text), ...more });
const box = (x, y, width, height, more = {}) => ({ x, y, width, height, ...more });
const shaped = (...all) => ({ objectgroup: { objects: all } });
const BLOCK = shaped(box(0, 0, 16, 16));
const messages = ({ notes }) => notes.map(({ message }) => message).join('\n');
const terrainAt = (level, x, y) => level.terrains?.[level.tiles[y * level.width + x] - 3];
const shapeAt = (level, x, y) =>
  terrainAt(level, x, y)?.shape.map(({ left, right, top, bottom }) => [left, right, ...top, ...bottom]);

/** `u` and `d` are the whole 45-degree floors, `s` is any other shape, `H` a ladder, `^` a hazard and `~` another terrain. */
function drawn(level) {
  const letterOf = ({ name, shape, ladder, damage }) =>
    shape ? ({ slopeUp: 'u', slopeDown: 'd' }[name] ?? 's') : ladder ? 'H' : damage ? '^' : '~';
  const letters = Array.from(level.tiles, (tile) => '.#='[tile] ?? letterOf(level.terrains[tile - 3]));
  return letters.join('').match(new RegExp(`.{${level.width}}`, 'g'));
}

/** The y of the highest solid point in the level at an x. */
function groundAt(level, x) {
  const [column, along] = [Math.floor(x), x % 1];
  for (let row = 0; row < level.height; row++) {
    if (level.tiles[row * level.width + column] === 1) return row;
    const parts =
      terrainAt(level, column, row)?.shape?.filter(({ left, right }) => left <= along && along < right) ?? [];
    const tops = parts.map(({ left, right, top }) => top[0] + ((top[1] - top[0]) * (along - left)) / (right - left));
    if (tops.length > 0) return row + Math.min(...tops);
  }
  return Infinity;
}

function largestStep(level) {
  const xs = Array.from({ length: level.width - 1 }, (_, i) => i + 1);
  return Math.max(...xs.map((x) => Math.abs(groundAt(level, x - 1e-9) - groundAt(level, x))));
}

/** Reads layers that are drawn as rows of letters. `legend` gives each letter's tile. */
function readDrawn(layers, legend, rules = undefined, more = []) {
  const letters = Object.keys(legend);
  const [rows] = Object.values(layers);
  const all = Object.entries(layers).map(([name, each]) =>
    tiles(
      name,
      [...each.join('')].map((letter) => letters.indexOf(letter) + 1),
    ),
  );
  const tilesets = [
    { firstgid: 1, tilewidth: 16, tileheight: 16, tiles: Object.values(legend).map((tile, id) => ({ id, ...tile })) },
  ];
  return readTmj([...all, ...more], { width: rows[0].length, height: rows.length, tilesets }, rules);
}

const readColliders = (all, width = 6, height = 4, rules = undefined) =>
  readTmj([objects(all, { name: 'colliders' })], { width, height }, rules);

/** Reads an LDtk project with one IntGrid, in which `legend` gives the name of each letter's value. */
function readGrid(rows, legend, { entities = [], rules = undefined, definition = {} } = {}) {
  const letters = Object.keys(legend);
  const size = { __cWid: rows[0].length, __cHei: rows.length, __gridSize: 16 };
  const intGridValues = Object.values(legend).map((identifier, i) => ({ value: i + 1, identifier }));
  const intGridCsv = [...rows.join('')].map((letter) => letters.indexOf(letter) + 1);
  const layerInstances = [
    { __identifier: 'Things', __type: 'Entities', ...size, entityInstances: entities },
    { __identifier: 'Grid', __type: 'IntGrid', ...size, layerDefUid: 1, intGridCsv },
  ];
  const level = { identifier: 'A', pxWid: size.__cWid * 16, pxHei: size.__cHei * 16, layerInstances };
  const project = { defs: { layers: [{ uid: 1, intGridValues, ...definition }] }, levels: [level] };
  return read('a.ldtk', { 'a.ldtk': JSON.stringify(project) }, rules);
}

describe("a tile's collision shapes", () => {
  const readTile = (tile, flips = 0, tileset = {}) =>
    readTmj([tiles('a', [0, 1 + flips, 0, 0, 0, 0])], {
      tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, tiles: [{ id: 0, ...tile }], ...tileset }],
    });

  test.each([
    ['a polygon', [polygon('0,0 16,-16 16,0', { y: 16 })]],
    ['a polygon that misses the corners', [polygon('0.7,15.4 16.9,-1 15.2,16.6')]],
    ['a line', [polyline('16,0 0,16')]],
    ['a line that closes', [polyline('0,16 16,0 16,16 0,16')]],
    ['a turned box', [box(0, 16, 22.63, 16, { rotation: -45 })]],
    ['several shapes', [polygon('0,16 8,8 8,16'), box(8, 8, 8, 8), polygon('8,8 16,0 16,9')]],
  ])('%s is slopeUp', async (_, shapes) => {
    const level = await readTile(shaped(...shapes));
    expect(level.terrains).toEqual([
      { letter: 'a', name: 'slopeUp', shape: [{ left: 0, right: 1, top: [1, 0], bottom: [1, 1] }] },
    ]);
    expect(level.notes).toEqual([]);
  });

  test.each([
    [0, [0, 0.5, 1, 0.5, 1, 1], [0.5, 1, 0.5, 0.5, 1, 1]],
    [ACROSS, [0, 0.5, 0.5, 0.5, 1, 1], [0.5, 1, 0.5, 1, 1, 1]],
    [DOWN, [0, 0.5, 0, 0, 0, 0.5], [0.5, 1, 0, 0, 0.5, 0.5]],
    [ACROSS + DOWN, [0, 0.5, 0, 0, 0.5, 0.5], [0.5, 1, 0, 0, 0.5, 0]],
    [DIAGONAL, [0.5, 1, 0.5, 0, 1, 1]],
    [DIAGONAL + ACROSS, [0, 0.5, 0, 0.5, 1, 1]],
    [DIAGONAL + DOWN, [0.5, 1, 0, 0, 0.5, 1]],
    [DIAGONAL + ACROSS + DOWN, [0, 0.5, 0, 0, 1, 0.5]],
  ])('the flips %i turn the shape', async (flips, ...parts) => {
    expect(shapeAt(await readTile(shaped(polygon('0,16 8,8 16,8 16,16')), flips), 1, 0)).toEqual(parts);
  });

  test('a half-high tile keeps its shape only where it continues a slope, and the slopes meet it', async () => {
    const level = await readDrawn(
      { a: ['.a--b.-.', '########'] },
      {
        a: shaped(polygon('0,16 16,10.6 16,16')),
        b: shaped(polygon('0,11.9 16,16 0,16')),
        '-': shaped(box(0, 11, 16, 5)),
        '#': BLOCK,
      },
    );
    expect(drawn(level)[0]).toBe('.ssss.#.');
    expect([1, 2, 3, 4, 5].map((x) => groundAt(level, x))).toEqual([1, 11 / 16, 11 / 16, 11 / 16, 1]);
    expect(groundAt(level, 2 - 1e-9)).toBeCloseTo(11 / 16);
    expect(level.notes).toMatchObject([{ name: 'part of a tile', count: 1 }]);
  });

  test.each([
    ['#', 'steeper than 45', shaped(polygon('8,16 16,0 16,16'))],
    ['u', 'one-way slope', { ...shaped(polygon('0,16 16,0 16,16')), properties: flag('oneway') }],
    ['=', 'nothing solid', shaped(polygon('0,3 3,0 13,0 16,3', { type: 'one_way' }))],
    ['=', 'nothing solid', shaped(box(0, 0, 16, 16, { properties: flag('oneway') }))],
    ['#', '--empty water', { type: 'water', ...BLOCK }],
  ])('it becomes %s with the note "%s"', async (letter, note, tile) => {
    const level = await readTile(tile);
    expect(drawn(level)[0]).toBe(`.${letter}.`);
    expect(messages(level)).toContain(note);
  });

  test('a wide tile is a slope over all the cells that it covers', async () => {
    const level = await readTile(shaped(polygon('0,16 32,0 32,16')), 0, { tilewidth: 32 });
    expect([1, 2, 2.5].map((x) => groundAt(level, x))).toEqual([1, 0.5, 0.25]);
  });

  test('properties can give the heights of the ends', async () => {
    const properties = { 'nez:isSlope': true, 'nez:slopeTopLeft': 16, 'nez:slopeTopRight': 8 };
    const level = await readTile({ properties });
    expect([shapeAt(level, 1, 0), level.notes]).toEqual([[[0, 1, 1, 0.5, 1, 1]], []]);
  });
});

describe('shapes among the colliders', () => {
  test.each([
    ['a ramp', [polygon('0.4,64.8 63.3,0.9 64.5,63')], ['...u..', '..u#..', '.u##..', 'u###..']],
    [
      'a concave polygon',
      [polygon('0,16 32,48 48,48 80,16 96,16 96,64 0,64')],
      ['......', 'd...u#', '#d.u##', '######'],
    ],
    ['a line', [polyline('96,32 64,32 48,48 0,48')], ['......', '......', '...u##', '####..']],
    ['a line with a cliff', [polyline('0,48 32,48 32,16 64,16')], ['......', '..##..', '..#...', '##....']],
    ['a thin polygon', [polygon('0,18 48,18 48,21 0,21')], ['......', '###...', '......', '......']],
    ['a leaning wall', [polygon('16,0 34,0 37,64 16,64')], ['.#....', '.#....', '.#....', '.#....']],
    ['a steep ramp', [polygon('0,64 32,0 32,64')], ['......', '.#....', '.#....', '##....']],
    ['a one-way line', [polyline('16,17 64,17', { type: 'oneway' })], ['......', '.===..', '......', '......']],
    [
      'a box that is named a ramp',
      [box(16, 32, 32, 32, { type: 'ramp' }), box(0, 32, 16, 32)],
      ['......', '......', '#d....', '##d...'],
    ],
    ['a turned box', [box(16, 32, 22.63, 22.63, { rotation: -45 })], ['......', '.ud...', '.ss...', '......']],
  ])('%s', async (_, all, rows) => {
    const level = await readColliders(all);
    expect([drawn(level), level.spawns]).toEqual([rows, []]);
  });

  test('a closed line is filled, unless the hero is inside it', async () => {
    const loop = polyline('16,16 80,16 80,48 16,48 16,16');
    expect(drawn(await readColliders([loop]))).toEqual(['......', '.####.', '.####.', '......']);
    const room = await readColliders([loop, { type: 'Player', x: 40, y: 48 }]);
    expect(drawn(room)).toEqual(['.####.', '#....#', '#....#', '.####.']);
  });

  test('a rectangle off the grid is rounded, except where a slope leads onto it', async () => {
    const level = await readColliders([
      box(0, 48, 96, 16),
      polygon('0,48 32,26 32,48'),
      box(32, 26, 32, 22),
      box(80, 26, 16, 22),
    ]);
    expect([0, 1, 2, 3.5, 5].map((x) => groundAt(level, x))).toEqual([3, 2.3125, 1.625, 1.625, 2]);
  });

  test.each([12, 700])('hills of %i tiles follow their outline with no step', async (width) => {
    const heightAt = (x) => 5 + 2 * Math.sin(x / 3.1) + Math.sin(x / 7.7);
    const surface = Array.from({ length: width / 2 + 1 }, (_, i) => `${i * 32},${16 * heightAt(i * 2)}`);
    const level = await readColliders([polygon(`${surface.join(' ')} ${width * 16},160 0,160`)], width, 10);
    expect(largestStep(level)).toBeLessThan(0.001);
    for (let x = 0; x < width; x += 2) expect(Math.abs(groundAt(level, x) - heightAt(x))).toBeLessThan(0.2);
    expect(messages(level).includes('more than a level can hold')).toBe(width > 12);
    expect(new Set(level.terrains.map(({ name }) => name)).size).toBe(level.terrains.length);
  });

  test('shapes that would take too long to cut are refused', async () => {
    const teeth = Array.from({ length: 3000 }, (_, i) => `${(i % 2) * 40 + i / 200},${100 + i * 3}`);
    await expect(readColliders([polygon(teeth.join(' '))], 4, 4)).rejects.toThrow('pieces of shapes');
  });
});

describe('slopes by name', () => {
  test.each([
    ['slopeUp', ['.a..', '####'], '.u..'],
    ['SLOPE_DOWN', ['.a#.', '####'], '.d#.'],
    ['slope_left', ['.a#.', '####'], '.u#.'],
    ['slope 45 R', ['#a..', '####'], '#d..'],
    ['slope_left', ['.a..', '####'], '.d..'],
    ['ramp', ['.aa.', '####'], '.ud.'],
    ['ramp', ['#aa#', '####'], '#du#'],
    ['Slope', ['.a#.a.', '######'], '.u#.u.'],
  ])('%s in %j', async (name, rows, top) => {
    const level = await readGrid(rows, { '#': 'wall', a: name });
    expect(drawn(level)[0]).toBe(top);
    expect(/rises to the/.test(messages(level))).toBe(!/up|down/i.test(name));
  });

  test('a row of them is one gentle slope, and one that hangs is a ceiling', async () => {
    const level = await readGrid(['######', '#a....', '......', '.aaaa#', '######'], { '#': 'wall', a: 'slope' });
    expect(shapeAt(level, 1, 1)).toEqual([[0, 1, 0, 0, 1, 0]]);
    expect([1, 2, 3, 4].map((x) => shapeAt(level, x, 3)[0].slice(2, 4))).toEqual([
      [1, 0.75],
      [0.75, 0.5],
      [0.5, 0.25],
      [0.25, 0],
    ]);
  });

  test('a slope under another is filled in', async () => {
    const level = await readDrawn(
      { Slopes: ['..a.', '.aa.', '....'], solid: ['...#', '...#', '####'] },
      { a: {}, '#': {} },
    );
    expect(drawn(level)).toEqual(['..u#', '.u##', '####']);
  });

  test("a flip turns a named slope, and a class of a top-down map's floor is no slope", async () => {
    const tilesets = [
      {
        firstgid: 1,
        tiles: [
          { id: 0, type: 'slopeUp' },
          { id: 1, type: 'ramp' },
        ],
      },
    ];
    const level = await readTmj([tiles('a', [0, 0, 2, 1, 1 + ACROSS, 0])], { tilesets });
    expect(drawn(level)).toEqual(['..~', 'ud.']);
  });
});

describe('ladders and hazards', () => {
  test.each([
    ['H', { type: 'wooden_ladder_top' }],
    ['H', { properties: flag('isLadder') }],
    ['H', { properties: { TileType: 'Ladder' }, ...BLOCK }],
    ['H', { properties: { ladder: true, oneway: true } }],
    ['^', { type: 'Spikes', ...shaped(polygon('0,16 8,8 16,16')) }],
    ['^', { properties: { damage: 2 } }],
    ['^', shaped(box(0, 8, 16, 8, { type: 'hazard' }))],
    ['#', { type: 'lava', properties: flag('collides') }],
    ['#', { type: 'lava_rock' }],
    ['#', { properties: { damage: 0, ladder: false } }],
  ])('%s for %j in a solid layer', async (letter, tile) => {
    expect(drawn(await readDrawn({ solid: ['a'] }, { a: tile }))).toEqual([letter]);
  });

  test('a layer can say so, and each damage has a terrain of its own', async () => {
    const legend = { a: {}, b: { properties: { damage: '3' } } };
    const level = await readDrawn({ Spikes: ['ab..'], Ladders: ['..a.'], 'Walls and ladders': ['...a'] }, legend);
    expect(drawn(level)).toEqual(['^^H.']);
    expect(level.terrains.map(({ name, damage }) => [name, damage])).toEqual([
      ['hazard', 1],
      ['hazard_2', 3],
      ['ladder', undefined],
    ]);
  });

  test('a ladder passes through a floor that it crosses, but not one that it stands in', async () => {
    const level = await readDrawn(
      { solid: ['....', '##-#', '....', '####'], ladders: ['#...', '###.', '###.', '###.'] },
      { '#': {}, '-': { type: 'oneway' } },
    );
    expect(drawn(level)).toEqual(['H...', 'HH=#', 'HHH.', '####']);
  });

  test('rectangles go in the cells that they are drawn in, and foes stay spawns', async () => {
    const damage = { damage: 4 };
    const level = await readTmj([
      objects([box(9, 0, 5, 32, { type: 'Ladder' }), box(32, 0, 16, 16, { type: 'Bat', properties: damage })]),
      objects([box(16, 9, 16, 7), box(32, 16, 16, 16, { type: 'Saw' })], { name: 'Hazards' }),
      objects([box(16, 16, 16, 16, { properties: damage }), box(16, 16, 16, 16, { type: 'Spike' })], {
        name: 'Enemies',
      }),
    ]);
    expect(drawn(level)).toEqual(['H^.', 'H..']);
    expect(level.spawns.map(({ type }) => type)).toEqual(['Ladder', 'Bat', 'Saw', '', 'Spike']);
  });

  test('rules name them, and turn guesses off', async () => {
    const [rows, legend] = [['abcd#'], { a: 'vine', b: 'lava', c: 'chain', d: 'goo', '#': 'wall' }];
    const rowWith = async (rules) => drawn(await readGrid(rows, legend, { rules }))[0];
    expect(await rowWith({})).toBe('H^###');
    expect(await rowWith({ ladder: ['chain'], hazard: ['4'] })).toBe('~~H^#');
    expect(await rowWith({ hazard: ['none'], empty: ['vine', 'goo'] })).toBe('~~#~#');
    expect(await rowWith({ tile: ({ type }) => ({ chain: 'slopeUp', goo: 'ladder', wall: 'hazard' })[type] })).toBe(
      'H^uH^',
    );
    const { name } = await readGrid(rows, legend, { rules: { ladder: ['chain'], hazard: ['4'], empty: ['vine'] } });
    expect(name).toBe('a.ldtk#ladder=chain#hazard=4#empty=vine');
    await expect(rowWith({ ladder: ['chian'] })).rejects.toThrow('Did you mean "chain"?');
  });
});

describe('the usual names', () => {
  const PLAIN = { '#': {} };
  const hero = (x, y) => [objects([{ type: 'Player', x, y }])];

  test.each(['passthrough', 'JumpThru', 'drop_through', 'one way platform', 'nez:isOneWayPlatform', 'SemiSolid'])(
    '%s is one-way',
    async (type) => expect(drawn(await readColliders([box(0, 0, 32, 3, { type })], 2, 1))).toEqual(['==']),
  );

  test.each(['Walls', 'Ground', 'platform', 'Boundaries', 'Terrain 2', 'obstacles'])(
    'a layer called %s is solid, with a note',
    async (name) => {
      const level = await readDrawn({ [name]: ['..', '##'] }, PLAIN);
      expect(drawn(level)).toEqual(['..', '##']);
      expect(level.notes).toMatchObject([{ name, message: expect.stringContaining('taken as solid') }]);
    },
  );

  test('a guess gives way to anything definite, and the layer is pointed out', async () => {
    const drawnOver = await readDrawn({ Walls: ['#.', '..'], 'Collision Layer': ['..', '##'] }, PLAIN);
    expect([drawn(drawnOver), drawnOver.notes]).toEqual([['..', '##'], []]);
    const level = await readDrawn({ Walls: ['#.', '..'], Crates: ['..', 'cc'] }, { ...PLAIN, c: BLOCK });
    expect(drawn(level)).toEqual(['..', '##']);
    expect(messages(level)).toContain('--solid Walls');
  });

  test('ground is solid from the side, and the floor from above', async () => {
    const side = {
      Ground: ['....', '....', '####'],
      Walls: ['...#', '...#', '....'],
      Platforms: ['##..', '....', '....'],
    };
    expect(drawn(await readDrawn(side, PLAIN, undefined, hero(8, 32)))).toEqual(['==.#', '...#', '####']);
    const Walls = ['####', '#..#', '####'];
    for (const Ground of [
      ['####', '####', '####'],
      ['....', '.##.', '....'],
    ])
      expect(drawn(await readDrawn({ Ground, Walls }, PLAIN))).toEqual(Walls);
    const island = await readDrawn({ Ground: ['.##.', '.##.', '....'] }, PLAIN, undefined, hero(24, 28));
    expect(island.tiles.includes(1)).toBe(false);
  });

  test('with nothing solid, the likely layers are suggested as flags', async () => {
    const level = await readDrawn({ Sky: ['##', '..'], "Bob's": ['#.', '..'], Main: ['..', '##'] }, PLAIN);
    expect(messages(level)).toContain(`Try --solid Main or --solid 'Bob'\\''s'.`);
  });

  test('it says which IntGrid values it took as solid', async () => {
    const legend = { a: 'walls', b: 'sky', c: 'sky_brick', d: null, e: 'bg_wall', f: 'Platform', g: 'no_collision' };
    const level = await readGrid(['abcdefg'], legend);
    expect(drawn(level)).toEqual(['#.##~=~']);
    expect(messages(level)).toContain('its values 3 ("sky_brick") and 4 were taken as solid');
  });

  test('an IntGrid floor is open if the hero stands inside it', async () => {
    const readWithHeroAt = (y) =>
      readGrid(
        ['#.#', '#f#', '#f#'],
        { '#': 'wall', f: 'floor' },
        { entities: [{ __identifier: 'Player', px: [16, y], width: 16, height: 16 }] },
      );
    expect(await Promise.all([0, 16, 32].map(async (y) => drawn(await readWithHeroAt(y))[1]))).toEqual([
      '###',
      '###',
      '#~#',
    ]);
  });

  test('parallax on an IntGrid is noted', async () => {
    const level = await readGrid(['#'], { '#': 'wall' }, { definition: { parallaxFactorX: 0.5 } });
    expect(messages(level)).toContain('parallax is not modelled. If it is scenery, give --empty Grid.');
  });

  test.each(['0,0,2,\n1,1,1\n', '-1,-1,1\r\n0,0,0', '0;0;2\n1;1;1'])(
    'the exported layer %j is a grid of values',
    async (text) => {
      expect(drawn(await read('a.csv#ladder=2', { 'a.csv': text }))).toEqual(['..H', '###']);
      await expect(read('a.csv', { 'a.csv': `${text.trim()}\n1,1` })).rejects.toThrow(
        'row 3: it should have 3 numbers',
      );
      await expect(read('a.csv', { 'a.csv': text.replace('2', 'x').replace('-1', 'x') })).rejects.toThrow(
        'not a whole number',
      );
    },
  );
});

test('a level with slopes, ladders, hazards and platforms reads back the same', async () => {
  const surfaces = {
    '/': 'slopeUp',
    H: 'ladder',
    '^': 'hazard',
    a: { slope: [0.03, 1 / 3, 0.3] },
    b: { slope: [0.5, 0.5] },
    '-': { moves: [{ x: 2 }, { x: 2, y: -1 }, { x: 0 }], speed: 12, pause: 70, solid: true },
    _: { moves: [{ x: 1 }, { y: 1 }], loop: true },
  };
  const drawing = withSurfaces(parseLevel('--.._...\nH/^a.b..\n########'), surfaces);
  const plain = [
    { letter: 'x', name: 'lava' },
    { letter: 'y', name: 'wall', damage: 2.5, hurts: 'hero' },
  ];
  const level = { ...drawing, terrains: [...drawing.terrains, ...plain] };
  level.tiles.set([level.terrains.length + 1, level.terrains.length + 2], 14);
  const back = await read('a.tmj', { 'a.tmj': toTiledMap(level) });
  const described = (each) =>
    Array.from(each.tiles, (tile, i) => ({
      ...each.terrains[tile - 3],
      letter: '',
      name: tileAt({ ...each, platforms: [] }, i % 8, i >> 3),
    }));
  expect(described(back)).toEqual(described(level));
  expect(back.platforms).toMatchObject(level.platforms);
  expect([back.spawns, back.notes.map(({ name }) => name)]).toEqual([[], ['lava']]);
});

describe('in a world', () => {
  // The enemy is on a ledge of its own, out of the hero's way.
  const actors = [{ type: 'Player', x: 8, y: 96 }, { type: 'Mob', x: 8, y: 32 }, box(0, 32, 32, 16)];

  test.each([
    ['a polygon', [polygon('0,96 33,95.5 80.6,47.2 150,21.3 190,22.2 230,60 300,95 352,96.4 352,128 0,128')]],
    ['a line', [polyline('0,96 33,95.5 80.6,47.2 150,21.3 190,22.2 230,60 300,95 352,96.4')]],
    [
      'boxes and ramps',
      [
        box(0, 96, 352, 32),
        polygon('31,96 100.5,57.6 100,96'),
        box(100, 57, 90, 39),
        polygon('190.6,57.4 229,96.5 190,96'),
      ],
    ],
  ])('the hero walks over hand-drawn ground (%s), and never leaves the ground', async (_, all) => {
    const world = await patrol.start({ level: await readColliders([...all, ...actors], 22, 8) });
    const [hero] = world.actors;
    world.step();
    const heights = [];
    for (const [input, hasArrived] of [
      [{ right: true }, () => hero.x > 21],
      [{ left: true }, () => hero.x < 1],
    ]) {
      for (let tick = 0; tick < 600 && !hasArrived(); tick++) {
        world.step(input);
        heights.push(hero.onFloor ? hero.y : Number.NaN);
      }
      expect(hasArrived()).toBe(true);
    }
    expect(Math.min(...heights)).toBeLessThan(3.7);
  });

  test('any tangle of shapes gives a level that can be played and saved', async () => {
    const pixel = (most) => fc.integer({ min: 0, max: most * 10 }).map((tenths) => tenths / 10);
    const points = fc.array(fc.record({ x: pixel(160), y: pixel(80) }), { minLength: 2, maxLength: 8 });
    const shape = fc
      .tuple(fc.constantFrom('polygon', 'polyline'), points)
      .map(([key, all]) => ({ y: 128, [key]: all }));
    const plays = async (shapes) => {
      const world = await patrol.start({ level: await readColliders([...shapes, ...actors], 10, 13) });
      expect((await patrol.restore(world.save())).hash()).toBe(world.hash());
    };
    await fc.assert(fc.asyncProperty(fc.array(shape, { minLength: 1, maxLength: 4 }), plays), { seed: 1, numRuns: 40 });
  });

  test('an object called Spikes is a hazard, unless the scene casts it', async () => {
    const level = await readColliders([box(0, 96, 160, 16), box(96, 80, 32, 16, { type: 'Spikes' }), ...actors], 10, 7);
    const [plain, cast] = [
      await patrol.start({ level }),
      await patrol.start({ level, spawn: { Spikes: 'patroller' } }),
    ];
    expect([tileAt(plain.level, 6, 5), plain.actors.length]).toEqual(['Spikes', 2]);
    expect(messages(plain.level)).not.toContain('Spikes');
    expect([tileAt(cast.level, 6, 5), cast.actors.length]).toEqual(['empty', 3]);
  });
});
