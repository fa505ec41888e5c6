// The bot behind `novice`, `average` and `expert`. It plays short random plans in a lookahead, and follows the best
// one.
import { RandomStream, type Snapshot, streamFor } from '../../core/index.js';
import {
  type Coroutine,
  type GameBot,
  type Input,
  type LiveGame,
  type Lookahead,
  runCoroutine,
} from '../../game/internal.js';
import { discoverAbilities, type HeroAbilities, inputOf, stepSpeculatively } from '../abilities.js';
import { scaledTicks } from '../game-queries.js';
import { DistanceMap, objectiveOf, targetsIn } from './navigation.js';

/** What makes one planning bot better than another. Times are in ticks at 60 a second. */
interface PlannerSkill {
  /** The bot sees the fight as it was this many ticks ago. */
  readonly reaction: number;
  readonly replanEvery: number;
  /** How many plans it compares each time. */
  readonly plans: number;
  /** The length of each plan. */
  readonly horizon: number;
  /** The chance that it has a lapse, in which it keeps holding the same buttons for a while instead of planning. */
  readonly lapseChance: number;
}

const HOLD_TICKS = { min: 3, max: 20 };
const LAPSE_TICKS = 30;
/** In a level with pits, the bot tries up to this many plans for as long as every plan so far kills the hero. */
const MAX_PLANS_NEAR_PIT = 40;
/** The chance that a random input holds each control of a group. */
const PRESS_CHANCE = { attacks: 0.5, moves: 0.25, modifiers: 0.08 } as const;

export function plannerBot(skill: PlannerSkill): () => GameBot<LiveGame> {
  return () => {
    let planner: Planner | undefined;
    function* begin(game: LiveGame): Coroutine<Input> {
      planner = new Planner(skill, game, yield* discoverAbilities(game));
      planner.observe();
      return yield* planner.think();
    }
    // After a rewind, or in another fight, the planner's memory is wrong, so a new planner is made.
    return (game) => (planner?.isInStepWith(game) ? planner.next() : runCoroutine(begin(game)));
  };
}

/** Predicts the present from what it saw a reaction time ago, tries a few plans from there, and plays the best. */
class Planner {
  private readonly skill: PlannerSkill;
  private readonly lookahead: Lookahead;
  private readonly predicted: LiveGame;
  private readonly random: RandomStream;
  private readonly distanceMap: DistanceMap;
  private readonly firstTick: number;
  /** Snapshots of the fight, oldest first. The bot plans from the oldest. */
  private readonly observations: { readonly tick: number; readonly snapshot: Snapshot }[] = [];
  /** The inputs that the bot has given since the oldest observation. */
  private pressed: Input[] = [];
  private plan: Input[] = [];
  private tick: number;
  private lapseEndsAt = 0;

  constructor(
    skill: PlannerSkill,
    private readonly game: LiveGame,
    private readonly abilities: HeroAbilities,
  ) {
    const [reaction, replanEvery, horizon] = [skill.reaction, skill.replanEvery, skill.horizon].map((ticks) =>
      scaledTicks(game, ticks),
    );
    this.skill = { ...skill, reaction, replanEvery, horizon };
    this.lookahead = game.lookahead();
    this.predicted = this.lookahead.game;
    this.random = new RandomStream(streamFor(game.seed, 'planner', game.tick));
    this.distanceMap = new DistanceMap(abilities);
    this.firstTick = game.tick;
    this.tick = game.tick;
  }

  isInStepWith(game: LiveGame): boolean {
    return game === this.game && game.tick === this.tick;
  }

  next(): Input | Promise<Input> {
    return this.observe() ? runCoroutine(this.think()) : this.press();
  }

  /** Records the present tick if the bot will need it, and returns whether it is time to plan. */
  observe(): boolean {
    const { reaction, replanEvery } = this.skill;
    const tick = this.tick++;
    const age = tick - this.firstTick;
    if (age === 0 || (age + reaction) % replanEvery === 0)
      this.observations.push({ tick, snapshot: this.game.snapshot() });
    while (this.observations[1]?.tick <= tick - reaction) {
      this.pressed = this.pressed.slice(this.observations[1].tick - this.observations[0].tick);
      this.observations.shift();
    }
    return age % replanEvery === 0 && tick >= this.lapseEndsAt;
  }

  *think(): Coroutine<Input> {
    const { lookahead, game } = this;
    const isCareless = this.random.chance(this.skill.lapseChance);
    const { tick } = game;
    // Even a careless player does not run off a cliff.
    let lapses = isCareless && !this.distanceMap.hasPits;
    if (!lapses) {
      lookahead.enter();
      try {
        lapses = isCareless && !(yield* this.wouldFallDuringLapse());
        if (!lapses) yield* this.replan();
      } finally {
        yield lookahead.leave(this.observations[0].snapshot);
      }
    }
    if (lapses) {
      this.lapseEndsAt = tick + scaledTicks(game, LAPSE_TICKS);
      this.plan = [];
    }
    return this.press();
  }

