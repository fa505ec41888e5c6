import { slot, tunable } from 'foekit';
import { field, topDownHero } from 'foekit/bestiary';
import { findTiles, type Level, type Point, tileAt } from 'foekit/level';
import { physics, prop } from 'foekit/physics';
import { type Scene, scene, type World } from 'foekit/world';
import { furnish, STAIRS } from './furnish.js';
import { type PlanTuning, planOf, planTuning, planTuningIn } from './plan.js';

const crate = prop({ name: 'crate', width: 1.2, height: 1.2, pickable: true, damage: 8 });
const block = prop({ name: 'block', width: 1.2, height: 1.2, mode: 'static', breaks: {} });

/** A little more than the playground shows. */
const AWAKE_WITHIN = { across: 18, down: 12 };
const SEEDS = 0x7fff_ffff;

/** Time stands still far from the hero, or the wolves and the sun would clear the floor before he got there. */
function wakeThoseNear({ actors, hero }: World): void {
  for (const actor of actors) {
    const isNear = Math.abs(actor.x - hero.x) < AWAKE_WITHIN.across && Math.abs(actor.y - hero.y) < AWAKE_WITHIN.down;
    actor.timeScale = isNear || actor.health === 0 ? 1 : 0;
  }
}

function stairsIn(level: Level): Point | undefined {
  return level.terrains?.some(({ name }) => name === 'stairs') ? findTiles(level, 'stairs')[0] : undefined;
}

function isStairs(level: Level, { x, y }: Point): boolean {
  return tileAt(level, x, y) === 'stairs';
}

/** Generated floors with the whole top-down cast in them. The last floor's stairs win. */
export const dungeon: Scene = scene({
  name: 'dungeon',
  about: 'Three generated floors, each harder than the last.',
  perspective: 'top-down',
  hero: topDownHero,
  cast: field.cast,
  terrain: { ...field.terrain, [STAIRS]: 'stairs' },
  physics: physics({ cast: { c: crate, X: block } }),
  tuning: { ...planTuning, ...field.tuning, floors: tunable(3, { min: 1, max: 99, integer: true }) },
  // Every floor has the shape that was asked for at the start, when a wrong one could still be refused.
  memory: { floor: 1, escaped: false, plan: slot<PlanTuning | null>(null) },
  level: ({ seed, tuning, random }) => furnish(planOf(seed, tuning), 1, random),
  start: ({ world, tuning, memory }) => {
    world.sky = { hour: 12, dayLength: 0, raining: false };
    memory.plan = planTuningIn(tuning);
  },
  step: ({ world, tuning, memory, random }) => {
    const { hero } = world;
    wakeThoseNear(world);
    if (world.outcome || !isStairs(world.level, hero)) return;
    memory.escaped = memory.floor >= tuning.floors;
    if (memory.escaped) return;
    memory.floor++;
    hero.health = hero.maxHealth;
    hero.sound('stairs');
    world.changeLevel(furnish(planOf(random.integer(0, SEEDS), memory.plan ?? tuning), memory.floor, random));
  },
  outcome: ({ world, memory }) => {
    if (memory.escaped) return 'won';
    return world.hero.health === 0 ? 'lost' : undefined;
  },
  waypoint: ({ world }) => stairsIn(world.level),
  caption: ({ tuning, memory }) => `Floor ${memory.floor} of ${tuning.floors}`,
});
