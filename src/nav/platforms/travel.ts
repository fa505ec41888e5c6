// Travelling in a side view: walking, climbing or riding to each take-off, steering through the air, and recovering when
// knocked off course. A body jumps over what blocks its walk, and gives up on a link that keeps failing.

import { hypot, inArgument } from '../../core/index.js';
import { type Level, type Point, Tile } from '../../level/index.js';
import {
  groundUnder,
  hasHazards,
  hazardTouching,
  isOnTopOf,
  platformUnder,
  SKIN,
  withoutPlatforms,
} from '../../level/internal.js';
import { isStalled, type Progress, STALL_SECONDS, TOUCHING_GAP, updatedProgress } from '../progress.js';
import { type Traveller, type TravelOptions, type Trip, withChanges } from '../trip.js';
import { MAX_REACH } from './edges.js';
import { type Failure, Failures } from './failures.js';
import { type PlatformGraph, platformGraphFor } from './graph.js';
import { DEFAULT_TICK, GRAVITY_RANGE, jumperStats } from './jumper.js';
import { canGrab } from './ladders.js';
import {
  ARRIVAL_DISTANCE,
  type BodyMotion,
  candidateLeaps,
  crossingLeaps,
  endOf,
  type Leap,
  makeLeap,
  speedToward,
  steeringX,
  takeOff,
} from './leaps.js';
import { checkedPlatformTarget, findRoute, goalOf, limitOf, type PlatformGoal, pointsAlong } from './path.js';
import { isAboard, middleOf, spotAfter } from './rides.js';
import { findOpening, MIN_OPENING, meetingPoint } from './timed-leaps.js';
import { clampTo, heightOn, type Ladder, type Place, type Ride, type Track } from './tracks.js';

type SideViewTraveller = Traveller & BodyMotion;

/** A side-view trip. It is kept in a brain's memory, so its keys are stored in saves. */
interface PlatformTrip extends Trip {
  /** The leaps that have not landed yet. */
  readonly leaps: readonly Leap[];
  readonly end: Place;
  /** The goal's spot when the trip was planned. */
  readonly aim: Point;
  /** The stamp of the graph that the trip was planned on. If it is null, the trip is planned again on the floor. */
  readonly stamp: string | null;
  readonly progress?: Progress;
  /** The links that have failed, and have not succeeded since. */
  readonly failures?: readonly Failure[];
  /** The seconds for which the body has stood since it gave up on a link. */
  readonly waited?: number;
  /** Whether the route uses a link that the body had given up on. */
  readonly isRetrying?: boolean;
  /** Whether the body was stopped so near to its goal that it counts as there. */
  readonly isNearEnough?: boolean;
  /** The way in which the body is walking off something that is not a tile, as 1 or -1. */
  readonly stepOffSide?: number;
  /** Whether the body has left its waiting place, and is walking onto or off a moving platform. */
  readonly hasSetOff?: boolean;
}

/** What stays the same throughout one call of `travel`. */
interface Situation {
  readonly graph: PlatformGraph;
  readonly level: Level;
  readonly body: SideViewTraveller;
  readonly dt: number;
  /** The level's time, or undefined if it has no moving platforms. */
  readonly time: number | undefined;
}

/** Simulating with shorter ticks than this would cost a lot, and would predict no better. */
const MIN_FORECAST_TICK = 1 / 240;
/** How long a stranded body waits before it tries a link again. A failed jump costs more than a blocked step. */
const RETRY_SECONDS = { blocked: 1, jumpFailed: 20 } as const;
/** A jump over something in the way is aimed to clear an obstacle that is this many tiles wide. */
const HOP_LENGTH = 1.5;
/** In tiles. */
const NEAR_LEAP = 2;
const CLIMBING = { status: 'underway', link: 'climb', progress: undefined, isNearEnough: undefined } as const;
const LINKS_IN_AIR = ['jump', 'drop', 'dropThrough', 'fall'];

export function isPlatformTrip(trip: Trip): trip is PlatformTrip {
  const { leaps, end, aim } = trip as PlatformTrip;
  return Array.isArray(leaps) && Boolean(end && aim);
}

