// Makes up the plans that a bot compares: random holds, and techniques such as a charged attack or a move in the air.
import { distanceBetween } from '../../body/index.js';
import type { RandomStream } from '../../core/index.js';
import { type Input, type LiveGame, type LiveGameActor, POINTER } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { scaledTicks } from '../game-queries.js';
import { targetsIn } from './navigation.js';
import { Bearing, centreOf, headingsIn, inputAt, type Sequence, TOWARD } from './sequences.js';
import type { HeroTechniques } from './techniques.js';

/** A use of one control that random holds would seldom or never make. */
interface Technique {
  readonly control: string;
  /** For a charged move, how long the control is held, in ticks at 60 a second. Otherwise it is a move in the air. */
  readonly charge?: number;
  /** The most damage a tick that it has dealt in any plan. */
  bestRate: number;
}

/** The inputs of the coming ticks, and what the bot would learn about by playing them. */
export interface Plan {
  readonly inputs: Input[];
  readonly technique?: Technique;
  /** A control in the plan that has not yet been seen to do anything. */
  readonly unproven?: string;
}

// These are in ticks at 60 a second.
const HOLD_TICKS = { min: 3, max: 20 };
const CHARGE_TICKS = [20, 35, 50, 65, 95, 125, 185];
/** The holds with which a bot finds out whether a control is charged after all. */
const TRIAL_CHARGE_TICKS = [65, 125];
/** A technique's plan goes on for this long after its last press, so that the blow or the shot can land. */
const FOLLOW_THROUGH_TICKS = 24;
const MASH_TICKS = 3;

/** The chance that a random hold includes each control of a group. */
const PRESS_CHANCE = { attack: 0.5, move: 0.25, steeringModifier: 0.5, rare: 0.08, pointer: 0.8 } as const;
/** The chance that a random hold includes any of the attack modifiers, if the hero has few. */
const ANY_MODIFIER_CHANCE = 0.3;
/** The chance that a plan tries a control that has not been seen to do anything. */
const UNPROVEN_CHANCE = { usual: 0.15, stalled: 0.5 } as const;
/** The pointer leads a moving target by up to this many seconds. */
const MAX_LEAD_SECONDS = 0.6;
/** The chance that the pointer aims somewhere other than at the nearest target, as for a lob or a blink. */
const WIDE_AIM_CHANCE = 0.25;

export class PlanMaker {
  /** The chance that a random hold includes each control. */
  private readonly pressChances = new Map<string, number>();
  private readonly costly: readonly string[];
  private unproven: readonly string[];
  private readonly techniques: Technique[];
  /** The techniques that the tests of the controls gave no reason to try. A bot tries them when it gets nowhere. */
  private untried: Technique[];
  private targets: readonly Pick<LiveGameActor, 'x' | 'y' | 'vx' | 'vy'>[] = [];
  private held: Input = {};
  private from: Point = { x: 0, y: 0 };
  /** Where the nearest target was at the last call of `look`. */
  bearing: Bearing;

  constructor(
    private readonly game: LiveGame,
    readonly hero: HeroTechniques,
    private readonly random: RandomStream,
  ) {
    const { attacks, moves, steeringModifiers, attackModifiers, airMoves, charged, unproven } = hero;
    const groups: [readonly string[], number][] = [
      [[...airMoves, ...charged], PRESS_CHANCE.rare],
      [attackModifiers, Math.max(ANY_MODIFIER_CHANCE / (attackModifiers.length + unproven.length), PRESS_CHANCE.rare)],
      [moves, PRESS_CHANCE.move],
      [steeringModifiers, PRESS_CHANCE.steeringModifier],
      [hero.usesPointer ? [POINTER] : [], PRESS_CHANCE.pointer],
      [attacks, PRESS_CHANCE.attack],
    ];
    for (const [controls, chance] of groups) for (const control of controls) this.pressChances.set(control, chance);
    this.unproven = unproven;
    this.costly = [...new Set([...moves, ...charged])].filter((control) => !steeringModifiers.includes(control));

    const canJump = game.perspective === 'side' && hero.jump.held.length > 0;
    const all = [...this.pressChances.keys(), ...unproven].flatMap((control): Technique[] => [
      ...CHARGE_TICKS.map((charge) => ({ control, charge, bestRate: 0 })),
      ...(canJump ? [{ control, bestRate: 0 }] : []),
    ]);
    const isKnown = ({ control, charge }: Technique): boolean => (charge ? charged : airMoves).includes(control);
    this.techniques = all.filter(isKnown);
    this.untried = all.filter(
      (each) =>
        !isKnown(each) &&
        !attackModifiers.includes(each.control) &&
        (!each.charge || TRIAL_CHARGE_TICKS.includes(each.charge)),
    );
    this.bearing = this.look({});
  }

