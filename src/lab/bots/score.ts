import { isFoekitError } from '../../core/index.js';
import type { Input } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import type { Compass } from './compass.js';
import { targetsIn } from './targets.js';

// All in units of health.
const CARE = 2;
/** What a point of damage that he deals is worth, and what each tile that is left to go costs. */
const WORTH = { fight: { damage: 1, tile: 0.02 }, errand: { damage: 0.1, tile: 0.5 } } as const;
/** Of winning, and of reaching another level. */
const SUCCESS = 100;
/** Without a slight preference for sooner, a blow would always be put off to the end of the plan. */
const HASTE = 0.002;
/** In ticks. */
const LONGEST_FALL = 90;

/** A step of a future that may never come. A hook that throws there is no fault of the real fight, and the tick is whole. */
export function imagine(world: Simulation, input: Input): void {
  try {
    world.step(input);
  } catch (error) {
    if (!isFoekitError(error) || error.kind !== 'hook') throw error;
  }
}

/** Whether a hero in the air would drop out of the level if he went on holding an input. A plan is too short to show it. */
export function fallsOut(world: Simulation, input: Input): boolean {
  const { hero, level } = world;
  for (let tick = 0; tick < LONGEST_FALL && !hero.onFloor && hero.y <= level.height; tick++) imagine(world, input);
  return hero.y > level.height;
}

/** Whether a plan's score is that of a lost fight. */
export function isFatal(score: number): boolean {
  return score < -SUCCESS / 2;
}

/** Plays a plan: the damage dealt, less twice that taken, less something for the way that is left to go. */
export function scoreOf(world: Simulation, plan: readonly Input[], compass: Compass, isErrand: boolean): number {
  const { damage, tile } = isErrand ? WORTH.errand : WORTH.fight;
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
    score += worth * (damage * (theirs - left) - CARE * (own - hero.life));
    own = hero.life;
    theirs = left;
    if (world.outcome === 'lost') return score - SUCCESS * worth;
    if (world.outcome === 'won' || world.surroundings.entered !== entered) return score + SUCCESS * worth;
  }
  const away = compass.distanceFrom(hero);
  return score - tile * away - (compass.hasPits && fallsOut(world, plan[plan.length - 1]) ? SUCCESS : 0);
}
