// Finds the uses of the hero's controls that holding one control by itself does not show: with a direction, with an
// attack, in the air, after a long hold, and with the pointer.
import { distanceBetween } from '../../body/index.js';
import { hypot, mix, type Snapshot, streamFor } from '../../core/index.js';
import { type Coroutine, type Input, type LiveGame, POINTER } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { type HeroAbilities, stepAlone, studyHero } from '../abilities.js';
import { livingFoeHealth, scaledTicks } from '../game-queries.js';
import { targetsIn } from './navigation.js';
import { centreOf, inputAt } from './sequences.js';

/** All that a planning bot knows about the hero's controls. The pointer counts as a control. */
export interface HeroTechniques extends HeroAbilities {
  /** The controls that change how the hero moves while a direction is held, such as a sprint. */
  readonly steeringModifiers: readonly string[];
  /** The controls that change an attack. */
  readonly attackModifiers: readonly string[];
  /** The controls that do something in the air that they do not do on the ground. A double jump is one. */
  readonly airMoves: readonly string[];
  /** The controls that act when they are released, or only after a long hold. */
  readonly charged: readonly string[];
  /** Whether it matters where the pointer is, or whether it is pressed. */
  readonly usesPointer: boolean;
  /** The controls that were not seen to do anything. They may still do something later in the fight. */
  readonly unproven: readonly string[];
  /** The controls that slow time. */
  readonly slowing: readonly string[];
  /** Those of the controls that slow time which do not slow the hero. */
  readonly outrunning: readonly string[];
}

// These are in ticks at 60 a second.
const TEST_TICKS = 20;
/** A charge may be lost if it is held for too long, so it is released after each of these holds. */
const CHARGE_HOLDS = [45, 130];
const POINTER_OFFSET: Point = { x: -3, y: -2 };
/** In tiles a second. */
const LEAST_SPEED_GAIN = 1;

/** What the hero did during some ticks. */
interface Recording {
  /** A hash of where the hero went. */
  path: number;
  /** A hash of everything else that can be seen of the hero and his shots. */
  deeds: number;
  /** The names of his attacks. A shot or a blow that has no name counts under the empty name. */
  readonly attacks: Set<string>;
  topSpeed: number;
  distance: number;
}

function differ(a: Recording, b: Recording): boolean {
  return a.path !== b.path || a.deeds !== b.deeds;
}

function hasNewAttack(recording: Recording, ...others: Recording[]): boolean {
  return [...recording.attacks].some((name) => others.every(({ attacks }) => !attacks.has(name)));
}

/** Tests the hero's controls from the present state of the fight, and leaves the fight as it was. */
export function discoverTechniques(original: LiveGame): Coroutine<HeroTechniques> {
  return studyHero(original, (game, start, abilities) => new TechniqueTests(game, start, abilities).run());
}

class TechniqueTests {
  private readonly ticks: number;
  private aim: Point = POINTER_OFFSET;

  constructor(
    private readonly game: LiveGame,
    private readonly start: Snapshot,
    private readonly abilities: HeroAbilities,
  ) {
    this.ticks = scaledTicks(game, TEST_TICKS);
  }

  *run(): Coroutine<HeroTechniques> {
    const { game, abilities } = this;
    const { moves, directions } = abilities;
    const buttons = [...new Set([...abilities.attacks, ...moves, ...abilities.modifiers])];
    const slowing = game.definition.controls.filter(
      (control) => !buttons.includes(control) && !Object.values(directions).includes(control),
    );
    const aimed = yield* this.findAimed([...abilities.attacks, ...abilities.modifiers, ...moves]);
    const usesPointer = aimed !== undefined;
    const pointer = usesPointer ? [POINTER] : [];
    const attacks = [...new Set([...abilities.attacks, ...(aimed ?? [])])];
    const quiet = abilities.modifiers.filter((control) => !attacks.includes(control));
    // A game that does not report its hero's attacks has its modifiers among the guessed attacks.
    const maybeModifiers = abilities.areAttacksGuessed ? [...quiet, ...attacks] : quiet;

    const steeringModifiers = yield* this.findSteeringModifiers([...maybeModifiers, ...moves]);
    const attackModifiers = yield* this.findAttackModifiers(quiet, attacks, pointer);
    const airMoves = yield* this.findAirMoves(buttons, attacks);
    const charged: string[] = [];
    for (const control of [...buttons, ...pointer])
      if (!attackModifiers.includes(control) && (yield* this.isCharged(control, pointer))) charged.push(control);
    const explained = [...steeringModifiers, ...attackModifiers, ...airMoves, ...charged];
    return {
      ...abilities,
      ...{ attacks, steeringModifiers, attackModifiers, airMoves, charged, usesPointer, slowing },
      unproven: [...quiet.filter((control) => !explained.includes(control)), ...(usesPointer ? [] : [POINTER])],
      outrunning: yield* this.findOutrunning(slowing),
    };
  }

