// Chooses a bot's next plan. It compares the rest of the last plan, the answers to any coming attack, and new plans.
import type { RandomStream, Snapshot } from '../../core/index.js';
import type { Coroutine, Input, LiveGame } from '../../game/internal.js';
import { inputOf, stepSpeculatively } from '../abilities.js';
import { scaledTicks } from '../game-queries.js';
import { NO_INPUT } from '../moves.js';
import { type Answer, AnswerMemory } from './answers.js';
import { DistanceMap, objectiveOf } from './navigation.js';
import { missChance } from './noise.js';
import { type Plan, PlanMaker } from './plans.js';
import type { Guide } from './routes/guide.js';
import { isFatal, type PlanResult, PlanScorer } from './score.js';
import type { Skill } from './skills.js';
import type { HeroTechniques } from './techniques.js';
import { findThreat, type Threat } from './threats.js';

/** A plan that has been scored. */
export interface Choice extends Plan, PlanResult {
  /** Whether the plan is the rest of the last plan, with more ticks added. */
  readonly isContinued?: boolean;
  /** Whether the plan follows a route, which presses nothing without a reason. */
  readonly isRoute?: boolean;
  /** If the plan plays an answer: the ticks at which the answer begins, the hit would land, and the danger ends. */
  readonly timing?: { readonly start: number; readonly impact: number; readonly end: number };
}

/** In a level with pits, the bot tries up to this many plans for as long as every plan so far kills the hero. */
const MAX_PLANS_NEAR_PIT = 40;
/** The share of new plans that use a technique, and that try an unknown technique when the bot is getting nowhere. */
const TECHNIQUE_CHANCE = 0.3;
const EXPERIMENT_CHANCE = 0.25;
/** The searches for answers start with as many ticks as this many choices play, and gain a share of each choice's. */
const SEARCH_ALLOWANCE = { choices: 12, least: 2000, share: 0.08 } as const;
/** A plan that escapes by luck is taken to fail as often as an answer with this share of the window would. */
const LUCKY_WINDOW_SHARE = 0.25;
/** Even a lucky escape is better than a certain hit, so its risk is at most this share of the hit's cost. */
const MAX_LUCKY_RISK = 0.4;
/** Before a hard attack, this share of the plans, the best ones, is played this late, which the bot expects with this chance. */
const LATE = { share: 0.2, deviations: 1.5, chance: 0.15 } as const;
/** What each press costs, far from an enemy and near one. A bot that jumps for no reason is often caught unready. */
const PRESS_COST = { far: 0.004, near: 0.04 } as const;
/** In tiles. */
const NEAR = 4;
/** A plan that is going to deal damage is given up only for one that scores this share more. */
const CONTINUING_BONUS = 0.04;
// These are in ticks at 60 a second.
/** A bot that has found no way to deal damage for this long is stalled, and tries things that it has no reason to. */
const STALL_TICKS = { usual: 240, unreported: 120 } as const;
/** No search is made for a hit that is nearer than this. */
const LEAST_SEARCH_NOTICE = 8;
/** Plans go on for this long after a coming hit, so that they show any opening that an answer leaves. */
const AFTER_IMPACT_TICKS = 24;
/** How far a bot looks for an attack of which there is no sign. */
const UNANNOUNCED_TICKS = 45;
/** A plan that follows a route goes on for up to this much longer than others, until the hero has landed. */
const MAX_LANDING_TICKS = 120;

export class PlanChooser {
  readonly distanceMap: DistanceMap;
  private readonly maker: PlanMaker;
  private readonly memory: AnswerMemory;
  private lastGainAt: number;
  private lastSearchAt: number;
  /** The tick at which the attack that the bot is answering will be over. Until then, plans must last as long. */
  private dangerEndsAt = 0;

  // These describe the choice that is being made.
  private now!: Snapshot;
  private held: Input = NO_INPUT;
  private scorer!: PlanScorer;
  /** The plans that have been scored, best first. `merit` is the score, with what the bot adds for risk and effort. */
  private ranked: { choice: Choice; merit: number; isChecked?: true }[] = [];
  private length = 0;
  private ticksLeft = 0;
  private pressCost = 0;
  /** What the bot expects to lose by escaping the coming attack without an answer. */
  private luckyRisk = 0;

