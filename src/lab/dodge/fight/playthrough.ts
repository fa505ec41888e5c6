// Plays one real fight with a hero who is never hurt, and judges each situation on the way. Several playthroughs together
// cover the enemies' phases and several minutes of fight time.
import { RandomStream, streamFor } from '../../../core/index.js';
import { isFoe, type LiveGame, type LiveGameActor, type StoredReplay } from '../../../game/internal.js';
import { resolveBot } from '../../bots/index.js';
import { enemiesIn, healthAt } from '../../game-queries.js';
import { NO_INPUT } from '../../moves.js';
import { yieldAndCheckAbort } from '../../task.js';
import { unlessStopped } from '../effort.js';
import type { FightFailure } from '../result.js';
import type { SearchSettings } from '../settings.js';
import { describeFailure, isHarmedByLevel, isLostByRule } from './failure.js';
import { firstCalmIn, inputIn, type Run, type Situation } from './future.js';
import { type Bait, Idling } from './idling.js';
import { type Escape, isBlamed, SituationJudge, type Unfairness } from './situation.js';
import { isConflict } from './strategy.js';
import { isCalm, pathOf, threatsIn } from './trial.js';
import { type Allowance, type Stage, Variations } from './variations.js';

/** How one playthrough goes. */
export interface PlaythroughPlan {
  readonly seconds: number;
  /**
   * What happens to the enemies' health. It stays `full`, is at its `last` point throughout, is `falling` for all of them
   * together, or falls for one at a time, from the `first` or the `final` enemy, until that one dies. With `final`, the hero's
   * falls too. With `bot`, a bot takes turns at playing the hero, and so reaches places and phases by fighting.
   */
  readonly health: 'full' | 'last' | 'falling' | 'first' | 'final' | 'bot';
  /** The share of the usual budget that it gets. Default 1. */
  readonly share?: number;
}

export const PLAYTHROUGHS: readonly PlaythroughPlan[] = [
  { seconds: 360, health: 'full' },
  { seconds: 480, health: 'falling' },
  { seconds: 120, health: 'last' },
  { seconds: 120, health: 'bot' },
  { seconds: 120, health: 'first' },
  { seconds: 120, health: 'final' },
];

/** The playthrough for a seed that gives a draw at the fight's start a rare outcome. */
export const RARE_START: PlaythroughPlan = { seconds: 20, health: 'full', share: 1 / 20 };

/** What one playthrough covered and found. It is plain data. */
export interface PlaythroughResult {
  readonly complete: boolean;
  readonly failure: FightFailure<StoredReplay> | undefined;
  /** How many situations had a threat, and how many futures were judged in all. */
  readonly situations: number;
  readonly futures: number;
  /** How far into the fight it came. */
  readonly seconds: number;
  /** The lowest share of its health that an enemy had while it attacked. */
  readonly lowestHealth: number;
  /** Each as `kind › attack`. */
  readonly attacks: readonly string[];
  readonly outcomesSeen: readonly string[];
  readonly outcomesTried: readonly string[];
  /** Whether the fight was lost by a rule that has nothing to do with any attack, such as a time limit. */
  readonly isLostByRule: boolean;
}

/** The work that one playthrough may do, in ticks of a small scene. A search that ends in a failure may go beyond it. */
const BUDGET = 900_000;
/** The shares of the budget by which a playthrough may be ahead of an even pace, for new outcomes and for repeats. */
const HEAD_START = { new: 0.3, all: 0.05 } as const;
/** How many earlier situations a search may go back to. */
const MAX_BACKTRACK = 2;
/** Health falls in this many steps, or in this many for each enemy that falls alone. */
const HEALTH_STEPS = { together: 20, alone: 5 } as const;
/** While there is work and time to spare, a step of all the enemies together is made in this many parts. */
const PARTS_PER_STEP = 5;
const SITUATIONS_PER_STEP = 2;
/** After this many situations in a row with no threat, the hero is brought to an enemy. */
const MAX_QUIET_STREAK = 8;
/** A bot plays for `seconds`, and then this many situations are judged. Each of its ticks costs about `cost` ticks. */
const BOT_TURN = { seconds: 4, situations: 5, cost: 20 } as const;
/** If no attack has ended, the fight goes on by this share of a trial, so that the next trial sees the rest again. */
const PARTIAL_ADVANCE = 0.5;
/** The fight times at which a new stage begins. */
const STAGE_SECONDS = [10, 20, 40, 80, 130, 190, 310];

export class Playthrough {
  private readonly variations: Variations;
  private readonly judge: SituationJudge;
  private readonly idling: Idling;
  private readonly rate: number;
  private readonly attacks = new Set<string>();
  private failure: PlaythroughResult['failure'];
  private isLostByRule = false;
  private situations = 0;
  private lowestHealth = 1;
  /** The work done before the present situation, and the effort's ticks when that began. */
  private spent = 0;
  private ticksAtStart = 0;
  private tickCost = 1;

