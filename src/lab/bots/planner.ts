import { RandomStream, type Snapshot, streamFor } from '../../core/index.js';
import type { Input, World } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import { inputOf, type Repertoire, repertoireOf } from '../repertoire.js';
import { reseed } from '../reseed.js';
import { Compass } from './compass.js';
import type { Bot } from './index.js';
import { fallsOut, imagine, isFatal, scoreOf } from './score.js';
import { aimIn } from './targets.js';

/** Times are in ticks. */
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

export function plannerBot(skill: Skill): (world: World) => Bot {
  return (first) => {
    let planner = new Planner(skill, first as Simulation);
    return (world) => {
      // What it remembers is of no use after a rewind, or in another world.
      if (!planner.follows(world as Simulation)) planner = new Planner(skill, world as Simulation);
      return planner.next();
    };
  };
}

/** Tries a few short plans on its own picture of the world, and plays the best. */
class Planner {
  private readonly imagined: Simulation;
  private readonly random: RandomStream;
  private readonly repertoire: Repertoire;
  private readonly compass: Compass;
  private readonly firstTick: number;
  /** What it has seen, oldest first, and what it has pressed since the oldest. */
  private readonly sights: { readonly tick: number; readonly snapshot: Snapshot }[] = [];
  private pressed: Input[] = [];
  private plan: Input[] = [];
  private tick: number;
  private slipsUntil = 0;

  constructor(
    private readonly skill: Skill,
    private readonly world: Simulation,
  ) {
    this.imagined = world.copy();
    this.random = new RandomStream(streamFor(world.seed, 'planner', world.tick));
    this.repertoire = repertoireOf(world);
    this.compass = new Compass(this.repertoire);
    this.firstTick = world.tick;
    this.tick = world.tick;
  }

  follows(world: Simulation): boolean {
    return world === this.world && world.tick === this.tick;
  }

  next(): Input {
    const { reaction, replanEvery, slipChance } = this.skill;
    const tick = this.tick++;
    const age = tick - this.firstTick;
    if (age === 0 || (age + reaction) % replanEvery === 0) this.sights.push({ tick, snapshot: this.world.snapshot() });
    while (this.sights[1]?.tick <= tick - reaction) {
      this.pressed = this.pressed.slice(this.sights[1].tick - this.sights[0].tick);
      this.sights.shift();
    }

    if (age % replanEvery === 0 && tick >= this.slipsUntil) {
      if (this.random.chance(slipChance) && !this.wouldSlipOff()) this.slip(tick);
      else this.replan();
    }
    const input = this.plan.shift() ?? this.pressed.at(-1) ?? {};
    this.pressed.push(input);
    return input;
  }

  private slip(tick: number): void {
    this.slipsUntil = tick + SLIP_TICKS;
    this.plan = [];
  }

  /** Even a careless player does not run off a cliff. */
  private wouldSlipOff(): boolean {
    if (!this.compass.hasPits) return false;
    const held = this.pressed.at(-1) ?? {};
    this.catchUp();
    for (let tick = 0; tick < SLIP_TICKS; tick++) imagine(this.imagined, held);
    return fallsOut(this.imagined, held);
  }

  /** Brings its picture from what it last saw to the present. */
  private catchUp(): void {
    const { imagined } = this;
    imagined.rewind(this.sights[0].snapshot);
    // With the real streams it would know every choice before it was made.
    reseed(imagined, this.random);
    for (const input of this.pressed) imagine(imagined, input);
  }

  private replan(): void {
    const { imagined, compass } = this;
    this.catchUp();
    const { destinations, isErrand } = aimIn(imagined);
    compass.aim(imagined, destinations);
    const now = imagined.snapshot();

    let best = -Infinity;
    const rest = this.plan;
    for (let i = 0; i < (compass.hasPits && isFatal(best) ? PLANS_AT_A_BRINK : this.skill.plans); i++) {
      const plan = this.filled(i === 0 ? rest : []);
      imagined.rewind(now);
      const score = scoreOf(imagined, plan, compass, isErrand);
      if (score > best) [best, this.plan] = [score, plan];
    }
  }

  private filled(start: readonly Input[]): Input[] {
    const { random, repertoire, skill } = this;
    const plan = [...start];
    while (plan.length < skill.horizon) {
      const some = (sort: keyof typeof ODDS): string[] => repertoire[sort].filter(() => random.chance(ODDS[sort]));
      const chord = inputOf([
        ...random.pick(repertoire.steering),
        ...some('attacks'),
        ...some('moves'),
        ...some('modifiers'),
      ]);
      for (let left = random.integer(HOLD.shortest, HOLD.longest); left > 0 && plan.length < skill.horizon; left--)
        plan.push(chord);
    }
    return plan;
  }
}