export function travelSideView(
  level: Level,
  body: Traveller,
  old: PlatformTrip | undefined,
  target: Point,
  options: TravelOptions,
  dt: number,
): PlatformTrip {
  checkSideViewBody(body, 'travel');
  const graph = graphForBody(level, body, options, 'travel');
  const limit = limitOf(options, 'travel');
  checkedPlatformTarget(target, 'travel › target');
  const trip = old ?? emptyTrip(target);
  if (dt === 0) return trip;
  if (!graph) {
    body.move(0);
    return withChanges(trip, { status: 'stranded', link: null, path: 'unreachable', stamp: null });
  }
  const next = advance({ graph, level, body, dt, time: timeOf(level) }, trip, target, limit);
  // A body that has given up on a link stays stranded while it tries that link again, and while it comes back from it.
  const isStillStranded = next.isRetrying || (trip.status === 'stranded' && trip.reason && next.reason);
  return isStillStranded ? withChanges(next, { status: 'stranded' }) : next;
}

function isInAir({ link }: Trip): boolean {
  return link !== null && LINKS_IN_AIR.includes(link);
}

function timeOf({ platforms, time = 0 }: Level): number | undefined {
  return platforms && time;
}

function advance(now: Situation, old: PlatformTrip, target: Point, limit: number): PlatformTrip {
  const { graph, body, dt } = now;
  let track: Track | undefined = body.climbing ? graph.ladders.at(body, 1) : undefined;
  if (!track) {
    const ledge = body.vy < 0 ? undefined : graph.ledges.at(body);
    // In an engine that moves a body before it adds gravity, a walking body is off the floor on every other tick.
    const wasWalking = old.link === 'walk' || (old.link === null && old.status !== 'underway');
    const isWalking = wasWalking && ledge !== undefined && heightOn(ledge, body.x) === body.y;
    if (!(body.onFloor || isWalking) || body.vy < 0) return steerInAir(now, old);
    track = rideUnder(now, old, ledge) ?? ledge;
    if (track?.type === 'ride' && dropsBack(now, track, old)) return withChanges(old, { progress: undefined });
  }
  if (!track) return stepOff(graph, body, old, target, dt);
  const goal = goalOf(graph, target, now.time);
  const trip = updatedTrip(now, track, afterLanding(graph, body, track, old), goal, target, limit);
  if (track.type === 'ride') return ride(now, track, trip, goal);
  return track.type === 'ladder' ? climb(now, track, trip, goal) : walkOrTakeOff(now, track, trip, goal, target);
}