  /** Notes where the hero and his targets are, and what he holds. The next plans begin from this moment. */
  look(held: Input): Bearing {
    const { game } = this;
    this.held = held;
    const from = centreOf(game, game.hero);
    let nearest: LiveGameActor | undefined;
    for (const target of targetsIn(game))
      if (!nearest || distanceBetween(from, target) < distanceBetween(from, nearest)) nearest = target;
    this.from = from;
    this.targets = nearest ? [{ ...centreOf(game, nearest), vx: nearest.vx, vy: nearest.vy }] : [];
    const { x, y } = this.targets[0] ?? from;
    this.bearing = new Bearing(game, this.hero.directions, { x, y });
    return this.bearing;
  }

  /** Every control that a plan may hold, apart from the directions. */
  get buttons(): string[] {
    return [...this.pressChances.keys(), ...this.unproven.filter((control) => control !== POINTER)];
  }

  get hasTechniques(): boolean {
    return this.techniques.length > 0;
  }

  get hasUntried(): boolean {
    return this.untried.length > 0;
  }

  get hasWorkingTechnique(): boolean {
    return this.techniques.some(({ bestRate }) => bestRate > 0);
  }

  /** The controls that are held with every technique. */
  get pointer(): string[] {
    return this.pressChances.has(POINTER) ? [POINTER] : [];
  }

  /** Adds random holds to some inputs, until there are `length` of them. */
  extend(start: readonly Input[], length: number, extra?: string): Input[] {
    const { random, hero } = this;
    const inputs = [...start];
    while (inputs.length < length) {
      const held = [...random.pick(hero.steering), ...this.randomButtons()];
      if (extra !== undefined && random.chance(0.5)) held.push(extra);
      const input = inputAt(held, held.includes(POINTER) ? this.aim(inputs.length) : this.from);
      for (let left = this.randomTicks(); left > 0 && inputs.length < length; left--) inputs.push(input);
    }
    return inputs;
  }

  /** A plan of random holds. */
  randomPlan(length: number, isStalled: boolean): Plan {
    const { random } = this;
    const isCurious = this.unproven.length > 0 && random.chance(UNPROVEN_CHANCE[isStalled ? 'stalled' : 'usual']);
    const unproven = isCurious ? random.pick(this.unproven) : undefined;
    return { inputs: this.extend([], length, unproven), unproven };
  }

  /** The same buttons as some inputs hold, with other steering and a fresh aim. This lets a bot dodge while it charges. */
  steeredAnew(inputs: readonly Input[]): Input[] {
    const directions = Object.values(this.hero.directions);
    const aim = this.aim(inputs.length / 2);
    const steered: Input[] = [];
    let steering: readonly string[] = [];
    let ticksLeft = 0;
    for (const [i, input] of inputs.entries()) {
      const turns = ticksLeft-- === 0;
      if (turns) [steering, ticksLeft] = [this.random.pick(this.hero.steering), 2 * this.randomTicks()];
      const buttons = (): string[] => Object.keys(input).filter((control) => !directions.includes(control));
      steered.push(turns || input !== inputs[i - 1] ? inputAt([...steering, ...buttons()], aim) : steered[i - 1]);
    }
    return steered;
  }

  /** A plan that steers one way, and attacks if the hero has an attack that costs nothing to try. */
  plainPlan(length: number): Plan {
    const { random, game, hero } = this;
    const heading = random.pick([TOWARD, TOWARD, undefined, random.pick(headingsIn(game))]);
    const held = hero.steeringModifiers.filter(() => random.chance(PRESS_CHANCE.steeringModifier));
    const mayMash =
      hero.attacks.some((control) => !hero.charged.includes(control)) && random.chance(PRESS_CHANCE.attack);
    const holds = mayMash ? this.counterattack(length) : [{ held: [], ticks: length }];
    return {
      inputs: this.bearing.inputsOf(holds.map((hold) => ({ ...hold, held: [...hold.held, ...held], heading }))),
    };
  }

  /** A plan that uses a technique: the one that has done best, any that the hero has, or one that he is not known to have. */
  techniquePlan(length: number, which: 'best' | 'any' | 'untried'): Plan {
    const { random, game } = this;
    const technique =
      which === 'best' ? this.bestTechnique : random.pick(which === 'untried' ? this.untried : this.techniques);
    const { control } = technique;
    const approach = { held: this.pointer.filter((each) => each !== control), heading: TOWARD };
    const holds = this.sequenceOf(technique, () => random.pick([TOWARD, undefined, random.pick(headingsIn(game))]));
    // A control that is held already may be partly charged, so the plan can go on from there.
    const goesOn = technique.charge !== undefined && this.held[control] && random.chance(0.5);
    const sequence: Sequence = [
      ...(goesOn
        ? [{ ...holds[0], ticks: random.integer(1, holds[0].ticks) }]
        : [{ ...approach, ticks: random.chance(0.5) ? 1 : this.randomTicks() }, ...holds]),
      { held: approach.held, ticks: scaledTicks(game, FOLLOW_THROUGH_TICKS) },
    ];
    const inputs = this.bearing.inputsOf(sequence, this.aim(technique.charge ?? 0));
    const unproven = this.unproven.find((each) => each === control);
    return { inputs: this.extend(inputs, length), technique: goesOn ? undefined : technique, unproven };
  }

