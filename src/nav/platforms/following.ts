// Moves a side-view traveller along its ledge, its ladder or its platform, and starts its next leap. A body jumps over
// what blocks its walk, and gives up on a link that keeps failing.

import type { Point } from '../../level/index.js';
import { SKIN } from '../../level/internal.js';
import { isStalled, STALL_SECONDS, TOUCHING_GAP, updatedProgress } from '../progress.js';
import { type Traveller, withChanges } from '../trip.js';
import { type Failure, Failures } from './failures.js';
import type { PlatformGraph } from './graph.js';
import { DEFAULT_TICK } from './jumper.js';
import { clampToLadder } from './ladders.js';
import {
  ARRIVAL_DISTANCE,
  candidateLeaps,
  crossingLeaps,
  type Leap,
  makeLeap,
  speedToward,
  steeringX,
  takeOff,
  xOnPlatform,
} from './leaps.js';
import type { PlatformGoal } from './path.js';
import {
  CLIMBING,
  isInAir,
  linkOf,
  MIN_FORECAST_TICK,
  type PlatformTrip,
  type SideViewTraveller,
  type Situation,
} from './platform-trip.js';
import { middleOf } from './rides.js';
import { findOpening, MIN_OPENING } from './timed-leaps.js';
import { clampTo, heightOn, type Ladder, type Ride, type Track } from './tracks.js';

/** How long a stranded body waits before it tries a link again. A failed jump costs more than a blocked step. */
const RETRY_SECONDS = { blocked: 1, jumpFailed: 20 } as const;
/** A jump over something in the way is aimed to clear an obstacle that is this many tiles wide. */
const HOP_LENGTH = 1.5;

/** A platform that passes through a floor picks up whatever is there. A body that was not to ride it drops straight back. */
export function dropsBack({ graph, body, dt, time = 0 }: Situation, ride: Ride, trip: PlatformTrip): boolean {
  const [next] = trip.leaps;
  const ledge = graph.trackAt(next?.from ?? trip.end);
  const isUnplanned = trip.stamp !== null && !trip.hasSetOff && !isInAir(trip) && ledge?.type === 'ledge';
  if (!isUnplanned || !graph.stats.dropsThrough || (ride.isEndless && next?.to.platform === ride.platform.index))
    return false;
  const descent = Math.max(ride.platform.descentAt(time), 0);
  const drop = makeLeap(
    'dropThrough',
    { x: body.x, y: body.y },
    { x: body.x, y: heightOn(ledge, body.x) },
    -descent,
    body.x,
    0,
  );
  if (!graph.lands(drop, takeOff(drop), Math.max(dt, MIN_FORECAST_TICK), time) || !body.dropThrough?.()) return false;
  body.move(0, descent);
  return true;
}

/** Moves a body off something that is not a tile, such as a crate. If one way is blocked, it tries the other. */
export function stepOff(
  graph: PlatformGraph,
  body: SideViewTraveller,
  trip: PlatformTrip,
  target: Point,
  dt: number,
): PlatformTrip {
  const { speed } = graph.stats;
  const progress = updatedProgress(body, trip.progress, speed, dt);
  const toTarget = target.x < body.x ? -1 : 1;
  if (isStalled(progress) && trip.stepOffSide && trip.stepOffSide !== toTarget) {
    // Both ways are blocked. The body waits, and then starts again.
    body.move(0);
    const hasWaited = isStalled(progress, RETRY_SECONDS.blocked);
    const changes = hasWaited ? { progress: undefined, stepOffSide: undefined } : { progress };
    return withChanges(trip, { ...changes, status: 'stranded', link: null, reason: 'blocked', isRetrying: true });
  }
  const walking = { status: 'underway', link: 'walk', stamp: null } as const;
  if (isStalled(progress))
    return withChanges(trip, { ...walking, progress: undefined, stepOffSide: trip.stepOffSide ? -toTarget : toTarget });
  body.move(trip.stepOffSide ? trip.stepOffSide * speed : speedToward(body, target.x, speed, dt));
  return withChanges(trip, { ...walking, progress });
}

