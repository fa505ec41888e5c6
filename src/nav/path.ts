// Top-down path finding. A path is found tile by tile, or from corner to corner where that is faster.

import { hypot, immediateResult, inArgument } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { routeByCorners } from './corners/path-cache.js';
import { tileSearchLimit } from './corners/tile-limit.js';
import { AGENT_KEYS, type Agent, CORNER_CLEARANCE, checkedPoint, NavGrid } from './grid.js';
import { type TileQuery, withTileSearch } from './tile-search.js';

/** The agent that needs a path, and how to search for it. */
export interface PathOptions extends Agent {
  /**
   * The most tiles that the search may expand. By default there is no limit, which lets a long search skip most tiles.
   */
  readonly limit?: number;
  /** Drops the points that the body can skip by going straight, without crossing more costly ground. Default false. */
  readonly smooth?: boolean;
}

/** The answer to a search. */
export interface Path {
  /** `partial` means that the search reached its `limit`. An incomplete path leads as near to the goal as was found. */
  readonly status: 'complete' | 'partial' | 'unreachable';
  /** Why the path is not complete, as a phrase to show to a person. */
  readonly reason: string | undefined;
  /** The points for the middle of the body to pass through, starting on its own tile. */
  readonly points: readonly Point[];
  /** The distance along the points, in tiles. */
  readonly length: number;
  /** The cost of the route before any smoothing. */
  readonly cost: number;
  /** How many tiles the search expanded. A search from corner to corner counts only the tiles on its route. */
  readonly expanded: number;
}

const PATH_KEYS = [...AGENT_KEYS, 'limit', 'smooth'];
export const REASON_BY_STATUS = {
  complete: undefined,
  partial: 'the limit on work came first',
  unreachable: 'there is no way there',
};

/**
 * Finds the cheapest route between two points in a top-down level. The same arguments always give the same route.
 *
 * @example
 * ```ts
 * import { parseLevel } from 'foekit/level';
 * import { findPath } from 'foekit/nav';
 *
 * const level = parseLevel(['..#..', '..#..', '.....'].join('\n'));
 * const path = findPath(level, { x: 0.5, y: 0.5 }, { x: 4.5, y: 0.5 }, { smooth: true });
 * console.log(path.status, path.points); // complete, and the points that lead round the wall
 * ```
 */
export function findPath(level: Level, from: Point, to: Point, options: PathOptions = {}): Path {
  inArgument.record(options, 'findPath', PATH_KEYS);
  const grid = new NavGrid(level, options);
  const goals = grid.nodesAt(checkedPoint(to, 'findPath › to'));
  if (goals.length === 0) return noPath(`the goal ${whyBlocked(grid, to)}`);
  const slack = (grid.span - 1) / 2;
  const toward = [Math.floor(to.x) - slack, Math.floor(to.y) - slack] as const;
  const [best] = goals;
  // A wide body may stop on any node that covers the goal, because the nearest of them can be cut off from the rest.
  const isGoal = goals.length === 1 ? (node: number) => node === best : (node: number) => goals.includes(node);
  const byTiles = (limit?: number): Path => searchTiles(grid, from, { ...options, limit }, { toward, slack, isGoal });

  const { uniformCost } = grid;
  const { limit = Infinity } = options;
  if (uniformCost === undefined || limit !== Infinity) return byTiles(limit);
  const start = grid.startAt(checkedPoint(from, 'path › from'));
  if (start === undefined) return byTiles();
  const tileLimit = tileSearchLimit(grid, from, to);
  const tried = tileLimit > 0 ? byTiles(tileLimit) : undefined;
  if (tried && tried.status !== 'partial') return tried;
  const route = routeByCorners(grid, options, start, goals);
  // If there is no route, only a search of the tiles can find the nearest reachable point.
  if (!route) return byTiles();
  const points = options.smooth ? smoothed(grid, route.steps) : route.steps;
  const length = options.smooth ? pathLength(points) : route.length;
  const expanded = route.steps.length - 1;
  return { status: 'complete', reason: undefined, points, length, cost: route.length * uniformCost, expanded };
}

/** Like `findPath`, but if the agent has no room at the goal, it still finds a path that leads as near as possible. */
export function findApproach(level: Level, from: Point, to: Point, options: PathOptions): Path {
  const path = findPath(level, from, to, options);
  if (path.points.length > 0) return path;
  const grid = new NavGrid(level, options);
  const toward = [to.x - grid.span / 2, to.y - grid.span / 2] as const;
  return searchTiles(grid, from, options, { toward });
}