  /** The tick of the situation that is being judged. Meanwhile, the game's own tick is that of the search. */
  private presentTick = 0;
  /** The situations that led to the present one, the nearest first. */
  private earlier: Situation[] = [];
  private isPastUnknown = false;
  private calmSince: number | undefined = -Infinity;
  private lastEscapeAt = -Infinity;
  private isBlowAwaited = false;
  /** How many situations in a row have had no threat. */
  private quietStreak = 0;
  private placings = 0;
  private healthStep = 0;
  /** How many parts of the present step are still to be made. */
  private partsLeft = 0;
  /** How many situations have been judged since the enemies' health last fell, or since a bot last played. */
  private sinceChange = 0;
  private readonly stagesWithBaits = new Set<string>();

  constructor(
    private readonly game: LiveGame,
    private readonly plan: PlaythroughPlan,
    private readonly settings: SearchSettings,
    private readonly minDistance: number,
  ) {
    this.rate = game.definition.ticksPerSecond;
    this.variations = new Variations(settings.effort, () => this.allowance);
    this.judge = new SituationJudge(game, settings, this.variations, minDistance);
    this.idling = new Idling(game, settings, new RandomStream(streamFor('idling', plan.health)), minDistance);
  }

  async play(signal: AbortSignal | undefined): Promise<PlaythroughResult> {
    const { game, plan, variations, settings } = this;
    const usesBot = plan.health === 'bot' || (plan.health !== 'full' && !game.setHealth);
    if (plan.health === 'last' && !usesBot) this.weakenEveryone();
    let [complete, tick] = [true, game.tick];
    while (complete && !game.outcome && !this.failure && !this.isLostByRule && this.progress(tick) < 1) {
      this.spent = this.work;
      [this.ticksAtStart, this.tickCost] = [settings.effort.ticks, settings.effort.tickCost];
      if (this.spent >= this.budget) break;
      const needsBot = this.quietStreak >= MAX_QUIET_STREAK && !this.placeHeroNearEnemy();
      if (needsBot || (usesBot && this.sinceChange >= BOT_TURN.situations)) await this.letBotPlay();
      else if (!usesBot) this.lowerHealthIfDue();
      if (game.outcome) break;
      this.presentTick = game.tick;
      complete = !(await yieldAndCheckAbort(signal)) && unlessStopped(() => this.judgePresent()) !== undefined;
      tick = complete && !this.failure && !this.isLostByRule ? game.tick : this.presentTick;
    }
    if (complete) game.verifier?.relyOnPresent();
    return {
      complete,
      failure: this.failure,
      situations: this.situations,
      futures: this.judge.futures,
      seconds: tick / this.rate,
      lowestHealth: this.lowestHealth,
      attacks: [...this.attacks],
      outcomesSeen: [...variations.seen],
      outcomesTried: [...variations.tried],
      isLostByRule: this.isLostByRule,
    };
  }

  private get budget(): number {
    return BUDGET * (this.plan.share ?? 1);
  }

  private get work(): number {
    return this.spent + (this.settings.effort.ticks - this.ticksAtStart) * this.tickCost;
  }

  /** How much of the playthrough is done, from 0 to 1. */
  private progress(tick: number): number {
    const { health, seconds } = this.plan;
    const byHealth = health === 'falling' ? this.healthStep / (HEALTH_STEPS.together + 1) : 0;
    return Math.max(tick / this.rate / seconds, byHealth);
  }

  private get allowance(): Allowance {
    const ahead = this.work / this.budget - this.progress(this.presentTick) * (1 - HEAD_START.new);
    return ahead < HEAD_START.all ? 'all' : ahead < HEAD_START.new ? 'new' : 'none';
  }

  private get stage(): Stage {
    const period = STAGE_SECONDS.filter((seconds) => this.presentTick >= seconds * this.rate).length;
    const { healthStep } = this;
    return { fine: `${period} ${healthStep}`, coarse: `${period >> 1} ${Math.ceil(healthStep / HEALTH_STEPS.alone)}` };
  }

