// Travelling in a top-down view: planning a path to a target, and following it tick by tick.

import { hypot, inArgument } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { findApproach, isWayClear } from './path.js';
import { type Traveller, type TravelOptions, type Trip, withChanges } from './trip.js';

/** What following a path asks of a body that is seen from above. */
interface Walker extends Point {
  /** Sets the body's velocity, in tiles a second. */
  move(vx: number, vy: number): void;
}

const ARRIVAL_DISTANCE = 1e-6;

/**
 * Sets a body's velocity for one tick along a list of points, and returns the points that are still ahead. It returns
 * the same list until a point is reached, so the list can be kept in a brain's memory. When no points are left, it
 * stops the body.
 */
export function followPath(body: Walker, points: readonly Point[], speed: number, dt: number): readonly Point[] {
  let reached = 0;
  while (reached < points.length && hypot(points[reached].x - body.x, points[reached].y - body.y) < ARRIVAL_DISTANCE)
    reached++;
  if (reached === points.length) body.move(0, 0);
  else {
    const dx = points[reached].x - body.x;
    const dy = points[reached].y - body.y;
    // The body lands exactly on each point, because turning early would catch the corner that the point leads round.
    const rate = Math.min(speed / hypot(dx, dy), 1 / dt);
    body.move(dx * rate, dy * rate);
  }
  return reached === 0 ? points : points.slice(reached);
}

/** A top-down trip. It is kept in a brain's memory, so its keys are stored in saves. */
interface TopDownTrip extends Trip {
  /** The points that are still to be reached. */
  readonly points: readonly Point[];
  /** Where the target was when the route was planned. */
  readonly aim: Point;
  /** The route's last point. */
  readonly end: Point;
  /** While the body is stranded, the seconds until the next search. */
  readonly retry: number;
}

const RETRY_SECONDS = 0.5;
/** Routes are planned for a body this much wider, where the gaps allow, so that they keep clear of corners. */
const CORNER_CLEARANCE = 0.2;

export function isTopDownTrip(trip: Trip): trip is TopDownTrip {
  const { points, aim, end, retry } = trip as TopDownTrip;
  return Array.isArray(points) && Boolean(aim && end) && typeof retry === 'number';
}

export function travelTopDown(
  level: Level,
  body: Traveller,
  old: TopDownTrip | undefined,
  target: Point,
  options: TravelOptions,
  dt: number,
): TopDownTrip {
  const speed = inArgument.number(options.speed, 'travel › speed', { min: 0 });
  const width = inArgument.number(options.width ?? body.width, 'travel › width', { min: 0, max: 64 });
  const isOpen = (point: Point): boolean => isWayClear(level, body, point, { width });
  const trip = old && isStillValid(old, target, isOpen) ? old : planTrip(level, body, target, width, options);
  if (dt === 0) return trip;

  // A route ends in the middle of the target's tile, but the target may be anywhere in that tile, and may move.
  const isOnLastLeg = trip.path === 'complete' && trip.points.length <= 1 && isOpen(target);
  const route = isOnLastLeg ? endingAt(trip.points, target) : trip.status === 'arrived' ? [trip.end] : trip.points;
  const ahead = followPath(body, route, speed, dt);
  const points = ahead.length === 0 && trip.points.length === 0 ? trip.points : ahead;
  if (points.length > 0) return withChanges(trip, { status: 'underway', link: 'walk', points });
  if (trip.path === 'complete') return withChanges(trip, { status: 'arrived', link: null, points });
  // A search that reached its limit may get farther from here, unless it started here.
  if (trip.path === 'partial' && trip === old && trip.status === 'underway') return { ...trip, points, retry: 0 };
  return { ...trip, status: 'stranded', link: null, points, retry: trip.retry - dt };
}

function isStillValid(
  { status, aim, end, points, retry }: TopDownTrip,
  target: Point,
  isOpen: (point: Point) => boolean,
): boolean {
  const isSameTile = Math.floor(aim.x) === Math.floor(target.x) && Math.floor(aim.y) === Math.floor(target.y);
  if (!isSameTile || retry <= 0) return false;
  // A body that has arrived may since have been moved somewhere else.
  return points.length > 0 ? isOpen(points[0]) : status !== 'arrived' || isOpen(end);
}

function planTrip(level: Level, body: Point, target: Point, width: number, options: TravelOptions): TopDownTrip {
  const { diagonal = true, costs, costAt, limit } = options;
  const paddedWidth = Math.min(width + CORNER_CLEARANCE, Math.ceil(width));
  const pathOptions = { width: paddedWidth, diagonal, costs, costAt, limit, smooth: diagonal };
  const { status, points } = findApproach(level, body, target, pathOptions);
  // Walls block the whole body, but only the terrain under its middle counts.
  const skipsOwnTile =
    points.length > 1 &&
    isWayClear(level, body, points[1], { width }) &&
    isWayClear(level, body, points[1], { width: 0, costs, costAt });
  return {
    status: 'underway',
    link: null,
    path: status,
    points: skipsOwnTile ? points.slice(1) : points,
    aim: { x: target.x, y: target.y },
    end: points.at(-1) ?? { x: body.x, y: body.y },
    retry: RETRY_SECONDS,
  };
}

function endingAt(points: readonly Point[], { x, y }: Point): readonly Point[] {
  return points[0]?.x === x && points[0].y === y ? points : [{ x, y }];
}
