// A shooting range for the tests of bullets.
import { parseLevel } from 'foekit/level';
import { creature, scene } from 'foekit/world';

export const SIZE = 40;
const FIELD = parseLevel(`${'.'.repeat(SIZE)}\n`.repeat(SIZE));

export const target = (config = {}) =>
  creature({ name: 'target', width: 1, height: 1, health: 1000, hurtboxes: { core: { radius: 0.25 } }, ...config });
export const turret = (patterns, config = {}) =>
  creature({ name: 'turret', width: 1, height: 1, health: 100, facing: 1, patterns, ...config });

/** An open field, seen from above. The turret is at (20, 20) and points to the right, and the hero is 10 tiles below it. */
export function range(foe, config = {}) {
  const spawns = [
    { type: '@', x: 20, y: 30.5 },
    { type: 'T', x: 20, y: 20.5 },
  ];
  const level = { ...FIELD, spawns };
  return scene({ name: 'range', perspective: 'top-down', level, hero: target(), cast: { T: foe }, ...config });
}

/** Starts a range whose turret has just begun a pattern. */
export async function firing(pattern, config = {}) {
  const world = await range(turret({ shot: pattern }), config).start();
  const [hero, foe] = world.actors;
  foe.firePattern('shot');
  return { world, hero, foe };
}

export const round = (value) => Math.round(value * 1000) / 1000 + 0;

/** Some fields of each bullet of a view, rounded. */
export function listOf(bullets, ...fields) {
  return Array.from({ length: bullets.count }, (_, i) => fields.map((field) => round(bullets[field][i])));
}

export const countIn = (world) => world.view().bullets.count;
