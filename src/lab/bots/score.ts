import type { Input, LiveGame } from '../../game/internal.js';
import { stepSpeculatively } from '../abilities.js';
import { scaledTicks } from '../ticks.js';
import type { DistanceMap } from './compass.js';
import { targetsIn } from './targets.js';

// All in units of health.
const DAMAGE_TAKEN_WEIGHT = 2;
/** What a point of damage that he deals is worth, and what each tile that is left to go costs. */
const WEIGHTS = { fight: { damage: 1, tile: 0.02 }, travel: { damage: 0.1, tile: 0.5 } } as const;
/** Of winning, and of reaching another level. */
const OUTCOME_SCORE = 100;
/** Without a slight preference for sooner, a blow would always be put off to the end of the plan. */
const DISCOUNT_PER_TICK = 0.002;
/** In ticks at 60 a second. */
const MAX_FALL_TICKS = 90;
/**
 * A game of the user's own may count health in hearts or in thousands. Its health is scaled as if the hero had this much,
 * and so had the strongest enemy.
 */
const REFERENCE_HEALTH = { hero: 5, enemy: 20 } as const;

/** Whether a hero in the air would drop out of the level if he went on holding an input. A plan is too short to show it. */
export function fallsOutOfLevel(game: LiveGame, input: Input): boolean {
  const bottom = game.level?.height ?? Infinity;
  for (let left = scaledTicks(game, MAX_FALL_TICKS); left > 0 && !game.hero.onFloor && game.hero.y <= bottom; left--)
    stepSpeculatively(game, input);
  return game.hero.y > bottom;
}

/** Whether a plan's score is that of a lost fight. */
export function isFatal(score: number): boolean {
  return score < -OUTCOME_SCORE / 2;
}

/** Plays a plan: the damage dealt, less twice that taken, less something for the way that is left to go. */
export function scorePlan(game: LiveGame, plan: readonly Input[], distanceMap: DistanceMap, isTravelling: boolean): number {
  const { damage, tile } = isTravelling ? WEIGHTS.travel : WEIGHTS.fight;
  const { enteredLevel, staging, definition } = game;
  const targets = targetsIn(game);
  const strongest = targets.reduce((most, { maxHealth }) => Math.max(most, maxHealth), 0);
  const dealtWeight = staging ? damage : (damage * REFERENCE_HEALTH.enemy) / (strongest || 1);
  const takenWeight = staging ? DAMAGE_TAKEN_WEIGHT : (DAMAGE_TAKEN_WEIGHT * REFERENCE_HEALTH.hero) / (game.hero.maxHealth || 1);
  const discount = DISCOUNT_PER_TICK * (60 / definition.ticksPerSecond);
  const healthOfTargets = (): number => targets.reduce((sum, target) => sum + game.healthOf(target), 0);
  let [own, theirs] = [game.hero.health, healthOfTargets()];
  let score = 0;
  for (let tick = 0; tick < plan.length; tick++) {
    stepSpeculatively(game, plan[tick]);
    const [health, left] = [game.hero.health, healthOfTargets()];
    const weight = 1 - discount * tick;
    score += weight * (dealtWeight * (theirs - left) - takenWeight * (own - health));
    own = health;
    theirs = left;
    if (game.outcome === 'lost') return score - OUTCOME_SCORE * weight;
    if (game.outcome === 'won' || game.enteredLevel !== enteredLevel) return score + OUTCOME_SCORE * weight;
  }
  const away = distanceMap.distanceFrom(game.hero);
  return score - tile * away - (distanceMap.hasPits && fallsOutOfLevel(game, plan[plan.length - 1]) ? OUTCOME_SCORE : 0);
}
