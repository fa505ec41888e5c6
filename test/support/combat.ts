// Small worlds for the tests of combat. Their actors have no brains to speak of, and each test drives them by hand.
import { brainsFor } from 'foekit';
import { creature, scene } from 'foekit/world';
import { expect } from 'vitest';

const EVENTS =
  'hit struck defended blocked parried reflected absorbed stanceBroken grabbed threw held partDestroyed go';

/** A creature whose brain only lists the events that it gets, and counts its own time. */
export function listener(name, config = {}) {
  const note = (event) => ({
    do: ({ memory }) => {
      memory.heard = [...memory.heard, event];
    },
  });
  const on = Object.fromEntries(EVENTS.split(' ').map((event) => [event, note(event)]));
  const brain = brainsFor()({ name, memory: { heard: [] } }).machine({ initial: 'wait', on, states: { wait: {} } });
  return creature({ brain, width: 1, height: 2, health: 100, ...config });
}

export const heard = (actor) => actor.brain.memory.heard;

export const OPEN = `${'.\n'.repeat(9)}.....@.........D..............\n${'#'.repeat(30)}`;

/** The hero is at x = 5.5 and faces right. The foe is at x = 15.5 and faces left. The floor is at y = 10. */
export async function arena(heroConfig, foeConfig, sceneConfig = {}) {
  const cast = { D: listener('foe', foeConfig) };
  const world = await scene({
    name: 'arena',
    level: OPEN,
    hero: listener('hero', heroConfig),
    cast,
    ...sceneConfig,
  }).start();
  return { world, hero: world.hero, foe: world.actors.find(({ kind }) => kind === 'foe') };
}

/** Checks that a world goes on in the same way after a rewind, and after a save. It leaves the world as it found it. */
export async function expectExactlyStored(world, ticks = 90) {
  const play = (each) => Array.from({ length: ticks }, () => [each.step(), each.view(), each.hash()]);
  const snapshot = world.snapshot();
  const restored = await world.scene.restore(JSON.stringify(world.save()));
  expect(restored.hash()).toBe(world.hash());
  const future = play(world);
  // The effects of whatever the test did by hand come with the first step, and are not stored.
  const withoutFirstEffects = (steps) => [steps[0].slice(1), ...steps.slice(1)];
  expect(withoutFirstEffects(play(restored))).toEqual(withoutFirstEffects(future));
  world.rewind(snapshot);
  expect(withoutFirstEffects(play(world))).toEqual(withoutFirstEffects(future));
  world.rewind(snapshot);
}
