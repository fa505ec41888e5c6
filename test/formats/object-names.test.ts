// Which objects become the hero and the enemies, and which of their properties become tunables.
import { brainsFor } from 'foekit';
import { hero, patroller } from 'foekit/bestiary';
import { archer, patrol } from 'foekit/scenes';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { at, box, entity, HALL, mapOf, messages, places, projectOf } from './object-support.js';
import { drawn, flag, tiles } from './support.js';

const player = at('Player', 2, 5);
const kindsIn = ({ actors }) => actors.slice(1).map(({ kind }) => kind);
const stamp = (gid, x, more = {}) => box('', x, 5, 1, 1, { gid, ...more });
const tilesets = [
  {
    ...{ firstgid: 1, tilewidth: 16, tileheight: 16 },
    tiles: [
      { id: 1, type: 'Brute' },
      { id: 2, properties: flag('flying') },
      { id: 3, properties: [{ name: 'enemyType', value: 'wolf' }] },
      { id: 4, properties: [{ name: 'colour', value: 'green' }] },
      { id: 5, type: 'Enemy' },
    ],
  },
];

describe('casting', () => {
  test.each([
    ['its layer', { gang: 'golem' }, stamp(9, 8)],
    ["its tile's class, beside a type of its own", { brute: 'golem' }, stamp(2, 8, { type: 'Big' })],
    ['a true property of its tile', { flying: 'golem' }, stamp(3, 8)],
    ['any property with its value', { 'colour:green': 'golem' }, stamp(5, 8)],
    ["its tile's number", { tile9: 'golem' }, stamp(9, 8)],
    ['its type before its layer', { gang: 'wolf', Big: 'golem' }, at('Big', 8, 3)],
  ])('an object is cast by %s', async (_, spawn, object) => {
    const world = await archer.start({
      level: await mapOf({ start: [player], gang: [object], rest: [at('archer', 25, 3)] }, HALL, { tilesets }),
      spawn,
    });
    expect(kindsIn(world)).toEqual(['golem', 'archer']);
    expect(messages(world.level).join()).not.toContain('to spawn');
  });

  test("a scene's cast can name a layer or a tile's property, and then nothing is guessed", async () => {
    const yard = scene({ name: 'yard', hero, cast: { watch: patroller, flying: patroller }, level: '@\n#' });
    const layers = { watch: [stamp(9, 8)], things: [player, stamp(3, 12)], enemies: [stamp(9, 16)] };
    const world = await yard.start({ level: await mapOf(layers, HALL, { tilesets }) });
    expect(world.actors.map(({ x }) => x)).toEqual([2, 8.5, 12.5]);
  });

  test('casting a whole layer spares the hero and his start', async () => {
    for (const type of ['Player', 'PlayerSpawn']) {
      const level = await mapOf([at(type, 2, 5), at('Imp', 8, 5)]);
      expect(places(await patrol.start({ level, spawn: { things: 'patroller' } }))).toEqual([
        ['hero', 2, 5],
        ['patroller', 8, 5],
      ]);
    }
  });

  test("a kind's name counts in a property, a numbered name and a layer", async () => {
    const layers = { things: [player, stamp(4, 8, { type: 'Enemy' }), at('golem_2', 12, 3)], Archers: [stamp(9, 16)] };
    expect(kindsIn(await archer.start({ level: await mapOf(layers, HALL, { tilesets }) }))).toEqual([
      'wolf',
      'golem',
      'archer',
    ]);
  });
});

