import { deflateSync, gzipSync } from 'node:zlib';
import { dungeonObjects, generateDungeon } from 'foekit/dungeon';
import { findMap, readLevel, toTiledMap } from 'foekit/formats';
import { describe, expect, test } from 'vitest';
import { decompress } from '../../src/formats/tiled/cells.js';
import { drawn, edited, FILES, flag, notesOf, objects, read, readTmj, tiles } from './support.js';

const GIDS = [0, 0x8000_0001, 0, 0x4000_0001, 0x2000_0001, 0x1000_0001];
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);
/** A frame of one stored block. */
const ZSTD = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 24, (24 << 3) | 1, 0, 0]), BYTES]);
const COLLIDING = { tilesets: [{ firstgid: 1, tiles: [{ id: 0, properties: flag('collides') }] }] };

test('a map with a group, an external tileset and a template', async () => {
  const level = await read('keep.tmx');
  expect(drawn(level).slice(3)).toEqual(['......~====.', '....~.~.....', '############']);
  expect(level).toMatchObject({
    ...{ format: 'tiled', name: 'keep.tmx', title: 'keep', tileSize: { width: 16, height: 16 }, objects: 3 },
    layers: [{ name: 'keep/floor', filled: 19 }],
    spawns: [
      { type: '', name: 'player', x: 1.5, y: 5.125, height: 0 },
      { type: 'MOB', name: 'Gate guard', x: 8.5, properties: { health: 7, loot: 'key', Speed: 2.5 } },
      { type: 'Bat', x: 4.5, y: 2, height: 1 },
    ],
  });
  expect([level.terrains.map(({ name }) => name), level.notes]).toEqual([['ladder', 'slopeUp'], []]);
  const sent = JSON.parse(JSON.stringify({ ...level, tiles: [...level.tiles] }));
  expect({ ...sent, tiles: Uint8Array.from(sent.tiles) }).toStrictEqual(level);
});

describe.each([
  ['csv', '', GIDS.join(',\n')],
  ['base64', '', BYTES.toString('base64')],
  ['base64', 'zlib', deflateSync(BYTES).toString('base64')],
  ['base64', 'gzip', gzipSync(BYTES).toString('base64')],
  ['base64', 'zstd', ZSTD.toString('base64')],
  ['', '', GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')],
])('flipped tiles in "%s" with compression "%s"', (encoding, compression, data) => {
  test('in XML', async () => {
    const text = `<map width="3" height="2" tilewidth="8" tileheight="8">
      <tileset firstgid="1"><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>
      <layer><data encoding="${encoding}" compression="${compression}">\n ${data}\n</data></layer></map>`;
    expect(drawn(await read('no-extension', { 'no-extension': text }))).toEqual(['.#.', '###']);
  });
  test('in JSON', async () => {
    const layer = tiles('a', encoding === 'base64' ? data : GIDS, { encoding, compression });
    expect(drawn(await readTmj([layer], COLLIDING))).toEqual(['.#.', '###']);
  });
});

test('an infinite map is as large as its chunks, and its objects move with its corner', async () => {
  const chunks = [
    { x: -2, y: -1, width: 2, height: 1, data: [1, 0] },
    { x: 2, y: 1, width: 2, height: 1, data: [1, 1] },
  ];
  const level = await readTmj(
    [tiles('solid', undefined, { chunks }), tiles('new', undefined, { chunks: [] }), objects([{ x: 0, y: 0 }])],
    { infinite: true },
  );
  expect(drawn(level)).toEqual(['#.....', '......', '....##']);
  expect(level).toMatchObject({ origin: { x: -32, y: -16 }, spawns: [{ x: 2, y: 1 }] });
});

test('groups add up their offsets and hand down their properties, and layers may share a name', async () => {
  const inner = {
    type: 'group',
    name: 'b',
    offsety: 16,
    layers: [tiles('c', [1, 0, 1, 0, 0, 0]), objects([{ x: 8, y: 0 }])],
  };
  const level = await readTmj([
    { type: 'group', name: 'a', offsetx: 16, properties: flag('solid'), layers: [inner] },
    tiles('c', [1, 1, 1, 1, 1, 1]),
  ]);
  expect(drawn(level)).toEqual(['...', '.#.']);
  expect(level).toMatchObject({ spawns: [{ x: 1.5, y: 1 }], layers: [{ name: 'a/b/c', filled: 2 }, { name: 'c' }] });
  expect(notesOf(level)).toEqual([['layer', 'a/b/c', 1]]);
});

test('an object stands on the bottom of its shape, however that is anchored or turned', async () => {
  const size = { x: 32, y: 32, width: 16, height: 32 };
  const tilesets = [
    { firstgid: 1, tilewidth: 16, tileheight: 16, tiles: [{ id: 0, class: 'Imp', properties: flag('shy') }] },
    { firstgid: 9, objectalignment: 'center' },
  ];
  const all = [
    size,
    { ...size, gid: 0xc000_0001 },
    { ...size, gid: 9 },
    { ...size, rotation: 90 },
    { x: 32, y: 32, gid: 1 },
    {
      x: 32,
      y: 32,
      polygon: [
        { x: -16, y: 0 },
        { x: 0, y: 16 },
      ],
    },
  ];
  const { spawns } = await readTmj([objects(all)], { tilesets });
  expect(spawns.map(({ x, y, height }) => [x, y, height])).toEqual([
    [2.5, 4, 2],
    [2.5, 2, 2],
    [2, 3, 2],
    [1, 3, 1],
    [2.5, 2, 1],
    [1.5, 3, 1],
  ]);
  expect(spawns[1]).toMatchObject({ type: 'Imp', properties: { shy: true } });
});

test("a template's tile is of the template's own tileset", async () => {
  const { spawns } = await read('keep.tmx', {
    'parts/guard.tx': '<template><tileset firstgid="1" source="../foes.tsx"/><object gid="2"/></template>',
    'foes.tsx': '<tileset tilewidth="32" tileheight="32"><tile id="1" type="Ogre"/></tileset>',
  });
  expect(spawns[1]).toMatchObject({ type: 'Ogre', x: 9.5, height: 2 });
});

test("a tileset's offset moves its objects, and is stretched with them", async () => {
  const text = `<map width="4" height="4" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="-8" y="4"/></tileset>
    <objectgroup><object gid="1" x="32" y="32"/><object gid="1" x="32" y="32" width="32" height="32"/></objectgroup></map>`;
  expect((await read('a.tmx', { 'a.tmx': text })).spawns).toMatchObject([
    { x: 2, y: 2.25 },
    { x: 2, y: 2.5 },
  ]);
});

test('a small chunk does not get the large Zstandard window that it asks for', () => {
  const frame = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 13 << 3, (24 << 3) | 1, 0, 0, ...BYTES);
  expect(Buffer.from(decompress(frame, 'zstd', 24))).toEqual(BYTES);
  expect(frame[5]).toBe(0);
});

