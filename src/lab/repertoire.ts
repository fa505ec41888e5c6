import { hypot } from '../core/index.js';
import { type Input, TICKS_PER_SECOND } from '../world/index.js';
import { removeExpired, type Simulation } from '../world/internal.js';

/** What a hero can do, as found by trying each of his controls. */
export interface Repertoire {
  /** Every way to hold `left`, `right` and, from above, `up` and `down`. The first holds none. */
  readonly steering: readonly (readonly string[])[];
  /** The controls that attack. */
  readonly attacks: readonly string[];
  /** Those that move him, guard him or change his state in some other way. One can be both. */
  readonly moves: readonly string[];
  /** Those that do nothing by themselves, such as aiming. Any that slows time is in no list. */
  readonly modifiers: readonly string[];
  readonly runSpeed: number;
  /** In side view: what to hold for his highest jump, how high it goes, and in how many seconds. */
  readonly jump: { readonly held: readonly string[]; readonly height: number; readonly seconds: number };
}

interface Trial {
  readonly attacks: boolean;
  readonly slowsTime: boolean;
  /** Where he went, and whether he could be hit. */
  readonly course: string;
  readonly states: string;
  readonly topSpeed: number;
  readonly jump: Repertoire['jump'];
}

const TRIAL_TICKS = 40;
/** A control is let go part of the way through, as some act on release. */
const HELD_TICKS = 30;
const LONGEST_FALL = 120;
/** Enough for a cooldown that was running to end. */
const REST_TICKS = 60;

export function inputOf(held: readonly string[]): Input {
  return Object.fromEntries(held.map((control) => [control, true]));
}

export function repertoireOf(original: Simulation): Repertoire {
  const world = original.copy();
  const { controls } = world.scene;
  for (const other of world.actors.slice(1)) other.remove();
  removeExpired(world);
  for (let tick = 0; tick < LONGEST_FALL && (!world.hero.onFloor || tick < Math.min(original.tick, REST_TICKS)); tick++)
    stepAlone(world, {});
  const start = world.snapshot();
  const tried = (held: readonly string[]): Trial => {
    world.rewind(start);
    return trialOf(world, held);
  };

  const idle = tried([]);
  const trials = new Map(controls.map((control) => [control, tried([control])]));
  const axis = (...ends: string[]): string[][] => [[], ...ends.filter((end) => trials.has(end)).map((end) => [end])];
  const steering = axis('left', 'right').flatMap((across) =>
    (world.isTopDown ? axis('up', 'down') : [[]]).map((along) => [...across, ...along]),
  );
  const buttons = [...trials].filter(([name, { slowsTime }]) => !slowsTime && !steering.flat().includes(name));
  const named = (holds: (trial: Trial) => boolean): string[] =>
    buttons.filter(([, trial]) => holds(trial)).map(([name]) => name);
  const isMove = ({ course, states, attacks }: Trial): boolean =>
    course !== idle.course || (!attacks && states !== idle.states);
  const isAttack = ({ attacks }: Trial): boolean => attacks && !idle.attacks;
  return {
    steering,
    attacks: named(isAttack),
    moves: named(isMove),
    modifiers: named((trial) => !isAttack(trial) && !isMove(trial)),
    runSpeed: Math.max(...['left', 'right'].map((side) => trials.get(side)?.topSpeed ?? 0)),
    jump: buttons.reduce((best, [, { jump }]) => (jump.height > best.height ? jump : best), idle.jump),
  };
}

/** With its enemies gone the fight is won, and a scene's rules may then stop heeding the player. */
function stepAlone(world: Simulation, input: Input): void {
  world.outcome = undefined;
  world.step(input);
}

function trialOf(world: Simulation, held: readonly string[]): Trial {
  const { hero, timeScale } = world;
  const floor = hero.y;
  const thingsIn = (): number =>
    world.roster.nextId + (world.physics?.view().filter(({ piece }) => !piece).length ?? 0);
  const things = thingsIn();
  const trial = {
    attacks: false,
    slowsTime: false,
    course: '',
    states: '',
    topSpeed: 0,
    jump: { held: [] as readonly string[], height: 0, seconds: 0 },
  };
  for (let tick = 1; tick <= TRIAL_TICKS; tick++) {
    stepAlone(world, tick <= HELD_TICKS ? inputOf(held) : {});
    trial.attacks ||= hero.brain?.attack !== undefined || hero.strikes.length > 0 || thingsIn() > things;
    trial.slowsTime ||= world.timeScale < timeScale;
    trial.course += `${[hero.x, hero.y, hero.vx, hero.vy, hero.dodging]};`;
    trial.states += `${hero.brain?.states};`;
    trial.topSpeed = Math.max(trial.topSpeed, world.isTopDown ? hypot(hero.vx, hero.vy) : Math.abs(hero.vx));
    if (floor - hero.y > trial.jump.height)
      trial.jump = { held, height: floor - hero.y, seconds: tick / TICKS_PER_SECOND };
  }
  return trial;
}