/** A platform that passes through a floor picks up whatever is there. A body that was not to ride it drops straight back. */
function dropsBack({ graph, body, dt, time = 0 }: Situation, ride: Ride, trip: PlatformTrip): boolean {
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

/** Returns the ride that a body is on. If the body has a foot on a ledge too, its route decides which of them counts. */
function rideUnder(
  { graph, level, body, time }: Situation,
  trip: PlatformTrip,
  ledge: Track | undefined,
): Ride | undefined {
  if (time === undefined) return undefined;
  const box = { x: body.x, y: body.y, width: graph.stats.width, height: graph.stats.height };
  const [next] = trip.leaps;
  const [ahead, present] = [next?.to, next?.from ?? trip.end].map((place) => place && graph.trackAt(place));
  const isOnLedge = ledge !== undefined && groundUnder(withoutPlatforms(level), box) !== Tile.empty;
  const isBoarding = ahead?.type === 'ride' && (ahead.isEndless || trip.hasSetOff || isInAir(trip));
  if (isBoarding && isAboard(level, ahead.platform, box)) return ahead;
  if (isOnLedge && (ledge === ahead || present?.type !== 'ride')) return undefined;
  if (present?.type === 'ride' && isOnTopOf(present.platform.blockAt(time), box)) return present;
  const platform = isOnLedge ? undefined : platformUnder(level, box);
  return platform && graph.ride(platform.index);
}

export function sideViewPointsAhead(
  level: Level,
  body: Traveller,
  trip: PlatformTrip | undefined,
  options: TravelOptions,
): Point[] {
  checkSideViewBody(body, 'pointsAhead');
  const graph = graphForBody(level, body, options, 'pointsAhead');
  if (!graph || trip?.status !== 'underway') return [];
  const [first, ...later] = trip.leaps;
  if (body.onFloor || body.climbing || !first) return pointsAlong(graph, body, trip.leaps, trip.end);
  return [...graph.arcOf(first, body, timeOf(level)), ...pointsAlong(graph, first.to, later, trip.end)];
}

function checkSideViewBody(body: Traveller, place: string): asserts body is SideViewTraveller {
  inArgument.number(body.vy, `${place} › body.vy`);
  inArgument.flag(body.onFloor, `${place} › body.onFloor`);
}

/** Returns the platform graph for a body, or undefined if the body floats. */
function graphForBody(level: Level, body: Traveller, options: TravelOptions, place: string): PlatformGraph | undefined {
  const { width = body.width, height = body.height } = options;
  const stats = jumperStats(options, { width, height }, place);
  stats.gravity *= inArgument.number(body.gravityScale ?? 1, `${place} › body.gravityScale`);
  stats.dropsThrough &&= body.dropThrough !== undefined;
  if (!body.climb) stats.climbSpeed = 0;
  // A body that is in a hazard already takes the quickest way, since no way out of the hazard avoids it.
  if (hasHazards(level)) stats.avoidsHazards &&= !hazardTouching(level, { ...stats, x: body.x, y: body.y });
  return stats.gravity >= GRAVITY_RANGE.min ? platformGraphFor(level, stats) : undefined;
}

function emptyTrip({ x, y }: Point): PlatformTrip {
  return { status: 'underway', link: null, path: 'partial', leaps: [], end: { x, y }, aim: { x, y }, stamp: null };
}

/** Moves a body off something that is not a tile, such as a crate. If one way is blocked, it tries the other. */
function stepOff(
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

/** Takes the leap that has just landed off the trip, and keeps count of the links that have failed and succeeded. */
function afterLanding(graph: PlatformGraph, body: Point, track: Track, old: PlatformTrip): PlatformTrip {
  const hasLanded = old.leaps.length > 0 && graph.trackAt(old.leaps[0].to) === track;
  const trip = withChanges(old, {
    leaps: hasLanded ? old.leaps.slice(1) : old.leaps,
    stepOffSide: undefined,
    ...(hasLanded && { hasSetOff: undefined }),
  });
  const wasInAir = isInAir(old);
  if (!wasInAir && !old.failures) return trip;

  const failures = new Failures(graph, old.failures);
  const planned = wasInAir || hasLanded ? old.leaps.filter(({ type }) => type !== 'fall') : [];
  const [leap] = planned;
  const isOnRoute = planned.some(({ to }) => graph.trackAt(to) === track);
  if (leap && !isOnRoute && isNearLeap(body, leap))
    return withChanges(trip, { failures: failures.with(leap), stamp: null, isRetrying: undefined });

  const overcome = [
    ...(isOnRoute ? failures.leapsBetween(leap.from, leap.to) : []),
    ...failures.walksPassedBy(body, graph.stats.width),
  ];
  if (overcome.length === 0) return trip;
  const left = old.failures?.filter((each) => !overcome.includes(each));
  return withChanges(trip, { failures: left?.length ? left : undefined, isRetrying: undefined, stamp: null });
}

/** A body that lands far from its next leap was thrown into the air on its way there, and has not tried that leap. */
function isNearLeap({ x }: Point, { from, to }: Leap): boolean {
  return x >= Math.min(from.x, to.x) - NEAR_LEAP && x <= Math.max(from.x, to.x) + NEAR_LEAP;
}

/** Returns the same trip, or a newly planned trip if that one is out of date. */
function updatedTrip(
  { graph, body, time }: Situation,
  track: Track,
  trip: PlatformTrip,
  goal: PlatformGoal,
  target: Point,
  limit: number,
): PlatformTrip {
  const { stamp } = graph;
  const { x, y } = goal.spot ?? goal;
  const [next] = trip.leaps;
  const isAtEnd = !next && Math.abs(trip.end.x - body.x) < ARRIVAL_DISTANCE;
  // A target that is jumping over a pit will soon land, so the old aim is kept until then.
  const isPassing = goal.isOverPit && (target as Partial<Traveller>).onFloor === false && next !== undefined;
  // What a body can reach from a ride that comes to an end depends on how far that ride has gone.
  const isSeekingExit =
    track.type === 'ride' && !track.isEndless && trip.leaps.length === 0 && trip.path !== 'complete';
  const rideSpot = isSeekingExit ? spotAfter(track, time ?? 0) : trip.end;
  const hasRiddenOn = rideSpot.x !== trip.end.x || rideSpot.y !== trip.end.y;
  const isStillValid =
    !hasRiddenOn &&
    trip.stamp === stamp &&
    graph.trackAt(next?.from ?? trip.end) === track &&
    (isPassing || (trip.aim.x === x && trip.aim.y === y)) &&
    !(isAtEnd && trip.path === 'partial' && trip.status === 'underway');
  if (isStillValid) return trip;

  const best = findRoute(graph, track, body, time, goal, limit);
  const allowed = trip.failures
    ? findRoute(graph, track, body, time, goal, limit, new Failures(graph, trip.failures))
    : best;
  const hasGivenUp = allowed.end.x !== best.end.x || allowed.end.y !== best.end.y;
  // A body can also be blocked in the last tile of a route, after the route's last spot.
  const isBlockedAtEnd =
    !hasGivenUp && trip.failures && new Failures(graph, trip.failures).forbidsWalk(best.end.x, goal);
  const isRetrying = (hasGivenUp || isBlockedAtEnd) && trip.isRetrying;
  const { leaps, end } = isRetrying ? best : allowed;
  const reason =
    hasGivenUp || isBlockedAtEnd ? (trip.failures?.at(-1)?.type === 'walk' ? 'blocked' : 'jumpFailed') : undefined;
  return withChanges(trip, {
    path: isRetrying ? best.status : allowed.status,
    leaps,
    end,
    aim: { x, y },
    stamp,
    reason,
    isRetrying: isRetrying || undefined,
    hasSetOff: undefined,
  });
}

function walkOrTakeOff(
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
    const hop = failed === walk && !isWalkForbidden(graph, body, side, failures) && findHop(graph, body, side);
    return hop ? startLeap(graph, body, blocked, [hop, ...trip.leaps], dt) : blocked;
  }
  body.move(speedToward(body, x, speed, dt));
  return withChanges(trip, { status: 'underway', link: 'walk', progress, isNearEnough: undefined });
}

/** Moves a body along its ladder to the end of its route, or to its next leap. */
function climb(now: Situation, ladder: Ladder, trip: PlatformTrip, goal: PlatformGoal): PlatformTrip {
  const { graph, body, dt } = now;
  const { climbSpeed } = graph.stats;
  const [leap] = trip.leaps;
  const isComplete = trip.path === 'complete';
  const { y } = leap?.from ?? (isComplete ? goal : trip.end);
  const progress = updatedProgress(body, trip.progress, climbSpeed, dt);
  // A body stops a hair above its place, because one that let go just under a floor would fall past it.
  const isThere = body.y <= y + SKIN && hypot(ladder.x - body.x, y - body.y) < ARRIVAL_DISTANCE;
  if (!leap && (isThere || isStalled(progress)))
    return stand(body, trip, isComplete && Math.abs(y - body.y) < graph.stats.height + 1, dt);
  if (isThere && leap.at !== undefined) return leapIfOpen(now, ladder, trip) ?? wait(body, trip);
  if (isThere && leap.type !== 'climb') return startLeap(graph, body, trip, trip.leaps, dt);
  const vy = speedToward({ x: body.y, y: 0 }, y - ARRIVAL_DISTANCE / 4, climbSpeed, dt);
  // A body that another blocks lets go, so that two who meet on a ladder do not wait for each other for ever.
  if (
    isThere ||
    isStalled(progress, 3 * STALL_SECONDS) ||
    !body.climb?.(vy, speedToward(body, ladder.x, climbSpeed, dt))
  ) {
    body.move(0, 0);
    return withChanges(trip, CLIMBING);
  }
  return withChanges(trip, { ...CLIMBING, progress });
}

/** Keeps a body at the middle of its platform until it can leap off. If its goal is on the platform, it walks there. */
function ride(now: Situation, track: Ride, trip: PlatformTrip, goal: PlatformGoal): PlatformTrip {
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
  return withChanges(trip, { status: 'underway', link: 'ride', progress: undefined, hasSetOff: undefined });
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
  const opening = findOpening(graph.simulator, crossing, body, time, Math.max(dt, MIN_FORECAST_TICK));
  if (!opening) return undefined;

  const { leap, runUp } = opening;
  const leaps = [{ ...leap, from: planned.from, at: planned.at ?? 0 }, ...later];
  if (runUp && origin.type === 'ride') {
    body.move(speedToward(body, endOf(origin.platform, runUp, time), graph.stats.speed, dt));
    return withChanges(trip, { status: 'underway', link: 'ride', progress: undefined });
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
  return withChanges(trip, { status: 'underway', link: 'wait', progress: undefined, hasSetOff: undefined });
}

function keepStill(body: SideViewTraveller): void {
  if (!(body.climbing && body.climb?.(0))) body.move(0);
}

function isWalkForbidden(graph: PlatformGraph, { x, y }: Point, side: number, list?: readonly Failure[]): boolean {
  return list !== undefined && new Failures(graph, list).forbidsWalk(x, { x: x + side * TOUCHING_GAP, y });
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
  return withChanges(trip, { status: 'underway', link: leaps[0].type, leaps, progress: undefined });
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

/** Finds a jump along the body's own ledge, over whatever is in its way. */
function findHop(graph: PlatformGraph, body: Point, side: number): Leap | undefined {
  const ledge = graph.ledges.at(body);
  if (!ledge || graph.stats.jumpSpeed === 0) return undefined;
  const x = clampTo(ledge, body.x + side * (graph.stats.width + HOP_LENGTH));
  return highestJump(graph, body, { x, y: heightOn(ledge, x) });
}

function highestJump(graph: PlatformGraph, from: Point, to: Point): Leap | undefined {
  const leaps = crossingLeaps(graph.stats, 'jump', from, to, graph.stats.jumpSpeed, from.x);
  return [...leaps].find((leap) => graph.lands(leap, takeOff(leap), DEFAULT_TICK));
}

/**
 * Steers a body that is in the air. The rest of the leap is simulated on each tick, which catches every upset in the
 * same way: a hit, a teleport, a new wall, or a pause in the steering.
 */
function steerInAir({ graph, body, dt, time }: Situation, trip: PlatformTrip): PlatformTrip {
  const motion = { x: body.x, y: body.y, vy: body.vy, onFloor: false };
  const tick = Math.max(dt, MIN_FORECAST_TICK);
  let { leaps, stamp } = trip;
  let leap: Leap | undefined = leaps[0];
  const ladder = leap?.to.ladder && graph.ladders.at(leap.to);
  if (ladder && canGrab(ladder, body) && body.climb?.(0)) return withChanges(trip, CLIMBING);
  // The next tick may have another length, so the leap is given up only if it also fails at the default tick.
  if (
    !leap ||
    !LINKS_IN_AIR.includes(leap.type) ||
    !(graph.lands(leap, motion, tick, time) || graph.lands(leap, motion, DEFAULT_TICK, time))
  ) {
    const planned = leaps.filter(({ type }) => type !== 'fall');
    leap = findLanding(graph, motion, [...planned.map(({ from }) => from), trip.end], tick, time);
    if (leap) leaps = [leap, ...planned];
    stamp = null;
  }
  // With no landing in reach, the body keeps heading for its goal, because it may yet be thrown within reach of one.
  body.move(speedToward(body, leap ? steeringX(leap, motion) : (leaps[0]?.to ?? trip.end).x, graph.stats.speed, dt));
  return withChanges(trip, {
    status: 'underway',
    link: leap?.type ?? 'fall',
    leaps,
    stamp,
    progress: undefined,
    hasSetOff: undefined,
  });
}

/**
 * Finds a way down for a body in the air. It prefers the track that is farthest along `stops`, and on any track it
 * prefers to land near where the body will head next.
 */
function findLanding(
  graph: PlatformGraph,
  body: BodyMotion,
  stops: readonly Place[],
  dt: number,
  time: number | undefined,
): Leap | undefined {
  const tracks = stops.map((stop) => graph.trackAt(stop));
  const choices = graph.spotsInReach(body, -body.vy).map((spot) => {
    const rank = tracks.lastIndexOf(spot.track);
    const next = stops[Math.max(rank, 0)];
    return { spot, rank, distance: hypot(spot.x - next.x, spot.y - next.y) };
  });
  choices.sort((a, b) => b.rank - a.rank || a.distance - b.distance);
  for (const { spot } of choices)
    for (const leap of crossingLeaps(graph.stats, 'fall', body, spot, -body.vy, body.x))
      if (graph.lands(leap, body, dt, time)) return leap;
  return time === undefined ? undefined : landingOnPlatform(graph, body, dt, time);
}

function landingOnPlatform(graph: PlatformGraph, body: BodyMotion, dt: number, time: number): Leap | undefined {
  const { stats } = graph;
  const falls = graph
    .ridesNear(body.x, MAX_REACH.sideways, body.y - MAX_REACH.up, body.y + MAX_REACH.down)
    .flatMap((ride) => [
      ...crossingLeaps(stats, 'fall', body, meetingPoint(stats, ride, body, -body.vy, time), -body.vy, body.x),
    ]);
  return falls.find((leap) => graph.lands(leap, body, dt, time));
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
