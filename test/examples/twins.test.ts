import { check } from 'foekit/lab';
import { expect, test } from 'vitest';
import twins from '../../examples/twins/twins.ts';

test('each twin takes the nearer hero, until the other hero hurts the sister', async () => {
  const world = await twins.start();
  const [first, second, brother, sister] = world.actors;
  world.step();
  expect([brother.hero, sister.hero]).toEqual([first, second]);
  for (const twin of [brother, sister]) twin.hurt({ attack: 'slash', damage: 5, by: twin === sister ? first : second });
  while (sister.telegraph || sister.attack) world.step();
  world.step();
  expect([brother.hero, sister.hero]).toEqual([first, first]);
});

test('they take turns, and the fight is lost only when both heroes have fallen', async () => {
  const world = await twins.start();
  while (!world.outcome) {
    world.step();
    expect(world.actors.filter(({ brain }) => brain.states.includes('attacking')).length).toBeLessThan(2);
  }
  expect([world.outcome, ...world.heroes.map(({ health }) => health)]).toEqual(['lost', 0, 0]);
});

test('they have no fault', async () => {
  expect((await check(twins, { runs: 0 })).findings).toEqual([]);
});