/** Finds the cheapest route to any point for which `accepts` is true. `range` limits the cost of the route. */
export function findNearest(
  level: Level,
  from: Point,
  accepts: (point: Point) => boolean,
  options: PathOptions & { readonly range?: number } = {},
): Path {
  inArgument.record(options, 'findNearest', [...PATH_KEYS, 'range']);
  inArgument.function(accepts, 'findNearest › accepts');
  const grid = new NavGrid(level, options);
  const maxCost =
    options.range === undefined ? Infinity : inArgument.number(options.range, 'findNearest › range', { min: 0 });
  return searchTiles(grid, from, options, {
    maxCost,
    isGoal: (node) => immediateResult(accepts(grid.centreOf(node)), 'findNearest › accepts'),
  });
}

/**
 * Returns the centre of each tile that an agent can reach for a cost of at most `range`. The cheapest come first,
 * starting with the agent's own tile.
 */
export function findReachable(level: Level, from: Point, options: Agent & { readonly range: number }): Point[] {
  inArgument.record(options, 'findReachable', [...AGENT_KEYS, 'range']);
  const maxCost = inArgument.number(options.range, 'findReachable › range', { min: 0 });
  const grid = new NavGrid(level, options);
  const found: Point[] = [];
  const collect = (node: number): boolean => {
    found.push(grid.centreOf(node));
    return false;
  };
  searchTiles(grid, from, {}, { maxCost, isGoal: collect });
  return found;
}

/** Whether an agent can go straight from one point to another. A hazard is in the way, unless either point is in one. */
export function isWayClear(level: Level, from: Point, to: Point, agent: Agent = {}): boolean {
  const grid = new NavGrid(level, agent);
  return grid.isClearAlong(checkedPoint(from, 'isWayClear › from'), checkedPoint(to, 'isWayClear › to'));
}

function searchTiles(
  grid: NavGrid,
  from: Point,
  { limit = Infinity, smooth }: PathOptions,
  query: Omit<TileQuery, 'starts'>,
): Path {
  if (limit !== Infinity) inArgument.number(limit, 'path › limit', { min: 0 });
  const start = grid.startAt(checkedPoint(from, 'path › from'));
  if (start === undefined) return noPath(`the start ${whyBlocked(grid, from)}`);
  return withTileSearch((search) => {
    const { status, node, expanded } = search.run(grid, { ...query, starts: [start], limit });
    const steps = grid.pointsAlong(search.routeTo(node));
    const points = smooth ? smoothed(grid, steps) : steps;
    return {
      status,
      reason: REASON_BY_STATUS[status],
      points,
      length: pathLength(points),
      cost: search.costs[node],
      expanded,
    };
  });
}

export function pathLength(points: readonly Point[]): number {
  let length = 0;
  for (let i = 1; i < points.length; i++) length += hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  return length;
}

function smoothed(grid: NavGrid, steps: readonly Point[]): Point[] {
  const costOf = ({ x, y }: Point): number =>
    grid.blocks ? grid.cost(Math.floor(x), Math.floor(y)) : grid.cost(x - grid.span / 2, y - grid.span / 2);
  // Among blocks a route may squeeze through a gap, but a short cut does not.
  const width = grid.blocks ? grid.width + CORNER_CLEARANCE : grid.width;
  const kept = [steps[0]];
  // The lowest cost of a tile since the last kept point. A straight line over tiles that cost no more is never worse.
  let minCost = Infinity;
  for (let i = 1; i < steps.length - 1; i++) {
    minCost = Math.min(minCost, costOf(steps[i]), costOf(steps[i + 1]));
    const cost = grid.maxCostAlong(kept[kept.length - 1], steps[i + 1], width);
    if (cost <= minCost && cost < Infinity) continue;
    kept.push(steps[i]);
    minCost = Infinity;
  }
  return steps.length > 1 ? [...kept, steps[steps.length - 1]] : kept;
}

function whyBlocked({ level, span, blocks }: NavGrid, { x, y }: Point): string {
  if (x < 0 || y < 0 || x >= level.width || y >= level.height)
    return `is outside the level, which is ${level.width} by ${level.height}`;
  return span > 1 || blocks ? 'is in a wall, or has no room for a body this wide' : 'is in a wall';
}

function noPath(reason: string): Path {
  return { status: 'unreachable', reason, points: [], length: 0, cost: 0, expanded: 0 };
}
