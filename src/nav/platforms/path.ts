// Side-view path finding: A* over the spots of a platform graph, by time.

import FlatQueue from 'flatqueue';
import { hypot, inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { checkedPoint } from '../grid.js';
import { type Path, pathLength, REASON_BY_STATUS } from '../path.js';
import type { Failures } from './failures.js';
import { type LeapEdge, type PlatformGraph, platformGraphFor } from './graph.js';
import { JUMPER_KEYS, type Jumper, jumperStats } from './jumper.js';
import type { Leap, PlatformLink } from './leaps.js';
import { clampTo, type Ledge, type Spot, spotNearest } from './ledges.js';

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
 * Finds the quickest route in a side view, from the floor under one point to the floor under another.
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
  const goal = goalOf(graph, checkedPlatformTarget(to, `${place} › to`));
  const { x } = checkedPoint(from, `${place} › from`);
  const y = graph.ledges.floorUnder(from, options.width);
  const ledge = y === undefined ? undefined : graph.ledges.at({ x, y });
  if (!ledge) {
    const reason = `the start ${whyCannotStand(y === undefined)}`;
    return { status: 'unreachable', reason, links: [], points: [], length: 0, cost: 0, expanded: 0 };
  }
  const route = findRoute(graph, ledge, x, goal, limit);
  const { status, leaps, expanded } = route;
  const start = { x, y: ledge.y };
  const end = status === 'complete' ? { x: goal.x, y: goal.y } : route.end;
  const lastX = (leaps.at(-1)?.to ?? start).x;
  const cost = route.cost + (Math.abs(end.x - lastX) - Math.abs(route.end.x - lastX)) / options.speed;
  const points = [start, ...pointsAlong(graph, leaps, end)];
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

function linksOf(start: Point, leaps: readonly PlatformLink[], end: Point): PlatformLink[] {
  const walkTo = (to: Point, i: number): PlatformLink[] => {
    const from = leaps[i - 1]?.to ?? start;
    return from.x === to.x ? [] : [{ type: 'walk', from, to }];
  };
  return [
    ...leaps.flatMap(({ type, from, to }, i) => [...walkTo(from, i), { type, from, to }]),
    ...walkTo(end, leaps.length),
  ];
}

function reasonOf({ status }: PlatformRoute, goal: PlatformGoal): string | undefined {
  return status !== 'unreachable' || goal.spot
    ? REASON_BY_STATUS[status]
    : `the goal ${whyCannotStand(goal.isOverPit)}`;
}

function whyCannotStand(isOverPit: boolean): string {
  return isOverPit ? 'has no floor under it' : 'is in a wall, or has no room for a body this size';
}

/** A place to go to. With a `width`, it may overhang the floor that it stands on. */
interface PlatformTarget extends Point {
  readonly width?: number;
}

/** The point on the floor under a target. */
export interface PlatformGoal extends Point {
  /** The nearest spot, or undefined if the body cannot stand there. */
  readonly spot: Spot | undefined;
  readonly isOverPit: boolean;
}

/** The leaps of a route, and where it ends. Between them the body walks. */
interface PlatformRoute extends Pick<Path, 'status' | 'cost' | 'expanded'> {
  readonly leaps: readonly Leap[];
  readonly end: Point;
}

/** One way to reach a spot. While it has an `edge` that is not yet verified, its cost is only a lower bound. */
interface SpotVisit {
  readonly spot: Spot;
  readonly cost: number;
  readonly previous: SpotVisit | undefined;
  readonly edge: LeapEdge | undefined;
  readonly leap: Leap | undefined;
}

export function goalOf({ ledges, stats }: PlatformGraph, target: PlatformTarget): PlatformGoal {
  const { x, width = 0 } = target;
  const y = ledges.floorUnder(target, width);
  const ledge = y === undefined ? undefined : ledges.at({ x, y }, (stats.width + width) / 2);
  if (ledge) return { x: clampTo(ledge, x), y: ledge.y, spot: spotNearest(ledge, x), isOverPit: false };
  return { x: Math.floor(x) + 0.5, y: y ?? Math.round(target.y) + 0, spot: undefined, isOverPit: y === undefined };
}

/**
 * Runs A*. A leap is verified only when it reaches the front of the queue, which most leaps never do. The route uses no
 * link that `failures` forbids.
 */
export function findRoute(
  graph: PlatformGraph,
  ledge: Ledge,
  x: number,
  goal: PlatformGoal,
  limit: number,
  failures?: Failures,
): PlatformRoute {
  const { speed } = graph.stats;
  const aim = goal.spot ?? goal;
  const queue = new FlatQueue<number>();
  const visits: SpotVisit[] = [];
  const costs = new Map<Spot, number>();
  const settled = new Set<Spot>();
  const enqueue = (spot: Spot, cost: number, previous?: SpotVisit, edge?: LeapEdge, leap?: Leap): void => {
    if (cost >= (costs.get(spot) ?? Infinity)) return;
    if (!edge) costs.set(spot, cost);
    queue.push(visits.push({ spot, cost, previous, edge, leap }) - 1, cost + Math.abs(aim.x - spot.x) / speed);
  };
  const walk = (fromX: number, index: number, previous?: SpotVisit): void => {
    const spot = (previous?.spot.ledge ?? ledge).spots[index];
    if (!spot || failures?.forbidsWalk(fromX, spot)) return;
    enqueue(spot, (previous?.cost ?? 0) + Math.abs(spot.x - fromX) / speed, previous);
  };
  const distanceOf = ({ spot }: SpotVisit): number => hypot(spot.x - aim.x, spot.y - aim.y);

  const { index } = spotNearest(ledge, x);
  for (const step of [0, -1, 1]) walk(x, index + step);
  if (visits.length === 0) return { status: 'unreachable', leaps: [], end: { x, y: ledge.y }, cost: 0, expanded: 0 };
  let [nearest] = visits;
  while (queue.length > 0) {
    const visit = visits[queue.pop() as number];
    const { spot, cost, previous, edge } = visit;
    if (settled.has(spot)) continue;
    if (edge && previous) {
      if (failures?.forbidsLeap(edge.from, edge.to)) continue;
      const verified = cost < (costs.get(spot) ?? Infinity) && graph.verify(edge);
      if (verified) enqueue(spot, previous.cost + verified.cost, previous, undefined, verified.leap);
      continue;
    }
    if (spot === goal.spot) return routeTo(visit, 'complete', settled.size);
    if (distanceOf(visit) < distanceOf(nearest)) nearest = visit;
    if (settled.size >= limit) return routeTo(nearest, 'partial', settled.size);
    settled.add(spot);
    walk(spot.x, spot.index - 1, visit);
    walk(spot.x, spot.index + 1, visit);
    for (const each of graph.edgesFrom(spot)) enqueue(each.to, cost + each.minCost, visit, each);
  }
  return routeTo(nearest, 'unreachable', settled.size);
}

function routeTo(last: SpotVisit, status: PlatformRoute['status'], expanded: number): PlatformRoute {
  const leaps: Leap[] = [];
  for (let visit: SpotVisit | undefined = last; visit; visit = visit.previous) if (visit.leap) leaps.push(visit.leap);
  return { status, leaps: leaps.reverse(), end: { x: last.spot.x, y: last.spot.y }, cost: last.cost, expanded };
}

/** Returns the points along the arcs of some leaps, followed by `end`. */
export function pointsAlong(graph: PlatformGraph, leaps: readonly Leap[], end: Point): Point[] {
  return [...leaps.flatMap((leap) => [leap.from, ...graph.arcOf(leap)]), end];
}
