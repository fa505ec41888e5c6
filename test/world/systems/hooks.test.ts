import { expect, test } from 'vitest';
import { doing, dummy, room } from '../../support/worlds.js';

test.each([
  [({ body }) => body.move(Number.NaN), 'dummy › only: update threw: move › vx'],
  [({ body }) => body.openHitbox('fist'), 'no hitbox "fist"'],
  [({ body }) => body.fire('bolt'), 'no kind "bolt"'],
  [({ body }) => body.world.step(), 'step() cannot be called during a step'],
  [
    ({ body }) => {
      body.vx = Number.NaN;
    },
    'dummy: its position or velocity',
  ],
])('a hook that fails is named, and the tick still finishes (%#)', async (update, message) => {
  const world = await room(dummy({ brain: doing({ update }) })).start();
  expect(() => world.step({ right: true })).toThrow(message);
  expect(world.tick).toBe(1);
  expect(world.hero.x).toBe(5.625);
  expect(world.actors[1].x).toBe(15.5);
  expect(world.hash()).toMatch(/^[0-9a-f]{16}$/);
});
