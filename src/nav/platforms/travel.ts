// Travelling in a side view: walking to each take-off, steering through the air, and recovering when knocked off
// course. A body jumps over what blocks its walk, and gives up on a link that keeps failing.

import { hypot, inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { isStalled, type Progress, STALL_SECONDS, TOUCHING_GAP, updatedProgress } from '../progress.js';
import { type Traveller, type TravelOptions, type Trip, withChanges } from '../trip.js';
import { type Failure, Failures } from './failures.js';
import { type PlatformGraph, platformGraphFor } from './graph.js';
import { DEFAULT_TICK, GRAVITY_RANGE, jumperStats } from './jumper.js';
import { type BodyMotion, candidateLeaps, crossingLeaps, type Leap, speedToward, steeringX, takeOff } from './leaps.js';
import { clampTo, type Ledge } from './ledges.js';
import { checkedPlatformTarget, findRoute, goalOf, limitOf, type PlatformGoal, pointsAlong } from './path.js';

type SideViewTraveller = Traveller & BodyMotion;

/** A side-view trip. It is kept in a brain's memory, so its keys are stored in saves. */
interface PlatformTrip extends Trip {
  /** The leaps that have not landed yet. */
  readonly leaps: readonly Leap[];
  readonly end: Point;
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
}

const ARRIVAL_DISTANCE = 1e-3;
/** Simulating with shorter ticks than this would cost a lot, and would predict no better. */
const MIN_FORECAST_TICK = 1 / 240;
/** How long a stranded body waits before it tries a link again. A failed jump costs more than a blocked step. */
const RETRY_SECONDS = { blocked: 1, jumpFailed: 20 } as const;
/** A jump over something in the way is aimed to clear an obstacle that is this many tiles wide. */
const HOP_LENGTH = 1.5;
/** In tiles. */
const NEAR_LEAP = 2;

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
  const next = advance(graph, body, trip, target, limit, dt);
  // A body that has given up on a link stays stranded while it tries that link again, and while it comes back from it.
  const isStillStranded = next.isRetrying || (trip.status === 'stranded' && trip.reason && next.reason);
  return isStillStranded ? withChanges(next, { status: 'stranded' }) : next;
}

