// The number by which a search recognises a state. fields.test.ts checks that each field is part of it.
import { creature, projectile, scene } from 'foekit/world';
import { expect, test } from 'vitest';

const shots = ['dart', 'bolt'].map((name) => projectile({ name, width: 0.2, height: 0.2 }));
const kind = (name) => creature({ name, width: 1, height: 1, health: 5, fires: shots });
const yard = scene({
  name: 'yard',
  hero: kind('knight'),
  cast: { o: kind('ogre') },
  memory: { score: 0 },
  level: '.@..o.\n######',
});

const wear = (world, traits) => world.hero.equip({ name: 'hat', slot: 'head', traits });
const remember = (world, score) => Object.assign(world.memory, { score });

test.each([
  ['texts that join to the same text', (world, muted) => world.staging.isolate(2, muted), ['ab', 'c'], ['a', 'bc']],
  [
    'a status that is over or endless',
    (world, more) => world.hero.afflict({ name: 'wet', ...more }),
    { seconds: 0 },
    {},
  ],
  ['false and 0', wear, { lucky: false }, { lucky: 0 }],
  ['two words', wear, { colour: 'red' }, { colour: 'tan' }],
  ['0 and Infinity', remember, 0, Infinity],
  ['Infinity and -Infinity', remember, Infinity, -Infinity],
  ['numbers with the same low bits', remember, -1, 2 ** 24 - 1],
  ['shots of two kinds', (world, name) => world.hero.fire(name), 'dart', 'bolt'],
  ['shots of two strengths', (world, damage) => world.hero.fire('dart', { damage }), 1, 2],
])('the key tells apart %s', async (_, change, first, second) => {
  const [one, other] = [await yard.start(), await yard.start()];
  change(one, first);
  change(other, second);
  expect(one.stateKey(0)).not.toBe(other.stateKey(0));
});

test('the key is the same after a rewind and after a restore', async () => {
  const world = await yard.start();
  wear(world, {});
  world.hero.unequip('head');
  world.actors[1].thinking = false;
  const key = world.stateKey(0);
  expect((await yard.restore(world.save())).stateKey(0), 'after a restore').toBe(key);
  world.rewind(world.snapshot());
  expect(world.stateKey(0), 'after a rewind').toBe(key);
});
