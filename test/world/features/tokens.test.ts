import fc from 'fast-check';
import { token, tokenFree } from 'foekit/body';
import { expect, test } from 'vitest';
import { throughJson } from '../../support/brains.js';
import { dummy, room } from '../../support/worlds.js';
import { machine, yard } from './allies.js';

const strikers = (world) =>
  world.actors.filter((actor) => actor.health > 0 && actor.brain?.is('strike')).map(({ id }) => id);

test.each([
  ['dies', (actor) => (actor.health = 0)],
  ['is removed', (actor) => actor.remove()],
])('each team has its own tokens, and one returns when its holder %s', async (_how, end) => {
  const world = await yard('@.D.D.D.D.R').start();
  world.step();
  expect(strikers(world)).toEqual([2, 3, 6]);
  end(world.actor(2));
  world.step();
  world.step();
  expect(strikers(world)).toEqual([3, 4, 6]);
});

test('tokens are saved and rewound', async () => {
  const pack = yard('@.D.D.D');
  const world = await pack.start();
  const before = world.snapshot();
  world.step();
  const restored = await pack.restore(throughJson(world.save()));
  restored.step();
  expect(strikers(restored)).toEqual([2, 3]);
  world.rewind(before);
  expect(world.actor(4).tokensOut('strike')).toBe(0);
});

test('a token needs a name, and a number that may hold it', async () => {
  expect(() => token()).toThrow('token › name: expected text');
  expect(() => tokenFree(2)).toThrow('tokenFree › name: expected text');
  for (const atOnce of [undefined, Number.NaN, -1, '2'])
    expect(() => tokenFree('strike', atOnce)).toThrow('tokenFree › atOnce: expected a number of 0 or more');
  const brain = machine({ initial: 'a', states: { a: { when: { if: tokenFree('x', () => {}), to: 'b' } }, b: {} } });
  const world = await room(dummy({ brain })).start();
  expect(() => world.step()).toThrow('tokenFree › atOnce: expected a number of 0 or more');
});

test('tokens are counted as a plain list would count them, through deaths, removals and rewinds', async () => {
  const pack = room(dummy(), { outcome: () => undefined });
  const types = fc.constantFrom(
    'take',
    'take',
    'take',
    'return',
    'kill',
    'heal',
    'remove',
    'step',
    'snapshot',
    'rewind',
  );
  const actions = fc.array(fc.tuple(types, fc.nat(), fc.constantFrom('a', 'b')), { maxLength: 60, size: 'max' });
  const holds = async (list) => {
    const world = await pack.start();
    for (let i = 0; i < 5; i++) world.spawn('dummy', { x: 20, y: 10 });
    let held = [];
    let moment = { snapshot: world.snapshot(), held };
    for (const [type, pick, name] of list) {
      const actor = world.actors[pick % world.actors.length];
      const others = held.filter(
        (each) => world.actor(each.holder) && !(each.holder === actor.id && each.name === name),
      );
      if (type === 'take') actor.takeToken(name);
      if (type === 'return') actor.returnToken(name);
      if (type === 'kill' || type === 'heal') actor.health = type === 'kill' ? 0 : 5;
      if (type === 'remove' && actor !== world.hero) actor.remove();
      if (type === 'step') world.step();
      if (type === 'snapshot') moment = { snapshot: world.snapshot(), held };
      if (type === 'rewind') world.rewind(moment.snapshot);
      held = { take: [...others, { name, holder: actor.id }], return: others, rewind: moment.held }[type] ?? held;

      const holders = held.filter((each) => each.name === name).map(({ holder }) => world.actor(holder));
      for (const asker of world.actors) {
        const allies = holders.filter((each) => each !== asker && each?.team === asker.team && each.isAlive());
        expect(asker.tokensOut(name)).toBe(allies.length);
      }
    }
    expect(world.save().state.tokens).toEqual(held);
  };
  await fc.assert(fc.asyncProperty(actions, holds), { seed: 1, numRuns: 200 });
});