function advance(
  graph: PlatformGraph,
  body: SideViewTraveller,
  old: PlatformTrip,
  target: Point,
  limit: number,
  dt: number,
): PlatformTrip {
  const ledge = body.vy < 0 ? undefined : graph.ledges.at(body);
  // In an engine that moves a body before it adds gravity, a walking body is off the floor on every other tick.
  const isWalking = ledge?.y === body.y && (old.link === 'walk' || (old.link === null && old.status !== 'underway'));
  if (!(body.onFloor || isWalking) || body.vy < 0) return steerInAir(graph, body, old, dt);
  if (!ledge) return stepOff(graph, body, old, target, dt);
  const goal = goalOf(graph, target);
  const trip = updatedTrip(graph, body, ledge, afterLanding(graph, body, ledge, old), goal, target, limit);
  return walkOrTakeOff(graph, body, trip, goal, target, dt);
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
  if (body.onFloor || !first) return pointsAlong(graph, trip.leaps, trip.end);
  return [...graph.arcOf(first, body), ...pointsAlong(graph, later, trip.end)];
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
function afterLanding({ ledges, stats }: PlatformGraph, body: Point, ledge: Ledge, old: PlatformTrip): PlatformTrip {
  const hasLanded = old.leaps.length > 0 && ledges.at(old.leaps[0].to) === ledge;
  const trip = withChanges(old, { leaps: hasLanded ? old.leaps.slice(1) : old.leaps, stepOffSide: undefined });
  const wasInAir = old.link !== null && old.link !== 'walk';
  if (!wasInAir && !old.failures) return trip;

  const failures = new Failures(ledges, old.failures);
  const planned = wasInAir || hasLanded ? old.leaps.filter(({ type }) => type !== 'fall') : [];
  const [leap] = planned;
  const isOnRoute = planned.some(({ to }) => ledges.at(to) === ledge);
  if (leap && !isOnRoute && isNearLeap(body, leap))
    return withChanges(trip, { failures: failures.with(leap), stamp: null, isRetrying: undefined });

  const overcome = [
    ...(isOnRoute ? failures.leapsBetween(leap.from, leap.to) : []),
    ...failures.walksPassedBy(body, stats.width),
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
  graph: PlatformGraph,
  body: Point,
  ledge: Ledge,
  trip: PlatformTrip,
  goal: PlatformGoal,
  target: Point,
  limit: number,
): PlatformTrip {
  const { ledges, stamp } = graph;
  const { x, y } = goal.spot ?? goal;
  const [next] = trip.leaps;
  const isAtEnd = !next && Math.abs(trip.end.x - body.x) < ARRIVAL_DISTANCE;
  // A target that is jumping over a pit will soon land, so the old aim is kept until then.
  const isPassing = goal.isOverPit && (target as Partial<Traveller>).onFloor === false && next !== undefined;
  const isStillValid =
    trip.stamp === stamp &&
    ledges.at(next?.from ?? trip.end) === ledge &&
    (isPassing || (trip.aim.x === x && trip.aim.y === y)) &&
    !(isAtEnd && trip.path === 'partial' && trip.status === 'underway');
  if (isStillValid) return trip;

  const best = findRoute(graph, ledge, body.x, goal, limit);
  const allowed = trip.failures
    ? findRoute(graph, ledge, body.x, goal, limit, new Failures(ledges, trip.failures))
    : best;
  const hasGivenUp = allowed.end.x !== best.end.x || allowed.end.y !== best.end.y;
  // A body can also be blocked in the last tile of a route, after the route's last spot.
  const isBlockedAtEnd =
    !hasGivenUp && trip.failures && new Failures(ledges, trip.failures).forbidsWalk(best.end.x, goal);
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
  });
}

function walkOrTakeOff(
  graph: PlatformGraph,
  body: SideViewTraveller,
  trip: PlatformTrip,
  goal: PlatformGoal,
  target: Point,
  dt: number,
): PlatformTrip {
  const { speed } = graph.stats;
  const [leap] = trip.leaps;
  const isComplete = trip.path === 'complete';
  const x = leap ? (leap.type === 'drop' ? leap.via : leap.from.x) : (isComplete ? goal : trip.end).x;
  const progress = updatedProgress(body, trip.progress, speed, dt);
  const distance = Math.abs(x - body.x);
  const isNearEnough =
    (trip.isNearEnough || isStalled(progress)) &&
    (distance < TOUCHING_GAP || (!leap && isComplete && isTouching(graph, body, target)));
  if (distance < ARRIVAL_DISTANCE || isNearEnough) {
    if (!leap) return stand(body, withChanges(trip, { isNearEnough: isNearEnough || undefined }), isComplete, dt);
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
    const failures = new Failures(graph.ledges, trip.failures).with(failed);
    const blocked = withChanges(trip, { failures, progress: undefined, isRetrying: undefined, stamp: null });
    const hop = failed === walk && !isWalkForbidden(graph, body, side, failures) && findHop(graph, body, side);
    return hop ? startLeap(graph, body, blocked, [hop, ...trip.leaps], dt) : blocked;
  }
  body.move(speedToward(body, x, speed, dt));
  return withChanges(trip, { status: 'underway', link: 'walk', progress, isNearEnough: undefined });
}

function isWalkForbidden({ ledges }: PlatformGraph, { x, y }: Point, side: number, list?: readonly Failure[]): boolean {
  return list !== undefined && new Failures(ledges, list).forbidsWalk(x, { x: x + side * TOUCHING_GAP, y });
}

/** Stops a body at the end of its route. If it has given up on a link, it tries that link again after a while. */
function stand(body: SideViewTraveller, trip: PlatformTrip, hasArrived: boolean, dt: number): PlatformTrip {
  body.move(0);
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
  if (type !== 'jump' || !failures || new Failures(graph.ledges, failures).leapsBetween(from, to).length < 2)
    return leap;
  return highestJump(graph, from, to) ?? leap;
}