  /** `game` is the bot's lookahead. */
  constructor(
    private readonly game: LiveGame,
    hero: HeroTechniques,
    private readonly skill: Skill,
    private readonly random: RandomStream,
    firstTick: number,
  ) {
    const { choices, least } = SEARCH_ALLOWANCE;
    const allowance = Math.max(choices * skill.plans * skill.horizon, scaledTicks(game, least));
    this.distanceMap = new DistanceMap(hero);
    this.maker = new PlanMaker(game, hero, random);
    this.memory = new AnswerMemory(game, this.maker, random, allowance);
    this.lastGainAt = firstTick;
    this.lastSearchAt = firstTick;
  }

  /**
   * Chooses a plan from the lookahead's present state. `rest` is what is left of the last plan, `held` is the last
   * input, and `signs` are the signs of danger that the bot has seen. The bot `isAlert` if they announce an attack that is hard to escape.
   */
  *choose(rest: readonly Input[], held: Input, signs: readonly string[]): Coroutine<Choice & { isAlert: boolean }> {
    const { game, maker, memory } = this;
    const { tick } = game;
    const isTravelling = this.begin(held);
    const stall = scaledTicks(game, maker.hero.areAttacksGuessed ? STALL_TICKS.unreported : STALL_TICKS.usual);
    const isStalled = !isTravelling && tick - this.lastGainAt > stall;

    // An attack that ordinary plans can escape needs no answer, unless an answer might leave the missing opening.
    const isWary = memory.needsAnswer(signs) || (isStalled && signs.length > 0);
    const threat = isWary
      ? findThreat(game, this.now, signs.length > 0 ? 0 : scaledTicks(game, UNANNOUNCED_TICKS))
      : undefined;
    const isNew = threat && memory.answersTo(threat).length === 0;
    if (threat && (isNew || (isStalled && tick - this.lastSearchAt > scaledTicks(game, STALL_TICKS.usual)))) {
      this.lastSearchAt = tick;
      yield* memory.learn(threat, signs);
    }
    if (threat) memory.associate(signs, threat);
    yield* this.comparePlans(rest, threat && (isStalled || !memory.isEasy(threat)) ? threat : undefined, isStalled);
    if (this.chosen.isHurt) {
      if (!isNew) yield* this.rescue(threat, signs);
    } else if (this.chosen.dealt === 0) yield* this.considerDoingLess();

    const isAlert = memory.knowsHardAttack(signs);
    if (isAlert) yield* this.checkMargins(held);
    yield* this.checkUnproven();
    const { dealt, timing } = this.chosen;
    if (dealt > 0) this.lastGainAt = tick;
    if (timing && timing.end <= this.length) this.dangerEndsAt = tick + timing.end;
    return { ...this.chosen, isAlert };
  }

  /** Prepares a new choice, and returns whether the hero is on his way to a place. */
  private begin(held: Input): boolean {
    const { game, skill, distanceMap } = this;
    const { destinations, isTravelling } = objectiveOf(game);
    distanceMap.aim(game, destinations);
    this.held = held;
    this.maker.look(held);
    this.pressCost = PRESS_COST[!isTravelling && distanceMap.distanceOfHero(game) < NEAR ? 'near' : 'far'];
    this.now = game.snapshot();
    this.scorer = new PlanScorer(game, distanceMap, isTravelling);
    this.ranked = [];
    this.length = Math.max(skill.horizon, this.dangerEndsAt - game.tick);
    this.luckyRisk = 0;
    this.ticksLeft = skill.plans * skill.horizon;
    this.memory.allowance += this.ticksLeft * SEARCH_ALLOWANCE.share;
    return isTravelling;
  }