  /** Judges the situation that the game is in, and plays on to the next one. */
  private judgePresent(): true {
    const { game, judge, idling, stage } = this;
    if (!isCalm(threatsIn(game))) this.calmSince = undefined;
    const { calmSince, lastEscapeAt, isBlowAwaited, isPastUnknown } = this;
    const still = { snapshot: game.snapshot(), tick: game.tick, calmSince, lastEscapeAt, isBlowAwaited, isPastUnknown };
    let situation: Situation = { ...still, idling: [] };
    const healths = new Map(game.actors.map(({ id, health, maxHealth }) => [id, health / maxHealth]));
    const onRun = (run: Run): void => this.noteAttacks(run, healths);
    const trial = judge.trialFrom(situation);
    const baits = this.stagesWithBaits.has(stage.fine) || this.allowance === 'none' ? [] : this.baitsFrom(situation);
    if (baits.length > 0) this.stagesWithBaits.add(stage.fine);
    if (calmSince !== undefined) situation = { ...situation, idling: idling.choose(trial, this.quietStreak > 0) };

    const result = judge.judge(situation, this.earlier, stage, onRun);
    this.sinceChange++;
    if (isConflict(result)) return this.fail(result);
    for (const bait of baits) {
      const answer = judge.judge(bait.situation, [], { fine: `${stage.fine} bait`, coarse: stage.coarse }, onRun);
      if (isConflict(answer) && bait.isEnemysFault(answer.futures[0].reseeds)) return this.fail(answer);
    }
    this.advance(result);
    return true;
  }

  private baitsFrom(situation: Situation): Bait[] {
    if (situation.calmSince === undefined) return [];
    const baits = this.idling.baitsFrom(this.judge.trialFrom(situation), situation);
    return baits.filter((bait) => this.judge.isRestedAt(situation, bait.situation.tick));
  }

  private noteAttacks({ phases }: Run, healths: ReadonlyMap<number, number>): void {
    for (const { signs } of new Set(phases)) {
      for (const sign of signs) {
        this.attacks.add(pathOf(sign));
        this.lowestHealth = Math.min(this.lowestHealth, healths.get(sign.id) ?? 1);
      }
    }
  }

  private fail(unfairness: Unfairness): true {
    const { game, settings } = this;
    if (isLostByRule(unfairness)) this.isLostByRule = true;
    else if (isBlamed(unfairness.situation, unfairness) && !isHarmedByLevel(unfairness)) {
      this.situations++;
      this.failure = describeFailure(unfairness, settings);
    } else {
      // The hero takes the hit that the bot has earned him, or that the level deals, and the fight goes on.
      const { snapshot } = unfairness.situation;
      game.rewind(snapshot);
      for (let left = unfairness.bestTry.hit?.tick ?? 0; left > 0 && !game.outcome; left--) game.step(NO_INPUT);
      this.forgetPast();
    }
    return true;
  }

  /** Plays an escape until its first attack has ended, which is where the next situation begins. */
  private advance({ situation, run, minTicks }: Escape): void {
    const { game } = this;
    const { phases, future } = run;
    const last = phases.length - 1;
    const ending = phases.findIndex(({ endings }) => endings > 0);
    const from = Math.max(ending < 0 ? Math.ceil(last * PARTIAL_ADVANCE) : ending, minTicks);
    const calm = ending < 0 ? -1 : firstCalmIn(run, from);
    const end = Math.min(calm >= 0 && phases[calm].endings === phases[from].endings ? calm : from, last);
    const { trial, reseeds } = future;
    trial.rewind(trial.startOf(reseeds));
    ({ calmSince: this.calmSince, lastEscapeAt: this.lastEscapeAt } = situation);
    while (trial.tick < end) {
      const input = inputIn(run, trial.tick);
      if (input !== NO_INPUT && trial.tick >= future.opening.length) this.lastEscapeAt = game.tick;
      trial.step(input);
      this.calmSince = isCalm(trial.phase) ? (this.calmSince ?? game.tick) : undefined;
    }
    this.isBlowAwaited = trial.phase.isBlowAwaited;
    this.quietStreak = phases[last].signTime === undefined ? this.quietStreak + 1 : 0;
    if (this.quietStreak === 0) this.situations++;
    const older = this.earlier.filter(({ tick }) => tick < situation.tick);
    // A search that goes back to an earlier situation must meet the same draws after it.
    const played = reseeds.filter(({ tick }) => tick < game.tick);
    this.earlier = [{ ...situation, followed: [] }, ...older].slice(0, MAX_BACKTRACK).map((each) => ({
      ...each,
      followed: [...(each.followed ?? []).filter(({ tick }) => tick < situation.tick), ...played],
    }));
    this.isPastUnknown &&= this.earlier.length < MAX_BACKTRACK;
  }

  private async letBotPlay(): Promise<void> {
    const { game, settings } = this;
    const bot = resolveBot('average', game.definition).start(game);
    const ticks = Math.ceil(BOT_TURN.seconds * this.rate);
    this.healHero();
    for (let left = ticks; left > 0 && !game.outcome; left--) game.step(await bot(game));
    settings.effort.ticks += ticks * BOT_TURN.cost;
    [this.sinceChange, this.quietStreak] = [0, 0];
    if (this.plan.health !== 'full') this.healthStep++;
    this.forgetPast();
  }