/** Finds a jump along the body's own ledge, over whatever is in its way. */
function findHop(graph: PlatformGraph, body: Point, side: number): Leap | undefined {
  const ledge = graph.ledges.at(body);
  if (!ledge || graph.stats.jumpSpeed === 0) return undefined;
  const to = { x: clampTo(ledge, body.x + side * (graph.stats.width + HOP_LENGTH)), y: ledge.y };
  return highestJump(graph, body, to);
}

function highestJump(graph: PlatformGraph, from: Point, to: Point): Leap | undefined {
  const leaps = crossingLeaps(graph.stats, 'jump', from, to, graph.stats.jumpSpeed, from.x);
  return [...leaps].find((leap) => graph.lands(leap, takeOff(leap), DEFAULT_TICK));
}

/**
 * Steers a body that is in the air. The rest of the leap is simulated on each tick, which catches every upset in the
 * same way: a hit, a teleport, a new wall, or a pause in the steering.
 */
function steerInAir(graph: PlatformGraph, body: SideViewTraveller, trip: PlatformTrip, dt: number): PlatformTrip {
  const motion = { x: body.x, y: body.y, vy: body.vy, onFloor: false };
  const tick = Math.max(dt, MIN_FORECAST_TICK);
  let { leaps, stamp } = trip;
  let leap: Leap | undefined = leaps[0];
  // The next tick may have another length, so the leap is given up only if it also fails at the default tick.
  if (!leap || !(graph.lands(leap, motion, tick) || graph.lands(leap, motion, DEFAULT_TICK))) {
    const planned = leaps.filter(({ type }) => type !== 'fall');
    leap = findLanding(graph, motion, [...planned.map(({ from }) => from), trip.end], tick);
    if (leap) leaps = [leap, ...planned];
    stamp = null;
  }
  // With no landing in reach, the body keeps heading for its goal, because it may yet be thrown within reach of one.
  body.move(speedToward(body, leap ? steeringX(leap, motion) : (leaps[0]?.to ?? trip.end).x, graph.stats.speed, dt));
  return withChanges(trip, { status: 'underway', link: leap?.type ?? 'fall', leaps, stamp, progress: undefined });
}

/**
 * Finds a way down for a body in the air. It prefers the ledge that is farthest along `stops`, and on any ledge it
 * prefers to land near where the body will head next.
 */
function findLanding(graph: PlatformGraph, body: BodyMotion, stops: readonly Point[], dt: number): Leap | undefined {
  const ledges = stops.map((stop) => graph.ledges.at(stop));
  const choices = graph.spotsInReach(body, -body.vy).map((spot) => {
    const rank = ledges.lastIndexOf(spot.ledge);
    const next = stops[Math.max(rank, 0)];
    return { spot, rank, distance: hypot(spot.x - next.x, spot.y - next.y) };
  });
  choices.sort((a, b) => b.rank - a.rank || a.distance - b.distance);
  for (const { spot } of choices)
    for (const leap of crossingLeaps(graph.stats, 'fall', body, spot, -body.vy, body.x))
      if (graph.lands(leap, body, dt)) return leap;
  return undefined;
}

/**
 * Returns the leap if it lands at this tick length, or else another leap to the same ledge that does, if there is one.
 */
function adaptToTick(graph: PlatformGraph, leap: Leap, dt: number): Leap {
  if (graph.lands(leap, takeOff(leap), dt)) return leap;
  const { type, from, to, via } = leap;
  const ledge = graph.ledges.at(to);
  const spots = graph.spotsInReach(from, graph.stats.jumpSpeed).filter((spot) => spot.ledge === ledge);
  for (const spot of spots.sort((a, b) => Math.abs(a.x - to.x) - Math.abs(b.x - to.x)))
    for (const other of candidateLeaps(graph.stats, type, from, via, spot))
      if (graph.lands(other, takeOff(other), dt)) return other;
  return leap;
}