export function walkOrTakeOff(
  now: Situation,
  ledge: Track,
  trip: PlatformTrip,
  goal: PlatformGoal,
  target: Point,
): PlatformTrip {
  const { graph, body, dt } = now;
  const { speed } = graph.stats;
  const [leap] = trip.leaps;
  const isComplete = trip.path === 'complete';
  const walksOff = leap?.at === undefined && (leap?.type === 'drop' || leap?.type === 'walk');
  const x = leap ? (walksOff ? leap.via : leap.from.x) : (isComplete ? goal : trip.end).x;
  const progress = updatedProgress(body, trip.progress, speed, dt);
  const distance = Math.abs(x - body.x);
  const isNearEnough =
    (trip.isNearEnough || isStalled(progress)) &&
    (distance < TOUCHING_GAP || (!leap && isComplete && isTouching(graph, body, target)));
  const isThere = distance < ARRIVAL_DISTANCE || isNearEnough;
  if (leap?.at !== undefined && (isThere || trip.hasSetOff)) return leapIfOpen(now, ledge, trip) ?? wait(body, trip);
  if (isThere) {
    if (!leap) return stand(body, withChanges(trip, { isNearEnough: isNearEnough || undefined }), isComplete, dt);
    if (leap.type === 'climb' && body.climb?.(0)) return withChanges(trip, CLIMBING);
    if (leap.type === 'jump' || (leap.type === 'dropThrough' && body.dropThrough?.())) {
      const taken = adaptToTick(graph, strengthened(graph, trip, leap), Math.max(dt, MIN_FORECAST_TICK));
      return startLeap(graph, body, trip, taken === leap ? trip.leaps : [taken, ...trip.leaps.slice(1)], dt);
    }
  }
  const side = x < body.x ? -1 : 1;
  if (!trip.isRetrying && isWalkForbidden(graph, body, side, trip.failures))
    return stand(body, withChanges(trip, { reason: 'blocked' }), false, dt);

  // If two bodies that meet head on both jumped at once, they would meet again in the air. So one waits longer.
  if (isStalled(progress, side > 0 ? STALL_SECONDS : 3 * STALL_SECONDS)) {
    const walk = { type: 'walk', from: body, to: { x, y: body.y } } as const;
    const failed = leap?.type === 'dropThrough' && isNearEnough ? leap : walk;
    const failures = new Failures(graph, trip.failures).with(failed);
    const blocked = withChanges(trip, { failures, progress: undefined, isRetrying: undefined, stamp: null });
    const hop = failed === walk && !isWalkForbidden(graph, body, side, failures) && findHop(now, side);
    return hop ? startLeap(graph, body, blocked, [hop, ...trip.leaps], dt) : blocked;
  }
  body.move(speedToward(body, x, speed, dt));
  return withChanges(trip, { status: 'underway', link: 'walk', progress, isNearEnough: undefined });
}

/** Moves a body along its ladder to the end of its route, or to its next leap. */
export function climb(now: Situation, ladder: Ladder, trip: PlatformTrip, goal: PlatformGoal): PlatformTrip {
  const { graph, body, dt } = now;
  const { climbSpeed } = graph.stats;
  const [leap] = trip.leaps;
  const isComplete = trip.path === 'complete';
  const { y } = leap?.from ?? (isComplete ? goal : trip.end);
  const progress = updatedProgress(body, trip.progress, climbSpeed, dt);
  // A body steps off from a hair above a floor, because one that let go just under the floor would fall past it. It leaps
  // from the exact height, because the top of a jump can be within a hair of another floor.
  const slack = leap && leap.type !== 'climb' ? 2 * SKIN : ARRIVAL_DISTANCE;
  const isThere = body.y <= y + SKIN && y - body.y < slack && Math.abs(ladder.x - body.x) < ARRIVAL_DISTANCE;
  const isNearEnough = (trip.isNearEnough || isStalled(progress)) && Math.abs(y - body.y) < graph.stats.height + 1;
  if (!leap && (isThere || isNearEnough))
    return stand(body, withChanges(trip, { isNearEnough: isNearEnough || undefined }), isComplete, dt);
  if (isThere && leap.at !== undefined) return leapIfOpen(now, ladder, trip) ?? wait(body, trip);
  if (isThere && leap.type !== 'climb') return startLeap(graph, body, trip, trip.leaps, dt);
  if (isStalled(progress)) {
    keepStill(body);
    const from = { x: ladder.x, y: clampToLadder(ladder, body.y), ladder: true } as const;
    const failures = new Failures(graph, trip.failures).with({ type: 'walk', from, to: { ...from, y } });
    return withChanges(trip, { failures, progress: undefined, isRetrying: undefined, stamp: null });
  }
  const vy = speedToward({ x: body.y, y: 0 }, y - slack / 16, climbSpeed, dt);
  if (isThere || !body.climb?.(vy, speedToward(body, ladder.x, climbSpeed, dt))) {
    body.move(0, 0);
    return withChanges(trip, CLIMBING);
  }
  return withChanges(trip, { ...CLIMBING, progress, isNearEnough: undefined });
}

