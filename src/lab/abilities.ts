// Finds out what the hero can do, by holding each of his controls in turn in a lookahead. Bots and `dodge` use the
// result, so that they need no knowledge of a particular game.
import { hypot, isFoekitError, type Snapshot } from '../core/index.js';
import type { Coroutine, Effect, Input, LiveGame } from '../game/internal.js';
import type { Level } from '../level/index.js';
import { livingFoeHealth, scaledTicks } from './game-queries.js';
import { hasLadder, hasSurfaces } from './surfaces.js';
import { findLadderFoot, findPlainGround } from './test-places.js';

type Direction = 'left' | 'right' | 'up' | 'down';

/** What a hero can do, as found by trying each of his controls. */
export interface HeroAbilities {
  /** The control that steers the hero in each direction. Only a top-down game has `up` and `down`. */
  readonly directions: Readonly<Partial<Record<Direction, string>>>;
  /** Every combination of the direction controls. The first is the empty one. */
  readonly steering: readonly (readonly string[])[];
  /** The controls that attack. */
  readonly attacks: readonly string[];
  /** True if no control was seen to attack. `attacks` then lists every control that might. */
  readonly areAttacksGuessed: boolean;
  /** The controls that move the hero, guard him or change his state in another way. An attack can be one too. */
  readonly moves: readonly string[];
  /** The controls that do nothing by themselves, such as aiming. A control that slows time is in none of the lists. */
  readonly modifiers: readonly string[];
  /** In tiles a second. */
  readonly runSpeed: number;
  /**
   * In side view: the controls to hold for the highest jump, its height, and the seconds that it takes to get there.
   */
  readonly jump: { readonly held: readonly string[]; readonly height: number; readonly seconds: number };
  /** The control that is held with the jump to drop through a one-way floor, if the hero seems to have one. */
  readonly drop?: string;
  /**
   * The controls that climb, and their speed in tiles a second. They are guessed from their names if the hero could not be
   * put at a ladder. A hero who was seen not to climb has none.
   */
  readonly climb?: { readonly up: string; readonly down?: string; readonly speed: number; readonly isGuessed: boolean };
}

/** What happened while one control was held. */
interface ControlTest {
  attacks: boolean;
  slowsTime: boolean;
  /** The hero's position, velocity and dodging on each tick, as text for comparing. */
  trajectory: string;
  states: string;
  topSpeed: number;
  jump: HeroAbilities['jump'];
  /** The hero's velocity on the last tick for which the control was held. */
  velocity: { readonly x: number; readonly y: number };
  /** The most shots that the hero's team had in flight at once. */
  shots: number;
  /** The health that the foes had left at the end. */
  foeHealth: number;
}

/** The test of each control, by the control's name. */
type ControlTests = ReadonlyMap<string, ControlTest>;

// These are in ticks at 60 a second.
const TEST_TICKS = 40;
/** A control is released before its test ends, because some controls act on release. */
const HELD_TICKS = 30;
const MAX_FALL_TICKS = 120;
/** Long enough for a running cooldown to end. */
const REST_TICKS = 60;
/**
 * A game may ignore the player during an introduction, so the tests are repeated after a rest, up to this many times.
 */
const MAX_ROUNDS = 12;
const CLIMB_TICKS = 12;
/** A hero whose climbing could not be tested is taken to climb at this share of his running speed. */
const GUESSED_CLIMB_SHARE = 2 / 3;
/** The gravity that is assumed for a hero who cannot jump, in tiles a second per second. */
const USUAL_GRAVITY = 49;
const DIRECTIONS: Readonly<Record<Direction, readonly [x: number, y: number]>> = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
};

/** The gravity under which a jump goes as high, and takes as long, as the hero's was measured to. */
export function gravityOf({ jump }: HeroAbilities): number {
  return jump.height > 0 ? (2 * jump.height) / (jump.seconds * jump.seconds) : USUAL_GRAVITY;
}

export function inputOf(held: readonly string[]): Input {
  return Object.fromEntries(held.map((control) => [control, true]));
}

/**
 * Plays a tick of a future that may never happen. An error from the user's code is ignored, as the real fight did not
 * cause it.
 */
export function stepSpeculatively(game: LiveGame, input: Input): readonly Effect[] {
  try {
    return game.step(input);
  } catch (error) {
    if (!isFoekitError(error) || error.kind !== 'hook') throw error;
    return [];
  }
}

/** Tests each control from the present state of the fight, and leaves the fight as it was. */
export function discoverAbilities(original: LiveGame): Coroutine<HeroAbilities> {
  return studyHero(original, function* (_game, _start, abilities) {
    yield;
    return abilities;
  });
}

