// Leaps that work only at the right moment: onto a moving platform, off one, or past one. The planner proves that such a
// moment comes. A traveller waits for it, and asks the same question on every tick.

import type { Point } from '../../level/index.js';
import { airTime, DEFAULT_TICK, gripOf, type JumperStats } from './jumper.js';
import {
  type BodyMotion,
  crossingLeaps,
  type Leap,
  type LeapSimulator,
  makeLeap,
  minLaunchSpeed,
  SPEED_MARGIN,
  takeOff,
} from './leaps.js';
import { middleOf } from './rides.js';
import { clampTo, type Place, type Ride, type Track } from './tracks.js';

/** Where a timed leap starts and ends. */
export interface Crossing {
  readonly origin: Track;
  readonly target: Track;
  /** The point to aim at. It is not used if the target is a ride. */
  readonly to: Place;
  /** The only leap to try, if neither end is on a moving platform. */
  readonly fixedLeap?: Leap;
}

/** A leap that will land. */
export interface Opening {
  readonly leap: Leap;
  /** The level's time at which the leap starts. */
  readonly startsAt: number;
  /** The level's time at which the leap lands. */
  readonly landsAt: number;
  /** 1 or -1 if the body must first walk that way, to the end of its platform. */
  readonly runUp?: number;
}

/** In seconds. The planner counts on an opening only if it lasts this long, so that no tick can miss it. */
export const MIN_OPENING = 0.1;
/** How many times the guess at where a platform will be is improved. */
const AIMING_ROUNDS = 3;

/** Returns a way for a body to make a crossing, if it starts at this time. */
export function findOpening(
  simulator: LeapSimulator,
  crossing: Crossing,
  body: BodyMotion,
  time: number,
  dt: number,
): Opening | undefined {
  const now = leapNow(simulator, crossing, body, time, dt);
  if (now || crossing.origin.type !== 'ride' || simulator.stats.jumpSpeed === 0) return now;
  const { target, to, origin } = crossing;
  // The side is judged from the platform's middle, so that it does not change as the body walks.
  const runUp =
    (target.type === 'ride' ? middleOf(target.platform, time) : to).x < middleOf(origin.platform, time).x ? -1 : 1;
  const atEnd = simulator.walkOnPlatform(origin.platform, body, runUp, time, dt);
  const later = atEnd && leapNow(simulator, crossing, atEnd.body, atEnd.time, dt);
  return later && { ...later, runUp };
}

/**
 * Returns the opening at a time, if it lasts long enough to count on.
 *
 * @param from Where the body waits. On a moving platform, it waits at the middle.
 */
export function findLastingOpening(
  simulator: LeapSimulator,
  crossing: Crossing,
  from: Place,
  time: number,
): Opening | undefined {
  const { origin } = crossing;
  const openingAt = (at: number): Opening | undefined => {
    const { x, y } = origin.type === 'ride' ? middleOf(origin.platform, at) : from;
    return findOpening(simulator, crossing, { x, y, vy: 0, onFloor: !from.ladder }, at, DEFAULT_TICK);
  };
  const opening = openingAt(time);
  return opening && openingAt(time + MIN_OPENING) && openingAt(time + MIN_OPENING / 2) && opening;
}

function leapNow(
  simulator: LeapSimulator,
  crossing: Crossing,
  body: BodyMotion,
  time: number,
  dt: number,
): Opening | undefined {
  const { stats } = simulator;
  const { target } = crossing;
  for (const leap of crossing.fixedLeap ? [crossing.fixedLeap] : candidates(stats, crossing, body, time)) {
    const start = takeOff({ ...leap, from: { ...leap.from, x: body.x, y: body.y } });
    const lands = (tick: number, speedScale = 1): boolean =>
      simulator.run(leap, target, start, { dt: tick, time, speedScale });
    if (!lands(dt)) continue;
    const landsAt = time + simulator.seconds;
    // A ride is safe only at the platform's middle, so nothing may keep the body from walking there.
    const landed = { x: simulator.x, y: simulator.y, vy: 0, onFloor: true };
    if (target.type === 'ride' && !simulator.walkOnPlatform(target.platform, landed, 0, landsAt, dt)) continue;
    if (lands(stats.longestTick) && lands(dt, 1 - SPEED_MARGIN)) return { leap, startsAt: time, landsAt };
  }
  return undefined;
}

/** Lists the leaps that are worth trying: a walk or a drop first, and then a low jump and a high one. */
function* candidates(
  stats: JumperStats,
  { origin, target, to }: Crossing,
  body: BodyMotion,
  time: number,
): Generator<Leap> {
  const from: Place = origin.type === 'ladder' ? { x: body.x, y: body.y, ladder: true } : { x: body.x, y: body.y };
  const aim = (launch: number): Place =>
    target.type === 'ride' ? meetingPoint(stats, target, from, launch, time) : to;
  // A body that does not jump can walk for the length of its platform before it starts to fall.
  const walk = (origin.type === 'ride' ? origin.platform.definition.width : 0) + 2 * stats.width;
  const isInReach = ({ x, y }: Point, launch: number, headStart: number): boolean =>
    Math.abs(x - from.x) <= stats.speed * airTime(stats, launch, from.y - y) + headStart;

  const below = aim(0);
  if (
    isInReach(
      { x: below.x, y: below.y + LEVEL_TOLERANCE },
      0,
      walk + (target.type === 'ride' ? target.platform.definition.width : 0),
    )
  )
    yield makeLeap('drop', from, below, 0, below.x, 0);
  if (origin.type === 'ride' && stats.dropsThrough && !origin.platform.definition.solid) {
    // The body keeps the speed of a platform that is going down, or that platform would get under its feet again.
    const launch = -Math.max(origin.platform.descentAt(time), 0);
    if (isInReach(below, launch, stats.width)) yield* crossingLeaps(stats, 'dropThrough', from, below, launch, from.x);
  }
  if (stats.jumpSpeed === 0) return;
  for (const launch of new Set([minLaunchSpeed(stats, from, aim(stats.jumpSpeed)), stats.jumpSpeed])) {
    const point = aim(launch);
    if (isInReach(point, launch, stats.width)) yield* crossingLeaps(stats, 'jump', from, point, launch, from.x);
  }
}

/** In tiles. A floor that is this much higher may be level with a body by the time that the body has walked to it. */
const LEVEL_TOLERANCE = 0.5;

/** Guesses where a body that takes off now would come down on a platform. It aims as near to the middle as it can get. */
export function meetingPoint(stats: JumperStats, { platform }: Ride, from: Point, launch: number, time: number): Place {
  const toPeak = Math.max(launch, 0) / stats.gravity;
  let seconds = toPeak;
  let middle = middleOf(platform, time + seconds);
  for (let round = 0; round < AIMING_ROUNDS; round++) {
    const inAir = airTime(stats, launch, from.y - middle.y) || toPeak;
    seconds = launch !== 0 ? inAir : Math.max(inAir, Math.abs(middle.x - from.x) / stats.speed);
    middle = middleOf(platform, time + seconds);
  }
  const reach = stats.speed * (1 - 2 * SPEED_MARGIN) * seconds;
  const half = Math.max(platform.definition.width / 2 - gripOf(stats), 0);
  const nearest = clampTo({ left: from.x - reach, right: from.x + reach }, middle.x);
  const x = launch !== 0 ? clampTo({ left: middle.x - half, right: middle.x + half }, nearest) : middle.x;
  return { x, y: middle.y, platform: platform.index };
}
