// A leap is any move through the air: a jump, a drop or a fall. This file proposes leaps between two points, and
// verifies them by simulating the body.

import { type Level, moveBox, type Point, Tile } from '../../level/index.js';
import {
  applyGravity,
  DROP_NUDGE,
  groundUnder,
  isInWall,
  isOnTopOf,
  moveInSideView,
  moveWithPlatforms,
  type PlatformTrack,
  platformUnder,
  SKIN,
  withoutPlatforms,
} from '../../level/internal.js';
import { airTime, DEFAULT_TICK, gripOf, isInDanger, type JumperStats } from './jumper.js';
import { canGrab } from './ladders.js';
import { isAboard } from './rides.js';
import { clampTo, heightOn, type Ledge, type Place, placeOf, type Spot, type Track } from './tracks.js';

/** One stretch of a side-view route. */
export interface PlatformLink {
  /**
   * How the body moves. A `drop` steps off the end of a floor or lets go of a ladder, and a `dropThrough` goes down through
   * a one-way floor. A `fall` is never planned: it steers a body that finds itself in the air.
   */
  readonly type: 'walk' | 'jump' | 'drop' | 'dropThrough' | 'fall';
  /** A `walk` has this if the body climbs a ladder, or rides a moving platform. */
  readonly on?: 'ladder' | 'platform';
  /** Where the body's feet are at the start. */
  readonly from: Point;
  /** Where the body's feet are at the end. */
  readonly to: Point;
}

/**
 * A link from one track to another. A `walk` or a `climb` only steps across. In the air, the body heads for the x `via` until its `vy` reaches `turn`, and then heads for `to`. `vy`
 * only grows in flight, so it serves as a clock that needs no memory and runs alike at any tick length. Trips hold
 * leaps, so these keys are stored in saves.
 */
export interface Leap {
  readonly type: PlatformLink['type'] | 'climb';
  readonly from: Place;
  readonly to: Place;
  /** Only a leap that depends on a moving platform has this. It is a time of the level at which the leap can start. */
  readonly at?: number;
  /** The upward speed at which the body leaves the floor. */
  readonly launch: number;
  readonly via: number;
  readonly turn: number;
}

export interface BodyMotion extends Point {
  readonly vy: number;
  readonly onFloor: boolean;
}

/** The ticks with which a leap is simulated, and the errors that are added to test its margin. */
interface TickTiming {
  readonly dt: number;
  /** The level's time at the start. Without it, the level is taken to have no moving platforms. */
  readonly time?: number;
  /** The first tick is cut to this fraction of `dt`. */
  readonly phase?: number;
  /** The seconds by which the sideways motion is ahead of its plan. A negative value puts it behind. */
  readonly lead?: number;
  /** Multiplies the sideways speed. */
  readonly speedScale?: number;
}

const MAX_LEAP_SECONDS = 100;
/** In seconds. A walk that takes this much longer than it should has been stopped. */
const MAX_WALK_DELAY = 0.5;
/** In tiles. A body whose feet are this near to a floor stands on that floor. */
const HEIGHT_TOLERANCE = 1e-6;
/** In tiles. A body that is this near to a point has arrived there. */
export const ARRIVAL_DISTANCE = 1e-3;

/** Returns the sideways speed that takes a body toward `x` in this tick, without passing it. */
export function speedToward(body: Point, x: number, speed: number, dt: number): number {
  return Math.min(Math.max((x - body.x) / dt, -speed), speed);
}

/** Returns the x that a body in a leap should head for at this moment. */
export function steeringX({ via, turn, to }: Leap, { vy, onFloor }: BodyMotion): number {
  return onFloor || vy < turn ? via : to.x;
}

/** Returns the state of a body at the start of a leap. */
export function takeOff({ type, from, launch }: Leap): BodyMotion {
  return {
    x: from.x,
    y: from.y + (type === 'dropThrough' ? DROP_NUDGE : 0),
    vy: -launch,
    onFloor: type === 'drop' && !from.ladder,
  };
}

/** A stand-in for a body, used to try leaps out. It moves with the same functions that move a world's actors. */
export class LeapSimulator {
  x = 0;
  y = 0;
  vy = 0;
  onFloor = false;
  seconds = 0;
  readonly width: number;
  readonly height: number;
  private readonly fixed: Level;
  /** The simulator's own copy of the level, whose time it can set. */
  private readonly moving: Level & { time: number };
  /** Whichever of the two the present run uses. */
  private level: Level;

