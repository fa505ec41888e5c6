import { parseLevel } from 'foekit/level';
import { propsOf } from 'foekit/physics';
import { crates } from 'foekit/scenes';
import { steps } from './worlds.ts';

export const FLOOR = 12;
export const RIGHT_WALL = 39;

/** A closed room whose floor is at y = 12 and whose right wall is at x = 39, with the hero at x = 5.5. */
export function hall(bottom = '....@', floor = '#'.repeat(40)) {
  const row = (inside) => `#${inside.padEnd(38, '.')}#`;
  return parseLevel(['#'.repeat(40), ...Array(10).fill(row('')), row(bottom), floor].join('\n'));
}

export async function yard({ level = hall(), scene = crates, ...options } = {}) {
  const world = await scene.start({ level, ...options });
  const props = propsOf(world);
  const add = (x, y = FLOOR - 1, set = {}, kind = 'crate') => props.add(kind, { x, y, set });
  return { world, props, hero: world.hero, add };
}

export const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

/** Presses at a point, and moves the pointer by so much on each tick. Returns where it ends, still pressed. */
export function drag(world, from, ticks, dx, dy = 0) {
  let pointer = { x: from.x, y: from.y };
  steps(world, 1, { pointer });
  for (let i = 0; i < ticks; i++) {
    pointer = { x: pointer.x + dx, y: pointer.y + dy };
    world.step({ pointer });
  }
  return pointer;
}

/** How deep a box prop is in the walls of the hall. */
export function depthInWalls({ x, y, angle }, side = 2) {
  const reach = (side / 2) * (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle)));
  return Math.max(1 - (x - reach), x + reach - RIGHT_WALL, 1 - (y - reach), y + reach - FLOOR);
}
