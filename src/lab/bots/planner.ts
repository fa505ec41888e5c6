import { RandomStream, type Snapshot, streamFor } from '../../core/index.js';
import {
  type Coroutine,
  type GameBot,
  type Input,
  type LiveGame,
  type Lookahead,
  runCoroutine,
} from '../../game/internal.js';
import { discoverAbilities, type HeroAbilities, imagine, inputOf } from '../abilities.js';
import { scaledTicks } from '../ticks.js';
import { Compass } from './compass.js';
import { fallsOut, isFatal, scoreOf } from './score.js';
import { aimIn } from './targets.js';

/** Times are in ticks at 60 a second. */
export interface Skill {
  /** How old the world that it sees is. */
  readonly reaction: number;
  readonly replanEvery: number;
  readonly plans: number;
  readonly horizon: number;
  /** That it holds its buttons for a while, in place of planning. */
  readonly slipChance: number;
}

const HOLD = { shortest: 3, longest: 20 };
const SLIP_TICKS = 30;
/** While every plan so far is his death in a level with pits, he tries up to this many. */
const PLANS_AT_A_BRINK = 40;
/** How often a random chord has each control of a sort. */
const ODDS = { attacks: 0.5, moves: 0.25, modifiers: 0.08 } as const;

export function plannerBot(skill: Skill): () => GameBot<LiveGame> {
  return () => {
    let planner: Planner | undefined;
    function* begin(game: LiveGame): Coroutine<Input> {
      planner = new Planner(skill, game, yield* discoverAbilities(game));
      planner.look();
      return yield* planner.think();
    }
    // What it remembers is of no use after a rewind, or in another fight.
    return (game) => (planner?.follows(game) ? planner.next() : runCoroutine(begin(game)));
  };
}

/** Tries a few short plans on its own picture of the fight, and plays the best. */
class Planner {
  private readonly skill: Skill;
  private readonly lookahead: Lookahead;
  private readonly imagined: LiveGame;
  private readonly random: RandomStream;
  private readonly compass: Compass;
  private readonly firstTick: number;
  /** What it has seen, oldest first, and what it has pressed since the oldest. */
  private readonly sights: { readonly tick: number; readonly snapshot: Snapshot }[] = [];
  private pressed: Input[] = [];
  private plan: Input[] = [];
  private tick: number;
  private slipsUntil = 0;

  constructor(
    skill: Skill,
    private readonly game: LiveGame,
    private readonly abilities: HeroAbilities,
  ) {
    const [reaction, replanEvery, horizon] = [skill.reaction, skill.replanEvery, skill.horizon].map((ticks) =>
      scaledTicks(game, ticks),
    );
    this.skill = { ...skill, reaction, replanEvery, horizon };
    this.lookahead = game.lookahead();
    this.imagined = this.lookahead.game;
    this.random = new RandomStream(streamFor(game.seed, 'planner', game.tick));
    this.compass = new Compass(abilities);
    this.firstTick = game.tick;
    this.tick = game.tick;
  }

  follows(game: LiveGame): boolean {
    return game === this.game && game.tick === this.tick;
  }

  next(): Input | Promise<Input> {
    return this.look() ? runCoroutine(this.think()) : this.press();
  }

  /** Takes in the present tick, and returns whether it is time to think. */
  look(): boolean {
    const { reaction, replanEvery } = this.skill;
    const tick = this.tick++;
    const age = tick - this.firstTick;
    if (age === 0 || (age + reaction) % replanEvery === 0) this.sights.push({ tick, snapshot: this.game.snapshot() });
    while (this.sights[1]?.tick <= tick - reaction) {
      this.pressed = this.pressed.slice(this.sights[1].tick - this.sights[0].tick);
      this.sights.shift();
    }
    return age % replanEvery === 0 && tick >= this.slipsUntil;
  }

  *think(): Coroutine<Input> {
    const { lookahead, game } = this;
    const isCareless = this.random.chance(this.skill.slipChance);
    const { tick } = game;
    // Even a careless player does not run off a cliff.
    let slips = isCareless && !this.compass.hasPits;
    if (!slips) {
      lookahead.enter();
      try {
        slips = isCareless && !(yield* this.wouldSlipOff());
        if (!slips) yield* this.replan();
      } finally {
        yield lookahead.leave(this.sights[0].snapshot);
      }
    }
    if (slips) {
      this.slipsUntil = tick + scaledTicks(game, SLIP_TICKS);
      this.plan = [];
    }
    return this.press();
  }

  private press(): Input {
    const input = this.plan.shift() ?? this.pressed.at(-1) ?? {};
    this.pressed.push(input);
    return input;
  }

  private *wouldSlipOff(): Coroutine<boolean> {
    const held = this.pressed.at(-1) ?? {};
    yield* this.catchUp();
    for (let left = scaledTicks(this.game, SLIP_TICKS); left > 0; left--) imagine(this.imagined, held);
    return fallsOut(this.imagined, held);
  }

  /** Brings its picture from what it last saw to the present. */
  private *catchUp(): Coroutine<void> {
    const { imagined } = this;
    yield imagined.rewind(this.sights[0].snapshot);
    // With the real streams it would know every choice before it was made.
    imagined.reseed(this.random);
    for (const input of this.pressed) imagine(imagined, input);
  }

  private *replan(): Coroutine<void> {
    const { imagined, compass } = this;
    yield* this.catchUp();
    const { destinations, isErrand } = aimIn(imagined);
    compass.aim(imagined, destinations);
    const now = imagined.snapshot();

    let best = -Infinity;
    const rest = this.plan;
    for (let i = 0; i < (compass.hasPits && isFatal(best) ? PLANS_AT_A_BRINK : this.skill.plans); i++) {
      const plan = this.filled(i === 0 ? rest : []);
      if (i > 0) yield imagined.rewind(now);
      const score = scoreOf(imagined, plan, compass, isErrand);
      if (score > best) [best, this.plan] = [score, plan];
    }
  }

  private filled(start: readonly Input[]): Input[] {
    const { random, abilities, skill } = this;
    const plan = [...start];
    while (plan.length < skill.horizon) {
      const some = (sort: keyof typeof ODDS): string[] => abilities[sort].filter(() => random.chance(ODDS[sort]));
      const chord = inputOf([
        ...random.pick(abilities.steering),
        ...some('attacks'),
        ...some('moves'),
        ...some('modifiers'),
      ]);
      const ticks = scaledTicks(this.game, random.integer(HOLD.shortest, HOLD.longest));
      for (let left = ticks; left > 0 && plan.length < skill.horizon; left--) plan.push(chord);
    }
    return plan;
  }
}
