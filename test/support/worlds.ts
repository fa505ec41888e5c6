import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { creature, scene } from 'foekit/world';

export function steps(world, ticks, input) {
  const effects = [];
  for (let i = 0; i < ticks; i++) effects.push(...world.step(input));
  return effects;
}

/** Steps until something holds, and returns how many ticks that took. */
export function until(world, holds, input, limit = 5000) {
  for (let ticks = 1; ticks <= limit; ticks++) {
    world.step(input);
    if (holds()) return ticks;
  }
  throw new Error(`${holds} did not hold within ${limit} ticks`);
}

export function traced(world) {
  const entries = [];
  world.trace((entry) => entries.push(entry));
  return entries;
}

export const viewOf = (actor) => actor.world.view().actors.find(({ id }) => id === actor.id);
export const ofKind = (world, kind) => world.actors.filter((actor) => actor.kind === kind);
export const dummy = (config) => creature({ name: 'dummy', width: 1, height: 2, health: 100, ...config });

/** A state machine for a dummy. `options` are those of `brainsFor`, such as `tuning`. */
export const dummyBrain = (config, options) => brainsFor()({ name: 'dummy', ...options }).machine(config);
/** A brain that stays in one state, which is called `only`. */
export const doing = (state, options) => dummyBrain({ initial: 'only', states: { only: state } }, options);

const ROOM = `${'.\n'.repeat(9)}.....@.........D..............\n${'#'.repeat(30)}`;

/** A room whose floor is at y = 10, with the hero at x = 5.5 and a foe at 15.5. */
export function room(foe = dummy(), config = {}) {
  return scene({ name: 'room', level: ROOM, hero, cast: { D: foe }, ...config });
}
