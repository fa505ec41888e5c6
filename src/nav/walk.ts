// Travelling, seen from above.
import { inArgument } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { followPath } from './follow.js';
import { findApproach, isWayClear } from './path.js';
import { changed, type Traveller, type TravelOptions, type Trip } from './trip.js';

export interface Walk extends Trip {
  /** Those still to reach. */
  readonly points: readonly Point[];
  /** The target, when it was planned. */
  readonly aim: Point;
  /** The route's last point. */
  readonly end: Point;
  /** While it is stranded, the seconds until it searches again. */
  readonly retry: number;
}

const RETRY_SECONDS = 0.5;
/** Routes keep this much clear of corners, where the gap allows. */
const ELBOW_ROOM = 0.2;

export function isWalk(trip: Trip): trip is Walk {
  const { points, aim, end, retry } = trip as Walk;
  return Array.isArray(points) && Boolean(aim && end) && typeof retry === 'number';
}

export function walkToward(
  level: Level,
  body: Traveller,
  old: Walk | undefined,
  target: Point,
  options: TravelOptions,
  dt: number,
): Walk {
  const speed = inArgument.number(options.speed, 'travel › speed', { min: 0 });
  const width = inArgument.number(options.width ?? body.width, 'travel › width', { min: 0, max: 64 });
  const isOpen = (point: Point): boolean => isWayClear(level, body, point, { width });
  const plan = old && fits(old, target, isOpen) ? old : planned(level, body, target, width, options);
  if (dt === 0) return plan;

  // A route ends in the middle of the target's tile. The target itself may be anywhere in that, and move.
  const isClosing = plan.path === 'complete' && plan.points.length <= 1 && isOpen(target);
  const route = isClosing ? endingAt(plan.points, target) : plan.status === 'arrived' ? [plan.end] : plan.points;
  const ahead = followPath(body, route, speed, dt);
  const points = ahead.length === 0 && plan.points.length === 0 ? plan.points : ahead;
  if (points.length > 0) return changed(plan, { status: 'underway', link: 'walk', points });
  if (plan.path === 'complete') return changed(plan, { status: 'arrived', link: null, points });
  // A search that was cut short may get farther from here, unless it was made here.
  if (plan.path === 'partial' && plan === old && plan.status === 'underway') return { ...plan, points, retry: 0 };
  return { ...plan, status: 'stranded', link: null, points, retry: plan.retry - dt };
}

function fits({ status, aim, end, points, retry }: Walk, target: Point, isOpen: (point: Point) => boolean): boolean {
  const isSameTile = Math.floor(aim.x) === Math.floor(target.x) && Math.floor(aim.y) === Math.floor(target.y);
  if (!isSameTile || retry <= 0) return false;
  // One that has arrived may since have been put somewhere else.
  return points.length > 0 ? isOpen(points[0]) : status !== 'arrived' || isOpen(end);
}

function planned(level: Level, body: Point, target: Point, width: number, options: TravelOptions): Walk {
  const { diagonal = true, costs, costAt, limit } = options;
  const roomy = Math.min(width + ELBOW_ROOM, Math.ceil(width));
  const { status, points } = findApproach(level, body, target, {
    width: roomy,
    diagonal,
    costs,
    costAt,
    limit,
    smooth: diagonal,
  });
  // Walls stop the whole body, but terrain goes by where its middle is.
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
