import { readLevel } from 'foekit/formats';
import { tileAt } from 'foekit/level';
import { expect, test } from 'vitest';
import { drawn, FILES, notesOf, read } from './support.js';

function changed(change, address = 'caves.ldtk', rules = undefined) {
  const project = JSON.parse(FILES['caves.ldtk']);
  change(project, ...project.levels[0].layerInstances);
  return read(address, { 'caves.ldtk': JSON.stringify(project) }, rules);
}

test('a value is solid unless its name says otherwise, and the first level is the default', async () => {
  const level = await read('caves.ldtk', { 'parts/Deep.ldtkl': undefined });
  expect(drawn(level)).toEqual(['........', '...==...', '.~~.....', '########']);
  expect(level).toMatchObject({ name: 'caves.ldtk#Mouth', title: 'Mouth', choices: ['Mouth', 'Deep'] });
  expect(level.spawns[1]).toEqual({
    type: 'Mob',
    x: 6.5,
    y: 3,
    height: 1.5,
    properties: { health: 5 },
    where: 'the entity at 104, 48',
    layers: ['Entities'],
  });
  expect(notesOf(level)).toEqual([
    ['layer', 'Collisions', 1],
    ['terrain', 'Water', 2],
  ]);
});

test('a level is chosen by name or number, and may be in a file of its own', async () => {
  const { choices } = await readLevel('caves.ldtk', (path) => FILES[path]);
  const deep = await readLevel(`caves.ldtk#${choices[1]}`, (path) => FILES[path]);
  expect(deep).toMatchObject({ name: 'caves.ldtk#Deep', width: 20, layers: [{ name: 'Collisions', filled: 20 }] });
  for (const choice of ['Deep', 'DEEP', '2']) expect(await read(`caves.ldtk#${choice}`)).toEqual(deep);
  await expect(read('caves.ldtk#Dep')).rejects.toThrow('caves.ldtk: no level "Dep". Did you mean "Deep"?');
  await expect(read('keep.tmx#Deep')).rejects.toThrow('it holds one level');
});

test('levels of one name are told apart by their worlds', async () => {
  const inWorlds = (project) => {
    const [mouth, deep] = project.levels.splice(0);
    project.worlds = [
      { identifier: 'Up', levels: [mouth] },
      { identifier: 'Down', levels: [{ ...deep, identifier: 'Mouth' }] },
    ];
  };
  expect(await changed(inWorlds, 'caves.ldtk#down/mouth')).toMatchObject({ name: 'caves.ldtk#Down/Mouth', width: 20 });
  await expect(changed(inWorlds, 'caves.ldtk#Mouth')).rejects.toThrow('Choose #Up/Mouth or #Down/Mouth.');
});

test('before 0.8 the grid is sparse and one lower, and pivots are in the definitions', async () => {
  const old = await changed(({ defs }, { entityInstances }, grid) => {
    defs.layers[0].intGridValues = ['rock', 'Water', null, 'one_way'].map((identifier) => ({ identifier }));
    defs.entities = [{ uid: 5, width: 16, height: 24, pivotX: 0.5, pivotY: 1 }];
    grid.intGrid = grid.intGridCsv.flatMap((value, coordId) => (value ? { coordId, v: value - 1 } : []));
    grid.intGridCsv = undefined;
    for (const entity of entityInstances)
      Object.assign(entity, { __pivot: undefined, width: undefined, height: undefined });
  });
  expect(old).toEqual(await read('caves.ldtk'));
});

test('pivots, offsets and grids differ by entity and layer', async () => {
  const level = await changed((project, entities, grid) => {
    entities.__pxTotalOffsetX = 8;
    entities.entityInstances[0].__pivot = [0, 0];
    const fine = { ...grid, __gridSize: 8, __cWid: 2, __cHei: 1, intGridCsv: [0, 1] };
    project.levels[0].layerInstances.push(
      { ...fine, __identifier: 'Fine_collisions' },
      { ...fine, __identifier: 'Biomes', intGridCsv: [3, 0] },
    );
  });
  expect(level).toMatchObject({
    tileSize: { width: 8 },
    spawns: [
      { x: 3, y: 9 },
      { x: 14, y: 6 },
    ],
  });
  expect([drawn(level)[0], drawn(level)[6]]).toEqual([`.#${'.'.repeat(14)}`, '#'.repeat(16)]);
  expect(notesOf(level)).toContainEqual(['layer', 'Biomes', 1]);
});

test('a rule can name a value, and a layer of tiles is judged by its enum tags', async () => {
  expect(drawn(await read('caves.ldtk', {}, { solid: ['water', '3'] })).slice(2)).toEqual(['.##.....', '~~~~~~~#']);
  const tagged = await changed(({ defs }, _, grid) => {
    defs.tilesets = [{ uid: 9, enumTags: [{ enumValueId: 'Solid', tileIds: [0] }] }];
    Object.assign(grid, {
      __identifier: 'Art',
      __type: 'Tiles',
      __tilesetDefUid: 9,
      gridTiles: [
        { px: [16, 0], t: 0 },
        { px: [32, 0], t: 1 },
      ],
    });
  });
  expect(drawn(tagged)[0]).toBe('.#......');
  expect(tagged.layers).toEqual([]);
});

test.each([
  ['Tiles', 'gridTiles'],
  ['AutoLayer', 'autoLayerTiles'],
])('in a layer of %s, a tile that is stacked on a solid one leaves it solid', async (__type, key) => {
  const level = await changed(({ defs }, _, grid) => {
    const customData = [{ tileId: 1, data: 'moss' }];
    defs.tilesets = [{ uid: 9, enumTags: [{ enumValueId: 'Solid', tileIds: [0] }], customData }];
    const stack = [0, 1].map((t) => ({ px: [16, 0], t }));
    Object.assign(grid, { __identifier: 'Art', __type, __tilesetDefUid: 9, [key]: stack });
  });
  expect(drawn(level)[0]).toBe('.#......');
  expect(notesOf(level)).toEqual([['property', 'customData', 1]]);
});

test('the unnamed values of a layer with an open name are not solid', async () => {
  const level = await changed(({ levels }, _, grid) => {
    grid.__identifier = 'Ground';
    const intGridCsv = grid.intGridCsv.map(() => 1);
    levels[0].layerInstances.push({ ...grid, __identifier: 'Background_2', layerDefUid: 99, intGridCsv });
  });
  expect(drawn(level)).toEqual(drawn(await read('caves.ldtk')));
  expect(notesOf(level)).toContainEqual(['layer', 'Background_2', 32]);
});

test("the first layer's terrain covers that of the layers under it", async () => {
  const level = await changed(({ defs, levels }, _, grid) => {
    defs.layers.push({ uid: 99, intGridValues: [{ value: 1, identifier: 'Grass' }] });
    const intGridCsv = grid.intGridCsv.map(() => 1);
    levels[0].layerInstances.push({ ...grid, __identifier: 'Biomes', layerDefUid: 99, intGridCsv });
  });
  expect([tileAt(level, 0, 2), tileAt(level, 1, 2)]).toEqual(['Grass', 'Water']);
});