describe('what is solid', () => {
  const ROW = [0, 0, 0, 1, 2, 3];
  const withTiles = (...all) => ({ tilesets: [{ firstgid: 1, tiles: all.map((tile, id) => ({ id, ...tile })) }] });
  const shaped = (height) => ({ objectgroup: { objects: [{ x: 0, y: 0, width: 16, height }] } });

  test.each([
    ['###', tiles('COLLISIONS', ROW, { visible: false })],
    ['###', tiles('Colliders', ROW)],
    ['###', tiles('a', ROW, { properties: [{ name: 'SOLID', value: 'True' }] })],
    ['###', tiles('a', ROW, { properties: { solid: 'true' } })],
    ['...', tiles('solid', ROW, { properties: flag('solid', false) })],
    ['===', tiles('One-Way', ROW)],
    [
      '#..',
      tiles('a', ROW),
      withTiles(
        { properties: flag('Collides', 'true') },
        { properties: flag('collides', false) },
        { properties: [{ name: 'collides', value: 'false' }] },
      ),
    ],
    ['##.', tiles('a', ROW), withTiles(shaped(16), shaped(8), { ...shaped(16), properties: flag('collides', false) })],
    ['=..', tiles('a', ROW), withTiles({ properties: flag('one_way') })],
    ['.#.', tiles('a', ROW), { tilesets: [{ firstgid: 1, tileproperties: { 1: { collides: true } } }] }],
    ['##.', objects([{ x: 0, y: 16, width: 32, height: 4 }], { name: 'Collision' })],
    ['...', objects([{ type: 'Knight', x: 0, y: 16, width: 32, height: 16, properties: flag('solid') }])],
  ])('%s for %j', async (row, layer, more = {}) => expect(drawn(await readTmj([layer], more))[1]).toBe(row));

  test.each([
    [['large or shifted tile'], { tilewidth: 32 }, {}],
    [['large or shifted tile'], { tileoffset: { x: 0, y: 16 } }, {}],
    [[], { tilewidth: 32, tilerendersize: 'grid' }, {}],
    [[], { tiles: [{ id: 0, imagewidth: 99, imageheight: 99, width: 16, height: 16, ...shaped(16) }] }, {}],
    [['far/solid'], {}, { parallaxx: 0.5 }],
  ])('it lists %j for the tileset %j in the group %j', async (names, tileset, group) => {
    const level = await readTmj([{ name: 'far', layers: [tiles('solid', ROW)], ...group }], {
      tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, ...tileset }],
    });
    expect(drawn(level)[1]).toBe('###');
    expect(level.notes.map(({ name }) => name)).toEqual(names);
  });

  test('each object of a collision layer is a wall, a spawn or a note', async () => {
    const box = { x: 0, y: 0, width: 16, height: 16 };
    const line = [0, 48].map((x) => ({ x, y: 0 }));
    const all = [
      { ...box, gid: 1, y: 32, properties: flag('bouncy') },
      { ...box, gid: 1, type: 'Imp' },
      { ...box, x: 32, type: 'Bat' },
      { ...box, x: 900 },
      ...[{ rotation: 30 }, { ellipse: true }, { polyline: line }].map((shape) => ({ ...box, ...shape })),
    ];
    const level = await readTmj([objects(all, { name: 'collision' })]);
    expect(drawn(level)).toEqual(['###', '#..']);
    expect(level.spawns.map(({ type }) => type)).toEqual(['Imp']);
    expect(notesOf(level)).toEqual([
      ['property', 'bouncy', 1],
      ['object', 'Bat', 1],
      ['shape', 'rectangle', 1],
    ]);
    expect(level.notes[2].message).toContain('outside the level');
  });

  test('it says so when nothing is, and lists what it does not read', async () => {
    const level = await readTmj([tiles('Main', ROW, { properties: flag('muddy') })], {
      ...withTiles({ properties: flag('bouncy') }),
      properties: flag('dark'),
    });
    expect(notesOf(level).map(([, name]) => name)).toEqual(['dark', 'bouncy', 'muddy', '']);
    expect(level.notes.at(-1).message).toContain('nothing solid was found');
  });

  test("the user's rule replaces the conventions, and the level's name carries it", async () => {
    const layers = [tiles('Ground #1', ROW), tiles('collision', [1, 1, 1, 0, 0, 0])];
    const level = await readTmj(layers, {}, { solid: ['ground #1'], oneWay: ['2'] });
    expect(drawn(level)).toEqual(['...', '#=#']);
    const text = JSON.stringify({ width: 3, height: 2, tilewidth: 16, tileheight: 16, layers });
    expect(await read(level.name, { 'a.tmj': text })).toEqual(level);
    expect(drawn(await readTmj(layers, {}, { tile: ({ id }) => (id === 3 ? 'oneWay' : undefined) }))).toEqual([
      '###',
      '..=',
    ]);
    const boxed = await readTmj([objects([{ type: 'Bat', width: 8, height: 8 }])], {}, { tile: () => 'solid' });
    expect(boxed.spawns).toHaveLength(1);
    await expect(readTmj(layers, {}, { solid: ['colision'] })).rejects.toThrow('Did you mean "collision"?');
  });
});