/**
 * Finds the hero's abilities, and then runs `study` in the same lookahead. At the snapshot `start`, the hero stands at
 * rest and responds to his controls. The fight is left as it was.
 */
export function* studyHero<Result>(
  original: LiveGame,
  study: (game: LiveGame, start: Snapshot, abilities: HeroAbilities) => Coroutine<Result>,
): Coroutine<Result> {
  const lookahead = original.lookahead();
  const { game } = lookahead;
  const [present, firstTick] = [game.snapshot(), game.tick];
  lookahead.enter();
  try {
    game.staging?.leaveHeroAlone();
    const ground = hasSurfaces(game) ? findPlainGround(game.level as Level, game.hero) : undefined;
    if (ground) game.place?.(game.hero.id, ground);
    const restTicks = Math.min(firstTick, scaledTicks(game, REST_TICKS));
    // Without staging, the first tick cannot tell a hero who stands from one who is about to fall.
    const isSettled = (tick: number): boolean => game.hero.onFloor && tick >= Math.max(restTicks, game.staging ? 0 : 2);
    for (let tick = 0; tick < scaledTicks(game, MAX_FALL_TICKS) && !isSettled(tick); tick++) stepAlone(game, {});
    for (let round = 1; ; round++) {
      const start = game.snapshot();
      const idle = yield* testControl(game, start, []);
      const tests = new Map<string, ControlTest>();
      for (const control of game.definition.controls) tests.set(control, yield* testControl(game, start, [control]));
      const hasResponded = [...tests.values()].some(({ trajectory }) => trajectory !== idle.trajectory);
      if (game.staging || hasResponded || game.outcome || round === MAX_ROUNDS) {
        const abilities = classifyControls(game, idle, tests);
        return yield* study(game, start, { ...abilities, climb: yield* findClimb(game, start, abilities) });
      }
      yield game.rewind(start);
      for (let tick = 0; tick < scaledTicks(game, REST_TICKS); tick++) stepAlone(game, {});
    }
  } finally {
    yield lookahead.leave(present);
  }
}

function classifyControls(game: LiveGame, idle: ControlTest, tests: ControlTests): HeroAbilities {
  const directions = findDirections(game, idle, tests);
  const axis = (...ends: (string | undefined)[]): string[][] => [[], ...ends.flatMap((end) => (end ? [[end]] : []))];
  const steering = axis(directions.left, directions.right).flatMap((across) =>
    axis(directions.up, directions.down).map((along) => [...across, ...along]),
  );
  const buttons = [...tests].filter(([name, { slowsTime }]) => !slowsTime && !steering.flat().includes(name));
  const buttonsWhere = (passes: (test: ControlTest) => boolean): string[] =>
    buttons.filter(([, test]) => passes(test)).map(([name]) => name);
  const isMove = ({ trajectory, states, attacks }: ControlTest): boolean =>
    trajectory !== idle.trajectory || (!attacks && states !== idle.states);
  const isAttack = ({ attacks, shots, foeHealth }: ControlTest): boolean =>
    (attacks && !idle.attacks) || shots > idle.shots || foeHealth < idle.foeHealth;
  // A game need not report its hero's attacks. In that case, any button that does not move him may be an attack.
  const areAttacksGuessed = !game.staging && buttonsWhere(isAttack).length === 0;
  const mayAttack = areAttacksGuessed
    ? ({ trajectory }: ControlTest): boolean => trajectory === idle.trajectory
    : isAttack;
  const speedOf = (control: string | undefined): number => tests.get(control as string)?.topSpeed ?? 0;
  return {
    directions,
    steering,
    attacks: buttonsWhere(mayAttack),
    areAttacksGuessed,
    moves: buttonsWhere((test) => isMove(test) && !(areAttacksGuessed && mayAttack(test))),
    modifiers: buttonsWhere((test) => !mayAttack(test) && !isMove(test)),
    runSpeed: Math.max(speedOf(directions.left), speedOf(directions.right)),
    jump: buttons.reduce((best, [, { jump }]) => (jump.height > best.height ? jump : best), idle.jump),
    drop: tests.has('down') && !steering.flat().includes('down') ? 'down' : undefined,
  };
}