  /**
   * In a scene, puts the hero on the same floor as an enemy, which he may have no way of reaching by walking. It returns
   * false if a bot should take him there instead.
   */
  private placeHeroNearEnemy(): boolean {
    const { game, minDistance } = this;
    const { staging } = game;
    const enemies = enemiesIn(game).filter(({ owner }) => !owner);
    if (!staging) return enemies.length === 0;
    this.quietStreak = 0;
    if (enemies.length === 0) return true;
    const { id } = enemies[this.placings++ % enemies.length];
    const positions = staging.findPositions(id, minDistance, false);
    if (!positions) return true;
    const { health } = game.hero;
    staging.position(id, positions);
    game.setHealth?.(game.hero.id, health);
    // The place is clear of this enemy, but the hero may have been put too near another.
    [this.earlier, this.calmSince, this.isPastUnknown] = [[], game.tick, enemies.length > 1];
    return true;
  }

  private forgetPast(): void {
    this.healHero();
    this.earlier = [];
    this.isPastUnknown = true;
    this.isBlowAwaited = true;
    this.calmSince = this.lastEscapeAt = this.game.tick;
  }

  private healHero(): void {
    const { game } = this;
    const { id, health, maxHealth } = game.hero;
    if (!game.outcome && health < maxHealth) game.setHealth?.(id, maxHealth);
  }

  /** An enemy may have a move for finishing off a weak hero, so the hero is weakened too. */
  private weakenEveryone(): void {
    const { game } = this;
    this.healthStep = HEALTH_STEPS.together;
    this.setHealths(game.actors.filter(isFoe), lastHealthOf);
    game.setHealth?.(game.hero.id, Math.min(game.hero.health, lastHealthOf(game.hero)));
  }

  private lowerHealthIfDue(): void {
    const { game, plan } = this;
    if (plan.health === 'full' || plan.health === 'last' || this.sinceChange < SITUATIONS_PER_STEP) return;
    this.sinceChange = 0;
    const step = this.takeHealthStep();
    const lower = (): void => {
      const foes = game.actors.filter(isFoe);
      if (plan.health === 'falling') {
        const share = 1 - step / HEALTH_STEPS.together;
        this.setHealths(foes, (foe) => Math.max(healthAt(foe.maxHealth, share), lastHealthOf(foe)));
      } else {
        const share = 1 - (((step - 1) % HEALTH_STEPS.alone) + 1) / HEALTH_STEPS.alone;
        // Parts fall before their owner, whose death would end them too.
        const victims =
          plan.health === 'first' ? [foes.find(({ owner }) => owner) ?? foes[0]].filter(Boolean) : foes.slice(-1);
        this.setHealths(victims, ({ maxHealth }) => healthAt(maxHealth, share));
        const { id, maxHealth } = game.hero;
        if (plan.health === 'final' && share > 0) game.setHealth?.(id, healthAt(maxHealth, share));
      }
    };
    // A search that goes back to an earlier situation must meet the same enemies there.
    const present = game.snapshot();
    this.earlier = this.earlier.map((situation) => {
      game.rewind(situation.snapshot);
      lower();
      return { ...situation, snapshot: game.snapshot() };
    });
    game.rewind(present);
    lower();
  }

  /** Returns how many steps the health has fallen by in all, which need not be a whole number. */
  private takeHealthStep(): number {
    const { health, seconds } = this.plan;
    if (this.partsLeft === 0) [this.healthStep, this.partsLeft] = [this.healthStep + 1, PARTS_PER_STEP];
    const hasTime = this.presentTick / this.rate / seconds < this.healthStep / (HEALTH_STEPS.together + 1);
    this.partsLeft = health === 'falling' && hasTime && this.allowance === 'all' ? this.partsLeft - 1 : 0;
    return this.healthStep - this.partsLeft / PARTS_PER_STEP;
  }

  /** In a scene the health is taken by a hit, because a phase may begin only when its enemy is hit. */
  private setHealths(foes: readonly LiveGameActor[], wantedOf: (foe: LiveGameActor) => number): void {
    const { game } = this;
    for (const foe of foes) {
      const [id, wanted] = [foe.id, wantedOf(foe)];
      if (foe.health <= wanted) continue;
      // A hit on a part could also take its owner's health, and a loss of poise would give the hero a free opening.
      if (!foe.owner)
        game.staging?.hurt(id, { attack: 'provocation', damage: foe.health - wanted, force: 0, poise: 0 });
      if ((game.actor(id)?.health ?? 0) > wanted) game.setHealth?.(id, wanted);
    }
  }
}

/** The least health above 0 that an actor is likely to have. */
function lastHealthOf({ maxHealth }: LiveGameActor): number {
  return Math.min(healthAt(maxHealth, 0.01), 1);
}
