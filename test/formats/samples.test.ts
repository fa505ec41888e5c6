import { readFileSync } from 'node:fs';
import { readLevel } from 'foekit/formats';
import { archer, patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { inspected } from '../../src/cli/commands/inspect.js';
import { ofKind, steps } from '../support/worlds.js';
import { notesOf } from './support.js';

const samples = process.env.FOEKIT_SAMPLES;
if (!samples) console.warn("The editors' sample files were skipped: FOEKIT_SAMPLES is not set.");
const expected = samples ? JSON.parse(readFileSync(`${samples}/expected.json`, 'utf8')) : { none: {} };
const LDTK = 'ldtk/ldtk/app/extraFiles/samples';
const open = (file) => readLevel(`${samples}/${file}`, (path) => readFileSync(path));

describe.skipIf(!samples)("the editors' sample files", () => {
  test.each(Object.entries(expected))('%s', async (file, { refuse, ...facts }) => {
    const reading = inspected(`${samples}/${file}`, {});
    if (refuse) await expect(reading).rejects.toThrow(`${file}: its orientation is "${refuse}"`);
    else expect(await reading).toMatchObject(facts);
  });

  test.each([
    // The map puts its third in a pit that is one tile wide.
    [`${LDTK}/Typical_2D_platformer_example.ldtk`, {}, [true, true, false], ['object', 'Door', 2]],
    [
      'tiled/jelly-jumper/public/res/tilemaps/level1.tmx',
      { SpiderEnemy: 'patroller' },
      [true, true, true, true],
      ['object', 'BirdEnemy', 9],
    ],
  ])('patrollers keep to their platforms for a minute in %s', async (file, spawn, paces, note) => {
    const world = await patrol.start({ level: await open(file), spawn, set: { 'hero.health': 1000 } });
    const guards = ofKind(world, 'patroller');
    expect(guards.length).toEqual(paces.length);
    expect(notesOf(world.level)).toEqual(expect.arrayContaining([note]));
    const floors = guards.map(({ y }) => Math.ceil(y));
    steps(world, 30);
    const visited = guards.map(() => new Set());
    while (world.tick < 3600) {
      world.step();
      expect(guards.map(({ y }) => y)).toEqual(floors);
      for (const [i, { x }] of guards.entries()) visited[i].add(Math.floor(x));
    }
    expect(visited.map(({ size }) => size > 1)).toEqual(paces);
  });

  test('archers take the place of items', async () => {
    const world = await archer.start({
      level: await open(`${LDTK}/Typical_TopDown_example.ldtk`),
      spawn: { Item: 'archer' },
    });
    expect(world.actors.map(({ kind, x, y }) => [kind, x, y])).toEqual([
      ['hero', 10.5, 10.5],
      ['archer', 18.5, 3.5],
      ['archer', 3.5, 4.5],
    ]);
    steps(world, 3600);
    expect((await archer.restore(world.save())).hash()).toBe(world.hash());
  });
});
