// Finds out what the hero can do, by trying each of his controls.
import { hypot, isFoekitError, type Snapshot } from '../core/index.js';
import type { Coroutine, Input, LiveGame } from '../game/internal.js';
import { livingFoeHealth, scaledTicks } from './game-queries.js';

type Direction = 'left' | 'right' | 'up' | 'down';

/** What a hero can do, as found by trying each of his controls. */
export interface HeroAbilities {
  /** The control that steers him each way. Only a game that is seen from above has `up` and `down`. */
  readonly directions: Readonly<Partial<Record<Direction, string>>>;
  /** Every way to hold those. The first holds none. */
  readonly steering: readonly (readonly string[])[];
  /** The controls that attack. */
  readonly attacks: readonly string[];
  /** Whether no control was seen to attack, so that `attacks` has all those that might. */
  readonly areAttacksGuessed: boolean;
  /** Those that move him, guard him or change his state in some other way. One can be both. */
  readonly moves: readonly string[];
  /** Those that do nothing by themselves, such as aiming. Any that slows time is in no list. */
  readonly modifiers: readonly string[];
  readonly runSpeed: number;
  /** In side view: what to hold for his highest jump, how high it goes, and in how many seconds. */
  readonly jump: { readonly held: readonly string[]; readonly height: number; readonly seconds: number };
}

interface ControlTest {
  attacks: boolean;
  slowsTime: boolean;
  /** Where he went, and whether he could be hit. */
  trajectory: string;
  states: string;
  topSpeed: number;
  jump: HeroAbilities['jump'];
  /** His speed on the last tick for which the control was held. */
  velocity: { readonly x: number; readonly y: number };
  /** The most shots of his team that were about, and the health that the foes had at the end. */
  shots: number;
  foeHealth: number;
}

/** The test of each control, by the control's name. */
type ControlTests = ReadonlyMap<string, ControlTest>;

// These are in ticks at 60 a second.
const TEST_TICKS = 40;
/** A control is let go part of the way through, as some act on release. */
const HELD_TICKS = 30;
const MAX_FALL_TICKS = 120;
/** Enough for a cooldown that was running to end. */
const REST_TICKS = 60;
/** A game may ignore the player during an introduction. The trials are made again after a rest, this many times at most. */
const MAX_ROUNDS = 12;
const DIRECTIONS: Readonly<Record<Direction, readonly [x: number, y: number]>> = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
};

export function inputOf(held: readonly string[]): Input {
  return Object.fromEntries(held.map((control) => [control, true]));
}

/** Plays a tick of a future that may never come. An error from the user's code there is no fault of the real fight. */
export function stepSpeculatively(game: LiveGame, input: Input): void {
  try {
    game.step(input);
  } catch (error) {
    if (!isFoekitError(error) || error.kind !== 'hook') throw error;
  }
}

export function* discoverAbilities(original: LiveGame): Coroutine<HeroAbilities> {
  const lookahead = original.lookahead();
  const { game } = lookahead;
  const [present, firstTick] = [game.snapshot(), game.tick];
  lookahead.enter();
  try {
    game.staging?.leaveHeroAlone();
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
      if (game.staging || hasResponded || game.outcome || round === MAX_ROUNDS)
        return classifyControls(game, idle, tests);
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
  // A game need not say when its hero attacks. Then any button that leaves him where he is may be an attack.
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
  };
}

/** A control steers if it has a direction's name. In a game of the user's own, one that keeps him moving that way does too. */
function findDirections(game: LiveGame, idle: ControlTest, tests: ControlTests): HeroAbilities['directions'] {
  const wanted = (Object.keys(DIRECTIONS) as Direction[]).slice(0, game.perspective === 'top-down' ? 4 : 2);
  const unnamed = game.staging ? [] : [...tests].filter(([control]) => !Object.hasOwn(DIRECTIONS, control));
  const found = wanted.map((direction) => {
    if (tests.has(direction)) return [direction, direction];
    const [x, y] = DIRECTIONS[direction];
    const speedOf = ({ velocity }: ControlTest): number =>
      (velocity.x - idle.velocity.x) * x + (velocity.y - idle.velocity.y) * y;
    // A dash that is still going is faster than walking, so the slowest is taken.
    const [slowest] = unnamed
      .filter(([, test]) => speedOf(test) > test.topSpeed * 0.8)
      .sort(([, a], [, b]) => a.topSpeed - b.topSpeed);
    return [direction, slowest?.[0]];
  });
  return Object.fromEntries(found.filter(([, control]) => control !== undefined));
}

/** With its enemies gone a scene's fight is won, and its rules may then stop heeding the player. */
function stepAlone(game: LiveGame, input: Input): void {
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
    test.states += `${states};`;
    test.topSpeed = Math.max(test.topSpeed, game.perspective === 'top-down' ? hypot(vx, vy) : Math.abs(vx));
    if (isHeld) test.velocity = { x: vx, y: vy };
    if (floor - y > test.jump.height)
      test.jump = { held, height: floor - y, seconds: tick / definition.ticksPerSecond };
  }
  return test;
}
