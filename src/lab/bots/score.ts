// Plays a plan in a lookahead, and says how good it is. Scores are in units of an enemy's health.
import type { Input, LiveGame } from '../../game/internal.js';
import { stepSpeculatively } from '../abilities.js';
import { expectedHealth, scaledTicks } from '../game-queries.js';
import { isInHazard } from '../surfaces.js';
import { type DistanceMap, targetsIn } from './navigation.js';
import type { Guide } from './routes/guide.js';

const LEAST_TAKEN_WEIGHT = 2;
/** What each point of damage dealt is worth, and what each tile that is left to go costs. */
const WEIGHTS = { fight: { damage: 1, tile: 0.02 }, travel: { damage: 0.1, tile: 0.5 } } as const;
/** The reward for winning or reaching another level, and the penalty for losing. */
const OUTCOME_SCORE = 100;
/** Makes sooner slightly better. Without it, the bot would always put an attack off to the end of its plan. */
const DISCOUNT_PER_TICK = 0.002;
/**
 * A bot's timing is not exact, so a plan in which bullets pass close to the hero is a risk. Each tick on which one is within
 * `tiles` of him costs this share of a point of his health.
 */
const GRAZE = { tiles: 0.3, cost: 0.02 } as const;
/** A hero who cannot be hurt for the moment soon can be again, so each tick in a hazard costs this share of a point of health. */
const HAZARD_TICK_COST = 0.02;
/** In ticks at 60 a second. */
const MAX_FALL_TICKS = 90;
/**
 * A user's game may count health in hearts or in thousands, so its health is scaled as if the hero and the strongest
 * enemy had these amounts.
 */
const REFERENCE_HEALTH = { hero: 5, enemy: 20 } as const;

/** How a plan turned out. */
export interface PlanResult {
  readonly score: number;
  /** The damage that the hero dealt. */
  readonly dealt: number;
  /** Whether the hero lost health, or the fight, within the ticks that count in full. */
  readonly isHurt: boolean;
}

/**
 * Whether a hero in the air would fall out of the level if he kept holding an input. A plan is too short to show that.
 */
export function fallsOutOfLevel(game: LiveGame, input: Input): boolean {
  const bottom = game.level?.height ?? Infinity;
  playUntilLanded(game, input);
  return game.hero.y > bottom;
}

/** Holds an input for as long as the hero is in the air and in the level, and returns for how many ticks that was. */
function playUntilLanded(game: LiveGame, input: Input): number {
  const [bottom, most] = [game.level?.height ?? Infinity, scaledTicks(game, MAX_FALL_TICKS)];
  let ticks = 0;
  for (; ticks < most && !game.hero.onFloor && !game.hero.climbing && game.hero.y <= bottom; ticks++)
    stepSpeculatively(game, input);
  return ticks;
}

/** Whether a plan's score is that of a lost fight. */
export function isFatal(score: number): boolean {
  return score < -OUTCOME_SCORE / 2;
}

/** Scores plans that all begin at the moment at which the scorer is made. */
export class PlanScorer {
  /** What each point of the hero's health is worth. */
  readonly takenWeight: number;
  private readonly dealtWeight: number;
  private readonly tileCost: number;

  constructor(
    private readonly game: LiveGame,
    private readonly distanceMap: DistanceMap,
    isTravelling: boolean,
  ) {
    const { damage, tile } = isTravelling ? WEIGHTS.travel : WEIGHTS.fight;
    const strongest = targetsIn(game).reduce((most, { maxHealth }) => Math.max(most, maxHealth), 0) || 1;
    const heroHealth = game.hero.maxHealth || 1;
    this.tileCost = tile;
    this.dealtWeight = game.staging ? damage : (damage * REFERENCE_HEALTH.enemy) / strongest;
    // Trading blows pays only if the enemy would run out of health first.
    this.takenWeight = game.staging
      ? Math.max(LEAST_TAKEN_WEIGHT, (damage * Math.min(strongest, Number.MAX_SAFE_INTEGER)) / heroHealth)
      : (LEAST_TAKEN_WEIGHT * REFERENCE_HEALTH.hero) / heroHealth;
  }

  /**
   * Plays a plan and scores it: the damage dealt, less the damage taken, less a cost for the distance that is left after
   * `length` ticks. Damage that takes longer than that to deal counts for less, in proportion to the time that it takes.
   */
  play(plan: readonly Input[], length: number): PlanResult {
    const { game, distanceMap, dealtWeight, takenWeight } = this;
    const { enteredLevel, definition } = game;
    const bullets = game.staging?.bullets;
    const targets = targetsIn(game);
    const discount = DISCOUNT_PER_TICK * (60 / definition.ticksPerSecond);
    const healthOfTargets = (): number => targets.reduce((sum, target) => sum + game.healthOf(target), 0);
    let [own, theirs] = [expectedHealth(game), healthOfTargets()];
    let [gain, loss, dealt, gainTicks, isHurt] = [0, 0, 0, length, false];
    let away: number | undefined;
    const resultWith = (more: number): PlanResult => ({
      score: (gain * length) / gainTicks - loss + more,
      dealt,
      isHurt,
    });
    for (let tick = 0; tick < plan.length; tick++) {
      stepSpeculatively(game, plan[tick]);
      const [health, left] = [expectedHealth(game), healthOfTargets()];
      const weight = 1 - discount * tick;
      const isLost = game.outcome === 'lost';
      gain += weight * dealtWeight * (theirs - left);
      loss += weight * takenWeight * (own - health) * (tick < length ? 1 : length / plan.length);
      if (tick < length && bullets?.hasGrazed(game.hero.id, GRAZE.tiles)) loss += weight * takenWeight * GRAZE.cost;
      if (isInHazard(game)) loss += weight * takenWeight * HAZARD_TICK_COST;
      dealt += theirs - left;
      if (left < theirs) gainTicks = Math.max(tick + 1, length);
      isHurt ||= tick < length && (health < own || isLost);
      own = health;
      theirs = left;
      if (isLost) return resultWith(-OUTCOME_SCORE * weight);
      if (game.outcome === 'won' || game.enteredLevel !== enteredLevel) return resultWith(OUTCOME_SCORE * weight);
      if (tick === length - 1 && !distanceMap.guide) away = distanceMap.distanceOfHero(game);
    }
    if (distanceMap.guide) return resultWith(-this.costOfLanding(distanceMap.guide, plan, length));
    const travel = this.tileCost * (away ?? distanceMap.distanceOfHero(game));
    const falls = distanceMap.hasPits && fallsOutOfLevel(game, plan[plan.length - 1]);
    return resultWith(-travel - (falls ? OUTCOME_SCORE : 0));
  }

  /**
   * Among ladders, hazards and moving platforms, what is under a hero in the air says little. So he is measured where he
   * lands, and the ticks beyond `length` count as distance that he has yet to go.
   */
  private costOfLanding(guide: Guide, plan: readonly Input[], length: number): number {
    const { game } = this;
    const extraTicks = plan.length + playUntilLanded(game, plan[plan.length - 1]) - length;
    if (game.hero.y > (game.level?.height ?? Infinity)) return OUTCOME_SCORE;
    const lateness = (Math.max(extraTicks, 0) / game.definition.ticksPerSecond) * guide.abilities.runSpeed;
    return this.tileCost * (guide.distanceOf(game) + lateness) + (isInHazard(game) ? this.takenWeight : 0);
  }
}
