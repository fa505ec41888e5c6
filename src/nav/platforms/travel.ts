// Travelling in a side view: walking to each take-off, steering through the air, and recovering when knocked off
// course.

import { hypot, inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { type Traveller, type TravelOptions, type Trip, withChanges } from '../trip.js';
import { type PlatformGraph, platformGraphFor } from './graph.js';
import { DEFAULT_TICK, GRAVITY_RANGE, jumperStats } from './jumper.js';
import { type BodyMotion, candidateLeaps, crossingLeaps, type Leap, speedToward, steeringX, takeOff } from './leaps.js';
import type { Ledge } from './ledges.js';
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
}

const ARRIVAL_DISTANCE = 1e-3;
/** Simulating with shorter ticks than this would cost a lot, and would predict no better. */
const MIN_FORECAST_TICK = 1 / 240;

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
  if (!body.onFloor || body.vy < 0) return steerInAir(graph, body, trip, dt);
  const ledge = graph.ledges.at(body);
  if (!ledge) {
    // The body stands on something that is not a tile, such as a crate, and has to get off it first.
    body.move(speedToward(body, target.x, graph.stats.speed, dt));
    return withChanges(trip, { status: 'underway', link: 'walk', stamp: null });
  }
  const goal = goalOf(graph, target);
  return walkOrTakeOff(graph, body, updatedTrip(graph, body, ledge, trip, goal, target, limit), goal, dt);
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

/** Returns the trip without the leap that has just landed, or a newly planned trip if the old one is out of date. */
function updatedTrip(
  graph: PlatformGraph,
  body: Point,
  ledge: Ledge,
  old: PlatformTrip,
  goal: PlatformGoal,
  target: Point,
  limit: number,
): PlatformTrip {
  const { ledges, stamp } = graph;
  const trip =
    old.leaps.length > 0 && ledges.at(old.leaps[0].to) === ledge ? { ...old, leaps: old.leaps.slice(1) } : old;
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
  const { status, leaps, end } = findRoute(graph, ledge, body.x, goal, limit);
  return { ...trip, path: status, leaps, end, aim: { x, y }, stamp };
}

function walkOrTakeOff(
  graph: PlatformGraph,
  body: SideViewTraveller,
  trip: PlatformTrip,
  goal: PlatformGoal,
  dt: number,
): PlatformTrip {
  const { speed } = graph.stats;
  const [leap] = trip.leaps;
  const isComplete = trip.path === 'complete';
  const x = leap ? (leap.type === 'drop' ? leap.via : leap.from.x) : (isComplete ? goal : trip.end).x;
  if (Math.abs(x - body.x) < ARRIVAL_DISTANCE) {
    if (!leap) {
      body.move(0);
      return withChanges(trip, { status: isComplete ? 'arrived' : 'stranded', link: null });
    }
    if (leap.type === 'jump' || (leap.type === 'dropThrough' && body.dropThrough?.())) {
      const taken = adaptToTick(graph, leap, Math.max(dt, MIN_FORECAST_TICK));
      const start = takeOff(taken);
      body.move(speedToward(body, steeringX(taken, start), speed, dt), start.vy + 0);
      const leaps = taken === leap ? trip.leaps : [taken, ...trip.leaps.slice(1)];
      return withChanges(trip, { status: 'underway', link: leap.type, leaps });
    }
  }
  body.move(speedToward(body, x, speed, dt));
  return withChanges(trip, { status: 'underway', link: 'walk' });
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
  return withChanges(trip, { status: 'underway', link: leap?.type ?? 'fall', leaps, stamp });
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
