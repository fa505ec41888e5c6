import { check } from 'foekit/lab';
import { expect, test } from 'vitest';
import colossus from '../../examples/colossus/colossus.ts';
import { steps, until } from '../support/worlds.js';

const start = () => colossus.start({ set: { 'hero.health': 100 } });

test('a hand slams down on its marker when it is commanded to, and then goes back to its place', async () => {
  const world = await start();
  const markers = () =>
    world.view().actors.flatMap(({ warnings }) => warnings.filter(({ attack }) => attack === 'slam'));
  until(world, () => markers().length > 0);
  expect(markers()[0].outline.centre).toEqual({ x: world.hero.x, y: world.hero.y });
  const hand = world.actors.find(({ brain }) => brain.states.includes('rise'));
  const { health } = world.hero;
  until(world, () => hand.brain.is('rest'));
  expect(health - world.hero.health).toBe(2);
  expect(hand.x).toBeCloseTo(world.hero.x, 0);
  until(world, () => hand.attached);
  world.step();
  expect(hand).toMatchObject(hand.anchor);
});

test('only its eye can be hurt, and only while the loss of a hand has opened that eye', async () => {
  const world = await start();
  const [hero, boss] = world.actors;
  const slashFrom = (y) => {
    const { health } = boss;
    hero.teleport(boss.x - 1, y);
    hero.strike('ahead');
    return health - boss.health;
  };
  expect(slashFrom(boss.y - 4)).toBe(0);
  boss.part('left').hurt({ attack: 'slash', damage: 4 });
  steps(world, 1);
  expect([boss.health, slashFrom(boss.y), slashFrom(boss.y - 4)]).toEqual([26, 0, 3]);
});

test('it has no fault', async () => {
  expect((await check(colossus, { runs: 0 })).findings).toEqual([]);
});