  private press(): Input {
    const input = this.plan.shift() ?? this.pressed.at(-1) ?? {};
    this.pressed.push(input);
    return input;
  }

  private *wouldFallDuringLapse(): Coroutine<boolean> {
    const held = this.pressed.at(-1) ?? {};
    yield* this.catchUp();
    for (let left = scaledTicks(this.game, LAPSE_TICKS); left > 0; left--) stepSpeculatively(this.predicted, held);
    return fallsOutOfLevel(this.predicted, held);
  }

  /** Brings the predicted game from the oldest observation up to the present. */
  private *catchUp(): Coroutine<void> {
    const { predicted } = this;
    yield predicted.rewind(this.observations[0].snapshot);
    // With the real random streams, the bot would know each enemy's choices in advance.
    predicted.reseed(this.random);
    for (const input of this.pressed) stepSpeculatively(predicted, input);
  }

  private *replan(): Coroutine<void> {
    const { predicted, distanceMap } = this;
    yield* this.catchUp();
    const { destinations, isTravelling } = objectiveOf(predicted);
    distanceMap.aim(predicted, destinations);
    const now = predicted.snapshot();

    let best = -Infinity;
    const rest = this.plan;
    for (let i = 0; i < (distanceMap.hasPits && isFatal(best) ? MAX_PLANS_NEAR_PIT : this.skill.plans); i++) {
      const plan = this.extendAtRandom(i === 0 ? rest : []);
      if (i > 0) yield predicted.rewind(now);
      const score = scorePlan(predicted, plan, distanceMap, isTravelling);
      if (score > best) [best, this.plan] = [score, plan];
    }
  }

  private extendAtRandom(start: readonly Input[]): Input[] {
    const { random, abilities, skill } = this;
    const plan = [...start];
    while (plan.length < skill.horizon) {
      const steering = random.pick(abilities.steering);
      const pickFrom = (group: keyof typeof PRESS_CHANCE): string[] =>
        abilities[group].filter(() => random.chance(PRESS_CHANCE[group]));
      const buttons = (['attacks', 'moves', 'modifiers'] as const).flatMap(pickFrom);
      const input = inputOf([...steering, ...buttons]);
      const ticks = scaledTicks(this.game, random.integer(HOLD_TICKS.min, HOLD_TICKS.max));
      for (let left = ticks; left > 0 && plan.length < skill.horizon; left--) plan.push(input);
    }
    return plan;
  }
}

// Scores are in units of health.
const DAMAGE_TAKEN_WEIGHT = 2;
/** What each point of damage dealt is worth, and what each tile that is left to go costs. */
const WEIGHTS = { fight: { damage: 1, tile: 0.02 }, travel: { damage: 0.1, tile: 0.5 } } as const;
/** The reward for winning or reaching another level, and the penalty for losing. */
const OUTCOME_SCORE = 100;
/** Makes sooner slightly better. Without it, the bot would always put an attack off to the end of its plan. */
const DISCOUNT_PER_TICK = 0.002;
/** In ticks at 60 a second. */
const MAX_FALL_TICKS = 90;
/**
 * A user's game may count health in hearts or in thousands, so its health is scaled as if the hero and the strongest
 * enemy had these amounts.
 */
const REFERENCE_HEALTH = { hero: 5, enemy: 20 } as const;

/**
 * Whether a hero in the air would fall out of the level if he kept holding an input. A plan is too short to show that.
 */
function fallsOutOfLevel(game: LiveGame, input: Input): boolean {
  const bottom = game.level?.height ?? Infinity;
  for (let left = scaledTicks(game, MAX_FALL_TICKS); left > 0 && !game.hero.onFloor && game.hero.y <= bottom; left--)
    stepSpeculatively(game, input);
  return game.hero.y > bottom;
}

/** Whether a plan's score is that of a lost fight. */
function isFatal(score: number): boolean {
  return score < -OUTCOME_SCORE / 2;
}

/**
 * Plays a plan and scores it: the damage dealt, less twice the damage taken, less a cost for the distance that is left.
 */
function scorePlan(game: LiveGame, plan: readonly Input[], distanceMap: DistanceMap, isTravelling: boolean): number {
  const { damage, tile } = isTravelling ? WEIGHTS.travel : WEIGHTS.fight;
  const { enteredLevel, staging, definition } = game;
  const targets = targetsIn(game);
  const strongest = targets.reduce((most, { maxHealth }) => Math.max(most, maxHealth), 0);
  const dealtWeight = staging ? damage : (damage * REFERENCE_HEALTH.enemy) / (strongest || 1);
  const takenWeight = staging
    ? DAMAGE_TAKEN_WEIGHT
    : (DAMAGE_TAKEN_WEIGHT * REFERENCE_HEALTH.hero) / (game.hero.maxHealth || 1);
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
  return (
    score - tile * away - (distanceMap.hasPits && fallsOutOfLevel(game, plan[plan.length - 1]) ? OUTCOME_SCORE : 0)
  );
}
