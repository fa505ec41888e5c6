// Bodies whose footprints are not square get past each other.
import { steer } from 'foekit/body';
import { travel } from 'foekit/nav';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { doing, dummy, until } from '../support/worlds.js';

const GOAL = { x: 25.5, y: 10.5 };
const LEVEL = `@${'.'.repeat(29)}\n${'.\n'.repeat(9)}.....W.........R\n${'.\n'.repeat(9)}.`;
const WAYS = {
  travels: ({ body, memory, dt }) => {
    memory.trip = travel(body, memory.trip, GOAL, { speed: 5 }, dt);
  },
  steers: ({ body, dt }) => steer(body, { speed: 5, acceleration: 40 }, dt).seek(GOAL).go(),
};

describe.each(Object.keys(WAYS))('a body that %s', (way) => {
  test.each([
    [1, 1, 1, 3],
    [0.6, 1.8, 1, 1],
    [0.6, 1.8, 3, 1],
    [1.8, 0.6, 1, 6],
  ])('and is %d by %d gets past one that is %d by %d', async (width, depth, rockWidth, rockDepth) => {
    const cast = {
      W: dummy({ width, depth, brain: doing({ update: WAYS[way] }, { memory: { trip: null } }) }),
      R: creature({ name: 'rock', width: rockWidth, depth: rockDepth, height: 1, health: 1 }),
    };
    const hero = creature({ name: 'hero', width: 0.5, height: 1, health: 1 });
    const layers = { foe: { foe: true } };
    const world = await scene({ name: 'yard', perspective: 'top-down', level: LEVEL, hero, cast, layers }).start();
    const walker = world.actors[1];
    // The straight way would take 228 ticks.
    expect(until(world, () => Math.hypot(walker.x - GOAL.x, walker.y - GOAL.y) < 1)).toBeLessThan(340);
  });
});
