import type { Input, LiveGame } from '../../game/internal.js';
import { imagine } from '../abilities.js';
import { scaledTicks } from '../ticks.js';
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
/** In ticks at 60 a second. */
const LONGEST_FALL = 90;
/**
 * A game of the user's own may count health in hearts or in thousands. Its health is scaled as if the hero had this much,
 * and so had the strongest enemy.
 */
const USUAL_HEALTH = { hero: 5, enemy: 20 } as const;

/** Whether a hero in the air would drop out of the level if he went on holding an input. A plan is too short to show it. */
export function fallsOut(game: LiveGame, input: Input): boolean {
  const bottom = game.level?.height ?? Infinity;
  for (let left = scaledTicks(game, LONGEST_FALL); left > 0 && !game.hero.onFloor && game.hero.y <= bottom; left--)
    imagine(game, input);
  return game.hero.y > bottom;
}

/** Whether a plan's score is that of a lost fight. */
export function isFatal(score: number): boolean {
  return score < -SUCCESS / 2;
}

/** Plays a plan: the damage dealt, less twice that taken, less something for the way that is left to go. */
export function scoreOf(game: LiveGame, plan: readonly Input[], compass: Compass, isErrand: boolean): number {
  const { damage, tile } = isErrand ? WORTH.errand : WORTH.fight;
  const { enteredLevel, staging, definition } = game;
  const targets = targetsIn(game);
  const strongest = targets.reduce((most, { maxHealth }) => Math.max(most, maxHealth), 0);
  const gain = staging ? damage : (damage * USUAL_HEALTH.enemy) / (strongest || 1);
  const care = staging ? CARE : (CARE * USUAL_HEALTH.hero) / (game.hero.maxHealth || 1);
  const haste = HASTE * (60 / definition.ticksPerSecond);
  const healthOfTargets = (): number => targets.reduce((sum, target) => sum + game.healthOf(target), 0);
  let [own, theirs] = [game.hero.health, healthOfTargets()];
  let score = 0;
  for (let tick = 0; tick < plan.length; tick++) {
    imagine(game, plan[tick]);
    const [health, left] = [game.hero.health, healthOfTargets()];
    const worth = 1 - haste * tick;
    score += worth * (gain * (theirs - left) - care * (own - health));
    own = health;
    theirs = left;
    if (game.outcome === 'lost') return score - SUCCESS * worth;
    if (game.outcome === 'won' || game.enteredLevel !== enteredLevel) return score + SUCCESS * worth;
  }
  const away = compass.distanceFrom(game.hero);
  return score - tile * away - (compass.hasPits && fallsOut(game, plan[plan.length - 1]) ? SUCCESS : 0);
}
