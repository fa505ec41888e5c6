import { expect, test } from 'vitest';
import { doing, dummy, room } from '../../support/worlds.js';

test('a creature is told when an item breaks', async () => {
  const broken = [];
  const world = await room(
    dummy({ brain: doing({ on: { broke: { do: (_, item) => broken.push(item.name) } } }) }),
  ).start();
  world.actors[1].equip({ name: 'shield', slot: 'arm', durability: 2 });
  for (const _ of [1, 2, 3]) world.actors[1].wearOut('arm', 1);
  expect(broken).toEqual(['shield']);
  expect(world.actors[1].gear).toEqual({});
});
