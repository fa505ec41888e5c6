// The heroes, levels and states that the pairs share, and the scripted hero who proves the mended ones fair.
import { brainsFor } from 'foekit';
import { hitbox } from 'foekit/body';
import type { Input, OwnGame } from 'foekit/game';
import { creature, type Kind, type Scene, scene } from 'foekit/world';

/** The scripted hero's reaction time: 0.25 s. */
export const REACTION = 15;
/** The usual wind-up, in ticks. A hero who jumps or rolls just before he notices it is ready again when it ends. */
export const TELL = 75;

/** What the scripted hero knows. */
export interface Sight {
  /** The ticks since he last saw a telegraph, a state or a projectile of this name appear. It is never below `REACTION`. */
  age(sign: string): number;
  /** The x at which that sign appeared. */
  xOf(sign: string): number;
  /** His own x. */
  readonly x: number;
}

/** Returns the hero's input, or undefined if he sees no danger. He then presses buttons at random. */
export type Script = (sight: Sight) => Input | undefined;

/** Two versions of one fight. Only the flawed one is unfair. */
export interface Pair {
  readonly name: string;
  readonly flawed: Scene | OwnGame;
  readonly mended: Scene | OwnGame;
  /** What is wrong with the flawed version. */
  readonly why: string;
  /** Keeps the hero unhurt in the mended version. */
  readonly script: Script;
  /** For how many seconds the proof plays. Default 20. */
  readonly seconds?: number;
  /** The health with which the foes begin the proof, if the flaw needs them to be hurt. */
  readonly foeHealth?: number;
}

/** Builds both versions from one function. */
export function versions(build: (isFlawed: boolean) => Scene | OwnGame): Pick<Pair, 'flawed' | 'mended'> {
  return { flawed: build(true), mended: build(false) };
}

/** A script that presses a control once, some ticks after any of the signs, and otherwise waits for the blow to pass. */
export function pressAfter(ticks: number, control: string, ...signs: string[]): Script {
  return ({ age }) => {
    const latest = Math.min(...signs.map(age));
    return latest < TELL + 30 ? { [control]: latest === ticks } : undefined;
  };
}

export const wait = (ticks: number, to: string, more = {}) => ({ after: { seconds: ticks / 60, to }, ...more });
export const windUp = (name: string, to: string, ticks = TELL) => wait(ticks, to, { telegraph: name });
export const blow = (name: string, box: string, ticks: number, to: string) =>
  wait(ticks, to, { attack: name, during: hitbox(box) });
export const machineOf = (states: object, name = 'boss', memory = {}) =>
  brainsFor()({ name, memory }).machine({ initial: Object.keys(states)[0], states });

export const dodging = {
  enter: ({ body }) => {
    body.dodging = true;
  },
  exit: ({ body }) => {
    body.dodging = false;
  },
};

/** A hero who is 1.8 tiles tall. */
export function heroOf(states: object, controls: readonly string[]): Kind {
  return creature({ brain: machineOf(states, 'hero'), width: 0.8, height: 1.8, health: 5, controls });
}

const run = ({ body }) => body.move(7 * (body.held('right') - body.held('left')));

/** He runs at 7 tiles a second. His jump is 3.3 tiles high, lasts 45 ticks, and clears `low` for 36 of them. */
export const jumper = heroOf(
  {
    ground: { update: run, when: { if: ({ body }) => body.held('jump') && body.onFloor, to: 'air' } },
    air: {
      enter: ({ body }) => body.move(body.vx, -18),
      update: run,
      when: { if: ({ body }) => body.onFloor, to: 'ground' },
    },
  },
  ['left', 'right', 'jump'],
);

/** Each is as wide as any room. In side view `low` covers the first tile above the floor, and `high` all above the second. */
const HITBOXES = {
  everywhere: { width: 100, height: 100 },
  low: { width: 100, height: 1, y: 0.5 },
  high: { width: 100, height: 10, y: -6 },
};

/** An enemy whose body is harmless. */
export function bossOf(brain, more = {}): Kind {
  return creature({ brain, boss: true, width: 1.5, height: 2, health: 40, hitboxes: HITBOXES, ...more });
}

const WALL = '#'.repeat(20);
const EMPTY_ROW = `#${'.'.repeat(18)}#`;

/** A closed room, 18 tiles wide, with one enemy or two. */
export function room(name: string, hero: Kind, [first, second]: readonly Kind[], more = {}): Scene {
  const actors = `#....@......A..${second ? 'B' : '.'}...#`;
  const rows = (count: number): string[] => Array(count).fill(EMPTY_ROW);
  const inside = more.perspective === 'top-down' ? [...rows(4), actors, ...rows(4)] : [...rows(8), actors];
  const cast = { A: first, ...(second && { B: second }) };
  return scene({ name, hero, cast, level: [WALL, ...inside, WALL].join('\n'), ...more });
}

/** A small seeded generator of whole numbers from `min` to `max`. */
export function integers(seed: number): (min: number, max: number) => number {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  return (min, max) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return min + Math.floor((state / 2 ** 32) * (max - min + 1));
  };
}

/**
 * Plays a pair's script, and returns the tick at which the hero first loses health, if he does. The script learns of each
 * sign `REACTION` ticks after it appears, and does everything `late` ticks later than it means to.
 */
export async function firstHurt(
  game: Scene | OwnGame,
  { script, seconds = 20, foeHealth }: Pair,
  seed: number,
  late: number,
): Promise<number | undefined> {
  const fight = await game.start({ seed });
  const random = integers(seed);
  // He does not attack, so that the fight lasts.
  const controls = game.controls.filter((control) => !['slash', 'slow'].includes(control));
  const appeared = new Map<string, { tick: number; x: number }[]>();
  const noticed = (sign: string) => appeared.get(sign)?.findLast(({ tick }) => fight.tick - tick >= REACTION);
  const age = (sign: string): number => fight.tick - late - (noticed(sign)?.tick ?? -Infinity);
  if (foeHealth) for (const foe of fight.actors.slice(1)) foe.health = foeHealth;
  let [shown, fidget] = [new Set<string>(), {}];
  try {
    while (fight.tick < seconds * 60) {
      const { health, x } = fight.hero;
      if (fight.tick % 10 === 0) fidget = Object.fromEntries(controls.map((control) => [control, random(0, 2) === 0]));
      fight.step(script({ age, xOf: (sign) => noticed(sign)?.x, x }) ?? fidget);
      if (fight.hero.health < health) return fight.tick;
      const now = new Set<string>();
      for (const actor of fight.actors.filter(({ team }) => team !== 'hero')) {
        for (const sign of [actor.telegraph, actor.projectile && actor.kind, ...(actor.brain?.states ?? [])]) {
          if (!sign) continue;
          if (!shown.has(sign))
            appeared.set(sign, [...(appeared.get(sign) ?? []).slice(-1), { tick: fight.tick, x: actor.x }]);
          now.add(sign);
        }
      }
      shown = now;
    }
    return undefined;
  } finally {
    fight.close?.();
  }
}