  /** The buttons that attack only with the pointer. The result is undefined if the pointer changes nothing. */
  private *findAimed(buttons: readonly string[]): Coroutine<string[] | undefined> {
    const { game } = this;
    yield game.rewind(this.start);
    const beside = { x: game.hero.x + POINTER_OFFSET.x, y: game.hero.y + POINTER_OFFSET.y };
    const aims = [
      ...targetsIn(game)
        .slice(0, 1)
        .map((target) => centreOf(game, target)),
      beside,
    ];
    let aimed: string[] | undefined;
    for (const held of [[], ...buttons.map((button) => [button])]) {
      const plain = yield* this.tap(held);
      for (const aim of aims) {
        this.aim = aim;
        const pointed = yield* this.tap([...held, POINTER]);
        if (!differ(plain, pointed)) continue;
        aimed ??= [];
        // If the pointer attacks by itself, it says nothing about a button that is held with it.
        if (hasNewAttack(pointed, plain) && differ(pointed, held.length > 0 ? yield* this.tap([POINTER]) : plain))
          aimed.push(held[0] ?? POINTER);
      }
    }
    return aimed;
  }

  private *findSteeringModifiers(controls: readonly string[]): Coroutine<string[]> {
    const { moves } = this.abilities;
    const found: string[] = [];
    const { way, walking } = yield* this.walkFreely();
    for (const control of controls) {
      const moved = yield* this.hold([...way, control]);
      if (moved.path === walking.path) continue;
      // A move counts only if it does nothing to a hero who stands, as when sprinting is a state of its own.
      if (!moves.includes(control) || (yield* this.hold([control])).distance === 0) {
        if (moved.distance > 0) found.push(control);
      }
    }
    return found;
  }

  private *findOutrunning(slowing: readonly string[]): Coroutine<string[]> {
    if (slowing.length === 0) return [];
    const found: string[] = [];
    const { way, walking } = yield* this.walkFreely();
    for (const control of slowing)
      if ((yield* this.hold([...way, control])).distance > walking.distance * 0.9) found.push(control);
    return found;
  }

  /** Walks in whichever direction has more room. */
  private *walkFreely(): Coroutine<{ way: string[]; walking: Recording }> {
    const { left, right } = this.abilities.directions;
    const ways = [left, right].map((control) => (control === undefined ? [] : [control]));
    const walks = [yield* this.hold(ways[0]), yield* this.hold(ways[1])];
    const i = Number(walks[1].distance > walks[0].distance);
    return { way: ways[i], walking: walks[i] };
  }

  private *findAttackModifiers(
    controls: readonly string[],
    attacks: readonly string[],
    pointer: readonly string[],
  ): Coroutine<string[]> {
    const found = new Set<string>();
    for (const attack of controls.length > 0 ? attacks : []) {
      const plain = yield* this.hold([attack, ...pointer]);
      for (const control of controls)
        if (!found.has(control) && differ(plain, yield* this.hold([attack, control, ...pointer]))) found.add(control);
    }
    return [...found];
  }