  private *comparePlans(rest: readonly Input[], threat: Threat | undefined, isStalled: boolean): Coroutine<void> {
    const { game, skill, maker } = this;
    const answers = threat ? this.memory.answersTo(threat) : [];
    if (threat && answers.length > 0) {
      const afterImpact = Math.max(scaledTicks(game, AFTER_IMPACT_TICKS), answers[0].lasts);
      this.length = Math.max(this.length, threat.impact + afterImpact);
      this.luckyRisk = Math.min(
        this.riskOf(threat, answers[0].window * LUCKY_WINDOW_SHARE),
        this.costOf(threat) * MAX_LUCKY_RISK,
      );
    }
    const continued = maker.extend(rest, this.length);
    yield* this.consider({ inputs: continued, isContinued: true }, this.luckyRisk);
    if (rest.length > skill.horizon && (this.chosen.isHurt || this.chosen.dealt === 0))
      yield* this.consider({ inputs: maker.steeredAnew(continued) }, this.luckyRisk);
    if (threat && answers.length > 0) {
      for (const answer of answers) yield* this.considerAnswer(threat, answer, []);
      // The hero may have further to go than when he learned the answer.
      if (this.chosen.isHurt) yield* this.considerAnswer(threat, { ...answers[0], lead: threat.impact }, []);
    }
    if (this.distanceMap.guide) yield* this.considerRoute(this.distanceMap.guide);
    for (let i = 0; this.hasRoomFor(i); i++) {
      const answer = answers.length > 0 && i % 2 === 0 ? this.random.pick(answers) : undefined;
      if (threat && answer && answer.lead + skill.replanEvery < threat.impact)
        yield* this.considerAnswer(threat, answer, maker.extend(i === 0 ? rest : [], threat.impact - answer.lead));
      else yield* this.consider(this.newPlan(i, isStalled, rest), this.luckyRisk);
    }
  }

  /** Random holds seldom climb a ladder or board a platform, so one plan follows the route. The others keep their share of ticks. */
  private *considerRoute(guide: Guide): Coroutine<void> {
    const { game, length, ticksLeft } = this;
    yield game.rewind(this.now);
    const inputs: Input[] = [];
    const most = length + scaledTicks(game, MAX_LANDING_TICKS);
    let [held, input] = ['', NO_INPUT];
    while (inputs.length < length || (inputs.length < most && guide.isLeaping(game) && !game.outcome)) {
      const controls = guide.controls(game, inputs.at(-1) ?? this.held);
      if (controls.join() !== held) [held, input] = [controls.join(), inputOf(controls)];
      inputs.push(input);
      stepSpeculatively(game, input);
    }
    yield* this.consider({ inputs, isRoute: true }, this.luckyRisk);
    this.ticksLeft = ticksLeft;
  }

  /** When the best plan deals no damage, a plainer one may do as well, and leave the hero ready for what comes. */
  private *considerDoingLess(): Coroutine<void> {
    const { maker, length, luckyRisk } = this;
    yield* this.consider(maker.plainPlan(length), luckyRisk);
    if (this.pressCost === PRESS_COST.near && maker.countPresses(this.chosen.inputs) > 0)
      yield* this.consider({ inputs: new Array<Input>(length).fill(NO_INPUT) }, luckyRisk);
  }

  /** When every plan so far gets the hero hurt, this tries the answers that the bot knows, and then searches for more. */
  private *rescue(known: Threat | undefined, signs: readonly string[]): Coroutine<void> {
    const { game, memory, now } = this;
    if (!known) yield game.rewind(now);
    const threat = known ?? findThreat(game, now, this.length);
    if (!threat || threat.impact >= this.length) return;
    if (this.luckyRisk === 0)
      for (const answer of memory.answersTo(threat)) yield* this.considerAnswer(threat, answer, []);
    if (!this.chosen.isHurt || threat.impact < scaledTicks(game, LEAST_SEARCH_NOTICE)) return;
    for (const answer of yield* memory.learn(threat, signs)) yield* this.considerAnswer(threat, answer, []);
  }

  private get chosen(): Choice {
    return this.ranked[0].choice;
  }

  private hasRoomFor(newPlans: number): boolean {
    if (newPlans === 0 || this.ticksLeft >= this.length) return true;
    return this.distanceMap.hasPits && isFatal(this.chosen.score) && newPlans < MAX_PLANS_NEAR_PIT;
  }

  private newPlan(index: number, isStalled: boolean, rest: readonly Input[]): Plan {
    const { maker, random, length } = this;
    if (index === 1 && maker.hasWorkingTechnique && rest.length < length) return maker.techniquePlan(length, 'best');
    if (isStalled && maker.hasUntried && random.chance(EXPERIMENT_CHANCE))
      return maker.techniquePlan(length, 'untried');
    if (maker.hasTechniques && random.chance(TECHNIQUE_CHANCE)) return maker.techniquePlan(length, 'any');
    return maker.randomPlan(length, isStalled);
  }