  /** One of the hero's techniques with random timing, or undefined if he has none. */
  randomTechnique(heading: () => number | undefined): Sequence | undefined {
    return this.hasTechniques ? this.sequenceOf(this.random.pick(this.techniques), heading) : undefined;
  }

  /** Walks toward the target, and presses the attacks over and over. */
  counterattack(ticks: number): Sequence {
    const { attacks } = this.hero;
    const each = scaledTicks(this.game, MASH_TICKS);
    const aiming = this.pointer.filter((control) => !attacks.includes(control));
    const attack = attacks.length > 0 ? [this.random.pick(attacks)] : [];
    return Array.from({ length: Math.ceil(ticks / each) }, (_, i) => ({
      held: i % 2 === 0 ? aiming : [...aiming, ...attack],
      ticks: Math.min(each, ticks - i * each),
      heading: TOWARD,
    }));
  }

  /** Remembers how much damage a technique has dealt, so that the best is tried most often. */
  recordDamage({ technique, inputs }: Plan, dealt: number): void {
    if (!technique || dealt <= 0) return;
    technique.bestRate = Math.max(technique.bestRate, dealt / inputs.length);
    if (this.techniques.includes(technique)) return;
    const { control, charge } = technique;
    const otherCharges = charge ? CHARGE_TICKS.filter((each) => each !== charge) : [];
    this.techniques.push(technique, ...otherCharges.map((each) => ({ control, charge: each, bestRate: 0 })));
    this.untried = this.untried.filter((each) => each.control !== control || !each.charge !== !charge);
  }

  /** Adds a control to those that random plans hold, now that it has been seen to matter. */
  markProven(control: string): void {
    if (!this.unproven.includes(control)) return;
    this.unproven = this.unproven.filter((each) => each !== control);
    this.pressChances.set(control, control === POINTER ? PRESS_CHANCE.move : PRESS_CHANCE.rare);
  }

  randomButtons(): string[] {
    const held: string[] = [];
    for (const [control, chance] of this.pressChances) if (this.random.chance(chance)) held.push(control);
    return held;
  }

  /** How many times some inputs press a control afresh. An ordinary attack does not count, as it may hit by luck. */
  countPresses(inputs: readonly Input[]): number {
    let presses = 0;
    for (let i = 0; i < inputs.length; i++) {
      if (inputs[i] === inputs[i - 1]) continue;
      for (const control of this.costly) if (inputs[i][control] && !(inputs[i - 1] ?? this.held)[control]) presses++;
    }
    return presses;
  }

  private get bestTechnique(): Technique {
    return this.techniques.reduce((best, each) => (each.bestRate > best.bestRate ? each : best));
  }

  private sequenceOf({ control, charge }: Technique, heading: () => number | undefined): Sequence {
    const { game, random, hero } = this;
    const aiming = this.pointer.filter((each) => each !== control);
    if (charge) return [{ held: [control, ...aiming], ticks: scaledTicks(game, charge), heading: heading() }];
    const rising = Math.round(hero.jump.seconds * game.definition.ticksPerSecond * random.between(0.4, 1.3));
    const modifiers = hero.attackModifiers.filter(() => random.chance(PRESS_CHANCE.rare));
    const ticks = this.randomTicks() * random.pick([1, 1, 2, 5]);
    const way = heading();
    return [
      { held: [...hero.jump.held, ...aiming], ticks: Math.max(rising, 1), heading: way },
      { held: aiming, ticks: scaledTicks(game, 2), heading: way },
      { held: [control, ...modifiers, ...aiming], ticks, heading: heading() },
    ];
  }

  private randomTicks(): number {
    return scaledTicks(this.game, this.random.integer(HOLD_TICKS.min, HOLD_TICKS.max));
  }

  /** A point for the pointer, for a press that is `ticksAhead` ticks away. */
  private aim(ticksAhead: number): Point {
    const { random, from, game } = this;
    const [target] = this.targets;
    if (!target || random.chance(WIDE_AIM_CHANCE)) {
      const reach = target ? distanceBetween(from, target) / 2 + 2 : 4;
      const { x, y } = target && random.chance(0.5) ? target : from;
      return { x: x + random.between(-reach, reach), y: y + random.between(-reach, reach) };
    }
    const seconds = ticksAhead / game.definition.ticksPerSecond + random.between(0, MAX_LEAD_SECONDS);
    const lead = random.chance(0.25) ? 0 : seconds;
    return { x: target.x + target.vx * lead, y: target.y + target.vy * lead };
  }
}
