// `npm run test:soak` does the same for an hour of each scene, and watches memory too.
import { propsOf } from 'foekit/physics';
import { crates, scenes } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { sized } from '../support/size.js';
import { assertInvariants } from './invariants.mjs';
import { soak } from './soak.mjs';

test.each(scenes.map((scene) => [scene.name, scene]))(
  '%s stays sound, and the same if restored',
  async (name, scene) => {
    const set = { horde: { count: 40 }, dungeon: { rooms: 4 } }[name];
    const { hits, save, rewind, transplant } = await soak(scene, { seed: 1, ticks: sized(900, 7200), gap: 30, set });
    expect(Math.min(hits, save, rewind, transplant)).toBeGreaterThan(0);
  },
);

test('a ball that a dragged crate squeezes into the floor is out again within the tick', async () => {
  const world = await crates.start();
  world.step({ fire: true });
  for (let pointer = { x: 9.5, y: 14 }; world.tick < 12; ) {
    world.step({ fire: true, pointer });
    assertInvariants(world);
    pointer = { x: pointer.x + (0.5 - pointer.x) / 5, y: pointer.y + (16.5 - pointer.y) / 5 };
  }
  expect(propsOf(world).all.map(({ kind }) => kind)).toContain('ball');
});