  constructor(
    level: Level,
    readonly stats: JumperStats,
  ) {
    this.width = stats.width;
    this.height = stats.height;
    this.moving = { ...level, time: 0 };
    this.level = this.fixed = withoutPlatforms(level);
  }

  /** Simulates a leap, and returns whether the body got onto `target`. Each position is added to `trail`. */
  run(leap: Leap, target: Track, start: BodyMotion, timing: TickTiming, trail?: Point[]): boolean {
    const { dt, phase = 1, lead = 0, speedScale = 1 } = timing;
    const { gravity } = this.stats;
    const speed = this.stats.speed * speedScale;
    const steering = lead === 0 ? leap : { ...leap, turn: leap.turn - lead * gravity };
    this.reset(start, timing.time);
    // A solid platform that is level with a one-way floor stops a body from dropping through that floor.
    if (leap.type === 'dropThrough' && this.level === this.moving && isInWall(this.level, this)) return false;
    if (lead > 0) moveBox(this.level, this, speedToward(this, steeringX(leap, this), speed, lead) * lead, 0);
    const origin = this.onFloor ? platformUnder(this.level, this) : undefined;
    const maxWalk = Math.abs(leap.via - start.x) / speed + MAX_WALK_DELAY;
    for (let tick = dt * phase; this.seconds < MAX_LEAP_SECONDS; tick = dt) {
      const { x, onFloor } = this;
      const isUnhurt = this.step(speedToward(this, steeringX(steering, this), speed, tick), tick);
      trail?.push({ x: this.x, y: this.y });
      if (!isUnhurt || (this.onFloor && this.isOnOtherPlatform(origin, target))) return false;
      const hasStopped = this.onFloor && (!onFloor || this.x === x || this.seconds > maxWalk);
      if (target.type === 'ledge') {
        if (hasStopped) return this.isOn(target);
        const isWalking = this.onFloor && timing.time !== undefined;
        if (!isWalking && !this.canStillReach(target, speed, dt)) return false;
      } else if (target.type === 'ladder') {
        if (!this.onFloor && canGrab(target, this)) return true;
        if (hasStopped || (this.vy > 0 && this.y > target.bottom)) return false;
      } else {
        if (this.onFloor && isAboard(this.level, target.platform, this)) return true;
        if (hasStopped || !(this.onFloor || this.canStillBoard(target.platform, speed, dt))) return false;
      }
    }
    return false;
  }

  /** Simulates a walk to one end of a moving platform, or to its middle. Returns the body and the time there, unless the walk fails. */
  walkOnPlatform(
    platform: PlatformTrack,
    start: BodyMotion,
    side: number,
    time: number,
    dt: number,
  ): { body: BodyMotion; time: number } | undefined {
    const { speed } = this.stats;
    const { moving } = this;
    this.reset(start, time);
    while (this.seconds < platform.definition.width / speed + MAX_WALK_DELAY) {
      const vx = speedToward(this, xOnPlatform(platform, side, moving.time), speed, dt);
      if (Math.abs(vx * dt) < ARRIVAL_DISTANCE)
        return { body: { x: this.x, y: this.y, vy: 0, onFloor: true }, time: moving.time };
      if (!this.step(vx, dt) || !isOnTopOf(platform.blockAt(moving.time), this)) break;
    }
    return undefined;
  }

  private reset(start: BodyMotion, time: number | undefined): void {
    this.x = start.x;
    this.y = start.y;
    this.vy = start.vy;
    this.onFloor = start.onFloor;
    this.seconds = 0;
    this.moving.time = time ?? 0;
    this.level = time === undefined ? this.fixed : this.moving;
  }

  /** Returns false if the body is crushed, or meets a hazard. */
  private step(vx: number, dt: number): boolean {
    const { level, moving, stats } = this;
    this.seconds += dt;
    if (level === moving) {
      const since = moving.time;
      moving.time += dt;
      if (moveWithPlatforms(level, this, since)) return false;
    }
    moveInSideView(level, this, vx * dt, applyGravity(this, stats.gravity, dt));
    return !isInDanger(level, stats, this);
  }

  /** A traveller that finds itself on a platform makes a new plan, so no leap may lead across one. */
  private isOnOtherPlatform(origin: PlatformTrack | undefined, target: Track): boolean {
    const platform = platformUnder(this.level, this);
    if (!platform || platform === origin || (target.type === 'ride' && platform === target.platform)) return false;
    return groundUnder(this.fixed, this) === Tile.empty;
  }

