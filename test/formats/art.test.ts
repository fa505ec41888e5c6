import { readLevel } from 'foekit/formats';
import { patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { checkPicture, onLevelRead, readLevelArt } from '../../src/formats/art/index.js';

const EVERYWHERE = { x: -1000, y: -1000, width: 2000, height: 2000 };
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

async function sourceOf(files: Record<string, string>, name = Object.keys(files)[0]) {
  const sources = [];
  const stop = onLevelRead((source) => sources.push(source));
  await readLevel(name, (path) => files[path]).finally(stop);
  return sources[0];
}
const artOf = async (files: Record<string, string>, name?: string) => readLevelArt(await sourceOf(files, name));
const boxOf = ({ x, y, width, height }) => [x, y, width, height];

const TILESET = '<tileset firstgid="1" tilewidth="16" tileheight="16" columns="4"><image source="a.png"/></tileset>';
const map = (body: string, attributes = '') => ({
  'maps/m.tmx': `<map width="2" height="2" tilewidth="16" tileheight="16" ${attributes}>${body}</map>`,
});
const layer = (gids: number[], attributes = '') => `<layer ${attributes}><data encoding="csv">${gids}</data></layer>`;

describe("a Tiled map's art", () => {
  test('cuts tiles by margin and spacing, from a picture that is named from its own tileset', async () => {
    const { layers, pictures } = await artOf({
      ...map(`<tileset firstgid="5" source="sets/t.tsx"/>${layer([0, 9 + FLIP_X + FLIP_DIAGONAL, 5 + FLIP_Y, 0])}`),
      'maps/sets/t.tsx':
        '<tileset tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="..\\art\\t.png" trans="ff00ff"/></tileset>',
    });
    expect(pictures).toEqual(['maps/art/t.png']);
    const [first, second] = layers[0].tilesIn(EVERYWHERE);
    expect(first).toMatchObject({ x: 16, y: 0, flipsX: true, flipsY: false, flipsDiagonal: true });
    expect(second).toMatchObject({ x: 0, y: 16, flipsX: false, flipsY: true, flipsDiagonal: false });
    expect(first.tile.picture.transparent).toBe(0xff00ff);
    // A picture that is 54 pixels wide has three columns, so the fifth tile is the second of the second row.
    expect(first.tile.cornerIn(54)).toEqual({ x: 19, y: 19 });
  });

  test("combines a layer's style with that of its groups, and leaves out what is hidden", async () => {
    const inner = layer([1, 0, 0, 0], 'name="seen" opacity="0.5" offsetx="3" parallaxx="0.5" tintcolor="#80ffff"');
    const hidden = `<group visible="0"><imagelayer><image source="hidden.png"/></imagelayer></group>`;
    const sky = '<imagelayer repeatx="1" offsety="7"><image source="sky.png"/></imagelayer>';
    const group = `<group opacity="0.5" offsetx="4" parallaxx="0.5" tintcolor="#ff00ff">${inner}</group>`;
    const art = await artOf(map(TILESET + sky + hidden + group, 'backgroundcolor="#102030" parallaxoriginx="100"'));
    expect(art).toMatchObject({ background: 0x102030, pictures: ['maps/sky.png', 'maps/a.png'] });
    expect(art.layers).toMatchObject([
      { picture: { name: 'maps/sky.png' }, repeatsX: true, repeatsY: false, offset: { x: 0, y: 7 } },
      { name: 'seen', opacity: 0.25, tint: 0x8000ff, parallax: { x: 0.25, y: 1 }, offset: { x: 7 - 75, y: 0 } },
    ]);
  });

  test("stands a large tile on its cell's bottom left, and finds it from any area that it reaches", async () => {
    const trees = `<tileset firstgid="1" tilewidth="32" tileheight="48"><tileoffset x="-2" y="4"/>
      <tile id="7"><image source="tree.png" width="32" height="48"/></tile></tileset>`;
    const [{ tilesIn }] = (await artOf(map(trees + layer([8 + FLIP_DIAGONAL, 0, 0, 8])))).layers;
    expect(tilesIn(EVERYWHERE).map(boxOf)).toEqual([
      [-2, -12, 48, 32],
      [14, -12, 32, 48],
    ]);
    expect(tilesIn({ x: 44, y: -12, width: 1, height: 1 }).map(boxOf)).toContainEqual([14, -12, 32, 48]);
    expect(tilesIn({ x: 200, y: 0, width: 16, height: 16 })).toEqual([]);
  });

  test('follows the render order across the chunks of an infinite map, and reads animations', async () => {
    const tileset = TILESET.replace(
      '</tileset>',
      '<tile id="0"><animation><frame tileid="2" duration="50"/><frame tileid="5" duration="70"/></animation></tile></tileset>',
    );
    const chunk = (x: number) => `<chunk x="${x}" y="-2" width="1" height="2">1,1</chunk>`;
    const chunks = `<layer><data encoding="csv">${chunk(-1)}${chunk(0)}</data></layer>`;
    const tiles = (await artOf(map(tileset + chunks, 'infinite="1" renderorder="left-up"'))).layers[0].tilesIn(
      EVERYWHERE,
    );
    expect(tiles.map(({ x, y }) => `${x} ${y}`)).toEqual(['0 -16', '-16 -16', '0 -32', '-16 -32']);
    expect(tiles[0].tile.frames.map(({ tile, milliseconds }) => [tile.cornerIn(64), milliseconds])).toEqual([
      [{ x: 32, y: 0 }, 50],
      [{ x: 16, y: 16 }, 70],
    ]);
  });

  test('places tile objects from the top down, with the same `where` as their spawns', async () => {
    const files = {
      ...map(`${TILESET}<objectgroup>
        <object id="1" gid="1" x="8" y="30" width="32" height="8" rotation="90"/>
        <object id="2" template="lamp.tx" x="20" y="20"/>
        <object id="3" gid="1" x="0" y="0" visible="0"/></objectgroup>`),
      'maps/lamp.tx':
        '<template><tileset firstgid="1" source="b.tsx"/><object gid="2" width="8" height="8"/></template>',
      'maps/b.tsx':
        '<tileset tilewidth="16" tileheight="16" objectalignment="center"><image source="b.png"/></tileset>',
    };
    const source = await sourceOf(files);
    const [lamp, turned, ...others] = (await readLevelArt(source)).layers[0].tilesIn(EVERYWHERE);
    expect(others).toEqual([]);
    expect([boxOf(lamp), lamp.tile.picture.name]).toEqual([[16, 16, 8, 8], 'maps/b.png']);
    expect(boxOf(turned.object.box).map(Math.round)).toEqual([8, 30, 8, 32]);
    expect([turned, lamp].map(({ object }) => object.where)).toEqual(
      source.level.spawns.slice(0, 2).map(({ where }) => where),
    );
  });
});

test("an LDtk level's art has its background, and its visible layers from the bottom up", async () => {
  const instance = (name: string, rest: object) => ({
    ...{ __identifier: name, __type: 'Tiles', __cWid: 2, __cHei: 2, __gridSize: 8, __tilesetDefUid: 1, layerDefUid: 5 },
    ...rest,
  });
  const tile = { px: [8, 0], src: [16, 24], f: 2, a: 0.5, t: 1 };
  const door = { __identifier: 'Door', defUid: 9, px: [8, 16], __pivot: [0.5, 1], width: 16, height: 8 };
  const cave = {
    ...{ identifier: 'Cave', pxWid: 16, pxHei: 16, __bgColor: '#405060', bgRelPath: 'bg.png' },
    __bgPos: { topLeftPx: [1, 2], scale: [2, 3], cropRect: [4, 5, 6, 7] },
    layerInstances: [
      instance('things', { entityInstances: [{ ...door, __tile: { tilesetUid: 1, x: 0, y: 0, w: 4, h: 4 } }] }),
      instance('hidden', { visible: false, gridTiles: [tile] }),
      instance('auto', { layerDefUid: 6, __opacity: 0.8, __pxTotalOffsetX: 3, autoLayerTiles: [tile] }),
    ],
  };
  const project = {
    defs: {
      tilesets: [{ uid: 1, relPath: '../t.png', tileGridSize: 8 }],
      entities: [{ uid: 9, tileRenderMode: 'FitInside' }],
      layers: [{ uid: 5 }, { uid: 6, parallaxFactorX: 0.5, parallaxScaling: false }],
    },
    levels: [
      { identifier: 'First', pxWid: 8, pxHei: 8, layerInstances: [] },
      { identifier: 'Cave', externalRelPath: 'p/Cave.ldtkl' },
    ],
  };
  const files = { 'w/p.ldtk': JSON.stringify(project), 'w/p/Cave.ldtkl': JSON.stringify(cave) };
  const { background, layers, pictures } = await artOf(files, 'w/p.ldtk#Cave');
  expect({ background, pictures }).toEqual({ background: 0x405060, pictures: ['t.png', 'w/bg.png'] });
  expect(layers).toMatchObject([
    { offset: { x: 1, y: 2 }, stretch: { x: 2, y: 3 }, crop: { x: 4, y: 5, width: 6, height: 7 } },
    { name: 'auto', opacity: 0.8, parallax: { x: 0.5, y: 1 }, offset: { x: 3 - 4, y: 0 } },
    { name: 'things' },
  ]);
  const [auto] = layers[1].tilesIn(EVERYWHERE);
  expect([auto.tile.cornerIn(), auto]).toMatchObject([
    { x: 16, y: 24 },
    { x: 8, flipsX: false, flipsY: true, opacity: 0.5 },
  ]);
  expect(layers[2].tilesIn(EVERYWHERE).map(boxOf)).toEqual([[4, 8, 8, 8]]);
});

test('neither art nor a fault in it changes a level, a hash or a save', async () => {
  const yard = (tileset: string, style: string) => ({
    'yard.tmx': `<map width="8" height="3" tilewidth="16" tileheight="16" ${style}>
      <tileset firstgid="1" tilewidth="16" tileheight="16">${tileset}</tileset>
      ${layer([...Array(16).fill(0), ...Array(8).fill(1)], `name="collision" ${style}`)}
      <objectgroup><object type="Player" x="8" y="32"/><object type="Mob" x="100" y="32"/></objectgroup></map>`,
  });
  const animation = (frame: string) => `<tile id="0"><animation><frame ${frame}/></animation></tile>`;
  const versions = [
    yard('', ''),
    yard(`<image source="a.png"/>${animation('tileid="1" duration="9"')}`, 'opacity="0.5" backgroundcolor="#123456"'),
    yard(
      `<image source="gone.png" trans="?"/>${animation('tileid="x"')}`,
      'opacity="much" tintcolor="red" visible="?"',
    ),
  ];
  const results = [];
  for (const files of versions) {
    const asked = [];
    const level = await readLevel('yard.tmx', (path) => asked.push(path) && files[path]);
    const world = await patrol.start({ level });
    for (let tick = 0; tick < 60; tick++) world.step({ right: true });
    results.push({ asked, level, hash: world.hash(), save: world.save() });
  }
  expect(results[0].asked).toEqual(['yard.tmx']);
  expect(results.slice(1)).toEqual([results[0], results[0]]);
  expect((await artOf(versions[2])).layers).toMatchObject([{ opacity: 1, tint: 0xffffff }]);
});

test("a picture's size is checked from its header alone", () => {
  const header = (width: number, height: number) => {
    const bytes = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR........', 'latin1');
    bytes.writeUInt32BE(width, 16);
    bytes.writeUInt32BE(height, 20);
    return bytes;
  };
  expect(checkPicture(header(8192, 2))).toEqual({ type: 'image/png', width: 8192, height: 2 });
  expect(() => checkPicture(header(2, 60_000))).toThrow('it is 2 by 60000 pixels, and the limit is 8192 each way.');
  expect(() => checkPicture(header(2, 2).subarray(0, 10))).toThrow('it is damaged.');
  expect(() => checkPicture(Buffer.from('<svg width="1" height="1"/>'))).toThrow('it is not a PNG');
});