/** Keeps a body at the middle of its platform until it can leap off. If its goal is on the platform, it walks there. */
export function ride(now: Situation, track: Ride, trip: PlatformTrip, goal: PlatformGoal): PlatformTrip {
  const { graph, body, dt, time = 0 } = now;
  const [leap] = trip.leaps;
  const leaving = leap && leapIfOpen(now, track, trip);
  if (leaving) return leaving;
  const isComplete = trip.path === 'complete';
  const { x } = !leap && isComplete ? goal : middleOf(track.platform, time);
  // A ride that comes to an end will put the body somewhere else, from where there may be a route.
  if (!leap && Math.abs(x - body.x) < ARRIVAL_DISTANCE && (isComplete || track.isEndless))
    return stand(body, trip, isComplete, dt);
  body.move(speedToward(body, x, graph.stats.speed, dt));
  return withChanges(trip, { status: 'underway', link: 'walk', progress: undefined, hasSetOff: undefined });
}

/** Starts the next leap, or the walk that leads into it, if the moving platforms allow it now. */
function leapIfOpen(
  { graph, body, dt, time = 0 }: Situation,
  origin: Track,
  trip: PlatformTrip,
): PlatformTrip | undefined {
  const [planned, ...later] = trip.leaps;
  const target = graph.trackAt(planned.to);
  if (!target) return undefined;
  // A ride that comes to an end must be joined when the route says, or it may end before the body can leave it.
  const isEarlyOrLate =
    target.type === 'ride' && !target.isEndless && target.platform.phaseAt(time - (planned.at ?? 0)) > MIN_OPENING + dt;
  if (isEarlyOrLate && !trip.hasSetOff) return undefined;
  const fixedLeap = origin.type === 'ride' || target.type === 'ride' ? undefined : planned;
  const crossing = { origin, target, to: planned.to, fixedLeap };
  const tick = Math.max(dt, MIN_FORECAST_TICK);
  // A climber waits a hair above the place from which its leap was proved. That must not keep it waiting for ever.
  const start = origin.type === 'ladder' ? { x: planned.from.x, y: planned.from.y, vy: 0, onFloor: false } : body;
  const opening = findOpening(graph.simulator, crossing, start, time, tick);
  // A body that is walking into a drop needs no margin to go on. Otherwise it could turn back at the same place every time.
  const goesOn = !opening && trip.hasSetOff && graph.lands(planned, body, tick, time);
  const leap = goesOn ? planned : opening?.leap;
  if (!leap) return undefined;

  const runUp = opening?.runUp;
  const leaps = [{ ...leap, from: planned.from, at: planned.at ?? 0 }, ...later];
  if (runUp && origin.type === 'ride') {
    body.move(speedToward(body, xOnPlatform(origin.platform, runUp, time), graph.stats.speed, dt));
    return withChanges(trip, { status: 'underway', link: 'walk', progress: undefined });
  }
  if (leap.type === 'drop' && origin.type !== 'ladder') {
    body.move(speedToward(body, leap.via, graph.stats.speed, dt));
    return withChanges(trip, { status: 'underway', link: 'walk', leaps, progress: undefined, hasSetOff: true });
  }
  if (leap.type === 'dropThrough' && !body.dropThrough?.()) return undefined;
  return startLeap(graph, body, withChanges(trip, { hasSetOff: undefined }), leaps, dt);
}

function wait(body: SideViewTraveller, trip: PlatformTrip): PlatformTrip {
  keepStill(body);
  return withChanges(trip, { status: 'underway', link: null, progress: undefined, hasSetOff: undefined });
}

function keepStill(body: SideViewTraveller): void {
  if (!(body.climbing && body.climb?.(0))) body.move(0);
}

function isWalkForbidden(graph: PlatformGraph, { x, y }: Point, side: number, list?: readonly Failure[]): boolean {
  return list !== undefined && new Failures(graph, list).forbidsWalk({ x, y }, { x: x + side * TOUCHING_GAP, y });
}

