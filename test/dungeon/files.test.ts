import { decode } from 'fast-png';
import { dungeonObjects, dungeonSvg, generateDungeon } from 'foekit/dungeon';
import { tilesetImage, toTiledMap } from 'foekit/formats';
import { parseLevel, withTerrain } from 'foekit/level';
import { expect, test } from 'vitest';

const dungeon = generateDungeon({ seed: 3 });
const { level } = dungeon;

test("a dungeon's Tiled map has its tiles, rooms, doors, start and exit", () => {
  const map = JSON.parse(toTiledMap(level, { objects: dungeonObjects(dungeon) }));
  const [ground, collision, { objects }] = map.layers;
  expect(map).toMatchObject({ type: 'map', orientation: 'orthogonal', width: level.width, height: level.height });
  expect(collision).toMatchObject({ name: 'collision', properties: [{ name: 'solid', type: 'bool', value: true }] });
  expect(collision.data.map(Math.sign)).toEqual([...level.tiles]);
  expect(ground.data.map((gid) => 1 - gid)).toEqual([...level.tiles]);

  const inTiles = (type) =>
    objects
      .filter((object) => object.type === type)
      .map(({ x, y, width, height }) => ({ x: x / 16, y: y / 16, width: width / 16, height: height / 16 }));
  expect(inTiles('room')).toEqual(dungeon.rooms);
  expect(inTiles('door')).toMatchObject(dungeon.doors);
  for (const end of ['start', 'exit']) {
    const { x, y, width, height } = dungeon.rooms[dungeon[end]];
    expect(inTiles(end)).toMatchObject([{ x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) }]);
  }
  expect(new Set([...objects.map(({ id }) => id), map.nextobjectid]).size).toBe(objects.length + 1);
});

test('any level keeps its platforms, terrain and spawns, and its picture has a colour for each tile', () => {
  const room = withTerrain(parseLevel('@.=\n#~#'), { '~': 'water' });
  const { layers, tilesets } = JSON.parse(toTiledMap(room, { image: 'a "b".png' }));
  expect([layers[0].data, layers[1].data]).toEqual([
    [1, 1, 3, 0, 4, 0],
    [0, 0, 0, 2, 0, 2],
  ]);
  expect(layers[2].objects).toMatchObject([{ type: '@', x: 0, y: 0, width: 16, height: 16 }]);
  expect(tilesets[0].tiles.map(({ type, properties }) => [type, properties?.[0].name])).toEqual([
    ['empty', undefined],
    ['solid', 'collides'],
    ['oneWay', 'oneway'],
    ['water', 'foekitTerrain'],
  ]);
  const { width, height, data } = decode(tilesetImage(room));
  expect(tilesets[0]).toMatchObject({ image: 'a "b".png', imagewidth: width, imageheight: height, tilecount: 4 });
  const middles = [8, 24, 40, 56].map((x) => (8 * width + x) * 3);
  expect(new Set(middles.map((at) => data.slice(at, at + 3).join())).size).toBe(4);
});

test('a faulty object is refused', () => {
  expect(() => toTiledMap(level, { objects: [{ type: 'chest', x: Number.NaN, y: 0 }] })).toThrow('object 0 › x');
  expect(() => toTiledMap(level, { objects: [{ type: 'chest', x: 0, y: 0, width: -1 }] })).toThrow('object 0 › width');
});

test('the picture paints exactly the floor, and marks start and exit', () => {
  const svg = dungeonSvg(dungeon);
  const tiles = new Uint8Array(level.tiles.length).fill(1);
  for (const [, outline] of svg.matchAll(/class="(?:room|corridor|door)".* d="(.*)"/g)) {
    for (const match of outline.matchAll(/M(\d+) (\d+)h(\d+)v(\d+)/g)) {
      const [x, y, width, height] = match.slice(1).map(Number);
      for (let row = y; row < y + height; row++) tiles.fill(0, row * level.width + x, row * level.width + x + width);
    }
  }
  expect(tiles).toEqual(level.tiles);
  expect(svg).toContain(`viewBox="0 0 ${level.width} ${level.height}"`);
  for (const end of ['start', 'exit']) {
    const { x, y, width, height } = dungeon.rooms[dungeon[end]];
    expect(svg).toContain(`<title>${end}</title><circle cx="${x + width / 2}" cy="${y + height / 2}"`);
  }
});