  private *findAirMoves(buttons: readonly string[], attacks: readonly string[]): Coroutine<string[]> {
    const { game } = this;
    const { jump, moves } = this.abilities;
    if (game.perspective !== 'side' || jump.held.length === 0) return [];
    yield game.rewind(this.start);
    this.record(jump.held, Math.max(Math.round(jump.seconds * game.definition.ticksPerSecond) - 2, 1));
    this.record([], 2);
    const top = game.snapshot();
    // The test ends before the hero lands, because a control that acts on the ground would act then.
    const ticks = Math.max(Math.min(this.ticks, Math.floor((jump.seconds * game.definition.ticksPerSecond) / 2)), 2);
    const falling = this.record([], ticks);
    const found: string[] = [];
    for (const control of buttons) {
      yield game.rewind(top);
      const inAir = this.record([control], ticks);
      const actsOnGround = attacks.includes(control) || moves.includes(control);
      const isNew = actsOnGround
        ? inAir.path !== falling.path || hasNewAttack(inAir, falling, yield* this.tap([control]))
        : differ(inAir, falling);
      if (isNew) found.push(control);
    }
    return found;
  }

  private *isCharged(control: string, pointer: readonly string[]): Coroutine<boolean> {
    const { game, ticks } = this;
    const others = pointer.filter((each) => each !== control);
    const held = [control, ...others];
    const early = yield* this.hold(held);
    let heldFor = ticks;
    for (const hold of CHARGE_HOLDS.map((each) => scaledTicks(game, each))) {
      if (hasNewAttack(this.record(held, hold - heldFor), early)) return true;
      const charged = game.snapshot();
      const released = this.record(others, ticks);
      yield game.rewind(charged);
      const kept = this.record(held, ticks);
      heldFor = hold + ticks;
      if (released.topSpeed > Math.max(kept.topSpeed, early.topSpeed) + LEAST_SPEED_GAIN) return true;
      if (
        hasNewAttack(released, kept) ||
        (released.attacks.size > 0 && released.deeds !== kept.deeds && early.attacks.size === 0)
      )
        return true;
    }
    return false;
  }

  /** Holds some controls from the start of the tests. */
  private *hold(held: readonly string[]): Coroutine<Recording> {
    yield this.game.rewind(this.start);
    return this.record(held, this.ticks);
  }

  /** Like `hold`, but it lets go halfway, because some controls act on release. */
  private *tap(held: readonly string[]): Coroutine<Recording> {
    yield this.game.rewind(this.start);
    return this.record(held, this.ticks, Math.ceil(this.ticks / 2));
  }

  /** Plays some ticks. After `heldTicks`, only the pointer stays pressed, and only if it was held with a button. */
  private record(held: readonly string[], ticks: number, heldTicks = ticks): Recording {
    const { game, aim } = this;
    const { staging } = game;
    const from = { x: game.hero.x, y: game.hero.y };
    const inputs: Input[] = [inputAt(held, aim), held.length > 1 && held.includes(POINTER) ? { pointer: aim } : {}];
    const recording: Recording = { path: 0, deeds: 0, attacks: new Set(), topSpeed: 0, distance: 0 };
    let [shotCount, foeHealth] = [this.shots().length, livingFoeHealth(game)];
    for (let tick = 0; tick < ticks; tick++) {
      stepAlone(game, inputs[Number(tick >= heldTicks)]);
      const { x, y, vx, vy, dodging, states, attack, health } = game.hero;
      const [shots, foeHealthNow] = [this.shots(), livingFoeHealth(game)];
      if (attack !== undefined) recording.attacks.add(attack);
      if (shots.length > shotCount || foeHealthNow < foeHealth || staging?.isHeroStriking()) recording.attacks.add('');
      [shotCount, foeHealth] = [shots.length, foeHealthNow];
      recording.path = hashed(recording.path, x, y);
      recording.deeds = hashed(streamFor(recording.deeds, `${states},${attack},${dodging}`), health, foeHealth);
      for (const shot of shots) recording.deeds = hashed(recording.deeds, shot.x, shot.y);
      recording.topSpeed = Math.max(recording.topSpeed, hypot(vx, Math.min(vy, game.perspective === 'side' ? 0 : vy)));
    }
    recording.distance = distanceBetween(from, game.hero);
    return recording;
  }

  /** Whatever the hero has fired or summoned. */
  private shots(): readonly Point[] {
    const { actors, hero } = this.game;
    return actors.filter(({ id, team }) => id !== hero.id && team === hero.team);
  }
}

/** Adds two numbers to a hash, to a thousandth. */
function hashed(hash: number, a: number, b: number): number {
  return mix(mix(hash ^ Math.round(a * 1000)) + Math.round(b * 1000));
}