/** Stops a body at the end of its route. If it has given up on a link, it tries that link again after a while. */
function stand(body: SideViewTraveller, trip: PlatformTrip, hasArrived: boolean, dt: number): PlatformTrip {
  keepStill(body);
  const standing = { status: hasArrived ? 'arrived' : 'stranded', link: null, progress: undefined } as const;
  if (hasArrived || !trip.reason)
    return withChanges(trip, { ...standing, reason: undefined, waited: undefined, isRetrying: undefined });
  const waited = (trip.waited ?? 0) + dt;
  return waited < RETRY_SECONDS[trip.reason]
    ? withChanges(trip, { ...standing, waited })
    : withChanges(trip, { ...standing, waited: undefined, isRetrying: true, stamp: null });
}

function startLeap(
  { stats }: PlatformGraph,
  body: SideViewTraveller,
  trip: PlatformTrip,
  leaps: readonly Leap[],
  dt: number,
): PlatformTrip {
  const start = takeOff(leaps[0]);
  body.move(speedToward(body, steeringX(leaps[0], start), stats.speed, dt), start.vy + 0);
  return withChanges(trip, { status: 'underway', link: linkOf(leaps[0]), on: undefined, leaps, progress: undefined });
}

/** Whether a body is up against a target that is itself a body. */
function isTouching({ stats }: PlatformGraph, body: Point, { x, y, width }: Partial<Traveller> & Point): boolean {
  return (
    width !== undefined &&
    Math.abs(x - body.x) <= (stats.width + width) / 2 + TOUCHING_GAP &&
    Math.abs(y - body.y) < stats.height
  );
}

/** Returns a jump at full strength in place of a jump that has failed twice, if the stronger jump lands too. */
function strengthened(graph: PlatformGraph, { failures }: PlatformTrip, leap: Leap): Leap {
  const { type, from, to } = leap;
  if (type !== 'jump' || !failures || new Failures(graph, failures).leapsBetween(from, to).length < 2) return leap;
  return highestJump(graph, from, to) ?? leap;
}

/** Finds a jump along the body's own ledge, over whatever is in its way, or else onto the solid platform that is. */
function findHop(now: Situation, side: number): Leap | undefined {
  const { graph, body, time } = now;
  const ledge = graph.ledges.at(body);
  if (!ledge || graph.stats.jumpSpeed === 0) return undefined;
  const x = clampTo(ledge, body.x + side * (graph.stats.width + HOP_LENGTH));
  return highestJump(graph, body, { x, y: heightOn(ledge, x) }, time) ?? hopOntoPlatform(now, ledge, side);
}

function hopOntoPlatform({ graph, body, dt, time = 0 }: Situation, origin: Track, side: number): Leap | undefined {
  const { width, height } = graph.stats;
  for (const target of graph.ridesNear(body.x + (side * width) / 2, TOUCHING_GAP, body.y - height, body.y)) {
    if (!target.platform.definition.solid || !target.isEndless) continue;
    const crossing = { origin, target, to: target.spots[0] };
    const opening = findOpening(graph.simulator, crossing, body, time, Math.max(dt, MIN_FORECAST_TICK));
    if (opening?.leap.type === 'jump') return opening.leap;
  }
  return undefined;
}

function highestJump(graph: PlatformGraph, from: Point, to: Point, time?: number): Leap | undefined {
  const leaps = crossingLeaps(graph.stats, 'jump', from, to, graph.stats.jumpSpeed, from.x);
  return [...leaps].find((leap) => graph.lands(leap, takeOff(leap), DEFAULT_TICK, time));
}

/**
 * Returns the leap if it lands at this tick length, or else another leap to the same track that does, if there is one.
 */
function adaptToTick(graph: PlatformGraph, leap: Leap, dt: number): Leap {
  if (graph.lands(leap, takeOff(leap), dt)) return leap;
  const { type, from, to, via } = leap;
  const track = graph.trackAt(to);
  const spots = graph.spotsInReach(from, graph.stats.jumpSpeed).filter((spot) => spot.track === track);
  for (const spot of spots.sort((a, b) => Math.abs(a.x - to.x) - Math.abs(b.x - to.x)))
    for (const other of candidateLeaps(graph.stats, type, from, via, spot))
      if (graph.lands(other, takeOff(other), dt)) return other;
  return leap;
}