/** Puts the hero at a ladder, and finds the controls that move him up and down it at a steady speed. */
function* findClimb(game: LiveGame, start: Snapshot, abilities: HeroAbilities): Coroutine<HeroAbilities['climb']> {
  const { controls, ticksPerSecond } = game.definition;
  const foot = game.place && hasLadder(game) ? findLadderFoot(game.level as Level, game.hero) : undefined;
  if (!foot) {
    const guess = { up: 'up', down: abilities.drop, speed: abilities.runSpeed * GUESSED_CLIMB_SHARE, isGuessed: true };
    return controls.includes('up') ? guess : undefined;
  }
  const ticks = Math.max(scaledTicks(game, CLIMB_TICKS), 4);
  /** Holds a control, and returns the hero's downward speed if it was the same on the last two ticks, or else 0. */
  const steadySpeed = (control: string, length: number): number => {
    const heights = Array.from({ length }, () => {
      stepAlone(game, inputOf([control]));
      return game.hero.y;
    });
    const [a, b, c] = heights.slice(-3);
    return Math.abs(c - b - (b - a)) <= Math.abs(c - b) / 100 ? (c - b) * ticksPerSecond : 0;
  };
  const candidates = controls.filter((control) => !abilities.steering.flat().includes(control));
  for (const up of candidates) {
    yield game.rewind(start);
    game.place?.(game.hero.id, foot);
    const speed = -steadySpeed(up, ticks);
    if (speed <= 0) continue;
    const aloft = game.snapshot();
    for (const down of candidates) {
      yield game.rewind(aloft);
      if (steadySpeed(down, Math.max(ticks >> 1, 3)) > 0) return { up, down, speed, isGuessed: false };
    }
    return { up, speed, isGuessed: false };
  }
  return undefined;
}

/**
 * A control steers if it is named after a direction. In a user's game, so does one that keeps the hero moving that way.
 */
function findDirections(game: LiveGame, idle: ControlTest, tests: ControlTests): HeroAbilities['directions'] {
  const wanted = (Object.keys(DIRECTIONS) as Direction[]).slice(0, game.perspective === 'top-down' ? 4 : 2);
  const unnamed = game.staging ? [] : [...tests].filter(([control]) => !Object.hasOwn(DIRECTIONS, control));
  const found = wanted.map((direction) => {
    if (tests.has(direction)) return [direction, direction];
    const [x, y] = DIRECTIONS[direction];
    const speedOf = ({ velocity }: ControlTest): number =>
      (velocity.x - idle.velocity.x) * x + (velocity.y - idle.velocity.y) * y;
    // A dash that is still going is faster than walking, so the slowest matching control is taken.
    const [slowest] = unnamed
      .filter(([, test]) => speedOf(test) > test.topSpeed * 0.8)
      .sort(([, a], [, b]) => a.topSpeed - b.topSpeed);
    return [direction, slowest?.[0]];
  });
  return Object.fromEntries(found.filter(([, control]) => control !== undefined));
}

/**
 * Steps a world whose enemies were removed. That wins the fight, after which its rules may ignore the player, so the
 * outcome is cleared.
 */
export function stepAlone(game: LiveGame, input: Input): void {
  game.staging?.clearOutcome();
  if (game.staging) game.step(input);
  else stepSpeculatively(game, input);
}

function* testControl(game: LiveGame, start: Snapshot, held: readonly string[]): Coroutine<ControlTest> {
  yield game.rewind(start);
  const { staging, definition } = game;
  const [floor, timeScale, created] = [game.hero.y, staging?.timeScale ?? 1, staging?.countCreated() ?? 0];
  const test: ControlTest = {
    attacks: false,
    slowsTime: false,
    trajectory: '',
    states: '',
    topSpeed: 0,
    jump: { held: [], height: 0, seconds: 0 },
    velocity: { x: 0, y: 0 },
    shots: 0,
    foeHealth: 0,
  };
  for (let tick = 1; tick <= scaledTicks(game, TEST_TICKS); tick++) {
    const isHeld = tick <= scaledTicks(game, HELD_TICKS);
    stepAlone(game, isHeld ? inputOf(held) : {});
    const { x, y, vx, vy, dodging, states, attack, team } = game.hero;
    test.attacks ||= attack !== undefined;
    if (staging) {
      test.attacks ||= staging.isHeroStriking() || staging.countCreated() > created;
      test.slowsTime ||= staging.timeScale < timeScale;
    } else {
      test.shots = Math.max(test.shots, game.actors.filter((each) => each.projectile && each.team === team).length);
      test.foeHealth = livingFoeHealth(game);
    }
    test.trajectory += `${[x, y, vx, vy, dodging]};`;
    test.states += `${states} ${staging?.guardOf(game.hero.id).defences};`;
    test.topSpeed = Math.max(test.topSpeed, game.perspective === 'top-down' ? hypot(vx, vy) : Math.abs(vx));
    if (isHeld) test.velocity = { x: vx, y: vy };
    if (floor - y > test.jump.height)
      test.jump = { held, height: floor - y, seconds: tick / definition.ticksPerSecond };
  }
  return test;
}