  private isOn(ledge: Ledge): boolean {
    return Math.abs(this.y - heightOn(ledge, this.x)) <= HEIGHT_TOLERANCE && this.shortfallTo(ledge) <= SKIN;
  }

  /** Most leaps that are tried fail, so a simulation stops as soon as its ledge is out of reach. */
  private canStillReach(ledge: Ledge, speed: number, dt: number): boolean {
    const timeLeft = airTime(this.stats, -this.vy, this.y - ledge.bottom);
    return timeLeft >= -SKIN && this.shortfallTo(ledge) <= speed * (timeLeft + dt);
  }

  /** The body can board only if it can get over the platform by the time that it has fallen to where the platform is then. */
  private canStillBoard(platform: PlatformTrack, speed: number, dt: number): boolean {
    const { left, top, right } = platform.blockAt(this.moving.time);
    const ownSpeed = platform.definition.speed;
    const toLowest = airTime(this.stats, -this.vy, this.y - platform.bounds.bottom);
    const timeLeft = Math.min(toLowest, airTime(this.stats, ownSpeed - this.vy, this.y - top));
    const gap = Math.abs(clampTo({ left, right }, this.x) - this.x);
    return timeLeft >= -SKIN && gap <= (speed + ownSpeed) * (timeLeft + dt);
  }

  private shortfallTo(ledge: Ledge): number {
    return Math.abs(clampTo(ledge, this.x) - this.x) - gripOf(this.stats);
  }
}

/** Returns an x on a moving platform. `side` is -1 for its left end, 0 for its middle and 1 for its right end. */
export function xOnPlatform(platform: PlatformTrack, side: number, time: number): number {
  const { left, right } = platform.blockAt(time);
  return side === 0 ? (left + right) / 2 : side < 0 ? left : right;
}

/** The lowest jump rises this many tiles above the higher of its two floors. */
const CLEARANCE = 0.4;
/** A leap is planned to finish its sideways move this many seconds before it lands. */
const SPARE_SECONDS = 0.04;
/** The fractions of its spare time that a body may wait before it moves sideways, in the order that they are tried. */
const WAIT_FRACTIONS = [0, 1, 0.5];

/** Returns the lowest take-off speed that would make a jump, if nothing were in the way. */
export function minLaunchSpeed({ speed, jumpSpeed, gravity, margin }: JumperStats, from: Point, to: Point): number {
  const rise = from.y - to.y;
  const seconds = Math.abs(to.x - from.x) / speed + SPARE_SECONDS;
  const toClear = Math.sqrt(2 * gravity * (Math.max(rise, 0) + CLEARANCE));
  const toCross = gravity * seconds * seconds > 2 * rise ? rise / seconds + (gravity * seconds) / 2 : 0;
  return Math.min(launchToPeakHigher(Math.max(toClear, toCross), gravity, margin), jumpSpeed);
}

/** Returns the take-off speed of a jump that peaks `tiles` higher than a jump at `launch`. */
function launchToPeakHigher(launch: number, gravity: number, tiles: number): number {
  return tiles === 0 ? launch : Math.sqrt(Math.max(launch * launch + 2 * gravity * tiles, 0));
}

/**
 * Lists the leaps to a spot that are worth trying, quickest first. A body that does not jump leaves the floor at `via`.
 */
export function candidateLeaps(
  stats: JumperStats,
  type: Leap['type'],
  from: Point,
  via: number,
  to: Spot,
): Iterable<Leap> {
  return type === 'jump' ? candidateJumps(stats, from, to) : crossingLeaps(stats, type, from, to, 0, via);
}

function* candidateJumps(stats: JumperStats, from: Point, to: Spot): Generator<Leap> {
  const { jumpSpeed, gravity, speed } = stats;
  const minLaunch = minLaunchSpeed(stats, from, to);
  const rise = from.y - to.y;
  const { spots, type } = to.track;
  const sides = [-1, 1].filter((side) => type === 'ledge' && rise > 0 && to === spots.at(side < 0 ? 0 : -1));
  for (const launch of new Set([minLaunch, (2 * minLaunch + jumpSpeed) / 3, jumpSpeed])) {
    yield* crossingLeaps(stats, 'jump', from, to, launch, from.x);
    // These jumps go outward, up past the end of a ledge that is overhead, and back onto it.
    for (const side of sides) {
      const via = to.x + side * gripOf(stats);
      if (side * (via - from.x) <= 0 || Math.abs(via - from.x) / speed > launch / gravity) continue;
      yield makeLeap('jump', from, to, launch, via, -Math.sqrt(launch * launch - 2 * gravity * rise));
      yield makeLeap(
        'jump',
        from,
        to,
        launch,
        via,
        -Math.sqrt(Math.max(launch * launch - 2 * gravity * (rise - 1), 0)),
      );
    }
  }
}

