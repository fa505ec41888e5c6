// Whatever a projectile's `die` rule sets off must be over by the end of its tick, because no save or snapshot holds
// pending work.
import { brainsFor } from 'foekit';
import { parseLevel } from 'foekit/level';
import { projectile } from 'foekit/world';
import { expect, test } from 'vitest';
import { dummy, ofKind, room, steps } from '../../support/worlds.js';

const shot = (name, config) => projectile({ name, width: 0.2, height: 0.2, ...config });

test('a chain of mines goes off in one tick, each once, and alike after a rewind', async () => {
  const blasts = [];
  const die = ({ body }) => {
    blasts.push(body.id);
    body.world.actor(body.id + 1)?.hurt({ attack: 'blast', damage: 1 });
  };
  const world = await room(dummy({ fires: [shot('mine', { health: 1, die })] })).start();
  for (let i = 0; i < 6; i++) world.spawn('mine', { x: 20 + i, y: 5, set: { lifetime: i === 0 ? 0.01 : 9 } });
  const before = world.snapshot();
  for (let round = 0; round < 2; round++) {
    world.rewind(before);
    world.step();
    expect(blasts.splice(0)).toEqual([3, 4, 5, 6, 7, 8]);
    expect(ofKind(world, 'mine')).toEqual([]);
  }
});

test('a projectile whose lifetime is 0 still runs its die rule', async () => {
  let bursts = 0;
  const world = await room(dummy({ fires: [shot('flash', { lifetime: 0, die: () => bursts++ })] })).start();
  world.actors[1].fire('flash');
  steps(world, 1);
  expect(bursts).toBe(1);
  expect(ofKind(world, 'flash')).toEqual([]);
});

test('a projectile that ends as the level changes fires nothing into the next', async () => {
  const bomb = shot('bomb', { lifetime: 0.01, fires: [shot('shard')], die: ({ body }) => body.fire('shard') });
  const step = ({ world }) => world.changeLevel(parseLevel('.\n.\n.@......\n########'));
  const world = await room(dummy({ fires: [bomb] }), { step }).start();
  world.actors[1].fire('bomb');
  world.step();
  expect(ofKind(world, 'shard')).toEqual([]);
});

test('deferred work that adds more without end is an error, and none of it is left pending', async () => {
  const enter = ({ body }) => body.world.tick === 1 && body.become('dummy');
  const brain = brainsFor()({ name: 'dummy' }).machine({ initial: 'a', states: { a: { enter, update: enter } } });
  const world = await room(dummy({ brain })).start();
  expect(() => world.step()).toThrow('without end');
  const restored = await world.scene.restore(world.save());
  for (const each of [world, restored]) each.step();
  expect(restored.hash()).toBe(world.hash());
});
