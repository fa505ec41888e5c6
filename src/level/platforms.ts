// Moving platforms. A platform has no state: its place follows from the level's time.

import { type Expect, hypot, inDefinition } from '../core/index.js';
import type { Block } from './blocks.js';
import type { Edges } from './rectangles.js';
import { DAMAGE_LIMITS } from './terrain.js';

/** A move in tiles, with y running down. */
export interface Offset {
  /** Tiles to the right. Default 0. */
  readonly x?: number;
  /** Tiles down. Default 0. */
  readonly y?: number;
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
interface Keyframe extends Required<Offset> {
  readonly time: number;
}

/** In seconds. A speed is measured over this time. */
const MOMENT = 1 / 1024;

/** Says where one platform is at any time. */
export class PlatformTrack {
  /** The seconds after which the platform's motion repeats. */
  readonly period: number;
  /** The area that the platform moves within. */
  readonly bounds: Edges;
  private readonly keyframes: readonly Keyframe[];

  constructor(
    readonly definition: Required<MovingPlatform>,
    /** The platform's index in the level's `platforms`. */
    readonly index: number,
  ) {
    const { left, top, width, height } = definition;
    this.keyframes = keyframesOf(definition);
    // A platform that never moves and never pauses still needs a period.
    this.period = this.keyframes[this.keyframes.length - 1].time || 1;
    const [xs, ys] = [this.keyframes.map(({ x }) => left + x), this.keyframes.map(({ y }) => top + y)];
    this.bounds = {
      left: Math.min(...xs),
      top: Math.min(...ys),
      right: Math.max(...xs) + width,
      bottom: Math.max(...ys) + height,
    };
  }

  /** Returns how many seconds into its round the platform is at a time. */
  phaseAt(time: number): number {
    const phase = time % this.period;
    return phase < 0 ? phase + this.period : phase;
  }

  /** Returns the platform's downward speed just after a time, in tiles a second. */
  descentAt(time: number): number {
    return (this.blockAt(time + MOMENT).top - this.blockAt(time).top) / MOMENT;
  }

  blockAt(time: number): Block {
    const { keyframes, definition } = this;
    const phase = this.phaseAt(time);
    let low = 0;
    let high = keyframes.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (keyframes[middle].time <= phase) low = middle;
      else high = middle;
    }
    const from = keyframes[low];
    const to = keyframes[high];
    const share = to.time > from.time ? (phase - from.time) / (to.time - from.time) : 0;
    const left = definition.left + from.x + (to.x - from.x) * share;
    const top = definition.top + from.y + (to.y - from.y) * share;
    const { width, height, solid } = definition;
    return { left, top, right: left + width, bottom: top + height, isOneWay: !solid, platform: this.index };
  }
}

function keyframesOf({ moves, speed, pause, loop }: Required<PlatformMotion>): Keyframe[] {
  const start = { x: 0, y: 0 };
  const journeys = loop ? [[...moves, start]] : [moves, [start, ...moves].reverse()];
  let last = { ...start, time: 0 };
  const keyframes = [last];
  for (const journey of journeys) {
    last = { ...last, time: last.time + pause };
    keyframes.push(last);
    for (const { x = 0, y = 0 } of journey) {
      last = { x, y, time: last.time + hypot(x - last.x, y - last.y) / speed };
      keyframes.push(last);
    }
  }
  return keyframes;
}

/** The part of a level that this file needs. */
interface HasPlatforms {
  readonly platforms?: readonly MovingPlatform[];
  readonly revision?: number;
}

/** The platforms of a level, and for each strip of columns, those that ever enter it. */
interface PlatformIndex {
  readonly tracks: readonly PlatformTrack[];
  readonly byStrip: ReadonlyMap<number, readonly PlatformTrack[]>;
  readonly isAnySolid: boolean;
}

/** In tiles. */
const STRIP_WIDTH = 16;
const NO_TRACKS: readonly PlatformTrack[] = [];
const indexes = new WeakMap<readonly MovingPlatform[], PlatformIndex>();

function indexOf(platforms: readonly MovingPlatform[]): PlatformIndex {
  const known = indexes.get(platforms);
  if (known) return known;
  const tracks = checkedPlatforms(platforms, inDefinition, 'level › platforms').map(
    (platform, i) => new PlatformTrack(platform, i),
  );
  const byStrip = new Map<number, PlatformTrack[]>();
  for (const track of tracks)
    for (let strip = stripOf(track.bounds.left); strip <= stripOf(track.bounds.right); strip++) {
      if (!byStrip.has(strip)) byStrip.set(strip, []);
      byStrip.get(strip)?.push(track);
    }
  const index = { tracks, byStrip, isAnySolid: tracks.some(({ definition }) => definition.solid) };
  indexes.set(platforms, index);
  return index;
}

export function hasSolidPlatforms({ platforms }: HasPlatforms): boolean {
  return platforms !== undefined && indexOf(platforms).isAnySolid;
}

function stripOf(x: number): number {
  return Math.floor(x / STRIP_WIDTH);
}

/** Returns the track of each of a level's platforms, in order. */
export function platformTracksOf({ platforms }: HasPlatforms): readonly PlatformTrack[] {
  return platforms ? indexOf(platforms).tracks : NO_TRACKS;
}

/** Returns the platforms that may touch an area at some time. */
export function platformsNear(
  { platforms }: HasPlatforms,
  left: number,
  top: number,
  right: number,
  bottom: number,
): readonly PlatformTrack[] {
  if (!platforms) return NO_TRACKS;
  const { tracks, byStrip } = indexOf(platforms);
  const candidates = stripOf(left) === stripOf(right) ? (byStrip.get(stripOf(left)) ?? NO_TRACKS) : tracks;
  let near: PlatformTrack[] | undefined;
  for (const track of candidates) {
    const { bounds } = track;
    if (bounds.left > right || bounds.right < left || bounds.top > bottom || bounds.bottom < top) continue;
    near ??= [];
    near.push(track);
  }
  return near ?? NO_TRACKS;
}

const fixedLevels = new WeakMap<HasPlatforms, HasPlatforms>();

/** Returns the part of a level that does not move. It shares the level's tiles, and is the same object until they change. */
export function withoutPlatforms<Level extends HasPlatforms>(level: Level): Level {
  if (!level.platforms) return level;
  let fixed = fixedLevels.get(level);
  if (!fixed || fixed.revision !== level.revision) {
    fixed = { ...level, platforms: undefined };
    fixedLevels.set(level, fixed);
  }
  return fixed as Level;
}