/** Lists the leaps that rise or fall at `via`, and then move sideways to `to` after different waits. */
export function* crossingLeaps(
  stats: JumperStats,
  type: Leap['type'],
  from: Point,
  to: Point,
  launch: number,
  via: number,
): Generator<Leap> {
  const crossing = Math.abs(to.x - via) / stats.speed;
  const spare = airTime(stats, launch, from.y - to.y) - crossing - SPARE_SECONDS;
  for (const wait of WAIT_FRACTIONS) {
    yield makeLeap(type, from, to, launch, via, wait === 0 ? -launch : wait * spare * stats.gravity - launch);
    if (crossing === 0 || !(spare > 0)) return;
  }
}

/** Makes a leap. Adding 0 turns -0 into 0, so that the leap is unchanged by being saved as JSON. */
export function makeLeap(type: Leap['type'], from: Place, to: Place, launch: number, via: number, turn: number): Leap {
  return { type, from: placeOf(from), to: placeOf(to), launch: launch + 0, via, turn: turn + 0 };
}

const FINE_TICK = 1 / 120;
export const SPEED_MARGIN = 0.04;
const PHASES = [1, 0.5, 0.25, 0.75];
/**
 * `moveBox` takes small steps, which keep a diagonal move within about this many tiles of its line at any tick length.
 */
const MAX_LEAD = 0.35;

/**
 * Returns the seconds that a leap takes to reach its end point, or undefined unless it lands with room to spare at
 * every tick length that is allowed.
 */
export function verifyLeap(simulator: LeapSimulator, leap: Leap, target: Track): number | undefined {
  const { speed, gravity, margin, climbSpeed } = simulator.stats;
  // A leap that works with a long tick also works with a shorter one, so finer ticks would only slow the check down.
  const longestTick = Math.max(simulator.stats.longestTick, FINE_TICK);
  const start = takeOff(leap);
  const lands = (timing: TickTiming): boolean => simulator.run(leap, target, start, timing);

  // A body can slip into a slot in a wall by the luck of where its ticks end. So the leap is tried in four phases of a
  // tick that is a third longer than the longest. If all four land, the slot is open for a whole tick.
  for (const phase of PHASES) if (!lands({ dt: (longestTick * 4) / 3, phase })) return undefined;

  if (!lands({ dt: DEFAULT_TICK })) return undefined;
  const { x, y } = simulator;
  if (target.type === 'ledge' && Math.abs(clampTo(target, x) - x) > SKIN) return undefined;
  const rest = target.type === 'ladder' ? Math.abs(leap.to.y - y) / climbSpeed : Math.abs(leap.to.x - x) / speed;
  const seconds = simulator.seconds + rest;

  // A body can also clear a corner by luck. `moveBox` moves sideways before it moves up or down, which puts the body up
  // to a tick ahead of its arc, and a turn in the air comes up to a tick late. So the leap must land from both
  // extremes. The speed is varied too, because sliding along a wall wipes out a lead.
  const turnsInAir = leap.type === 'drop' || leap.turn > -leap.launch;
  const late = FINE_TICK + (turnsInAir ? longestTick : 0);
  const early = Math.min(longestTick, MAX_LEAD / speed);
  const hasMargin =
    lands({ dt: FINE_TICK, lead: -late, speedScale: 1 - SPEED_MARGIN }) &&
    lands({ dt: FINE_TICK, lead: early, speedScale: 1 + SPEED_MARGIN });
  if (!hasMargin) return undefined;

  if (margin === 0 || leap.type !== 'jump') return seconds;
  const landsWithError = (tiles: number): boolean => {
    const vy = -launchToPeakHigher(leap.launch, gravity, tiles);
    // A jump that moves sideways from the start does so at any take-off speed.
    return simulator.run(turnsInAir ? leap : { ...leap, turn: vy }, target, { ...start, vy }, { dt: DEFAULT_TICK });
  };
  return landsWithError(-margin) && landsWithError(margin) ? seconds : undefined;
}