describe('guesses', () => {
  test.each([
    ['things', { type: 'Enemy' }, 'its name'],
    ['things', { name: 'monster_2' }, 'its name'],
    ['things', { type: 'EnemySpawn' }, 'its name'],
    ['things', { type: 'SpiderEnemy' }, 'its name'],
    ['things', { type: 'green slime' }, 'its name'],
    ['things', { type: 'Tooth', properties: flag('isEnemy') }, 'the name "isEnemy"'],
    ['Flying enemies', { type: 'Tooth' }, 'its layer "Flying enemies"'],
    ['things', { type: 'Hen', properties: { patrolDistance: 3 } }, 'its patrol route'],
  ])('in the layer %s, %j is an enemy, with a note', async (layer, object, reason) => {
    const world = await patrol.start({ level: await mapOf({ start: [player], [layer]: [at('', 8, 5, object)] }) });
    expect(kindsIn(world)).toEqual(['patroller']);
    expect(messages(world.level).join()).toContain(`by ${reason}, it was taken as an enemy (patroller).`);
  });

  test("an LDtk entity's tag can say that it is an enemy", async () => {
    const level = await projectOf([entity('Player', 2, 5), entity('Tooth', 8, 5, {}, { __tags: ['enemy'] })]);
    expect(kindsIn(await patrol.start({ level }))).toEqual(['patroller']);
  });

  test("an enemy's walls and triggers are no enemies, nor is a monster's name beside a plain enemy", async () => {
    const things = [player, at('Enemy', 6, 5), at('EnemyTrigger', 8, 5), at('boss_door', 9, 5), at('Slime', 10, 5)];
    const level = await mapOf({ things, enemies: [at('turn', 12, 5)], 'enemy limits': [at('', 14, 5)] });
    expect(places(await patrol.start({ level })).slice(1)).toEqual([['patroller', 6, 5]]);
  });

  test.each([
    ['things', { name: 'Player 1' }],
    ['things', { type: 'hero_spawn' }],
    ['things', { name: 'P1' }],
    ['things', { name: 'Spawn' }],
    ['things', { name: 'start_position' }],
    ['things', { properties: { type: 'player' } }],
    ['Player', {}],
  ])('in the layer %s, the hero starts at %j, with a note', async (layer, object) => {
    const others = [at('Mob', 20, 5), at('spawn', 9, 5, { name: 'potion' })];
    const world = await patrol.start({ level: await mapOf({ others, [layer]: [at('', 3, 5, object)] }) });
    expect(places(world)).toContainEqual(['hero', 3, 5]);
    expect(messages(world.level).join()).toContain("it was taken as the hero's start.");
  });

  test('actors and items that share a layer of obstacles with the walls are not walls', async () => {
    const named = (name, x, y, width = 1) => box('', x, y, width, 1, { name });
    const Obstacles = [named('player', 1, 0), named('zombie', 4, 0), named('potion', 6, 0), named('wall', 0, 2, 8)];
    const level = await mapOf({ Obstacles }, Array(3).fill('.'.repeat(8)));
    expect(drawn(level)).toEqual(['........', '........', '########']);
    expect(kindsIn(await archer.start({ level }))).toEqual(['archer']);
  });

  test('numbered starts go to the heroes in their order', async () => {
    const pair = scene({ name: 'pair', hero, otherHeroes: { 2: hero }, cast: { P: patroller }, level: '@2P\n###' });
    const level = await mapOf([at('Player3', 9, 5), at('Player2', 6, 5), at('Mob', 20, 5), at('Player1', 3, 5)]);
    expect((await pair.start({ level })).heroes.map(({ x }) => x)).toEqual([3, 6]);
    expect((await patrol.start({ level })).hero.x).toBe(3);
  });
});

describe('tiles in a tile layer', () => {
  const layerWith = (name, gids) =>
    tiles(
      name,
      Array.from({ length: 180 }, (_, i) => gids[i - 120] ?? 0),
    );

  test('are actors if their layer or their class says so, and are not ground', async () => {
    const tileLayers = [
      layerWith('player', { 2: 9 }),
      layerWith('Enemies', { 8: 9, 9: 9 }),
      layerWith('walls', { 20: 6 }),
    ];
    const level = await mapOf([], HALL, { tileLayers, tilesets });
    expect(drawn(level)).toEqual(HALL);
    expect(level).toMatchObject({ objects: 0, layers: [{}, { filled: 1 }, { filled: 2 }, { filled: 1 }] });
    expect((await patrol.start({ level })).actors.map(({ x, y }) => [x, y])).toEqual(
      [2.5, 8.5, 9.5, 20.5].map((x) => [x, 5]),
    );
  });

  test('can be cast by any class', async () => {
    const level = await mapOf([player], HALL, { tileLayers: [layerWith('extras', { 8: 2 })], tilesets });
    const world = await patrol.start({ level, spawn: { Brute: 'patroller' } });
    expect(places(world)[1]).toEqual(['patroller', 8.5, 5]);
    expect(world.level.notes).toEqual([]);
  });
});

describe('LDtk fields', () => {
  const start = async (game, fields) => {
    const world = await game.start({ level: await projectOf([entity('Player', 2, 5), entity('Mob', 8, 5, fields)]) });
    return { set: world.save().state.actors[1].set, notes: messages(world.level) };
  };

  test('set dotted tunables', async () => {
    expect(await start(patrol, { hitboxes_blow_damage: 4, Patroller_idle_time: 3 })).toEqual({
      set: { 'hitboxes.blow.damage': 4, idleTime: 3 },
      notes: [],
    });
  });

  test('get a note if they could be either of two tunables', async () => {
    const tuning = { bowRange: 1, bow: { range: 1 }, a: { bC: 1 }, aB: { c: 1 } };
    const brain = brainsFor()({ name: 'imp', tuning }).machine({ initial: 'idle', states: { idle: {} } });
    const imp = creature({ brain, width: 1, height: 1, health: 1 });
    const { set, notes } = await start(scene({ name: 'den', hero, cast: { i: imp }, level: '@i\n##' }), {
      bow_range: 2,
      a_b_c: 3,
    });
    expect(set).toEqual({ bowRange: 2 });
    expect(notes).toEqual([
      expect.stringMatching(/"bowRange" or "bow.range". It was taken as "bowRange"/),
      expect.stringMatching(/"a.bC" or "aB.c". It sets neither/),
    ]);
  });

  test('get a note for a speed that looks like pixels', async () => {
    expect((await start(patrol, { speed: 60 })).notes).toEqual([expect.stringContaining('not pixels')]);
  });
});
