import { inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { checkedPoint } from '../ground.js';
import { lengthOf, type Path, REASONS } from '../path.js';
import { chartOf } from './charts.js';
import type { PlatformLink } from './flight.js';
import { FIGURES, figuresOf, type Jumper } from './jumper.js';
import { findRoute, type Goal, goalOf, pointsAlong, type Route, type Target } from './route.js';

/** A body, and how hard to search for it. */
export interface PlatformPathOptions extends Jumper {
  /** The most spots to look out from. There is about one for each tile of floor. By default there is no limit. */
  readonly limit?: number;
}

/** The answer to a side-view search. Its points are where the feet go, with each arc, and its cost is in seconds. */
export interface PlatformPath extends Path {
  /** Each walk and leap, in order. */
  readonly links: readonly PlatformLink[];
}

export const PLATFORM_KEYS = [...FIGURES, 'limit'];

/** The quickest route, seen from the side, from the floor under one point to the floor under another. */
export function findPlatformPath(level: Level, from: Point, to: Point, options: PlatformPathOptions): PlatformPath {
  const place = 'findPlatformPath';
  inArgument.record(options, place, PLATFORM_KEYS);
  if (!level?.tiles) inArgument.wrong(level, `${place} › level`, 'a level');
  const limit = limitOf(options, place);
  const chart = chartOf(level, figuresOf(options, options, place));
  const goal = goalOf(chart, checkedTarget(to, `${place} › to`));
  const { x } = checkedPoint(from, `${place} › from`);
  const y = chart.ledges.floorUnder(from, options.width);
  const ledge = y === undefined ? undefined : chart.ledges.at({ x, y });
  if (!ledge) {
    const reason = `the start ${whyNot(y === undefined)}`;
    return { status: 'unreachable', reason, links: [], points: [], length: 0, cost: 0, expanded: 0 };
  }
  const route = findRoute(chart, ledge, x, goal, limit);
  const { status, leaps, expanded } = route;
  const start = { x, y: ledge.y };
  const end = status === 'complete' ? { x: goal.x, y: goal.y } : route.end;
  const lastX = (leaps.at(-1)?.to ?? start).x;
  const cost = route.cost + (Math.abs(end.x - lastX) - Math.abs(route.end.x - lastX)) / options.speed;
  const points = [start, ...pointsAlong(chart, leaps, end)];
  const length = lengthOf(points);
  return { status, reason: reasonOf(route, goal), links: linksOf(start, leaps, end), points, length, cost, expanded };
}

export function limitOf({ limit = Infinity }: Pick<PlatformPathOptions, 'limit'>, place: string): number {
  return limit === Infinity ? limit : inArgument.number(limit, `${place} › limit`, { min: 0 });
}

export function checkedTarget(target: Target, place: string): Target {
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

function reasonOf({ status }: Route, goal: Goal): string | undefined {
  return status !== 'unreachable' || goal.spot ? REASONS[status] : `the goal ${whyNot(goal.isOverPit)}`;
}

function whyNot(isOverPit: boolean): string {
  return isOverPit ? 'has no floor under it' : 'is in a wall, or has no room for a body this size';
}
