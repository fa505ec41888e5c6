import { hypot, inArgument } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { routeByCorners } from './corners/atlas.js';
import { tilesToTry } from './corners/choice.js';
import { AGENT_KEYS, type Agent, checkedPoint, Ground } from './ground.js';
import { type Quest, withSearch } from './search.js';

/** Who is going, and how to search for it. */
export interface PathOptions extends Agent {
  /** The most tiles to look out from. By default there is no limit, which lets a long search skip most of them. */
  readonly limit?: number;
  /** Drops the points that the body can pass in a straight line, over no dearer ground. */
  readonly smooth?: boolean;
}

/** The answer to a search. */
export interface Path {
  /** `partial` means that the limit came first. Unless it is complete, the points lead as near as was found. */
  readonly status: 'complete' | 'partial' | 'unreachable';
  /** Why it is not complete. */
  readonly reason: string | undefined;
  /** Where the middle of the body goes, starting on its own tile. */
  readonly points: readonly Point[];
  /** Along the points, in tiles. */
  readonly length: number;
  /** Of the route before smoothing. */
  readonly cost: number;
  /** How many tiles it looked out from. A search from corner to corner counts only those of its route. */
  readonly expanded: number;
}

const PATH_KEYS = [...AGENT_KEYS, 'limit', 'smooth'];
export const REASONS = {
  complete: undefined,
  partial: 'the limit on work came first',
  unreachable: 'there is no way there',
};

/** The cheapest route between two points, seen from above. The same question always gets the same route. */
export function findPath(level: Level, from: Point, to: Point, options: PathOptions = {}): Path {
  inArgument.record(options, 'findPath', PATH_KEYS);
  const ground = new Ground(level, options);
  const goals = ground.nodesAt(checkedPoint(to, 'findPath › to'));
  if (goals.length === 0) return noPath(`the goal ${whyNot(ground, to)}`);
  const slack = (ground.span - 1) / 2;
  const toward = [Math.floor(to.x) - slack, Math.floor(to.y) - slack] as const;
  const [best] = goals;
  // A wide body may stop on any node that covers the goal, as the middle one can be cut off from the rest.
  const isGoal = goals.length === 1 ? (node: number) => node === best : (node: number) => goals.includes(node);
  const byTiles = (limit?: number): Path => search(ground, from, { ...options, limit }, { toward, slack, isGoal });

  const { evenCost } = ground;
  const { limit = Infinity } = options;
  if (evenCost === undefined || limit !== Infinity) return byTiles(limit);
  const start = ground.startAt(checkedPoint(from, 'path › from'));
  if (start === undefined) return byTiles();
  const trial = tilesToTry(ground, from, to);
  const tried = trial > 0 ? byTiles(trial) : undefined;
  if (tried && tried.status !== 'partial') return tried;
  const route = routeByCorners(ground, options, start, goals);
  // Where there is no way, only the tiles can say how near one can get.
  if (!route) return byTiles();
  const points = options.smooth ? smoothed(ground, route.steps) : route.steps;
  const length = options.smooth ? lengthOf(points) : route.length;
  const expanded = route.steps.length - 1;
  return { status: 'complete', reason: undefined, points, length, cost: route.length * evenCost, expanded };
}

/** As `findPath`, but it also leads as near as it can to a point where the agent has no room. */
export function findApproach(level: Level, from: Point, to: Point, options: PathOptions): Path {
  const path = findPath(level, from, to, options);
  if (path.points.length > 0) return path;
  const ground = new Ground(level, options);
  const toward = [to.x - ground.span / 2, to.y - ground.span / 2] as const;
  return search(ground, from, options, { toward });
}

/** The cheapest route to any point that `accepts` takes. With `range`, only to those that cost no more than that. */
export function findNearest(
  level: Level,
  from: Point,
  accepts: (point: Point) => boolean,
  options: PathOptions & { readonly range?: number } = {},
): Path {
  inArgument.record(options, 'findNearest', [...PATH_KEYS, 'range']);
  inArgument.function(accepts, 'findNearest › accepts');
  const ground = new Ground(level, options);
  const farthest =
    options.range === undefined ? Infinity : inArgument.number(options.range, 'findNearest › range', { min: 0 });
  return search(ground, from, options, { farthest, isGoal: (node) => accepts(ground.centreOf(node)) });
}

/** The middles of the tiles that an agent can get to at a cost of at most `range`, nearest first. Its own is among them. */
export function findReachable(level: Level, from: Point, options: Agent & { readonly range: number }): Point[] {
  inArgument.record(options, 'findReachable', [...AGENT_KEYS, 'range']);
  const farthest = inArgument.number(options.range, 'findReachable › range', { min: 0 });
  const ground = new Ground(level, options);
  const found: Point[] = [];
  const note = (node: number): boolean => {
    found.push(ground.centreOf(node));
    return false;
  };
  search(ground, from, {}, { farthest, isGoal: note });
  return found;
}

/** Whether an agent can go straight from one point to another. */
export function isWayClear(level: Level, from: Point, to: Point, agent: Agent = {}): boolean {
  return (
    new Ground(level, agent).dearestAlong(
      checkedPoint(from, 'isWayClear › from'),
      checkedPoint(to, 'isWayClear › to'),
    ) < Infinity
  );
}

function search(
  ground: Ground,
  from: Point,
  { limit = Infinity, smooth }: PathOptions,
  quest: Omit<Quest, 'starts'>,
): Path {
  if (limit !== Infinity) inArgument.number(limit, 'path › limit', { min: 0 });
  const start = ground.startAt(checkedPoint(from, 'path › from'));
  if (start === undefined) return noPath(`the start ${whyNot(ground, from)}`);
  return withSearch((searcher) => {
    const { status, node, expanded } = searcher.run(ground, { ...quest, starts: [start], limit });
    const steps = searcher.routeTo(node).map((each) => ground.centreOf(each));
    const points = smooth ? smoothed(ground, steps) : steps;
    return { status, reason: REASONS[status], points, length: lengthOf(points), cost: searcher.costs[node], expanded };
  });
}

export function lengthOf(points: readonly Point[]): number {
  let length = 0;
  for (let i = 1; i < points.length; i++) length += hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  return length;
}

function smoothed(ground: Ground, steps: readonly Point[]): Point[] {
  const costOf = ({ x, y }: Point): number => ground.cost(x - ground.span / 2, y - ground.span / 2);
  const kept = [steps[0]];
  // The cheapest tile since the last kept point: a straight line that crosses only such tiles cannot cost more.
  let cheapest = Infinity;
  for (let i = 1; i < steps.length - 1; i++) {
    cheapest = Math.min(cheapest, costOf(steps[i]), costOf(steps[i + 1]));
    if (ground.dearestAlong(kept[kept.length - 1], steps[i + 1]) <= cheapest) continue;
    kept.push(steps[i]);
    cheapest = Infinity;
  }
  return steps.length > 1 ? [...kept, steps[steps.length - 1]] : kept;
}

function whyNot({ level, span }: Ground, { x, y }: Point): string {
  if (x < 0 || y < 0 || x >= level.width || y >= level.height)
    return `is outside the level, which is ${level.width} by ${level.height}`;
  return span > 1 ? 'is in a wall, or has no room for a body this wide' : 'is in a wall';
}

function noPath(reason: string): Path {
  return { status: 'unreachable', reason, points: [], length: 0, cost: 0, expanded: 0 };
}
