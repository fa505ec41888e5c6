import { huntress } from 'foekit/bestiary';
import { parseLevel } from 'foekit/level';
import { archer, patrol } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { room, steps, traced, until } from '../../support/worlds.js';

describe('levels and casts', () => {
  const start = (text, options) => room(huntress).start({ level: parseLevel(text, 'cave.txt'), ...options });

  test.each([
    ['@.D.Q\n#####', 'cave.txt, row 1, column 5: no tile or spawn "Q"'],
    ['..D\n###', 'cave.txt: it has no hero'],
    ['@.D.@\n#####', 'cave.txt, row 1, column 5: a second hero'],
    ['@....\n#####', 'cave.txt: it has no enemy'],
    [
      '...###\n@...D.\n######',
      'cave.txt, row 2, column 5: the huntress is 1.25 wide and 3 high, and would be inside a wall',
    ],
  ])('%j', (text, message) => expect(start(text)).rejects.toThrow(message));

  test('a wide body next to a wall is moved clear of it', async () => {
    expect((await start('@..D#\n#####')).actors[1].x).toBe(3.375);
  });

  test('a letter can be given another kind', async () => {
    expect((await start('@.D.Q\n#####', { spawn: { Q: 'huntress' } })).actors.map(({ kind }) => kind)).toEqual([
      'hero',
      'huntress',
      'huntress',
    ]);
    await expect(start('@.D\n###', { spawn: { Q: 'huntres' } })).rejects.toThrow('Did you mean "huntress"?');
  });

  test("adding an enemy does not change another's choices", async () => {
    const choices = async (row) => {
      const world = await start(`${row}\n${'#'.repeat(30)}`, { set: { 'hero.health': 1000 } });
      const entries = traced(world);
      const { id } = world.actors.at(-1);
      steps(world, 2000);
      return entries
        .filter(({ actor, event }) => actor === id && event === 'enter')
        .map(({ tick, name }) => `${tick} ${name}`);
    };
    const alone = await choices('..@.................D');
    expect(alone.length).toBeGreaterThan(30);
    expect(await choices('..@......D..........D')).toEqual(alone);
  });

  test('an actor dies 10 below the level', async () => {
    const world = await start('@....D\n..####');
    until(world, () => world.outcome);
    expect(world.outcome).toBe('lost');
    expect(world.hero.y).toBe(12);
    expect(world.hero.brain.states).toEqual(['dead']);
  });
});

test.each([
  ['patrol', patrol, '@...\n####', 'it has no enemy'],
  ['archer', archer, '@.W.\n....', 'it has no enemy'],
  ['archer', archer, '@.A\n.~?', 'row 2, column 3: no tile or spawn "?"'],
  ['patrol', patrol, '@.P\n#~#', 'row 2, column 2: no tile or spawn "~"'],
  ['archer', archer, '@A###\n..#G#\n..###', 'row 2, column 4: the golem is 1.4 wide'],
  ['patrol', patrol, '...#\n@..P\n####', 'row 2, column 4: the patroller'],
])('%s refuses a wrong level (%#)', (_, scene, text, message) =>
  expect(scene.start({ level: parseLevel(text) })).rejects.toThrow(message),
);

test('a creature cannot summon into a wall', async () => {
  const world = await room().start();
  world.actors[1].fire('dummy', { x: -5 });
  expect(world.actors[2].x).toBe(15.5);
  expect(() => world.spawn('dummy', { x: 3, y: 11 })).toThrow('inside a wall');
  expect(() => world.hero.fire('dummy', { angle: 1 })).toThrow('no option "angle"');
});
