import fc from 'fast-check';
import { parseLevel } from 'foekit/level';
import { distanceField, findPath, findPlatformPath } from 'foekit/nav';
import { scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummy } from '../../support/worlds.js';

const field = (level, perspective = 'top-down') =>
  scene({
    ...{ name: 'field', perspective, level, terrain: { '~': 'water' } },
    ...{ hero: dummy({ name: 'hero', height: 1 }), cast: { D: dummy({ height: 1 }) } },
  });
const square = (side) => field(`@.D\n${`${'.'.repeat(side)}\n`.repeat(side - 1)}`);

test('changes, snapshots and rewinds in any order give the tiles and the save of a plain list of changes', async () => {
  const tile = fc.constantFrom('empty', 'solid', 'oneWay', 'water');
  const action = fc.tuple(fc.constantFrom('set', 'set', 'snapshot', 'rewind', 'swap'), fc.nat(), fc.nat(), tile);
  const holds = async (side, actions) => {
    const game = square(side);
    let [world, other] = [await game.start(), await game.start()];
    const original = world.level.tiles.slice();
    let changes = [];
    const moments = [{ snapshot: world.snapshot(), changes }];
    for (const [type, a, b, name] of actions) {
      if (type === 'set') {
        changes = [...changes, [a % side, b % side, name]];
        world.setTile(...changes.at(-1));
      } else if (type === 'snapshot') moments.push({ snapshot: world.snapshot(), changes });
      else {
        if (type === 'swap') [world, other] = [other, world];
        world.rewind(moments[a % moments.length].snapshot);
        changes = moments[a % moments.length].changes;
      }
      const tiles = original.slice();
      for (const [x, y, each] of changes) tiles[y * side + x] = ['empty', 'solid', 'oneWay', 'water'].indexOf(each);
      expect(world.level.tiles.join()).toBe(tiles.join());
    }
    expect(world.save().state.tiles).toEqual([
      ...new Map(changes.map((each) => [`${each[0]} ${each[1]}`, each])).values(),
    ]);
    expect((await game.restore(world.save())).level.tiles).toEqual(world.level.tiles);
  };
  const actions = fc.array(action, { maxLength: 60, size: 'max' });
  await fc.assert(fc.asyncProperty(fc.constantFrom(3, 4, 16, 17, 70), actions, holds), { seed: 1, numRuns: 60 });
});

test('a world copies its level once, and a snapshot after a change holds little that is new', async () => {
  const world = await square(500).start();
  const [arrays, counted] = [new Set(), new WeakSet()];
  const start = world.snapshot();
  world.sizeOf(start, counted);
  for (let i = 0; i < 3000; i++) {
    if (i === 2000) world.rewind(start);
    const before = world.level;
    world.setTile(i % 500, 2 + Math.floor(i / 500), 'solid');
    arrays.add(world.level.tiles);
    expect(world.level === before).toBe(false);
    expect(world.sizeOf(world.snapshot(), counted)).toBeLessThan(3000);
  }
  expect(arrays.size).toBe(1);
});

test('a tile that is changed again and again takes no more memory', async () => {
  const world = await square(20).start();
  const sizeAfter = (changes) => {
    for (let i = 0; i < changes; i++) world.setTile(5, 5, i % 2 ? 'solid' : 'empty');
    return world.sizeOf(world.snapshot(), new WeakSet());
  };
  expect(sizeAfter(2)).toBe(sizeAfter(1000));
});

test.each([
  ['top-down', (level, from, to) => findPath(level, from, to)],
  ['side', (level, from, to) => findPlatformPath(level, from, to, { width: 1, height: 1, speed: 5, jumpSpeed: 5 })],
])('%s: a search sees the right tiles after a rewind and as many other changes', async (perspective, search) => {
  const world = await field('#########\n@.......D\n#########', perspective).start();
  const isOpen = () => search(world.level, world.hero, world.actors[1]).status === 'complete';
  world.setTile(0, 0, 'empty');
  const before = world.snapshot();
  world.setTile(4, 1, 'solid');
  const closed = world.snapshot();
  expect(isOpen()).toBe(false);
  world.rewind(before);
  world.setTile(8, 0, 'empty');
  expect(isOpen()).toBe(true);
  world.rewind(closed);
  expect(isOpen()).toBe(false);
});

describe('a level that a program has kept', () => {
  const dug = async () => {
    const game = field('#########\n@.......D\n#########');
    const world = await game.start();
    world.setTile(0, 0, 'empty');
    return { game, world, kept: world.level, tiles: world.level.tiles.join() };
  };

  test('stays as it was through changes and rewinds', async () => {
    const { world, kept, tiles } = await dug();
    const distances = distanceField(kept, [world.hero]);
    const before = world.snapshot();
    world.setTile(4, 1, 'solid');
    const closed = world.level;
    expect([kept.tiles.join(), distances.distanceAt(world.actors[1])]).toEqual([tiles, 8]);
    world.rewind(before);
    expect([{ ...closed }.tiles[13], world.level.tiles[13]]).toEqual([1, 0]);
  });

  test.each([
    ['start', (game, level) => game.start({ level })],
    ['a scene', (_, level) => field(level).start()],
    ['changeLevel', (game, level) => game.start().then((world) => world.changeLevel(level) ?? world)],
  ])('can be given to %s, and that world sees no later change to the first', async (_name, begin) => {
    const { game, world, kept, tiles } = await dug();
    const other = await begin(game, { ...kept, spawns: parseLevel('.\n@.......D').spawns });
    world.setTile(4, 1, 'solid');
    expect(other.level.tiles.join()).toBe(tiles);
  });
});
