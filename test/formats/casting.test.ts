import { toTiledMap } from 'foekit/formats';
import { parseLevel, tileAt } from 'foekit/level';
import { archer, crates, dungeon, patrol } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { expect, test } from 'vitest';
import { steps } from '../support/worlds.js';
import { drawn, edited, notesOf, objects, read, readTmj, tiles } from './support.js';

const places = ({ actors }) => actors.map(({ kind, x, y }) => [kind, x, y]);
const at = (type, x, y, more = {}) => ({ type, x: x * 16, y: y * 16, ...more });
const ROOM = ['#..........#', '#..........#', '#..........#', '############'];

function mapOf(all, rows = ROOM) {
  const data = [...rows.join('')].map((letter) => Number(letter === '#'));
  return readTmj([tiles('solid', data), objects(all)], { width: rows[0].length, height: rows.length });
}

test('Player and Mob are cast in any letter case, out of the floors that they were sunk in', async () => {
  const world = await patrol.start({
    level: await read('keep.tmx'),
    set: { 'patroller.health': 9, 'patroller.sight': 4 },
  });
  expect(places(world)).toEqual([
    ['hero', 1.5, 5],
    ['patroller', 8.5, 3],
  ]);
  expect(world.actors[1]).toMatchObject({ health: 7, brain: { tuning: { speed: 2.5, sight: 4 } } });
  expect(notesOf(world.level)).toEqual([
    ['property', 'loot', 1],
    ['object', 'Bat', 1],
  ]);
});

test('a fight on a map saves, restores and replays', async () => {
  for (const [scene, file] of [
    [patrol, 'keep.tmx'],
    [archer, 'caves.ldtk'],
  ]) {
    const world = await scene.start({ level: await read(file), spawn: { bat: scene.kinds[1].name } });
    const recorder = record(world);
    steps(recorder, 100, { right: true });
    const again = await scene.restore(JSON.parse(JSON.stringify(world.save())));
    for (const each of [recorder, again]) steps(each, 300, { slash: true });
    expect(again.hash()).toEqual(world.hash());
    expect(drawn(again.level)).toEqual(drawn(world.level));
    expect(await playReplay(scene, JSON.parse(JSON.stringify(recorder.replay())))).toMatchObject({
      ok: true,
      hash: world.hash(),
    });
  }
});

test("others are cast by the user's choice, or by a kind's own name", async () => {
  const all = [
    at('Player', 2, 1.5, { name: 'Archer' }),
    at('Foe', 4, 1.5),
    at('Foe', 6, 1.5, { name: 'Big One' }),
    at('', 8, 1.5, { name: 'WOLF' }),
    at('Flag', 9, 1.5, { name: 'A' }),
  ];
  const world = await archer.start({
    level: await mapOf(all),
    spawn: { FOE: 'archer', 'big one': 'golem', Ghost: 'wolf' },
  });
  expect(places(world)).toEqual([
    ['hero', 2, 1.5],
    ['archer', 4, 1.5],
    ['golem', 6, 1.5],
    ['wolf', 8, 1.5],
  ]);
  expect(notesOf(world.level)).toEqual([
    ['object', 'Flag', 1],
    ['object', 'Ghost', 1],
  ]);
});

test.each([
  [{ name: 'Hero' }, {}],
  [{ type: 'Knight' }, { Knight: 'hero' }],
])('the hero can be %j, with the choices %j', async (label, spawn) => {
  const level = await mapOf([at('', 2, 3, label), at('Player', 4, 3), at('Mob', 8, 3)]);
  const world = await patrol.start({ level, spawn });
  expect(places(world)).toEqual([
    ['hero', 2, 3],
    ['patroller', 8, 3],
  ]);
  expect(notesOf(world.level)).toEqual([['object', 'Player', 1]]);
});

