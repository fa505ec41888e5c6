// Travelling in a side view. On each tick this finds the track that a body is on, plans again if the trip is out of date,
// and then moves the body.

import { inArgument } from '../../core/index.js';
import { type Level, type Point, Tile } from '../../level/index.js';
import {
  groundUnder,
  hasHazards,
  hazardTouching,
  isOnTopOf,
  platformUnder,
  withoutPlatforms,
} from '../../level/internal.js';
import type { InformedTraveller } from '../progress.js';
import { type Traveller, type TravelOptions, withChanges } from '../trip.js';
import { Failures } from './failures.js';
import { climb, dropsBack, ride, stepOff, walkOrTakeOff } from './following.js';
import { type PlatformGraph, platformGraphFor } from './graph.js';
import { steerInAir } from './in-air.js';
import { GRAVITY_RANGE, jumperStats } from './jumper.js';
import { ARRIVAL_DISTANCE, type Leap } from './leaps.js';
import { checkedPlatformTarget, findRoute, goalOf, limitOf, type PlatformGoal, pointsAlong } from './path.js';
import { emptyTrip, isInAir, type PlatformTrip, type SideViewTraveller, type Situation } from './platform-trip.js';
import { isAboard, spotAfter } from './rides.js';
import { heightOn, type Ride, type Track } from './tracks.js';

/** In tiles. */
const NEAR_LEAP = 2;
const ON_BY_TRACK = { ledge: undefined, ladder: 'ladder', ride: 'platform' } as const;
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

function timeOf({ platforms, time = 0 }: Level): number | undefined {
  return platforms && time;
}

function advance(now: Situation, old: PlatformTrip, target: Point, limit: number): PlatformTrip {
  const { graph, body, dt } = now;
  let track: Track | undefined = body.climbing ? graph.ladders.heldBy(body) : undefined;
  if (!track) {
    const ledge = body.vy < 0 ? undefined : graph.ledges.at(body);
    // In an engine that moves a body before it adds gravity, a walking body is off the floor on every other tick.
    const wasWalking = old.link === 'walk' || (old.link === null && old.status !== 'underway');
    const isWalking = wasWalking && ledge !== undefined && heightOn(ledge, body.x) === body.y;
    if (!(body.onFloor || isWalking) || body.vy < 0) return steerInAir(now, withChanges(old, { on: undefined }));
    track = rideUnder(now, old, ledge) ?? ledge;
    if (track?.type === 'ride' && dropsBack(now, track, old)) return withChanges(old, { progress: undefined });
  }
  if (!track) return stepOff(graph, body, withChanges(old, { on: undefined }), target, dt);
  const goal = goalOf(graph, target, now.time);
  const planned = updatedTrip(now, track, afterLanding(graph, body, track, old), goal, target, limit);
  const trip = withChanges(planned, { on: ON_BY_TRACK[track.type] });
  if (track.type === 'ride') return ride(now, track, trip, goal);
  return track.type === 'ladder' ? climb(now, track, trip, goal) : walkOrTakeOff(now, track, trip, goal, target);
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
  // An actor's own `width` changes while it climbs, so it gives both of its widths.
  const own = (body as InformedTraveller).widths;
  const { width = own?.standing ?? body.width, height = body.height } = options;
  const climbWidth = own?.climbing;
  const stats = jumperStats(options, { width, height, climbWidth }, place);
  stats.gravity *= inArgument.number(body.gravityScale ?? 1, `${place} › body.gravityScale`);
  stats.dropsThrough &&= body.dropThrough !== undefined;
  if (!body.climb) stats.climbSpeed = 0;
  // A body that is in a hazard already takes the quickest way, since no way out of the hazard avoids it.
  if (hasHazards(level))
    stats.avoidsHazards &&= !hazardTouching(level, { x: body.x, y: body.y, width: stats.width, height: stats.height });
  return stats.gravity >= GRAVITY_RANGE.min ? platformGraphFor(level, stats) : undefined;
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
    ...failures.walksPassedBy(
      { x: body.x, y: body.y, ...(track.type === 'ladder' && { ladder: true }) },
      graph.stats.width,
    ),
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
  const isBlockedAtEnd = !hasGivenUp && trip.failures && new Failures(graph, trip.failures).forbidsWalk(best.end, goal);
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