test.each([
  ['a byte-order mark and CRLF', { 'keep.tmx': `\ufeff${FILES['keep.tmx'].replaceAll('\n', '\r\n')}` }],
  ['UTF-16', { 'keep.tmx': Buffer.from(`\ufeff${FILES['keep.tmx']}`, 'utf16le') }],
  ['an ArrayBuffer', { 'parts/stone.tsj': new TextEncoder().encode(`\ufeff${FILES['parts/stone.tsj']}`).buffer }],
  [
    'backslashes and spaces',
    {
      ...edited('keep.tmx', 'parts/guard', '.\\parts\\..\\my parts\\guard'),
      'my parts/guard.tx': FILES['parts/guard.tx'],
    },
  ],
  [
    "its author's own path",
    { ...edited('keep.tmx', 'parts/stone', 'C:\\art\\stone'), 'stone.tsj': FILES['parts/stone.tsj'] },
  ],
  ['"true" for true', edited('parts/stone.tsj', /true/g, '"true"')],
])('%s changes nothing', async (_, changes) => expect(await read('keep.tmx', changes)).toEqual(await read('keep.tmx')));

test('references are joined to a URL', async () => {
  const root = 'https://example.com/maps/';
  const level = await readLevel(`${root}keep.tmx`, async (url) => FILES[url.replace(root, '')]);
  expect(level.spawns).toEqual((await read('keep.tmx')).spawns);
});

test('the map is found among loose files, and a missing one is named', async () => {
  const loose = {
    LICENSE: 'Free.',
    'tiles.png': Uint8Array.of(137, 80, 0, 0),
    'STONE.tsj': FILES['parts/stone.tsj'],
    'keep.tmx': FILES['keep.tmx'],
  };
  const found = findMap({ ...loose, 'guard.tx': FILES['parts/guard.tx'] });
  expect(await readLevel(found.map, found.read)).toEqual(await read('keep.tmx'));
  await expect(readLevel('keep.tmx', findMap(loose).read)).rejects.toThrow(
    'keep.tmx: its template "parts/guard.tx" is missing',
  );
  expect(findMap({ 'room.txt': '@.P', 'a.png': loose['tiles.png'] }).map).toBe('room.txt');
  expect(() => findMap({ ...loose, 'b.ldtk': FILES['caves.ldtk'] })).toThrow(
    'keep.tmx, b.ldtk: each of these is a map',
  );
  expect(() => findMap({ 'a.txt': 'Hi', 'STONE.tsj': loose['STONE.tsj'] })).toThrow('STONE.tsj: it is a Tiled tileset');
});

test.each([1, 2, 3])('dungeon %i reads back the same', async (seed) => {
  const dungeon = generateDungeon({ seed });
  const marked = dungeonObjects(dungeon);
  const level = await read('d.tmj', { 'd.tmj': toTiledMap(dungeon.level, { objects: marked }) });
  expect(drawn(level)).toEqual(drawn(dungeon.level));
  expect(level.spawns.map(({ type, x, y }) => [type, x, y])).toEqual(
    marked.map(({ type, x, y, width, height }) => [type, x + width / 2, y + height]),
  );
  expect(level.notes).toEqual([]);
});