  /** What the bot expects to lose by mistiming an escape that has this window. */
  private riskOf(threat: Threat, window: number): number {
    return this.costOf(threat) * missChance(window, this.skill);
  }

  private costOf({ damage }: Threat): number {
    return damage * this.scorer.takenWeight;
  }

  /** Considers a plan that plays `before` until it is time for an answer, then the answer, and then attacks. */
  private *considerAnswer(threat: Threat, answer: Answer, before: readonly Input[]): Coroutine<void> {
    const { maker } = this;
    const { impact } = threat;
    const start = Math.max(impact - answer.lead, 0);
    const [opening] = answer.sequence;
    const inputs = before.slice(0, start);
    // The controls are let go for a moment, so that the answer begins with a fresh press.
    if (opening?.held.length > 0 && inputs.length > 0) inputs.pop();
    inputs.push(...maker.bearing.inputsOf([{ held: [], ticks: start - inputs.length }, ...answer.sequence]));
    const wait = { held: [], ticks: Math.max(impact + 1 - inputs.length, 0) };
    const after = maker.counterattack(Math.max(this.length - inputs.length - wait.ticks, 0));
    inputs.push(...maker.bearing.inputsOf([wait, ...after]));
    yield* this.consider(
      { inputs, timing: { start, impact, end: impact + answer.lasts } },
      this.riskOf(threat, answer.window),
    );
  }

  /** Scores a plan, and keeps it if it is the best so far. `risk` is taken off the score of a plan that is not hurt. */
  private *consider(plan: Omit<Choice, keyof PlanResult>, risk: number): Coroutine<void> {
    const result = yield* this.play(plan.inputs);
    const bonus = plan.isContinued && result.dealt > 0 && result.score > 0 ? CONTINUING_BONUS * result.score : 0;
    const presses = plan.isRoute ? 0 : this.maker.countPresses(plan.inputs);
    const merit = result.score + bonus - (result.isHurt ? 0 : risk) - this.pressCost * presses;
    this.ticksLeft -= plan.inputs.length;
    if (plan.unproven === undefined) this.maker.recordDamage(plan, result.dealt);
    this.ranked.push({ choice: { ...plan, ...result }, merit });
    this.ranked.sort((a, b) => b.merit - a.merit);
  }

  private *play(inputs: readonly Input[]): Coroutine<PlanResult> {
    yield this.game.rewind(this.now);
    return this.scorer.play(inputs, this.length);
  }

  /** Plays the best plans late, and marks down any that gets the hero hurt then. */
  private *checkMargins(held: Input): Coroutine<void> {
    const delay = new Array<Input>(Math.ceil(LATE.deviations * this.skill.timingNoise)).fill(held);
    for (
      let left = Math.floor(this.skill.plans * LATE.share);
      left > 0 && !this.ranked[0].isChecked && !this.chosen.isHurt;
      left--
    ) {
      const [first] = this.ranked;
      const late = yield* this.play([...delay, ...first.choice.inputs]);
      first.isChecked = true;
      if (late.isHurt) first.merit -= LATE.chance * Math.max(first.choice.score - late.score, 0);
      this.ranked.sort((a, b) => b.merit - a.merit);
    }
  }

  /** If the best plan holds a control that may do nothing, this plays it without that control to find out. */
  private *checkUnproven(): Coroutine<void> {
    const { chosen, maker } = this;
    const { unproven, inputs } = chosen;
    if (unproven === undefined || !inputs.some((input) => input[unproven])) return;
    const without: Input[] = [];
    for (const [i, input] of inputs.entries()) {
      const { [unproven]: _, ...others } = input;
      without.push(input === inputs[i - 1] ? without[i - 1] : others);
    }
    const result = yield* this.play(without);
    if (result.dealt < chosen.dealt || result.score < chosen.score) {
      maker.markProven(unproven);
      maker.recordDamage(chosen, chosen.dealt);
    } else this.ranked[0].choice = { ...chosen, ...result, inputs: without };
  }
}
