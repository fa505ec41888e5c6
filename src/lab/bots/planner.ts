// The bot behind `novice`, `average` and `expert`. It sees the fight a reaction time late, chooses a plan in a lookahead
// every few ticks, and plays that plan imprecisely.
import { RandomStream, type Snapshot, streamFor } from '../../core/index.js';
import {
  type Coroutine,
  type GameBot,
  type Input,
  type LiveGame,
  type Lookahead,
  runCoroutine,
} from '../../game/internal.js';
import { stepSpeculatively } from '../abilities.js';
import { scaledTicks } from '../game-queries.js';
import { isInHazard } from '../surfaces.js';
import { PlanChooser } from './choice.js';
import { withNoise } from './noise.js';
import { fallsOutOfLevel } from './score.js';
import { type Skill, scaledSkill } from './skills.js';
import { discoverTechniques, type HeroTechniques } from './techniques.js';
import { signsOfDanger } from './threats.js';

/** In ticks at 60 a second. */
const LAPSE_TICKS = 30;

/** What each planning bot has found out about its hero. */
const heroOfBot = new WeakMap<GameBot<LiveGame>, HeroTechniques>();

/** The controls that a bot leaves alone on purpose, because they slow time. Only a planning bot has any. */
export function controlsAvoidedBy(bot: GameBot<LiveGame>): readonly string[] {
  return heroOfBot.get(bot)?.slowing ?? [];
}

export function plannerBot(skill: Skill): () => GameBot<LiveGame> {
  return () => {
    let planner: Planner | undefined;
    function* begin(game: LiveGame): Coroutine<Input> {
      const hero = yield* discoverTechniques(game);
      heroOfBot.set(bot, hero);
      planner = new Planner(skill, game, hero);
      planner.observe();
      return yield* planner.think();
    }
    // After a rewind, or in another fight, the planner's memory is wrong, so a new planner is made.
    const bot: GameBot<LiveGame> = (game) => (planner?.isInStepWith(game) ? planner.next() : runCoroutine(begin(game)));
    return bot;
  };
}

/** Predicts the present from what it saw a reaction time ago, tries a few plans from there, and plays the best. */
class Planner {
  private readonly skill: Skill;
  private readonly lookahead: Lookahead;
  private readonly predicted: LiveGame;
  private readonly random: RandomStream;
  private readonly chooser: PlanChooser;
  private readonly firstTick: number;
  /** Snapshots of the fight, oldest first. The bot plans from the oldest. */
  private readonly observations: { readonly tick: number; readonly snapshot: Snapshot }[] = [];
  /** The inputs that the bot has given since the oldest observation. */
  private pressed: Input[] = [];
  /** The coming inputs as the bot means them, and as it will really give them. */
  private intended: Input[] = [];
  private actual: Input[] = [];
  private tick: number;
  /** The bot does not plan before this tick, because it has a lapse or is in the middle of an answer. */
  private busyUntil = 0;
  /** Whether the bot expects a hard attack. A bot that is waiting for its moment does not lapse. */
  private isAlert = false;

  constructor(
    skill: Skill,
    private readonly game: LiveGame,
    hero: HeroTechniques,
  ) {
    this.skill = scaledSkill(game, skill);
    this.lookahead = game.lookahead();
    this.predicted = this.lookahead.game;
    this.random = new RandomStream(streamFor(game.seed, `planner${game.heroIndex || ''}`, game.tick));
    this.chooser = new PlanChooser(this.predicted, hero, this.skill, this.random, game.tick);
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
    return age % replanEvery === 0 && tick >= this.busyUntil;
  }

  *think(): Coroutine<Input> {
    const { lookahead, game } = this;
    const isCareless = !this.isAlert && this.random.chance(this.skill.lapseChance);
    const { tick } = game;
    // Even a careless player does not run off a cliff, or into a hazard.
    let lapses = isCareless && !this.chooser.distanceMap.hasPits;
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
      this.busyUntil = tick + scaledTicks(game, LAPSE_TICKS);
      this.intended = [];
      this.actual = [];
    }
    return this.press();
  }

  private press(): Input {
    this.intended.shift();
    const input = this.actual.shift() ?? this.pressed.at(-1) ?? {};
    this.pressed.push(input);
    return input;
  }

  private *wouldFallDuringLapse(): Coroutine<boolean> {
    const held = this.pressed.at(-1) ?? {};
    yield* this.catchUp();
    for (let left = scaledTicks(this.game, LAPSE_TICKS); left > 0; left--) {
      stepSpeculatively(this.predicted, held);
      if (isInHazard(this.predicted)) return true;
    }
    return fallsOutOfLevel(this.predicted, held) || isInHazard(this.predicted);
  }

  /** Brings the predicted game from the oldest observation up to the present. It returns the signs of danger in that observation. */
  private *catchUp(): Coroutine<string[]> {
    const { predicted } = this;
    yield predicted.rewind(this.observations[0].snapshot);
    const signs = signsOfDanger(predicted);
    // With the real random streams, the bot would know each enemy's choices in advance, and the length of each wait.
    predicted.reseed(this.random, { redrawsWaits: true });
    for (const input of this.pressed) stepSpeculatively(predicted, input);
    return signs;
  }

  private *replan(): Coroutine<void> {
    const { skill, intended } = this;
    const held = this.pressed.at(-1) ?? {};
    const signs = yield* this.catchUp();
    const { tick } = this.predicted;
    const { inputs, isContinued, isAlert, timing } = yield* this.chooser.choose(intended, held, signs);
    // A plan that goes on keeps the error with which it began.
    if (isContinued && intended.length > 0) this.actual.push(...inputs.slice(intended.length));
    else this.actual = withNoise(inputs, held, skill, this.random);
    this.intended = inputs;
    this.isAlert = isAlert || timing !== undefined;
    // Once an answer is near, the bot is committed to it. If it planned again, it would notice its error and undo it.
    if (timing && timing.start < skill.replanEvery + 2 * skill.timingNoise) this.busyUntil = tick + timing.impact;
  }
}
