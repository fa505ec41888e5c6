import { bots, check } from 'foekit/lab';
import { parseLevel } from 'foekit/level';
import { expect, test } from 'vitest';
import stealth from '../../examples/stealth/stealth.js';
import { ofKind, steps, traced, until } from '../support/worlds.js';

/** A guard whose beat is one post stands on it, looking the way that he came. */
async function yard(rows) {
  const world = await stealth.start({ level: parseLevel(rows.join('\n')) });
  const entries = traced(world);
  const went = ({ id }, ...states) =>
    entries
      .filter(({ actor, event, name }) => actor === id && event === 'enter' && states.includes(name))
      .map(({ name }) => name);
  return { world, guards: ofKind(world, 'guard'), went };
}

test('a guard walks his beat from end to end', async () => {
  const { world, guards } = await yard(['@#1.G...1']);
  for (const end of [2.5, 8.5, 2.5])
    until(world, () => guards[0].brain.is('rest') && Math.abs(guards[0].x - end) < 0.01);
  expect(world.outcome).toBeUndefined();
});

test.each([
  [false, ['investigate']],
  [true, []],
])('behind his back, with sneak %s, he does %j', async (sneak, expected) => {
  const { world, guards, went } = await yard(['@.........G1']);
  steps(world, 60);
  until(world, () => world.hero.x > 8.5, { right: true, sneak });
  expect(went(guards[0], 'investigate')).toEqual(expected);
});

test('a stone draws him to where it lands, where he searches, and then he gives up', async () => {
  const { world, guards, went } = await yard(['@.......#', '#######.#', '.......G1']);
  steps(world, 60);
  world.step({ right: true, sneak: true });
  world.step({ throw: true });
  until(world, () => world.noises.length > 0);
  const [clatter] = world.noises;
  expect(clatter.name).toBe('clatter');
  world.setTile(1, 0, 'solid');
  until(world, () => guards[0].brain.is('search'));
  expect(Math.hypot(guards[0].x - clatter.x, guards[0].y - clatter.y)).toBeLessThan(0.5);
  until(world, () => guards[0].brain.is('patrol'));
  expect(went(guards[0], 'investigate', 'search', 'poke', 'patrol').join()).toMatch(
    /^investigate,search,(poke,)+patrol$/,
  );
});

test('one who sees the thief calls another, and catches him', async () => {
  const { world, guards, went } = await yard(['@....1G.G2']);
  until(world, () => world.outcome);
  expect(world.outcome).toBe('lost');
  expect(went(guards[0], 'doubt', 'hunt', 'tackle')).toEqual(['doubt', 'hunt', 'tackle']);
  expect(went(guards[1], 'doubt', 'investigate')[0]).toBe('investigate');
});

test('he searches where he lost sight of the thief, not where the thief is', async () => {
  const { world, guards } = await yard(['.#@.....1G']);
  until(world, () => guards[0].brain.is('hunt'));
  world.hero.teleport(0.5, 0.5);
  until(world, () => guards[0].brain.is('search'));
  expect(guards[0].x).toBeCloseTo(2.5);
});

test('the stairs win, but not by running straight at them', async () => {
  const { world } = await yard(['@.>']);
  until(world, () => world.outcome, { right: true });
  const rush = await stealth.start();
  const masher = bots.masher(rush);
  while (!rush.outcome && rush.tick < 2000) rush.step(masher(rush));
  expect([world.outcome, rush.outcome]).toEqual(['won', 'lost']);
  expect((await check(stealth, { runs: 0 })).findings).toEqual([]);
});
