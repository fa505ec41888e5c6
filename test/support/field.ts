import { parseLevel } from 'foekit/level';
import { archer as archerScene } from 'foekit/scenes';
import { traced, until } from './worlds.js';

/** An open field of 60 by 41. The archer is at (30.5, 20.5), and the hero out of range in a corner. */
export function fieldLevel(paint = () => undefined) {
  const letter = (x, y) => (x === 30 && y === 20 ? 'A' : x === 1 && y === 1 ? '@' : (paint(x, y) ?? '.'));
  return parseLevel(
    Array.from({ length: 41 }, (_, y) => Array.from({ length: 60 }, (_, x) => letter(x, y)).join('')).join('\n'),
  );
}

const OPEN = fieldLevel();

/** A night in that field, with a plain archer that does not stroll and a hero who is not knocked about. */
export async function field({ paint, set, seed = 1, scene = archerScene, kind = 'archer' } = {}) {
  const sky = scene === archerScene ? { timeOfDay: 'night' } : {};
  const plain = { ...sky, localDifficulty: 0, 'hero.health': 1e6, 'hero.knockback': 0, [`${kind}.stroll.every`]: 1e6 };
  const world = await scene.start({ level: paint ? fieldLevel(paint) : OPEN, seed, set: { ...plain, ...set } });
  const [hero, archer] = world.actors;
  const entries = traced(world);
  return {
    world,
    hero,
    archer,
    entries,
    reach: (name, limit) => until(world, () => archer.brain.is(name), {}, limit),
    leave: (name, limit) => until(world, () => !archer.brain.is(name), {}, limit),
    heroAt: (dx, dy = 0) => hero.teleport(archer.x + dx, archer.y + dy),
    ticksOf: (event, name) =>
      entries.filter((entry) => entry.event === event && entry.name === name).map(({ tick }) => tick),
    /** Another creature, which by default stands still. */
    add(other, dx, dy = 0, thinking = false) {
      return Object.assign(world.spawn(other, { x: archer.x + dx, y: archer.y + dy }), { thinking });
    },
    wall(column, from, to, tile = 'solid') {
      for (let row = from; row <= to; row++) world.setTile(column, row, tile);
    },
  };
}

export const ROOTED = {
  'archer.walkSpeed': 0,
  'archer.hurrySpeed': 0,
  'archer.bow.circleSpeed': 0,
  'archer.knockback': 0,
};

/** Whether a count is within four standard errors of a chance. */
export function isAbout(count, trials, chance) {
  return Math.abs(count - trials * chance) <= 4 * Math.sqrt(trials * chance * (1 - chance));
}
