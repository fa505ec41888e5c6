// Side-view path finding: A* over the spots of a platform graph, by time.

import FlatQueue from 'flatqueue';
import { hypot, inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { overlapsAlongX } from '../../level/internal.js';
import { checkedPoint } from '../grid.js';
import { type Path, pathLength, REASON_BY_STATUS } from '../path.js';
import type { LeapEdge } from './edges.js';
import type { Failures } from './failures.js';
import { type PlatformGraph, platformGraphFor } from './graph.js';
import { JUMPER_KEYS, type Jumper, jumperStats } from './jumper.js';
import { clampToLadder } from './ladders.js';
import type { Leap, PlatformLink } from './leaps.js';
import { FLOOR_TOLERANCE } from './ledges.js';
import { spotAfter } from './rides.js';
import { clampTo, heightOn, type Place, placeOf, type Spot, spotNearest, type Track } from './tracks.js';

/** The body that needs a path, and how far to search. */
export interface PlatformPathOptions extends Jumper {
  /**
   * The most spots that the search may expand. There is about one for each tile of floor. By default there is no limit.
   */
  readonly limit?: number;
}

/** The answer to a side-view search. Its points follow the feet, including each arc, and its cost is in seconds. */
export interface PlatformPath extends Path {
  /** Each walk and leap, in order. */
  readonly links: readonly PlatformLink[];
}

export const PLATFORM_KEYS = [...JUMPER_KEYS, 'limit'];

/**
 * Finds the quickest route in a side view, from the floor under one point to the floor under another. Either may be on a
 * moving platform, or on a ladder if the body climbs.
 *
 * @example
 * ```ts
 * import { parseLevel } from 'foekit/level';
 * import { findPlatformPath } from 'foekit/nav';
 *
 * const level = parseLevel(['..........', '..........', '..........', '####..####'].join('\n'));
 * const jumper = { width: 0.8, height: 1.5, speed: 7, jumpSpeed: 18 };
 * const path = findPlatformPath(level, { x: 0.5, y: 3 }, { x: 9.5, y: 3 }, jumper);
 * console.log(path.links.map(({ type }) => type)); // [ 'walk', 'jump', 'walk' ]
 * ```
 */
export function findPlatformPath(level: Level, from: Point, to: Point, options: PlatformPathOptions): PlatformPath {
  const place = 'findPlatformPath';
  inArgument.record(options, place, PLATFORM_KEYS);
  if (!level?.tiles) inArgument.wrong(level, `${place} › level`, 'a level');
  const limit = limitOf(options, place);
  const graph = platformGraphFor(level, jumperStats(options, options, place));
  const goal = goalOf(graph, checkedPlatformTarget(to, `${place} › to`), level.time);
  const { x } = checkedPoint(from, `${place} › from`);
  const origin = standingPlace(graph, { x, y: from.y, width: options.width }, graph.ledges.grip, level.time);
  if (!origin.track) {
    const reason = `the start ${whyCannotStand(origin.floor === undefined)}`;
    return { status: 'unreachable', reason, links: [], points: [], length: 0, cost: 0, expanded: 0 };
  }
  const start = origin.track.type === 'ledge' ? { x, y: heightOn(origin.track, x) } : origin.place;
  const route = findRoute(graph, origin.track, start, level.time, goal, limit);
  const { status, leaps, expanded } = route;
  const end = status === 'complete' && goal.platform === undefined ? placeOf(goal) : route.end;
  const last = leaps.at(-1)?.to ?? start;
  const [axis, speed] = end.ladder ? (['y', graph.stats.climbSpeed] as const) : (['x', options.speed] as const);
  const cost = route.cost + (Math.abs(end[axis] - last[axis]) - Math.abs(route.end[axis] - last[axis])) / speed;
  const points = [pointOf(start), ...pointsAlong(graph, start, leaps, end)];
  const length = pathLength(points);
  return { status, reason: reasonOf(route, goal), links: linksOf(start, leaps, end), points, length, cost, expanded };
}

export function limitOf({ limit = Infinity }: Pick<PlatformPathOptions, 'limit'>, place: string): number {
  return limit === Infinity ? limit : inArgument.number(limit, `${place} › limit`, { min: 0 });
}

export function checkedPlatformTarget(target: PlatformTarget, place: string): PlatformTarget {
  checkedPoint(target, place);
  if (target.width !== undefined) inArgument.number(target.width, `${place}.width`, { min: 0 });
  return target;
}

function pointOf({ x, y }: Point): Point {
  return { x, y };
}

function linksOf(start: Place, leaps: readonly Leap[], end: Place): PlatformLink[] {
  const links: PlatformLink[] = [];
  const follow = (from: Place, to: Point): void => {
    const on = from.ladder ? 'ladder' : from.platform === undefined ? undefined : 'platform';
    if (on !== 'platform' && from.x === to.x && (!on || from.y === to.y)) return;
    const previous = links.at(-1);
    const continued = previous?.type === 'walk' && previous.on === on ? links.pop() : undefined;
    links.push({ type: 'walk', ...(on && { on }), from: continued?.from ?? pointOf(from), to: pointOf(to) });
  };
  let last = start;
  for (const { type, from, to } of leaps) {
    follow(last, from);
    if (type === 'walk') follow(from, to);
    else if (type !== 'climb') links.push({ type, from: pointOf(from), to: pointOf(to) });
    last = to;
  }
  follow(last, end);
  return links;
}

function reasonOf({ status }: PlatformRoute, goal: PlatformGoal): string | undefined {
  return status !== 'unreachable' || goal.spot
    ? REASON_BY_STATUS[status]
    : `the goal ${whyCannotStand(goal.isOverPit)}`;
}

function whyCannotStand(isOverPit: boolean): string {
  return isOverPit ? 'has no floor under it' : 'is in a wall, or has no room for a body this size';
}

/** A place to go to. With a `width`, it is a body, and may overhang the floor that it stands on. */
interface PlatformTarget extends Point {
  readonly width?: number;
  readonly climbing?: boolean;
}

/** The place on the floor under a target, or on its ladder. */
export interface PlatformGoal extends Place {
  /** The nearest spot, or undefined if the body cannot stand there. Any spot of a ride will do, so that has its first. */
  readonly spot: Spot | undefined;
  readonly isOverPit: boolean;
}

/** The leaps of a route, and where it ends. Between them the body follows a track. */
interface PlatformRoute extends Pick<Path, 'status' | 'cost' | 'expanded'> {
  readonly leaps: readonly Leap[];
  readonly end: Place;
}

/** One way to reach a spot. While it has an `edge` that is not yet verified, its cost is only a lower bound. */
interface SpotVisit {
  readonly spot: Spot;
  readonly cost: number;
  readonly previous: SpotVisit | undefined;
  readonly edge: LeapEdge | undefined;
  readonly leap: Leap | undefined;
}

interface StandingPlace {
  /** The y of the first fixed floor under the target, or undefined over a pit. */
  readonly floor: number | undefined;
  /** It is undefined if the graph's body cannot be there. */
  readonly track: Track | undefined;
  readonly place: Place;
}

/** Finds the track that a target is on or above. The target may be `slack` beyond the end of a ledge. */
function standingPlace(graph: PlatformGraph, target: PlatformTarget, slack: number, time = 0): StandingPlace {
  const { ledges, ladders } = graph;
  const { x, y, width = 0 } = target;
  const floor = ledges.floorUnder(target, width);
  const aboveFloor = (floor ?? Infinity) - FLOOR_TOLERANCE;

  // A mere point does not say whether it climbs, so it is on a ladder if it is at one and above the floor.
  const isPointInAir = target.climbing === undefined && y < aboveFloor;
  const ladder = target.climbing ? ladders.heldBy(target) : isPointInAir ? ladders.at(target, 1) : undefined;
  if (ladder) return { floor, track: ladder, place: { x: ladder.x, y: clampToLadder(ladder, y), ladder: true } };

  // A platform that passes some way under a mere point is not what that point stands for.
  let lowest = Math.min(aboveFloor, width > 0 ? Infinity : y + FLOOR_TOLERANCE);
  let riding: StandingPlace | undefined;
  for (const ride of graph.ridesNear(x, width / 2, y - FLOOR_TOLERANCE, lowest)) {
    const block = ride.platform.blockAt(time);
    if (block.top < y - FLOOR_TOLERANCE || block.top >= lowest || !overlapsAlongX(block, x - width / 2, x + width / 2))
      continue;
    lowest = block.top;
    riding = { floor, track: ride, place: { x: clampTo(block, x), y: block.top, platform: block.platform } };
  }
  if (riding) return riding;

  const ledge = floor === undefined ? undefined : ledges.onFloorAt({ x, y: floor }, width, slack);
  if (!ledge) return { floor, track: undefined, place: { x: Math.floor(x) + 0.5, y: floor ?? Math.round(y) + 0 } };
  return { floor, track: ledge, place: { x: clampTo(ledge, x), y: heightOn(ledge, clampTo(ledge, x)) } };
}

export function goalOf(graph: PlatformGraph, target: PlatformTarget, time: number | undefined): PlatformGoal {
  const { floor, track, place } = standingPlace(graph, target, (graph.stats.width + (target.width ?? 0)) / 2, time);
  const spot = track && (track.type === 'ride' ? track.spots[0] : spotNearest(track, target));
  return { ...place, spot, isOverPit: !track && floor === undefined };
}

/**
 * Runs A*. A leap is verified only when it reaches the front of the queue, which most leaps never do. The route uses no
 * link that `failures` forbids.
 */
export function findRoute(
  graph: PlatformGraph,
  track: Track,
  start: Place,
  time: number | undefined,
  goal: PlatformGoal,
  limit: number,
  failures?: Pick<Failures, 'forbidsWalk' | 'forbidsLeap'>,
): PlatformRoute {
  const { speed, climbSpeed } = graph.stats;
  const isGoalMoving = goal.platform !== undefined;
  const aim = isGoalMoving ? goal : (goal.spot ?? goal);
  const queue = new FlatQueue<number>();
  const visits: SpotVisit[] = [];
  const costs = new Map<Spot, number>();
  const settled = new Set<Spot>();
  const enqueue = (spot: Spot, cost: number, previous?: SpotVisit, edge?: LeapEdge, leap?: Leap): void => {
    if (cost >= (costs.get(spot) ?? Infinity)) return;
    if (!edge) costs.set(spot, cost);
    queue.push(
      visits.push({ spot, cost, previous, edge, leap }) - 1,
      cost + (isGoalMoving ? 0 : Math.abs(aim.x - spot.x) / speed),
    );
  };
  const follow = (from: Point, index: number, previous?: SpotVisit): void => {
    const along = previous?.spot.track ?? track;
    const spot = along.spots[index];
    if (!spot || failures?.forbidsWalk(from, spot)) return;
    const seconds = along.type === 'ledge' ? Math.abs(spot.x - from.x) / speed : Math.abs(spot.y - from.y) / climbSpeed;
    enqueue(spot, (previous?.cost ?? 0) + seconds, previous);
  };
  const followTrack = (visit: SpotVisit): void => {
    const { spot, cost } = visit;
    const along = spot.track;
    if (along.type !== 'ride') for (const step of [-1, 1]) follow(spot, spot.index + step, visit);
    else if (along.isSafe[spot.index])
      enqueue(along.spots[(spot.index + 1) % along.spots.length], cost + along.step, visit);
  };
  // A body that cannot reach its goal does not stop on a platform, which would only take it away again.
  const distanceOf = ({ spot }: SpotVisit): number =>
    spot.track.type === 'ride' ? Infinity : hypot(spot.x - aim.x, spot.y - aim.y);

  if (track.type === 'ride') enqueue(spotAfter(track, time ?? 0), 0);
  else for (const step of [0, -1, 1]) follow(start, spotNearest(track, start).index + step);
  if (visits.length === 0) {
    const end = track.type === 'ledge' ? { x: start.x, y: heightOn(track, start.x) } : placeOf(start);
    return { status: 'unreachable', leaps: [], end, cost: 0, expanded: 0 };
  }
  let [nearest] = visits;
  while (queue.length > 0) {
    const visit = visits[queue.pop() as number];
    const { spot, cost, previous, edge } = visit;
    if (settled.has(spot)) continue;
    if (edge && previous) {
      if (failures?.forbidsLeap(edge.from, edge.to)) continue;
      const verified = cost < (costs.get(spot) ?? Infinity) && graph.verify(edge);
      if (verified) enqueue(verified.to, previous.cost + verified.cost, previous, undefined, verified.leap);
      continue;
    }
    if (isGoalMoving ? spot.platform === goal.platform : spot === goal.spot)
      return routeTo(visit, 'complete', settled.size);
    if (distanceOf(visit) < distanceOf(nearest)) nearest = visit;
    if (settled.size >= limit) return routeTo(nearest, 'partial', settled.size);
    settled.add(spot);
    followTrack(visit);
    for (const each of graph.edgesFrom(spot)) enqueue(each.to, cost + each.minCost, visit, each);
  }
  return routeTo(nearest, 'unreachable', settled.size);
}

function routeTo(last: SpotVisit, status: PlatformRoute['status'], expanded: number): PlatformRoute {
  const leaps: Leap[] = [];
  for (let visit: SpotVisit | undefined = last; visit; visit = visit.previous) if (visit.leap) leaps.push(visit.leap);
  return { status, leaps: leaps.reverse(), end: placeOf(last.spot), cost: last.cost, expanded };
}

/** Returns the points that a body passes after `start`: the bends in its floors, the arcs of its leaps, and `end`. */
export function pointsAlong(graph: PlatformGraph, start: Place, leaps: readonly Leap[], end: Place): Point[] {
  const walkTo = (to: Place, i: number): Point[] => [
    ...bendsBetween(graph, leaps[i - 1]?.to ?? start, to),
    pointOf(to),
  ];
  return [...leaps.flatMap((leap, i) => [...walkTo(leap.from, i), ...graph.arcOf(leap)]), ...walkTo(end, leaps.length)];
}

/** Returns the joints of a ledge that lie between two places on it, in the order in which they are passed. */
function bendsBetween(graph: PlatformGraph, from: Place, to: Place): Point[] {
  const ledge = graph.trackAt(to);
  if (ledge?.type !== 'ledge') return [];
  const joints = ledge.stretches.slice(1).map(({ left, leftY }) => ({ x: left, y: leftY }));
  const between = joints.filter(({ x }) => x > Math.min(from.x, to.x) && x < Math.max(from.x, to.x));
  return from.x < to.x ? between : between.reverse();
}
