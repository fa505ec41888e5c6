import { isFoekitError } from '../../core/index.js';
import type { Input } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import type { Compass } from './compass.js';
import { targetsIn } from './targets.js';

// All in units of health.
const CARE = 2;
const EACH_TILE = 0.02;
/** Of winning, and of reaching another level. */
const SUCCESS = 100;
/** Without a slight preference for sooner, a blow would always be put off to the end of the plan. */
const HASTE = 0.002;

/** A step of a future that may never come. A hook that throws there is no fault of the real fight, and the tick is whole. */
export function imagine(world: Simulation, input: Input): void {
  try {
    world.step(input);
  } catch (error) {
    if (!isFoekitError(error) || error.kind !== 'hook') throw error;
  }
}

/** Plays a plan: the damage dealt, less twice that taken, less a little for the way that is left to go. */
export function scoreOf(world: Simulation, plan: readonly Input[], compass: Compass): number {
  const { hero } = world;
  const { entered } = world.surroundings;
  const targets = targetsIn(world);
  const healthOfTargets = (): number => targets.reduce((sum, { life }) => sum + life, 0);
  let [own, theirs] = [hero.life, healthOfTargets()];
  let score = 0;
  for (let tick = 0; tick < plan.length; tick++) {
    imagine(world, plan[tick]);
    const left = healthOfTargets();
    const worth = 1 - HASTE * tick;
    score += worth * (theirs - left - CARE * (own - hero.life));
    own = hero.life;
    theirs = left;
    if (world.outcome === 'lost') return score - SUCCESS * worth;
    if (world.outcome === 'won' || world.surroundings.entered !== entered) return score + SUCCESS * worth;
  }
  return score - EACH_TILE * compass.distanceFrom(hero);
}
