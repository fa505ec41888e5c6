import { parseLevel } from 'foekit/level';
import { archer } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { ofKind, steps, until } from '../support/worlds.js';

async function windingUp() {
  const level = parseLevel('............#...\n..@.G.......#.A.\n............#...\n............#...');
  const world = await archer.start({ level, set: { timeOfDay: 'night' } });
  const [giant] = ofKind(world, 'golem');
  giant.hurt({ attack: 'slash', damage: 1, by: world.hero });
  until(world, () => giant.brain.telegraph === 'slam');
  return world;
}

test('a blow lands as its wind-up ends', async () => {
  const world = await windingUp();
  expect(until(world, () => world.hero.health < world.hero.maxHealth)).toBe(30);
});

test('a blow misses a target that has left its reach', async () => {
  const world = await windingUp();
  world.hero.teleport(10.5, 1.5);
  steps(world, 40);
  expect(world.hero.health).toBe(world.hero.maxHealth);
});
