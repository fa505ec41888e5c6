// Moving platforms. A platform has no state: its place follows from the level's time.

import { type Expect, hypot } from '../core/index.js';
import { DAMAGE_LIMITS } from './terrain.js';

/** A move in tiles, with y running down. */
interface Offset {
  /** Tiles to the right. */
  readonly x: number;
  /** Tiles down. */
  readonly y: number;
}

/** How a platform moves, and what it does to the bodies that it meets. */
export interface PlatformMotion {
  /** The places that the platform visits in turn, each as an offset from where it starts. */
  readonly moves: readonly Offset[];
  /** In tiles a second. Default 2. */
  readonly speed?: number;
  /** The seconds for which the platform rests at its start, and at each end if it goes to and fro. Default 0.5. */
  readonly pause?: number;
  /** Whether the platform goes from its last place straight to its start. By default it goes back the way it came. */
  readonly loop?: boolean;
  /** Whether the platform is a wall on every side. By default it stops only what comes down onto it. */
  readonly solid?: boolean;
  /** The damage that a creature takes when a solid platform squeezes it against a wall. Default 1. */
  readonly crushDamage?: number;
}

/** A platform that moves through a side-view level, and carries the bodies that stand on it. */
export interface MovingPlatform extends PlatformMotion {
  /** The x of the platform's left side at time 0, in tiles. */
  readonly left: number;
  /** The y of the platform's top at time 0, in tiles. */
  readonly top: number;
  /** In tiles. */
  readonly width: number;
  /** In tiles. */
  readonly height: number;
}

export const MAX_PLATFORMS = 1024;
export const MAX_PLATFORM_MOVES = 256;
export const PLATFORM_MOTION_KEYS = ['moves', 'speed', 'pause', 'loop', 'solid', 'crushDamage'];
export const PLATFORM_SPEED_LIMITS = { min: 0.05, max: 30 } as const;
const DEFAULTS = { speed: 2, pause: 0.5, loop: false, solid: false, crushDamage: 1 } as const;
const DISTANCE_LIMITS = { min: -8192, max: 8192 } as const;
const SIZE_LIMITS = { min: 0.01, max: 4096 } as const;

/** Checks how a platform moves, and fills in the defaults. */
export function checkedMotion(source: object, expect: Expect, place: string): Required<PlatformMotion> {
  const given = source as Partial<PlatformMotion>;
  const checkedOffset = (offset: unknown, i: number): Offset => {
    const { x = 0, y = 0 } = expect.record(offset, `${place}.moves[${i}]`, ['x', 'y']);
    return {
      x: expect.number(x, `${place}.moves[${i}].x`, DISTANCE_LIMITS) + 0,
      y: expect.number(y, `${place}.moves[${i}].y`, DISTANCE_LIMITS) + 0,
    };
  };
  return {
    moves: expect.list(given.moves, `${place}.moves`, MAX_PLATFORM_MOVES).map(checkedOffset),
    speed: expect.number(given.speed ?? DEFAULTS.speed, `${place}.speed`, PLATFORM_SPEED_LIMITS),
    pause: expect.number(given.pause ?? DEFAULTS.pause, `${place}.pause`, { min: 0, max: 600 }),
    loop: expect.flag(given.loop ?? DEFAULTS.loop, `${place}.loop`),
    solid: expect.flag(given.solid ?? DEFAULTS.solid, `${place}.solid`),
    crushDamage: expect.number(given.crushDamage ?? DEFAULTS.crushDamage, `${place}.crushDamage`, DAMAGE_LIMITS),
  };
}

/** Checks the platforms of a level or of a save. It returns copies, with the defaults filled in. */
export function checkedPlatforms(source: unknown, expect: Expect, place: string): Required<MovingPlatform>[] {
  return expect.list(source, place, MAX_PLATFORMS).map((each, i) => {
    const at = `${place}[${i}]`;
    const platform = expect.record(each, at, ['left', 'top', 'width', 'height', ...PLATFORM_MOTION_KEYS]);
    const [left, top] = ['left', 'top'].map((key) => expect.number(platform[key], `${at}.${key}`, DISTANCE_LIMITS) + 0);
    const [width, height] = ['width', 'height'].map((key) => expect.number(platform[key], `${at}.${key}`, SIZE_LIMITS));
    return { left, top, width, height, ...checkedMotion(platform, expect, at) };
  });
}

/** A moment at which a platform starts, stops or turns, and its offset then. */
interface Keyframe extends Offset {
  readonly time: number;
}

/** Says where a platform is at any time. */
export class Timetable {
  /** The seconds after which the platform's motion repeats. */
  readonly period: number;
  readonly keyframes: Keyframe[];

  constructor({ moves, speed = DEFAULTS.speed, pause = DEFAULTS.pause, loop }: PlatformMotion) {
    const start = { x: 0, y: 0 };
    const keyframes: Keyframe[] = [{ ...start, time: 0 }];
    const follow = (offsets: readonly Offset[]): void => {
      let last = keyframes[keyframes.length - 1];
      last = { ...last, time: last.time + pause };
      keyframes.push(last);
      for (const { x, y } of offsets) {
        last = { x, y, time: last.time + hypot(x - last.x, y - last.y) / speed };
        keyframes.push(last);
      }
    };
    if (loop) follow([...moves, start]);
    else {
      follow(moves);
      follow([start, ...moves].reverse());
    }
    this.keyframes = keyframes;
    // A platform that never moves and never pauses still needs a period.
    this.period = keyframes[keyframes.length - 1].time || 1;
  }

  offsetAt(time: number): Offset {
    const { keyframes, period } = this;
    const phase = ((time % period) + period) % period;
    let [low, high] = [0, keyframes.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (keyframes[middle].time <= phase) low = middle;
      else high = middle;
    }
    const [from, to] = [keyframes[low], keyframes[high]];
    const share = to.time > from.time ? (phase - from.time) / (to.time - from.time) : 0;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }
}
