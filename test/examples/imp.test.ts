import { check, dodge } from 'foekit/lab';
import { expect, test } from 'vitest';
import yard from '../../examples/phaser/yard.js';

test("the example's imp climbs to the hero, and hits him if he stands still", async () => {
  const world = await yard.start();
  const imp = world.actors.find(({ kind }) => kind === 'imp');
  while (world.hero.health === world.hero.maxHealth && world.tick < 600) world.step();
  expect(world.hero.health).toBe(world.hero.maxHealth - 1);
  expect(imp.y).toBeLessThanOrEqual(5);
});

test('it has no fault, and its pot can be dodged without a roll', async () => {
  expect((await check(yard)).ok).toBe(true);
  const { ok, attacks } = await dodge(yard, { distances: [4], without: ['roll'] });
  expect(ok).toBe(true);
  expect(attacks[0].name).toBe('pot');
  expect(attacks[0].cases[0].verdict).toBe('escape');
});