test('props are cast too, and moved out of walls', async () => {
  const level = await mapOf([
    at('Player', 2, 3),
    at('Mob', 4, 3),
    at('Box', 7, 3.2, { properties: { Mass: '3', owner: 'me' } }),
  ]);
  const world = await crates.start({ level, spawn: { box: 'crate' } });
  expect(world.view().props).toMatchObject([{ kind: 'crate', x: 7, mass: 3 }]);
  expect(notesOf(world.level)).toEqual([['property', 'owner', 1]]);
});

test('properties reach nested tunables, and a wrong value is refused where it is', async () => {
  const properties = { hitboxes: { blow: { Damage: '4' } }, 'Patroller.idle_time': 9, health: '' };
  const world = await patrol.start({ level: await mapOf([at('Player', 2, 3), at('Mob', 8, 3, { properties })]) });
  expect(world.save().state.actors[1].set).toEqual({ 'hitboxes.blow.damage': 4, idleTime: 9 });
  const level = await read('keep.tmx', edited('parts/guard.tx', '"7"', '"lots"'));
  await expect(patrol.start({ level })).rejects.toThrow('keep.tmx, object 2 › health: expected a number');
});

test('what is in a wall is moved out, and what has no room is listed', async () => {
  const all = [at('Player', 0.9, 3), at('Player', 3, 3), at('Mob', 11.4, 3.5), at('Mob', 40, 3), at('Mob', 5, 30)];
  const world = await patrol.start({ level: await mapOf(all) });
  expect(places(world)).toEqual([
    ['hero', 1.5, 3],
    ['patroller', 10.5, 3],
  ]);
  expect(world.level.notes.map(({ message }) => message.match(/already|moved|no room/)[0])).toEqual([
    'already',
    'moved',
    'no room',
    'no room',
  ]);
});

test('with no Player the hero starts some way off, and with no enemy it says how to get one', async () => {
  const world = await patrol.start({ level: await read('caves.ldtk#Deep') });
  expect(places(world)).toEqual([
    ['hero', 13.5, 2],
    ['patroller', 1.5, 2],
  ]);
  expect(world.level.notes.at(-1).message).toContain('no "Player"');
  await expect(patrol.start({ level: await mapOf([at('Bat', 3, 3)]) })).rejects.toThrow(
    '--spawn TYPE=patroller. Left out: "Bat".',
  );
  await expect(patrol.start({ level: await mapOf([at('Mob', 1, 1)], ['...']) })).rejects.toThrow(
    'nowhere for the hero to stand',
  );
  expect(places(await dungeon.start({ level: await mapOf([at('start', 5, 1.5)]) }))).toEqual([['hero', 5, 1.5]]);
});

test("a map's terrain is the scene's of that name, or else plain ground", async () => {
  const level = await read('caves.ldtk');
  const [field, ledges] = [await archer.start({ level }), await patrol.start({ level })];
  expect(tileAt(field.level, 1, 2)).toBe('water');
  expect(notesOf(field.level)).toEqual([['layer', 'Collisions', 1]]);
  expect(tileAt(ledges.level, 1, 2)).toBe('empty');
  expect(notesOf(ledges.level)).toEqual([
    ['layer', 'Collisions', 1],
    ['terrain', 'Water', 2],
  ]);
});

test('a world can change to a map', async () => {
  const world = await patrol.start();
  world.changeLevel(await read('keep.tmx'));
  expect(places(world)).toEqual([
    ['hero', 1.5, 5],
    ['patroller', 8.5, 3],
  ]);
  expect((await patrol.restore(world.save())).hash()).toBe(world.hash());
});

test('a text level plays the same after a trip through Tiled', async () => {
  const level = parseLevel('.......\n.@.~~.A\n..T..t.\n.......');
  const [before, after] = await Promise.all(
    [level, await read('a.tmj', { 'a.tmj': toTiledMap(level) })].map((each) => archer.start({ level: each })),
  );
  expect(after.save()).toEqual(before.save());
});
