import { creature, projectile } from 'foekit/world';
import { expect, test } from 'vitest';
import { arena, expectExactlyStored, heard, listener } from '../../support/combat.js';
import { steps, traced, viewOf } from '../../support/worlds.js';

const finger = listener('finger', { width: 0.5, height: 0.5, health: 1 });
const hand = listener('hand', {
  height: 1,
  health: 10,
  hitboxes: { slap: { radius: 20 } },
  fires: [projectile({ name: 'nail', width: 0.2, height: 0.2 })],
  parts: { finger: { kind: finger, y: -1 } },
});
const parts = {
  front: { kind: hand, x: 2, y: -2, sharesDamage: 0.5 },
  east: { kind: hand, x: 4, y: -2, keepsDirection: true },
};
const placeOf = ({ x, y }) => [x, y];

test('parts are carried by their owner, and mirrored when it turns', async () => {
  const { world, foe } = await arena({}, { parts });
  const [front, east] = [foe.part('front'), foe.part('east')];
  expect([front, east, front.part('finger')].map(placeOf)).toEqual([
    [13.5, 7.5],
    [19.5, 7.5],
    [13.5, 6.25],
  ]);
  foe.move(60);
  world.step();
  expect([front, east, front.part('finger')].map(placeOf)).toEqual([
    [18.5, 7.5],
    [20.5, 7.5],
    [18.5, 6.25],
  ]);
  expect([front.owner, front.team, viewOf(front).owner, foe.owner]).toEqual([foe, 'foe', foe.id, undefined]);
  await expectExactlyStored(world);
});

test('an owner is not blocked by its parts, and a part may be carried into a wall', async () => {
  const { world, foe } = await arena(
    {},
    { parts: { ram: { kind: finger, x: 1 } } },
    { layers: { foe: { foe: true } } },
  );
  foe.move(20);
  steps(world, 60);
  expect([foe.x, foe.part('ram').x]).toEqual([29.5, 30.5]);
});

test('a detached part moves by itself until it is attached again', async () => {
  const { world, foe } = await arena({}, { parts });
  const front = foe.part('front');
  front.attached = false;
  steps(world, 5);
  await expectExactlyStored(world);
  steps(world, 60);
  expect([front.y, front.anchor]).toEqual([10, { x: 13.5, y: 7.5 }]);
  front.attached = true;
  world.step();
  expect(front.y).toBe(7.5);
  expect(() => {
    foe.attached = false;
  }).toThrow('only a part');
});

test('a command reaches one living part', async () => {
  const { foe } = await arena({}, { parts });
  foe.command('front', 'go');
  foe.part('east').health = 0;
  foe.command('east', 'go');
  expect([heard(foe.part('front')), heard(foe.part('east'))]).toEqual([['go'], []]);
  expect(() => foe.command('fromt', 'go')).toThrow('front');
});

test("a part's hits are its owner's", async () => {
  const sources = [];
  const defences = { spy: { always: true, if: (_, { source }) => sources.push(source) < 0 } };
  const { world, foe } = await arena({ defences }, { parts });
  foe.part('front').strike('slap');
  foe.part('front').fire('nail', { y: 9, vx: -600 });
  steps(world, 2);
  expect([sources, heard(foe)]).toEqual([[foe.id, foe.id], ['struck']]);
});

test('a part has its own health, shares only the damage that it can take, and stays when it is destroyed', async () => {
  const { world, hero, foe } = await arena({}, { parts, poise: { max: 50 } });
  const entries = traced(world);
  foe.part('front').hurt({ attack: 'axe', damage: 4, by: hero });
  expect([foe.part('front').health, foe.health, foe.poise, heard(hero)]).toEqual([6, 98, 46, ['struck']]);
  expect(entries.at(-1)).toMatchObject({ actor: foe.id, damage: 2, throughPart: 'front' });
  foe.part('front').hurt({ attack: 'axe', damage: 1000 });
  steps(world, 600);
  expect([foe.health, foe.part('front').health, foe.part('front').part('finger').health]).toEqual([95, 0, 0]);
  expect(heard(foe).filter((event) => event === 'partDestroyed')).toHaveLength(1);
});

test('parts die with their owner, and go when it goes', async () => {
  const { world, foe } = await arena({}, { parts });
  foe.health = 0;
  world.step();
  expect([world.outcome, world.actors.length]).toEqual(['won', 6]);
  steps(world, 300);
  expect(world.actors).toHaveLength(1);
});

test('an owner that becomes another kind keeps the parts that both kinds have', async () => {
  const next = listener('next', { parts: { front: parts.front, tail: { kind: finger, x: -1 } } });
  const { world, foe } = await arena({}, { parts, becomes: [next] });
  const front = foe.part('front');
  foe.become('next');
  world.step();
  expect(foe.part('front')).toBe(front);
  expect(world.actors.map(({ kind }) => kind)).toEqual(['hero', 'next', 'hand', 'finger', 'finger']);
});

test('a part that would own its owner is refused', async () => {
  const { foe } = await arena({}, { parts });
  expect(() => foe.part('front').become('foe')).toThrow('a part cannot own its owner');
  expect(() => hand.variant({ parts: { more: { kind: hand } } })).toThrow(
    'hand › parts.more: a part cannot own its owner',
  );
  expect(() => finger.variant({ parts: { hand: { kind: hand } } })).toThrow('a part cannot own its owner');
  expect(() => listener('x', { parts: { it: { kind: undefined } } })).toThrow('x › parts.it.kind');
});

test('parts that multiply are refused', () => {
  const branch = (kind, i) =>
    creature({ name: `n${i}`, width: 1, height: 1, health: 1, parts: { a: { kind }, b: { kind } } });
  expect(() => Array.from({ length: 40 }).reduce((kind, _, i) => branch(kind, i), finger)).toThrow('at most 256 parts');
});

test('a save that has a part which the kind has lost still opens', async () => {
  const old = await arena({}, { parts });
  const { world: patched } = await arena({}, { parts: { front: parts.front } });
  const world = await patched.scene.restore(old.world.save());
  world.step();
  expect(world.actors.map(({ kind }) => kind)).toEqual(['hero', 'foe', 'hand', 'finger']);
});
